package nettest

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
)

const defaultBuffer = 64 << 10

// Quality describes a [Line]. The zero value is a perfect one.
type Quality struct {
	_ [0]func() // not comparable, so that it can gain any field
	// RoundTrip is the least time there and back, half of it each way.
	RoundTrip time.Duration
	// Jitter is the most that is added to it, half each way. As with TCP, a
	// message never overtakes another.
	Jitter time.Duration
	// Up and Down are the bits a second to and from the relay. Zero means no limit.
	// Each message counts 64 bytes of headers too, and all of a line's connections share it.
	Up, Down int
	// Buffer is the bytes that may queue for a limited direction, 64 KiB by default.
	// A message that finds it full is lost, and costs a round trip to send again.
	Buffer int
}

// A Line is one machine's way to the relay: a [netplay.Transport].
type Line struct {
	network      *Network
	quality      Quality
	stalledUntil time.Duration
	cutUntil     time.Duration
	up, down     time.Duration // when each direction has carried all that it was given
	machine      string
}

// Line adds a line.
func (n *Network) Line(quality Quality) *Line {
	n.lines++
	return &Line{network: n, quality: quality, machine: fmt.Sprint("line ", n.lines)}
}

// Machine tells the line from others. By it a new session gets the seat that an
// earlier one on this line has left, as after a restart.
func (l *Line) Machine() string { return l.machine }

// SetQuality changes the line for the messages that are sent from now on.
func (l *Line) SetQuality(quality Quality) { l.quality = quality }

// Stall holds all messages back for d, and neither end is told. It is what a lost
// packet does to TCP or, if it is long, a tunnel to a phone.
func (l *Line) Stall(d time.Duration) { l.stalledUntil = l.network.now + d }

// Cut ends the line's connections, loses what is on its way, and refuses new ones
// for d. The peer notices at once, and the relay only by the silence.
func (l *Line) Cut(d time.Duration) {
	l.cutUntil, l.up, l.down = l.network.now+d, 0, 0
	for _, c := range l.network.conns {
		if c.line == l {
			c.cut()
		}
	}
}

// Dial implements [netplay.Transport].
func (l *Line) Dial(url string) netplay.Conn {
	c := &conn{line: l, url: url, up: pipe{upwards: true}}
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
	upwards bool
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
	p.last, p.closed = max(p.last, l.transmit(p.upwards, wire.Cost(len(message)))+delay), message == nil
	p.packets, p.size = append(p.packets, packet{p.last, message}), p.size+wire.Cost(len(message))
}

// transmit returns when the last of some bytes have left.
func (l *Line) transmit(upwards bool, bytes int) time.Duration {
	now, free, rate := l.network.now, &l.down, l.quality.Down
	if upwards {
		free, rate = &l.up, l.quality.Up
	}
	if rate <= 0 {
		return now
	}
	takes := func(bytes int) time.Duration { return time.Duration(bytes) * 8 * time.Second / time.Duration(rate) }
	lost := *free-now > takes(cmp.Or(l.quality.Buffer, defaultBuffer))
	*free = max(*free, now) + takes(bytes)
	if lost {
		return *free + l.quality.RoundTrip
	}
	return *free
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
