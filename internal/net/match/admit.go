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
	if errors.As(err, new(wire.VersionError)) {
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

// digest is what the match keeps of a secret, so that the time to compare two tells nothing.
func digest(secret string) [sha256.Size]byte { return sha256.Sum256([]byte(secret)) }

func (m *Match) find(key string) *member {
	wanted := digest(key)
	for _, member := range m.members {
		if member.key == wanted {
			return member
		}
	}
	return nil
}

// Admit lets a connection in, or returns why not. The caller has made sure that
// the peer may have the role and the name in its hello.
func (m *Match) Admit(link Link, hello *wire.Hello, now time.Duration) (*Peer, *wire.Close) {
	m.closeDue(now)
	if refusal := m.checkHello(hello); refusal != nil {
		return nil, refusal
	}
	if m.isQueue {
		return m.admitToQueue(link, hello, now), nil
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
	p := m.connect(member, link, hello, now)
	switch {
	case m.founding() && member == m.members[0]:
		member.votesFrom, m.survey = m.closed, nil // what it offered before is of no use now
	case !hello.HasState || hello.Tick < m.log.first:
		p.loads = true
		member.await(need{tick: m.closed - m.ticks(freshEnough), since: now})
	case member.need == nil:
		member.votesFrom = min(member.votesFrom, hello.Tick+1)
	}
	p.send(&wire.Welcome{
		Match: m.id, Player: member.player, Sequence: member.accepted, Tick: m.log.last, Loads: p.loads, Present: member.present,
	})
	p.send(m.room(now))
	if m.phase != waiting {
		p.send(&m.start)
	}
	if m.survey != nil {
		p.send(&wire.Ask{Tick: m.survey.tick})
	}
	m.tendState(now)
	m.flush(now)
	return p, nil
}

func (m *Match) checkHello(hello *wire.Hello) *wire.Close {
	switch {
	case m.phase == forgotten:
		return wire.Closing(wire.Unavailable, "the match has just ended")
	case m.lostTicksOf(hello):
		return wire.Closing(wire.Gone, "the relay's store has lost ticks that this peer has seen")
	case hello.Match != 0 && hello.Match != m.id, hello.HasState && hello.Tick > m.log.last:
		return gone()
	case m.founding() && len(m.members) == 0 && digest(hello.Key) != m.maker:
		return wire.Closing(wire.Unavailable, "the match is just being made")
	case m.isQueue && hello.Role != wire.Player:
		return wire.Closing(wire.Denied, "only players can queue")
	}
	if differences := compare(hello.Traits, m.traits); differences != "" {
		return wire.Closing(wire.Mismatch, "this game differs from the match's: %s", differences)
	}
	return nil
}

// connect makes link the member's one connection.
func (m *Match) connect(member *member, link Link, hello *wire.Hello, now time.Duration) *Peer {
	m.drop(member.peer, wire.Closing(wire.Replaced, "another connection has taken this peer's place"))
	member.peer = &Peer{link: link, member: member, prompt: hello.Prompt, sent: hello.Tick, flowed: now, since: now}
	member.heard, member.quit, m.occupied = now, false, now
	member.session, member.attempt, member.restored = hello.Session, hello.Attempt, false
	if hello.Match == 0 {
		member.floor, member.wish = member.accepted, wire.Wish{}
	}
	m.logger.Info("peer connected", member.attributes()...)
	return member.peer
}

func newMember(hello *wire.Hello) *member {
	n := &member{key: digest(hello.Key), role: hello.Role, name: hello.Name, votesFrom: never}
	if hello.Device != "" {
		n.device = digest(hello.Device)
	}
	return n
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
		return nil, wire.Closing(wire.Replaced, "the seat has gone to another")
	}
	if former, refusal := m.resume(hello, now); former != nil || refusal != nil {
		return former, refusal
	}
	n := newMember(hello)
	var refusal *wire.Close
	switch peers := m.count(func(o *member) bool { return o.role == hello.Role }); hello.Role {
	case wire.Player:
		if n.player = m.freeSeat(now); n.player == 0 {
			refusal = wire.Closing(wire.Full, "all %d seats are taken", m.setup.Seats)
		}
	case wire.Spectator:
		if peers >= m.setup.Spectators {
			refusal = wire.Closing(wire.Full, "the match admits %d spectators, as its maker set Spectators", m.setup.Spectators)
		}
	case wire.Referee:
		if peers > 0 {
			refusal = wire.Closing(wire.Full, "the match has a referee")
		} else if len(m.members) > 0 || !m.founding() {
			refusal = m.yieldTo(hello, now)
		}
	}
	if refusal != nil {
		return nil, refusal
	}
	n.lastGood = m.log.first
	m.members = append(m.members, n)
	return n, nil
}

const (
	// A session that is running is heard at least once in pulse.
	pulse = 1500 * time.Millisecond
	// comeback is how soon such a session finds a match that has changed relays.
	comeback = 5 * time.Second
)

// resume gives a new session the place that one on the same device has left, as
// after a reload. A place in use stays with its session, so two windows are two
// players. While the match cannot tell which it is, the peer is asked to come again.
func (m *Match) resume(hello *wire.Hello, now time.Duration) (former *member, refusal *wire.Close) {
	device := digest(hello.Device)
	for _, o := range m.members {
		switch {
		case hello.Match != 0 || o.device != device || o.role != hello.Role:
		case o.peer != nil && now-o.heard < pulse:
		case o.peer != nil, o.restored && !o.quit && now-o.heard < comeback:
			refusal = wire.Closing(wire.Unavailable, "an earlier session on this device may still be in the match")
		case former == nil || o.heard > former.heard:
			former = o
		}
	}
	if former == nil {
		return nil, refusal
	}
	former.key = digest(hello.Key)
	return former, nil
}

// yieldTo sets the match up afresh for a referee who comes after its maker, since
// a referee takes no state on a player's word. That is too late once it has started.
func (m *Match) yieldTo(referee *wire.Hello, now time.Duration) *wire.Close {
	if m.phase != waiting || referee.Match != 0 {
		return wire.Closing(wire.Denied, "the match has gone on without a referee; let the referee join before it starts")
	}
	fresh, refusal := New(m.config, m.logger, m.id+1, referee, now)
	if refusal != nil {
		return refusal
	}
	m.Stop(wire.Closing(wire.Restarted, "a referee sets the match up"))
	if m.journal != nil {
		fresh.Journal()
		fresh.journal.follow(m.journal)
	}
	*m = *fresh
	return nil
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
