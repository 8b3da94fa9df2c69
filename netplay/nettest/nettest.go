// Package nettest plays matches in a test: a relay and a bad network in virtual
// time, with no sockets, goroutines or sleeping. The relay's logic is the real
// one, and a seed gives the same run every time.
//
//   - Make a network, and a line to it for each peer: [New], [Network.Line].
//   - Join with [URL], and the line as [netplay.Config.Transport].
//   - Let time pass: [Network.Run].
//   - Make trouble: [Quality], [Line.SetQuality], [Line.Stall], [Line.Cut].
package nettest

import (
	"log/slog"
	"math/rand/v2"
	"net/url"
	"slices"
	"time"

	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
)

// URL names a match. Any other path names another, and the host does not matter.
const URL = Relay + "/match"

// Relay is the URL to give to [netplay.Host] and [netplay.QuickMatch], or with a code.
const Relay = "ws://relay.test"

// DefaultFrame is the frame of a display at 60 Hz.
const DefaultFrame = time.Second / 60

// Config sets up a [Network]. The zero value is valid.
type Config struct {
	_ [0]func() // not comparable, so that it can gain any field
	// Seed decides the jitter.
	Seed uint64
	// Frame is the time between a session's calls of Advance. Zero means [DefaultFrame].
	Frame time.Duration
	// Logger hears the relay. Nil logs nothing.
	Logger *slog.Logger
}

// A Network is a relay and the lines to it. The relay asks for no tickets, so
// any peer can be a referee, and it lets any number of codes be tried. Only one goroutine may use a network.
type Network struct {
	config   Config
	now      time.Duration
	random   *rand.Rand
	conns    []*conn
	matches  []*room
	lines    int
	lastID   int64
	counters match.Counters
}

type room struct {
	*match.Match
	name string
}

// New returns a network with no lines.
func New(config Config) *Network {
	if config.Frame <= 0 {
		config.Frame = DefaultFrame
	}
	if config.Logger == nil {
		config.Logger = slog.New(slog.DiscardHandler)
	}
	return &Network{config: config, random: rand.New(rand.NewPCG(config.Seed, 0))}
}

// Now returns the virtual time that has passed.
func (n *Network) Now() time.Duration { return n.now }

// Run lets at least d pass, in whole frames. After each it advances the sessions.
// One that is left out is like a program that hangs. To play through something
// else that advances a session, such as a host, pass none and give it [Network.Now].
func (n *Network) Run(d time.Duration, sessions ...*netplay.Session) {
	for end := n.now + d; n.now < end; {
		n.runRelay(n.now + n.config.Frame)
		for _, s := range sessions {
			s.Advance(n.config.Frame)
		}
	}
}

// runRelay does all that happens at the relay up to a time, each at its own moment.
func (n *Network) runRelay(end time.Duration) {
	for {
		at, work := end+1, func() {}
		for _, r := range n.matches {
			if next := r.Next(); next < at {
				at, work = next, func() { r.Advance(n.now) }
			}
		}
		for _, c := range n.conns {
			if next, ok := c.up.next(c.line); ok && next < at {
				at, work = next, func() { n.deliver(c, c.up.take()) }
			}
		}
		if at > end {
			break
		}
		n.now = max(n.now, at)
		work()
		n.matches = slices.DeleteFunc(n.matches, func(r *room) bool { return r.Forgotten() })
	}
	n.now = end
	n.conns = slices.DeleteFunc(n.conns, func(c *conn) bool { return c.over })
}

// deliver hands the relay a message, or nil for the end of the connection.
func (n *Network) deliver(c *conn, message []byte) {
	switch {
	case c.over:
	case message == nil:
		c.over = true
		if c.peer != nil {
			c.room.Disconnect(c.peer)
		}
	case c.peer != nil:
		c.room.Receive(c.peer, message, n.now)
	default:
		if refusal := n.admit(c, message); refusal != nil {
			n.counters.Refuse(relayEnd{c}, refusal)
		}
	}
}

func (n *Network) admit(c *conn, message []byte) *wire.Close {
	hello, refusal := match.ReadHello(message)
	if refusal != nil {
		return refusal
	}
	address, err := url.Parse(c.url)
	if err != nil {
		return wire.Closing(wire.Denied, "%v", err)
	}
	name := match.NameFor(address.Path, hello)
	i := slices.IndexFunc(n.matches, func(r *room) bool { return r.name == name })
	if i < 0 {
		n.lastID += 2 // a referee who sets a match up afresh gives it the next
		config := match.Config{MaxSeats: wire.MaxSeats, MaxSpectators: wire.MaxSpectators, KeepEmpty: match.DefaultKeepEmpty, Counters: &n.counters}
		m, refusal := match.New(config, n.config.Logger, n.lastID, hello, n.now)
		if refusal != nil {
			return refusal
		}
		i, n.matches = len(n.matches), append(n.matches, &room{m, name})
	}
	c.room = n.matches[i]
	c.peer, refusal = c.room.Admit(relayEnd{c}, hello, n.now)
	return refusal
}
