package match

import (
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

const (
	// maxLead is how far ahead a peer may place a command.
	maxLead = 2 * time.Second
	// maxStall is how much lost time a relay makes up. Beyond it the clock slips.
	maxStall = time.Second
	// A tick takes no more entries of a seat, or of all, once they cost this much.
	seatShare, tickShare = 32 << 10, 255 << 10
)

// A queued entry waits for its tick.
type queued struct {
	wire.Entry
	member *member
	tick   int64
}

// enqueue puts an entry into the tick that it asks for or else the first open
// one, and never ahead of the member's earlier entries.
func (m *Match) enqueue(member *member, tick int64, e wire.Entry) {
	e.Player = member.player
	member.lastTick = max(min(tick, m.closed+m.ticks(maxLead)), m.closed+1, member.lastTick)
	if e.Kind == wire.Joins { // the seat's last holder may have entries to come
		for _, q := range m.queue {
			if q.Player == e.Player {
				member.lastTick = max(member.lastTick, q.tick)
			}
		}
	}
	member.queued += wire.Cost(len(e.Data))
	m.queue = append(m.queue, queued{e, member, member.lastTick})
}

// setClock puts the ticks of all matches at one rate on the same moments. Waking
// the process costs more than a match's work, and so it wakes once for them all.
func (m *Match) setClock(now time.Duration) {
	m.start = wire.Start{Tick: m.closed, At: m.duration(m.ticks(now))}
	m.broadcast(&m.start)
}

// closeDue closes the ticks whose time has come.
func (m *Match) closeDue(now time.Duration) {
	if m.phase != running {
		return
	}
	if now-m.closingTime(m.closed+1) > maxStall {
		m.setClock(now)
	}
	for m.closingTime(m.closed+1) <= now {
		m.closed++
		m.commit(&wire.Tick{Number: m.closed, Entries: m.takeEntries()})
		if m.closed%int64(m.setup.Rate) == 0 {
			m.checks = append(m.checks, &poll{tick: m.closed, opened: now})
		}
	}
}

// takeEntries removes the closing tick's entries from the queue. Once a seat has
// had its share of the tick, its other entries wait for the next.
func (m *Match) takeEntries() (entries []wire.Entry) {
	if len(m.queue) == 0 || m.journal.full() {
		return nil
	}
	var spent [wire.MaxSeats + 1]int
	total, later := 0, m.queue[:0]
	for _, q := range m.queue {
		if q.tick > m.closed || spent[q.Player] >= seatShare || total >= tickShare {
			later = append(later, q)
			continue
		}
		spent[q.Player] += wire.Cost(len(q.Data))
		total += wire.Cost(len(q.Data))
		q.member.queued -= wire.Cost(len(q.Data))
		q.member.ordered = max(q.member.ordered, q.Sequence)
		q.member.inPlay, q.member.played = q.Kind != wire.Leaves, true
		entries = append(entries, q.Entry)
	}
	clear(m.queue[len(later):])
	m.queue = later
	return entries
}

// commit logs a closed tick. Peers are sent only what the log holds, so a tick
// that any of them has seen never changes.
func (m *Match) commit(t *wire.Tick) {
	if m.journal != nil {
		m.journal.note(t)
		m.confirmSettled()
		return
	}
	if len(t.Entries) > 0 {
		m.log.add(t.Number, wire.Encode(t))
	}
	m.log.last = t.Number
}
