package relay

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/tickwork/tickwork/internal/match"
	"github.com/tickwork/tickwork/internal/wire"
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

	mu     sync.Mutex
	queue  [][]byte
	closed bool
}

// accept serves one connection to its end.
func (s *Server) accept(w http.ResponseWriter, r *http.Request) {
	l := &link{traffic: &s.traffic, wake: make(chan struct{}, 1)}
	socket := &hijacked{ResponseWriter: w}
	l.abort = socket.close
	if !s.track(l) {
		http.Error(w, "the relay takes no more connections", http.StatusServiceUnavailable)
		return
	}
	defer s.untrack(l)
	conn, err := websocket.Accept(socket, r, &websocket.AcceptOptions{
		InsecureSkipVerify: len(s.config.Origins) == 0, OriginPatterns: s.config.Origins, // no cookie is ever trusted
		CompressionMode: websocket.CompressionNoContextTakeover,
	})
	if err != nil {
		return // Accept has answered
	}
	conn.SetReadLimit(-1) // read has its own, so that the peer is told
	l.conn = conn
	var writer sync.WaitGroup
	writer.Go(l.write)
	if refusal := s.converse(l, r); refusal != nil {
		s.config.Logger.Info("peer refused", "code", refusal.Code.String(), "reason", refusal.Text)
		s.counters.Refuse(l, refusal)
	}
	l.Close()
	writer.Wait()
}

func (s *Server) track(l *link) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped || len(s.links) >= s.config.MaxConnections {
		return false
	}
	s.links[l] = true
	s.serving.Add(1)
	return true
}

func (s *Server) untrack(l *link) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.links, l)
	s.serving.Done()
}

// converse admits the peer and passes its messages to its match, or says why not.
func (s *Server) converse(l *link, r *http.Request) (refusal *wire.Close) {
	patience := time.AfterFunc(match.Timeout, l.Close)
	message, err := l.read()
	patience.Stop()
	if errors.Is(err, errTooLarge) {
		return tooLarge()
	} else if err != nil {
		return nil
	}
	hello, refusal := match.ReadHello(message)
	if refusal != nil {
		return refusal
	}
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || !wire.ValidName(name) {
		return wire.Closing(wire.Denied, "the name of a match is 1 to %d bytes of text on one line", wire.MaxName)
	}
	expired, refusal := s.checkTicket(r.URL.Query().Get("ticket"), name, hello)
	if refusal != nil {
		return refusal
	}
	visit, refusal := s.enter(name, l, hello, expired)
	if refusal != nil {
		return refusal
	}
	for err == nil && !l.isClosed() {
		message, err = l.read()
		switch {
		case err == nil:
			visit.Receive(message)
		case errors.Is(err, errTooLarge):
			visit.Expel(tooLarge())
		}
	}
	visit.Disconnect()
	return nil
}

var errTooLarge = errors.New("the message is too large")

func tooLarge() *wire.Close {
	return wire.Closing(wire.Malformed, "a message is larger than %d bytes", wire.MaxFromPeer)
}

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
	l.queue = append(l.queue, message)
	l.mu.Unlock()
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
