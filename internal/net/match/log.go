package match

import (
	"cmp"
	"slices"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// maxLog is the bytes of ticks that a match may hold.
const maxLog = 32 << 20

// A tickLog holds the ticks after first, up to last. Empty ones take no room.
type tickLog struct {
	first, last int64
	ticks       []loggedTick
	added       int64 // bytes, ever
}

type loggedTick struct {
	number  int64
	message []byte
	offset  int64 // the bytes that were added before it
}

func (l *tickLog) add(number int64, message []byte) {
	l.ticks = append(l.ticks, loggedTick{number, message, l.added})
	l.added += int64(wire.Cost(len(message)))
}

func (l *tickLog) after(tick int64) []loggedTick {
	if n := len(l.ticks); n == 0 || l.ticks[n-1].number <= tick {
		return nil
	}
	i, _ := slices.BinarySearchFunc(l.ticks, tick+1, func(t loggedTick, n int64) int { return cmp.Compare(t.number, n) })
	return l.ticks[i:]
}

func (l *tickLog) sizeAfter(tick int64) int64 {
	if ticks := l.after(tick); len(ticks) > 0 {
		return l.added - ticks[0].offset
	}
	return 0
}

// trim keeps the ticks after the agreed state and after any that is being sent, and
// those that a peer may have missed. If that is too much it lets go of the latter,
// and at last of the agreed state: no one can join then, but the players go on.
func (m *Match) trim() {
	l := &m.log
	first := l.last - m.ticks(wire.SeatHeld)
	for _, member := range m.members {
		if p := member.peer; p != nil && p.giving != nil {
			first = min(first, p.giving.tick)
		}
	}
	if m.base != nil && l.sizeAfter(m.base.tick) > maxLog {
		m.logger.Warn("the log has outgrown its limit, as no peer gave a state")
		m.base = nil
	}
	for l.sizeAfter(first) > maxLog {
		first += (l.last - first + 1) / 2
	}
	if m.base != nil {
		first = min(first, m.base.tick)
	}
	if first > l.first {
		kept := l.after(first)
		clear(l.ticks[:len(l.ticks)-len(kept)])
		l.first, l.ticks = first, kept
	}
}
