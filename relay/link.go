package relay

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// closeTime is how long a peer has to read why it was dropped.
const closeTime = 2 * time.Second

// A link is a WebSocket with a queue, so that no match waits for a peer. Its
// handler's goroutine reads, and another writes.
type link struct {
	conn    *websocket.Conn
	traffic *traffic
	abort   func()
	backlog atomic.Int64
	wake    chan struct{}
	// answered, if it is set before anything is sent, gets the first message.
	answered func(message []byte)

	mu     sync.Mutex
	queue  [][]byte
	closed bool
}

var errTooLarge = errors.New("the message is too large")

func (l *link) read() ([]byte, error) {
	_, r, err := l.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	message, err := io.ReadAll(io.LimitReader(r, wire.MaxFromPeer+1))
	if len(message) > wire.MaxFromPeer {
		return nil, errTooLarge
	}
	l.traffic.received.add(len(message))
	return message, err
}

func (l *link) write() {
	var batch [][]byte
	var err error
	for closed := false; !closed && err == nil; {
		<-l.wake
		l.mu.Lock()
		batch, l.queue, closed = l.queue, batch[:0], l.closed
		l.mu.Unlock()
		for i := 0; i < len(batch) && err == nil; i++ {
			err = l.conn.Write(context.Background(), websocket.MessageBinary, batch[i])
			l.backlog.Add(-int64(wire.Cost(len(batch[i]))))
			l.traffic.sent.add(len(batch[i]))
		}
		clear(batch)
	}
	_ = l.conn.Close(websocket.StatusNormalClosure, "") // the reader fails too, and reports it
}

func (l *link) signal() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// Send implements [match.Link].
func (l *link) Send(message []byte) {
	l.backlog.Add(int64(wire.Cost(len(message))))
	l.mu.Lock()
	answered := l.answered
	l.queue, l.answered = append(l.queue, message), nil
	l.mu.Unlock()
	if answered != nil {
		answered(message)
	}
	l.signal()
}

// Backlog implements [match.Link].
func (l *link) Backlog() int { return int(l.backlog.Load()) }

// Close implements [match.Link].
func (l *link) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.closed {
		l.closed = true
		l.signal()
		time.AfterFunc(closeTime, l.abort)
	}
}

func (l *link) isClosed() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.closed
}
