package netplay

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/phrases"
)

const (
	// silence is how long a relay may say nothing before the next is tried.
	silence = 3 * time.Second
	// longestFrame is the most that one frame counts towards a timeout. A program
	// that was itself asleep has no cause to blame the relay.
	longestFrame = 250 * time.Millisecond
	retryStep    = 100 * time.Millisecond
	pingEvery    = 500 * time.Millisecond
	// mostPerFrame bounds the messages that one Advance reads.
	mostPerFrame = 4096
)

// A link is the session's present connection, and its search for the next.
type link struct {
	conn     Conn // nil between attempts
	welcomed bool
	loaded   bool // the relay has been told so
	// joined is set if the confirmed game has this player. An entry after welcomedAt sets it.
	joined     bool
	welcomedAt int64

	url      int
	failures int           // since the last welcome
	problem  error         // the last of them
	quiet    time.Duration // since the last message or, between attempts, the last failure
	lost     time.Duration // since there was a welcomed connection
	pinged   time.Duration
}

// A RelayError is the reason that a relay gave for refusing or dropping the peer.
type RelayError struct {
	_ [0]func() // not comparable, so that it can gain any field
	// Code is "denied", "mismatch", "full", "gone", "replaced", "malformed",
	// "flooding", "dishonest", "missing", "limited" or "crashed", which end the session at once, or "unavailable",
	// "silent" or "slow", after which it connects again. A code that only a later
	// relay knows is "unknown", and ends the session.
	Code string
	// Reason is a line of English.
	Reason string
}

func (e *RelayError) Error() string { return e.Reason }

// send drops the message while there is no welcomed connection. Whatever must
// arrive is sent again after the next welcome.
func (s *Session) send(m wire.Message) {
	if s.link.welcomed {
		s.write(m)
	}
}

func (s *Session) write(m wire.Message) {
	data := wire.Encode(m)
	s.stats.BytesOut += int64(len(data))
	s.link.conn.Send(data)
}

// exchange keeps a connection up, and takes in what has arrived.
func (s *Session) exchange(elapsed time.Duration) {
	l := &s.link
	l.quiet += min(elapsed, longestFrame)
	if !l.welcomed {
		l.lost += min(elapsed, longestFrame)
	}
	if l.conn == nil && l.quiet >= retryStep*time.Duration(min(l.failures/len(s.config.URLs), 10)) {
		s.dial()
	}
	for range mostPerFrame {
		if l.conn == nil || !s.receiveOne(elapsed) {
			break
		}
	}
	s.sendReceipt()
	switch {
	case s.err != nil || s.result != nil:
	case l.conn != nil && l.quiet > silence+time.Second*time.Duration(min(l.failures/len(s.config.URLs), 7)):
		s.lose(errors.New("the relay does not answer"))
	case l.lost > s.config.Patience && l.problem != nil:
		s.fail(s.givingUp(), fmt.Errorf("no connection for %v: %w", s.config.Patience, l.problem))
	case l.welcomed && s.now-l.pinged >= s.pingPeriod():
		l.pinged = s.now
		s.send(&wire.Ping{Sent: s.now})
	}
}

// givingUp returns what the player is told when patience has run out.
func (s *Session) givingUp() string {
	if told := new(RelayError); errors.As(s.link.problem, &told) && told.Code == wire.Missing.String() {
		return phrases.NoSuchMatch
	}
	if s.match == 0 {
		return phrases.Unreachable
	}
	return phrases.ConnectionLost
}

func (s *Session) pingPeriod() time.Duration {
	if len(s.clock.ups) < clockSamples/2 && !s.hurriesState() {
		return pingEvery / 10
	}
	return pingEvery
}

func (s *Session) url() string { return s.destination.url(s.config.URLs[s.link.url]) }

func (s *Session) dial() {
	s.link.conn, s.link.quiet = s.config.Transport.Dial(s.url()), 0
	s.attempts++
	c := &s.config
	s.write(&wire.Hello{
		Role: c.Role, Intent: s.destination.intent, Key: s.key, Device: s.device(), Name: c.Name, Prompt: c.Lockstep,
		Match: s.match, Player: s.player, Tick: s.inbox.last, HasState: s.hasState && !s.needsState,
		Setup: s.setup, Traits: s.traits, Session: s.id, Attempt: s.attempts,
	})
}

// device returns the machine's secret for this match and this name. It is of no use
// in another match, so a relay can neither follow the player nor take their seat there.
func (s *Session) device() string {
	if s.machine == "" {
		return ""
	}
	mac := hmac.New(sha256.New, []byte(s.machine))
	mac.Write([]byte(withoutTicket(s.destination.url(slices.Min(s.config.URLs))) + "\n" + s.config.Name))
	return string(mac.Sum(nil))
}

// lose gives up the connection, and turns to the next URL.
func (s *Session) lose(why error) {
	s.hangUp()
	l := &s.link
	l.problem = fmt.Errorf("%s: %w", withoutTicket(s.url()), why)
	l.url, l.quiet = (l.url+1)%len(s.config.URLs), 0
	l.failures++
}

func (s *Session) hangUp() {
	if l := &s.link; l.conn != nil {
		l.conn.Close()
		s.lastConn = l.conn
		l.conn, l.welcomed, l.loaded = nil, false, false
	}
}
