package match

import (
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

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
			m.feedState(p, now)
			m.feed(p, m.batch(p))
		}
	}
}

// feed sends a peer the logged ticks, then the empty ones if there is a batch of
// them, and at last the result.
func (m *Match) feed(p *Peer, batch int64) {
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
