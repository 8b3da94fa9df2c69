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
	// askAgain is the pause after the peers have agreed that there is no save.
	askAgain = time.Minute
	// A source that gives fewer bytes a second makes way for another, if there is one.
	slowSource = 4 << 10
)

// A state is a save that the peers have agreed on.
type state struct {
	tick int64
	save []byte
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
	progress time.Duration // the time that the source has earned, by slowSource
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
	answerable := func() bool {
		return m.phase == running && now >= m.unsaveable && len(m.electorate(m.closed+1, now)) > 0
	}
	wanted := m.base == nil || m.closed-m.base.tick > m.ticks(refreshAge) || m.log.sizeAfter(m.base.tick) > refreshSize
	for _, member := range m.members {
		switch n, p := member.need, member.peer; {
		case n == nil || p == nil || p.giving != nil || m.founding():
		case m.base == nil && !answerable():
			m.Expel(p, wire.Closing(wire.Full, "the match has no state to give, as its peers cannot save theirs"))
		case m.base != nil && (m.base.tick >= n.tick || m.waitedEnough(n, now) || !answerable()):
			p.giving, p.sender = m.base, wire.NewSender(m.base.tick, m.base.save, !p.loads)
		default:
			wanted = true
		}
	}
	if wanted && m.survey == nil && (m.founding() || answerable()) {
		m.survey = &survey{poll: poll{tick: m.closed, opened: now}}
		if m.phase == running {
			m.survey.tick++ // no peer has it yet, so each can stop there to save
		}
		m.broadcast(&wire.Ask{Tick: m.survey.tick})
	}
}

// waitedEnough reports whether a peer makes do with an older state than it needs. One
// that is out of step can play meanwhile, so it waits while a newer one is coming.
func (m *Match) waitedEnough(n *need, now time.Duration) bool {
	return now-n.since > patience && (n.desync == 0 || now-m.moved > patience)
}

// feedState sends what is due of a peer's state. One that is only out of step gets
// its ticks meanwhile, and after the last chunk gets those after the state again.
func (m *Match) feedState(p *Peer, now time.Duration) {
	if p.giving == nil {
		return
	}
	for !p.congested() && !p.sender.Done() {
		chunk := p.sender.Next(now)
		if chunk == nil {
			return
		}
		p.send(chunk)
	}
	if !p.sender.Done() {
		return
	}
	member, tick := p.member, p.giving.tick
	m.feed(p, 1) // a peer that is out of step needs the state's tick, to compare its own
	p.send(&wire.State{
		Tick: tick, Latest: m.log.last, Sequence: m.confirmedSequence(member), Desync: member.need.desync, LastGood: member.lastGood,
	})
	p.loads, p.giving, p.sender, p.sent = false, nil, wire.Sender{}, tick
	member.need, member.votesFrom, member.lastGood = nil, m.log.last+1, tick
	m.config.Counters.States.Add(1)
}

func (m *Match) takeOffer(member *member, o *wire.Offer, now time.Duration) {
	if s := m.survey; s != nil && s.tick == o.Tick && o.Tick <= m.log.last {
		m.cast(&s.poll, member, answer{o.Digest, o.Size}, now)
		m.tendState(now)
	}
}

// fetch finds a source if the survey has none that works, or gives the survey up.
// The last source that there is keeps its turn for as long as its state moves.
func (m *Match) fetch(now time.Duration) {
	s := m.survey
	connected := s.source != nil && s.source.member.peer == s.source
	if connected && now-s.progress <= patience {
		return
	}
	if s.decided && s.verdict.size == 0 {
		m.logger.Warn("the peers cannot save their state", "tick", s.tick)
		m.survey, m.unsaveable = nil, now+askAgain
		return
	}
	for _, v := range s.votes {
		// One that has been given a state since its offer no longer has what it offered.
		has := s.decided && v.answer == s.verdict && v.member.votesFrom <= s.tick
		if has && v.member.peer != nil && !slices.Contains(s.tried, v.member) {
			s.tried, s.source, s.progress, s.data = append(s.tried, v.member), v.member.peer, now, nil
			s.source.credit += s.verdict.size
			s.source.send(&wire.Fetch{Tick: s.tick})
			return
		}
	}
	if !connected {
		s.source, s.data = nil, nil
	}
	if now-max(s.opened, m.moved) > Timeout {
		m.survey = nil
	}
}

func (m *Match) takeChunk(p *Peer, c *wire.Chunk, now time.Duration) (fault *wire.Close) {
	if p.credit -= len(c.Data); p.credit < 0 {
		return wire.Closing(wire.Malformed, "the peer sends a state that it was not asked for")
	}
	s := m.survey
	if s == nil || s.source != p || s.tick != c.Tick || c.Offset != len(s.data) {
		return nil // it took too long, and there has been another request since
	}
	if c.Size != s.verdict.size {
		return wire.Closing(wire.Malformed, "a chunk of the state has the wrong size")
	}
	s.data, m.moved = append(s.data, c.Data...), now
	s.progress = min(s.progress+time.Duration(len(c.Data))*time.Second/slowSource, now)
	p.send(&wire.Receipt{Tick: c.Tick, Bytes: len(s.data)})
	if len(s.data) < s.verdict.size {
		return nil
	}
	if digest := sha256.Sum256(s.data); string(digest[:]) != s.verdict.sum {
		s.source = nil
		return wire.Closing(wire.Dishonest, "the state that the peer sent is not the one that it offered")
	}
	m.base, m.survey = &state{s.tick, s.data}, nil
	m.tendState(now)
	m.startIfReady(now)
	return nil
}
