package relay

import (
	"sync"
	"time"

	"github.com/tickwork/tickwork/internal/net/cluster"
	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// A room gives a match its lock and its timer. A room's lock is taken before the
// server's, or that of a link.
type room struct {
	server *Server
	name   string

	mu    sync.Mutex
	match *match.Match
	timer *time.Timer
	wakes time.Duration
}

// do works on the match, and then sets the timer for what that has made due.
func (r *room) do(work func(m *match.Match, now time.Duration)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.server.now()
	work(r.match, now)
	if r.match.Forgotten() {
		r.timer.Stop()
		r.server.forget(r)
	} else if next := r.match.Next(); next != r.wakes {
		r.wakes = next
		r.timer.Reset(next - now)
	}
}

func (r *room) wake() {
	r.do(func(m *match.Match, now time.Duration) {
		r.wakes = 0
		m.Advance(now)
	})
}

// enter takes a connection into the match of that name, which it makes if there is none.
func (s *Server) enter(name string, l *link, hello *wire.Hello, expired bool) (match.Visit, *wire.Close) {
	if s.node != nil {
		guest := cluster.Guest{Match: name, Hello: hello}
		if expired {
			guest.Stranger = ticketExpired()
		}
		return s.node.Enter(guest, l)
	}
	r, refusal := s.roomFor(name, hello, expired)
	if refusal != nil {
		return nil, refusal
	}
	var p *match.Peer
	r.do(func(m *match.Match, now time.Duration) {
		if expired && !m.Knows(hello.Key) {
			refusal = ticketExpired()
		} else {
			p, refusal = m.Admit(l, hello, now)
		}
	})
	return match.Stay{Peer: p, Do: r.do}, refusal
}

func (s *Server) roomFor(name string, hello *wire.Hello, expired bool) (*room, *wire.Close) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch r := s.rooms[name]; {
	case s.stopped:
		return nil, stopping()
	case r != nil:
		return r, nil
	case expired:
		return nil, ticketExpired()
	case len(s.rooms) >= s.config.MaxMatches:
		return nil, wire.Closing(wire.Unavailable, "the relay has its %d matches", s.config.MaxMatches)
	}
	m, refusal := match.New(s.matchConfig(), s.config.Logger.With("match", name), match.NewID(), hello, s.now())
	if refusal != nil {
		return nil, refusal
	}
	r := &room{server: s, name: name, match: m}
	r.timer = time.AfterFunc(time.Hour, r.wake) // until do sets it
	s.rooms[name] = r
	return r, nil
}

func (s *Server) matchConfig() match.Config {
	return match.Config{MaxSeats: s.config.MaxSeats, MaxSpectators: s.config.MaxSpectators, KeepEmpty: s.config.KeepEmpty, Counters: &s.counters}
}

func (s *Server) forget(r *room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rooms[r.name] == r {
		delete(s.rooms, r.name)
	}
}
