package match

import (
	"cmp"
	"slices"
	"time"

	"github.com/tickwork/tickwork/internal/wire"
)

const (
	// maxLead is how far ahead a peer may place a command.
	maxLead = 2 * time.Second
	// maxStall is how much lost time a relay makes up. Beyond it the clock slips.
	maxStall = time.Second
	// maxLog is the bytes of ticks that a match may hold.
	maxLog = 32 << 20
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
	later := m.queue[:0]
	for _, q := range m.queue {
		if q.tick > m.closed || spent[q.Player] >= wire.MaxCommand/2 {
			later = append(later, q)
			continue
		}
		spent[q.Player] += wire.Cost(len(q.Data))
		q.member.queued -= wire.Cost(len(q.Data))
		q.member.closed = max(q.member.closed, q.Sequence)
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

// trim keeps the ticks after the agreed state, and those that a peer may have missed.
func (m *Match) trim() {
	if m.base == nil {
		return
	}
	l := &m.log
	first := min(m.base.tick, l.last-m.ticks(hold))
	if l.sizeAfter(first) > maxLog {
		first = m.base.tick
	}
	if l.sizeAfter(first) > maxLog {
		m.Stop(wire.Closing(wire.Full, "the match's log has passed %d bytes, as no peer gave a state", maxLog))
	}
	if first > l.first {
		kept := l.after(first)
		clear(l.ticks[:len(l.ticks)-len(kept)])
		l.first, l.ticks = first, kept
	}
}

// batch returns how many empty ticks a peer is sent at once.
func (m *Match) batch(p *Peer) int64 {
	if p.prompt || m.phase != running {
		return 1
	}
	return max(m.ticks(wire.Batch), 1)
}

// nextToSend returns the first open tick after which a peer is owed a message.
func (m *Match) nextToSend() int64 {
	next := m.closed + int64(m.setup.Rate)
	for _, q := range m.queue {
		next = min(next, q.tick)
	}
	for _, member := range m.members {
		if p := member.peer; p != nil {
			next = min(next, p.sent+m.batch(p))
		}
	}
	return max(next, m.closed+1)
}

// flush sends each peer what it lacks, as far as it takes it.
func (m *Match) flush(now time.Duration) {
	for _, member := range m.members {
		if p := member.peer; p != nil && !p.congested() {
			p.flowed = now
			m.feed(p, m.batch(p))
		}
	}
}

func (m *Match) feed(p *Peer, batch int64) {
	for ; len(p.chunks) > 0; p.chunks = p.chunks[1:] {
		if p.congested() {
			return
		}
		p.link.Send(p.chunks[0])
	}
	if p.loads || p.sent < m.log.first {
		return
	}
	for _, t := range m.log.after(p.sent) {
		if p.congested() {
			return
		}
		p.link.Send(t.message)
		p.sent = t.number
	}
	if m.log.last-p.sent >= batch {
		p.sent = m.log.last
		p.send(&wire.Tick{Number: p.sent})
	}
	if m.phase == over && p.member.need == nil && !m.journal.lacksResult() {
		m.drop(p, &wire.Close{Code: wire.Over, Text: m.result})
	}
}
