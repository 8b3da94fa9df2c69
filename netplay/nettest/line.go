package nettest

import (
	"errors"
	"time"

	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
)

// Quality describes a [Line]. The zero value is a perfect one.
type Quality struct {
	_ [0]func() // not comparable, so that it can gain any field
	// RoundTrip is the least time there and back, half of it each way.
	RoundTrip time.Duration
	// Jitter is the most that is added to it, half each way. As with TCP, a
	// message never overtakes another.
	Jitter time.Duration
}

// A Line is one peer's way to the relay: a [netplay.Transport].
type Line struct {
	network      *Network
	quality      Quality
	stalledUntil time.Duration
	cutUntil     time.Duration
}

// Line adds a line.
func (n *Network) Line(quality Quality) *Line { return &Line{network: n, quality: quality} }

// SetQuality changes the line for the messages that are sent from now on.
func (l *Line) SetQuality(quality Quality) { l.quality = quality }

// Stall holds all messages back for d, and neither end is told. It is what a lost
// packet does to TCP or, if it is long, a tunnel to a phone.
func (l *Line) Stall(d time.Duration) { l.stalledUntil = l.network.now + d }

// Cut ends the line's connections, loses what is on its way, and refuses new ones
// for d. The peer notices at once, and the relay only by the silence.
func (l *Line) Cut(d time.Duration) {
	l.cutUntil = l.network.now + d
	for _, c := range l.network.conns {
		if c.line == l {
			c.cut()
		}
	}
}

// Dial implements [netplay.Transport].
func (l *Line) Dial(url string) netplay.Conn {
	c := &conn{line: l, url: url}
	if l.network.now < l.cutUntil {
		c.cut()
		return c
	}
	c.up.last = l.network.now + 2*l.quality.RoundTrip // the handshakes of TCP and WebSocket
	l.network.conns = append(l.network.conns, c)
	return c
}

// A pipe is one direction of a connection. A nil message is its end.
type pipe struct {
	packets []packet
	last    time.Duration
	closed  bool
	size    int
}

type packet struct {
	arrives time.Duration
	message []byte
}

func (p *pipe) put(l *Line, message []byte) {
	if p.closed {
		return
	}
	delay := l.quality.RoundTrip/2 + time.Duration(l.network.random.Int64N(int64(max(l.quality.Jitter/2, 0))+1))
	p.last, p.closed = max(p.last, l.network.now+delay), message == nil
	p.packets, p.size = append(p.packets, packet{p.last, message}), p.size+wire.Cost(len(message))
}

func (p *pipe) next(l *Line) (arrives time.Duration, ok bool) {
	if len(p.packets) == 0 {
		return 0, false
	}
	return max(p.packets[0].arrives, l.stalledUntil), true
}

func (p *pipe) take() []byte {
	message := p.packets[0].message
	p.packets, p.size = p.packets[1:], p.size-wire.Cost(len(message))
	return message
}

// A conn is the peer's end of a connection.
type conn struct {
	line     *Line
	url      string
	up, down pipe
	err      error
	over     bool // the relay takes nothing more from it

	room *room
	peer *match.Peer
}

func (c *conn) cut() {
	c.up, c.down, c.over, c.err = pipe{closed: true}, pipe{closed: true}, true, errors.New("the line is cut")
}

func (c *conn) Send(message []byte) { c.up.put(c.line, append([]byte{}, message...)) }

func (c *conn) Close() { c.up.put(c.line, nil) }

func (c *conn) Receive() ([]byte, error) {
	if arrives, ok := c.down.next(c.line); !ok || arrives > c.line.network.now {
		return nil, c.err
	}
	message := c.down.take()
	if message == nil {
		c.err = errors.New("the relay closed the connection")
	}
	return message, c.err
}

// A relayEnd is the other end, a [match.Link].
type relayEnd struct{ *conn }

func (e relayEnd) Send(message []byte) { e.down.put(e.line, message) }

func (e relayEnd) Backlog() int { return e.down.size }

func (e relayEnd) Close() {
	e.down.put(e.line, nil)
	e.over = true
}
