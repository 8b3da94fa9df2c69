package netplay

import (
	"encoding/binary"
	"math"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// simulate runs the ticks that have arrived, and then predicts up to the clock.
func (s *Session) simulate() {
	due := int64(math.MaxInt64)
	if s.clock.known() && s.result == nil {
		due = int64(s.clock.shown)
	}
	// A frame catches up by a second at most, so that the program stays responsive.
	limit := s.confirmed.tick() + int64(s.clock.rate)
	if s.config.Lockstep && s.config.Role != Referee {
		limit = min(limit, max(due, s.readyAt))
	}
	s.confirmUpTo(limit)
	if s.config.Lockstep || !s.link.ready || !s.clock.known() || s.confirmed.tick() < max(s.arrived(), s.mutedUntil) {
		return
	}
	// Empty ticks come in batches, and jitter adds to the usual depth.
	window := coreOf(s.drawn.World()).Ticks(2*s.config.Prediction + wire.Batch)
	for s.drawn.tick() < min(due, s.confirmed.tick()+window, s.until()) && s.err == nil {
		s.predict()
	}
}

func (s *Session) until() int64 {
	if s.config.Until > 0 {
		return s.config.Until
	}
	return math.MaxInt64
}

// arrived returns the last tick that can be confirmed now.
func (s *Session) arrived() int64 { return min(s.inbox.last, s.until()) }

func (s *Session) confirmUpTo(limit int64) {
	for s.confirmed.tick() < min(s.arrived(), limit) && s.err == nil {
		if s.mispredicted() {
			s.correct(s.drawn.tick())
		} else {
			s.confirm()
		}
	}
}

// mispredicted reports whether the drawn game has run the next confirmed tick
// with other commands than it has.
func (s *Session) mispredicted() bool {
	tick := s.confirmed.tick() + 1
	if s.drawn.tick() < tick {
		return false
	}
	entries, flying := s.inbox.entries(tick), s.outbox.flying
	for i, e := range entries {
		if e.Player != s.player || i == len(flying) || flying[i].Sequence != e.Sequence || flying[i].predicted != tick {
			return true
		}
	}
	return len(entries) < len(flying) && flying[len(entries)].predicted == tick
}

// confirm runs the relay's next tick: in the drawn game too, unless that is past it.
func (s *Session) confirm() {
	tick := s.confirmed.tick() + 1
	entries, muted := s.inbox.entries(tick), tick <= s.mutedUntil
	if entries != nil {
		s.inbox.ticks = s.inbox.ticks[1:]
	}
	s.confirmed.decode(entries, s.player)
	err := s.step(s.confirmed, muted)
	if err == nil && s.drawn.tick() < tick {
		s.drawn.decode(entries, s.player)
		err = s.step(s.drawn, muted)
	}
	if err != nil {
		s.fail(err)
		return
	}
	for _, e := range entries {
		if e.Player == s.player && e.Kind == wire.Commands {
			s.outbox.land(e.Sequence)
		} else if e.Player == s.player && e.Kind != wire.Leaves {
			s.epoch++
		}
	}
	if tick%int64(s.clock.rate) == 0 && tick > s.transfer.latest {
		s.send(&wire.Check{Tick: tick, Sum: string(binary.BigEndian.AppendUint64(nil, s.confirmed.Checksum()))})
	}
	if tick == s.transfer.asked {
		s.offer()
	}
	s.noteProgress()
}

// predict runs a tick in the drawn game with this player's commands alone.
func (s *Session) predict() {
	g, tick := s.drawn, s.drawn.tick()+1
	g.decode(nil, s.player)
	for i := range s.outbox.flying {
		if f := &s.outbox.flying[i]; f.predicted == 0 && f.Tick <= tick {
			f.predicted = tick
			g.add(f.decoded, f.Sequence)
		}
	}
	s.fail(s.step(g, false))
}
