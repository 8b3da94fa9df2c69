package match

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// helloCost is what connecting counts against a member's rate.
const helloCost = 8 << 10

// ReadHello decodes the first message of a connection, or says why not.
func ReadHello(message []byte) (*wire.Hello, *wire.Close) {
	decoded, err := wire.Decode(message)
	if errors.Is(err, wire.ErrVersion) {
		return nil, wire.Closing(wire.Mismatch, "%v", err)
	}
	hello, ok := decoded.(*wire.Hello)
	if !ok {
		return nil, wire.Closing(wire.Malformed, "the first message is not a well-formed hello")
	}
	return hello, nil
}

// Refuse ends a connection with the reason.
func (c *Counters) Refuse(link Link, reason *wire.Close) {
	c.Closes[reason.Code].Add(1)
	link.Send(wire.Encode(reason))
	link.Close()
}

// Knows reports whether the peer with that key is a member.
func (m *Match) Knows(key string) bool { return m.find(key) != nil }

// find compares digests, so that its time tells nothing of a key.
func (m *Match) find(key string) *member {
	digest := sha256.Sum256([]byte(key))
	for _, member := range m.members {
		if member.key == digest {
			return member
		}
	}
	return nil
}

// Admit lets a connection in, or returns why not. The caller has made sure that
// the peer may have the role and the name in its hello.
func (m *Match) Admit(link Link, hello *wire.Hello, now time.Duration) (*Peer, *wire.Close) {
	m.closeDue(now)
	if m.phase == forgotten {
		return nil, wire.Closing(wire.Unavailable, "the match has just ended")
	}
	if m.lostTicksOf(hello) {
		return nil, wire.Closing(wire.Gone, "the relay's store has lost ticks that this peer has seen")
	}
	if hello.Match != 0 && hello.Match != m.id || hello.HasState && hello.Tick > m.log.last {
		return nil, gone()
	}
	if differences := compare(hello.Traits, m.setup.Traits); differences != "" {
		return nil, wire.Closing(wire.Mismatch, "this game differs from the match's: %s", differences)
	}
	member, refusal := m.memberFor(hello, now)
	if refusal != nil {
		return nil, refusal
	}
	if hello.Session != 0 && hello.Session == member.session && hello.Attempt <= member.attempt {
		return nil, wire.Closing(wire.Unavailable, "the peer has connected again since this hello")
	}
	if !member.flood.Take(helloCost, wire.FloodRate, wire.FloodBurst, now) {
		return nil, wire.Closing(wire.Unavailable, "the peer connects too often")
	}
	m.drop(member.peer, wire.Closing(wire.Replaced, "another connection has taken this peer's place"))
	p := &Peer{link: link, member: member, prompt: hello.Prompt, sent: hello.Tick, flowed: now}
	member.peer, member.heard, member.quit, m.occupied = p, now, false, now
	member.session, member.attempt, member.restored = hello.Session, hello.Attempt, false
	if hello.Match == 0 {
		member.floor = member.accepted
	}

	founder := m.base == nil && member == m.members[0]
	switch {
	case founder:
		member.votesFrom, m.survey = m.closed, nil // what it offered before is of no use now
	case !hello.HasState || hello.Tick < m.log.first:
		p.loads = true
		member.await(need{tick: m.closed - m.ticks(freshEnough), since: now})
	case member.need == nil:
		member.votesFrom = min(member.votesFrom, hello.Tick+1)
	}
	p.send(&wire.Welcome{Match: m.id, Player: member.player, Sequence: member.accepted, Tick: m.log.last, Loads: p.loads})
	if m.phase == waiting {
		p.send(m.lobby())
	} else {
		p.send(&m.start)
	}
	if m.survey != nil {
		p.send(&wire.Ask{Tick: m.survey.tick})
	}
	m.logger.Info("peer connected", member.attributes()...)
	m.tendState(now)
	m.flush(now)
	return p, nil
}

// memberFor finds the member that says hello, or makes it one.
func (m *Match) memberFor(hello *wire.Hello, now time.Duration) (*member, *wire.Close) {
	if known := m.find(hello.Key); known != nil {
		if known.role != hello.Role {
			return nil, wire.Closing(wire.Denied, "this key is in the match in another role")
		}
		return known, nil
	}
	if hello.Player != 0 {
		return nil, wire.Closing(wire.Gone, "the seat has been given up")
	}
	n := &member{key: sha256.Sum256([]byte(hello.Key)), role: hello.Role, name: hello.Name, votesFrom: never, lastGood: m.log.first}
	switch hello.Role {
	case wire.Player:
		n.player = m.freeSeat(now)
		if n.player == 0 {
			return nil, wire.Closing(wire.Full, "all %d seats are taken", m.setup.Seats)
		}
	case wire.Spectator:
		if m.count(func(o *member) bool { return o.role == wire.Spectator }) >= m.config.MaxSpectators {
			return nil, wire.Closing(wire.Full, "the match has its %d spectators", m.config.MaxSpectators)
		}
	case wire.Referee:
		if m.count(func(o *member) bool { return o.role == wire.Referee }) > 0 {
			return nil, wire.Closing(wire.Full, "the match has a referee")
		}
	}
	m.members = append(m.members, n)
	return n, nil
}

// freeSeat returns a seat that no one holds or else takes the one that has been
// empty for longest, so that a player can come back for as long as possible.
func (m *Match) freeSeat(now time.Duration) (player int) {
	for player = 1; player <= m.setup.Seats; player++ {
		if m.count(func(o *member) bool { return o.player == player }) == 0 {
			return player
		}
	}
	var oldest *member
	for _, o := range m.members {
		if o.player != 0 && o.lapsed(now) && (oldest == nil || o.heard < oldest.heard) {
			oldest = o
		}
	}
	if oldest == nil {
		return 0
	}
	m.members = slices.DeleteFunc(m.members, func(o *member) bool { return o == oldest })
	return oldest.player
}

// compare lists the first few traits in which a peer differs from the match.
func compare(peer, match []wire.Trait) string {
	if slices.Equal(peer, match) {
		return ""
	}
	const most = 8
	var differences []string
	note := func(format string, args ...any) {
		if len(differences) < most {
			differences = append(differences, fmt.Sprintf(format, args...))
		} else if len(differences) == most {
			differences = append(differences, "and more")
		}
	}
	wanted := map[string]string{}
	for _, t := range match {
		wanted[t.Name] = t.Value
	}
	for _, t := range peer {
		value, shared := wanted[t.Name]
		if !shared {
			note("the match lacks %.80s", t.Name)
		} else if value != t.Value {
			note("%.80s is %.200q here and %.200q there", t.Name, t.Value, value)
		}
		delete(wanted, t.Name)
	}
	for _, t := range match {
		if _, missing := wanted[t.Name]; missing {
			note("this game lacks %.80s", t.Name)
		}
	}
	return strings.Join(differences, "; ")
}
