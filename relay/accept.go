package relay

import (
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// accept serves one connection to its end.
func (s *Server) accept(w http.ResponseWriter, r *http.Request) {
	if !s.admitsPage(r) {
		s.config.Logger.Warn("page refused; to admit its site, add it to -origins or Config.Origins", "origin", r.Header.Get("Origin"))
		http.Error(w, "the relay does not admit pages of this site", http.StatusForbidden)
		return
	}
	l := &link{traffic: &s.traffic, wake: make(chan struct{}, 1)}
	socket := &hijacked{ResponseWriter: w}
	l.abort = socket.close
	if !s.track(l) {
		http.Error(w, "the relay takes no more connections", http.StatusServiceUnavailable)
		return
	}
	defer s.untrack(l)
	conn, err := websocket.Accept(socket, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true, // admitsPage has checked
		CompressionMode:    websocket.CompressionNoContextTakeover,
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
	if refusal := s.limitGuess(l, r, name, hello); refusal != nil {
		return refusal
	}
	visit, refusal := s.enter(match.NameFor(name, hello), l, hello, expired)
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

func tooLarge() *wire.Close {
	return wire.Closing(wire.Malformed, "a message is larger than %d bytes", wire.MaxFromPeer)
}
