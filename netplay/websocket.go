//go:build !js

package netplay

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// closeTime is how long a closed socket has to send what is queued.
const closeTime = time.Second

// A socket has a goroutine that reads and one that writes.
type socket struct {
	in   chan []byte
	err  error         // set before in is closed
	done chan struct{} // closed when nothing more will be written
	stop context.CancelFunc

	wake   chan struct{}
	mu     sync.Mutex
	out    [][]byte
	closed bool
}

func (webSocket) Dial(address string) Conn {
	ctx, stop := context.WithCancel(context.Background())
	s := &socket{in: make(chan []byte, 1024), done: make(chan struct{}), wake: make(chan struct{}, 1), stop: stop}
	go s.run(ctx, address)
	return s
}

func (s *socket) run(ctx context.Context, address string) {
	defer close(s.in)
	// Only large messages are compressed, which are the chunks of states.
	conn, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{CompressionMode: websocket.CompressionNoContextTakeover})
	if err != nil {
		s.err = withoutURL(err, address)
		close(s.done)
		return
	}
	conn.SetReadLimit(wire.MaxFromRelay)
	go s.write(ctx, conn)
	for s.err == nil {
		var message []byte
		_, message, s.err = conn.Read(ctx)
		if s.err == nil && len(message) > 0 {
			select {
			case s.in <- message:
			case <-ctx.Done():
			}
		}
	}
}

// withoutURL keeps a ticket out of an error's text.
func withoutURL(err error, address string) error {
	if inner := new(url.Error); errors.As(err, &inner) {
		return inner.Err
	}
	return errors.New(strings.ReplaceAll(err.Error(), address, withoutTicket(address)))
}

func (s *socket) write(ctx context.Context, conn *websocket.Conn) {
	defer close(s.done)
	defer conn.Close(websocket.StatusNormalClosure, "") //nolint:errcheck // the reader reports a failure
	for closed := false; !closed; {
		select {
		case <-s.wake:
		case <-ctx.Done():
			return
		}
		var batch [][]byte
		s.mu.Lock()
		batch, s.out, closed = s.out, nil, s.closed
		s.mu.Unlock()
		for _, message := range batch {
			_ = conn.Write(ctx, websocket.MessageBinary, message) // the reader gets the relay's reason first, and then fails too
		}
	}
}

func (s *socket) change(edit func()) {
	s.mu.Lock()
	edit()
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *socket) Send(message []byte) { s.change(func() { s.out = append(s.out, message) }) }

func (s *socket) Receive() ([]byte, error) {
	select {
	case message, open := <-s.in:
		if !open {
			return nil, s.err
		}
		return message, nil
	default:
		return nil, nil
	}
}

func (s *socket) Close() {
	s.change(func() { s.closed = true })
	time.AfterFunc(closeTime, s.stop)
}

// wait follows Close, in a program that may be about to exit.
func (s *socket) wait() {
	select {
	case <-s.done:
	case <-time.After(closeTime):
	}
}
