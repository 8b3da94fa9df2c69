package match

import (
	"crypto/sha256"
	"slices"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

const (
	// freshEnough is the age of a state that a joiner gets with no new survey.
	freshEnough = 10 * time.Second
	// patience is how long a peer waits for a new state before it gets the old
	// one and a longer log, and how long the source of one may pause.
	patience = 3 * time.Second
	// The match asks for a state when the log after the last one is this long.
	refreshAge  = 5 * time.Minute
	refreshSize = 1 << 20
)

// A state is a save that the peers have agreed on.
type state struct {
	tick   int64
	size   int
	chunks [][]byte // as messages
}

// A need is a member's wait for a state of a tick or later.
type need struct {
	tick   int64
	since  time.Duration
	desync int64 // the tick at which it was out of step, if that is the cause
}

// A survey gets a state: it polls the peers for the digest of their saves, and
// then fetches the save from one that gave the agreed answer.
type survey struct {
	poll
	tried    []*member
	source   *Peer
	progress time.Duration
	data     []byte
}

func (m *member) await(n need) { m.votesFrom, m.need = never, &n }

// tendState moves the survey on, gives states to those who wait, and opens a
// survey if one is called for.
func (m *Match) tendState(now time.Duration) {
	if m.survey != nil {
		m.tally(&m.survey.poll, now)
		m.fetch(now)
	}
	answerable := func() bool { return m.phase == running && len(m.electorate(m.closed+1)) > 0 }
	wanted := m.base == nil || m.closed-m.base.tick > m.ticks(refreshAge) || m.log.sizeAfter(m.base.tick) > refreshSize
	for _, member := range m.members {
		switch n := member.need; {
		case n == nil || member.peer == nil || m.base == nil:
		case m.base.tick >= n.tick || now-n.since > patience || !answerable():
			m.give(member)
		default:
			wanted = true
		}
	}
	if wanted && m.survey == nil && (m.base == nil || answerable()) {
		m.survey = &survey{poll: poll{tick: m.closed, opened: now}}
		if m.phase == running {
			m.survey.tick++ // no peer has it yet, so each can stop there to save
		}
		m.broadcast(&wire.Ask{Tick: m.survey.tick})
	}
}

func (m *Match) give(member *member) {
	p := member.peer
	m.feed(p, 1) // a peer that is out of step needs the state's tick, to compare its own
	p.send(&wire.State{
		Tick: m.base.tick, Size: m.base.size, Latest: m.log.last, Sequence: m.confirmedSequence(member),
		Desync: member.need.desync, LastGood: member.lastGood,
	})
	p.loads, p.chunks, p.sent = false, m.base.chunks, m.base.tick
	member.need, member.votesFrom, member.lastGood = nil, m.log.last+1, m.base.tick
	m.config.Counters.States.Add(1)
}

func (m *Match) takeOffer(member *member, o *wire.Offer, now time.Duration) {
	if s := m.survey; s != nil && s.tick == o.Tick && o.Tick <= m.log.last {
		m.cast(&s.poll, member, answer{o.Digest, o.Size}, now)
		m.tendState(now)
	}
}

// fetch finds a source if the survey has none that works, or gives the survey up.
func (m *Match) fetch(now time.Duration) {
	s := m.survey
	if s.source != nil && s.source.member.peer == s.source && now-s.progress <= patience {
		return
	}
	s.source, s.data = nil, nil
	for _, v := range s.votes {
		// One that has been given a state since its offer no longer has what it offered.
		has := s.decided && v.answer == s.verdict && v.member.votesFrom <= s.tick
		if has && v.member.peer != nil && !slices.Contains(s.tried, v.member) {
			s.tried, s.source, s.progress = append(s.tried, v.member), v.member.peer, now
			s.source.credit += (s.verdict.size + wire.ChunkSize - 1) / wire.ChunkSize
			s.source.send(&wire.Fetch{Tick: s.tick})
			return
		}
	}
	if now-s.opened > Timeout {
		m.survey = nil
	}
}

func (m *Match) takeChunk(p *Peer, c *wire.Chunk, now time.Duration) (fault *wire.Close) {
	if p.credit == 0 {
		return wire.Closing(wire.Malformed, "the peer sends a state that it was not asked for")
	}
	p.credit--
	s := m.survey
	if s == nil || s.source != p || s.tick != c.Tick {
		return nil // it took too long, and another was asked
	}
	if len(c.Data) != min(s.verdict.size-len(s.data), wire.ChunkSize) {
		return wire.Closing(wire.Malformed, "a chunk of the state has the wrong size")
	}
	s.data, s.progress = append(s.data, c.Data...), now
	if len(s.data) < s.verdict.size {
		return nil
	}
	if digest := sha256.Sum256(s.data); string(digest[:]) != s.verdict.sum {
		s.source = nil
		return wire.Closing(wire.Dishonest, "the state that the peer sent is not the one that it offered")
	}
	m.keep(s.tick, s.data)
	m.survey = nil
	m.tendState(now)
	m.startIfReady(now)
	return nil
}

// keep makes a save the match's agreed state.
func (m *Match) keep(tick int64, save []byte) {
	m.base = &state{tick: tick, size: len(save)}
	for chunk := range slices.Chunk(save, wire.ChunkSize) {
		m.base.chunks = append(m.base.chunks, wire.Encode(&wire.Chunk{Tick: tick, Data: chunk}))
	}
}
