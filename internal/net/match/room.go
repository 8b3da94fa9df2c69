package match

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// room lists those who are connected to a match that waits, or who hold a seat in
// one that has started.
func (m *Match) room(now time.Duration) *wire.Room {
	room := &wire.Room{Setup: m.setup, Fetched: wire.AllFetched}
	if m.founding() {
		room.Fetched = 0
		if s := m.survey; s != nil && len(s.data) > 0 {
			room.Fetched = int(wire.AllFetched * int64(len(s.data)) / int64(s.verdict.size))
		}
	}
	for _, o := range m.members {
		listed := wire.Member{Player: o.player, Name: o.name, Wish: o.wish}
		listed.Ready = m.isQueue || m.isReady(o)
		listed.Rematch = listed.Rematch && o.peer != nil // or the next match would wait for one who may never come
		if m.isQueue && len(room.Members) < m.setup.Players {
			listed.Player = len(room.Members) + 1
		}
		if listed.Player != 0 && (o.peer != nil && m.phase == waiting || o.holdsSeat(now)) {
			room.Members = append(room.Members, listed)
		}
	}
	return room
}

func (m *Match) isReady(o *member) bool {
	return o.player != 0 && o.peer != nil && o.peer.loaded && (o.wish.Ready || !m.setup.ReadyCheck)
}

// tendRoom tells the peers of changes, and does what all the players wish. While
// the match waits it tells them each second, which wakes a page that is hidden.
func (m *Match) tendRoom(now time.Duration) {
	room := m.room(now)
	if !slices.Equal(room.Members, m.told.Members) || room.Fetched != m.told.Fetched || m.phase == waiting && now-m.toldAt >= time.Second {
		m.told, m.toldAt = *room, now
		m.broadcast(room)
	}
	m.startIfReady(now)
	declines := func(o wire.Member) bool { return !o.Rematch }
	if m.phase == running && len(room.Members) > 0 && !slices.ContainsFunc(room.Members, declines) && m.referee() == nil {
		m.Stop(wire.Closing(wire.Restarted, "all players want a rematch"))
	}
}

// startIfReady starts the clock once the match has its state and its players.
func (m *Match) startIfReady(now time.Duration) {
	if m.phase != waiting || m.base == nil || m.journal.lacksState() || m.count(m.isReady) < m.setup.Players {
		return
	}
	if m.setup.ReadyCheck && m.count(func(o *member) bool { return o.player != 0 && o.peer != nil && !m.isReady(o) }) > 0 {
		return
	}
	m.phase = running
	m.setClock(now)
	for _, member := range m.members {
		if m.isReady(member) {
			m.join(member)
		}
	}
	m.logger.Info("match started")
}
