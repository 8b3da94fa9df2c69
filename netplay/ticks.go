package netplay

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/phrases"
)

const never = math.MaxInt64

// A frame catches up by twice its own time, within these bounds, so that the
// program stays responsive and yet gains on the match when its frames are rare.
const leastCatchUp, mostCatchUp = time.Second, 4 * time.Second

// simulate runs the ticks that have arrived, and then predicts up to the clock.
func (s *Session) simulate(elapsed time.Duration) {
	due := int64(never)
	if s.clock.known() && s.result == nil {
		due = int64(s.clock.shown)
	}
	limit := s.confirmed.tick() + s.ticksIn(max(2*min(elapsed, mostCatchUp/2), leastCatchUp))
	if s.config.Lockstep && s.config.Role != Referee {
		limit = min(limit, max(due, s.readyAt))
	}
	s.confirmUpTo(limit)
	s.closest = min(s.closest, s.behind())
	if s.behind()-s.closest > s.ticksIn(wire.SeatHeld) {
		s.fail(phrases.TooSlow, errors.New("the game has fallen a minute behind the match; its ticks or its frames take too long"))
	}
	if !s.link.loaded || !s.clock.known() || s.confirmed.tick() < max(s.arrived(), s.mutedUntil) {
		return
	}
	// Empty ticks come in batches, and jitter adds to the usual depth.
	window := s.ticksIn(2*s.config.Prediction + wire.Batch)
	for s.drawn.tick() < min(due, s.confirmed.tick()+window, s.until()) && s.predicts() {
		s.predict()
	}
	s.mendSpoilt()
}

func (s *Session) ticksIn(d time.Duration) int64 { return coreOf(s.drawn.World()).Ticks(d) }

// behind returns how many ticks the match is known to have, and the confirmed game has not run.
func (s *Session) behind() int64 { return max(s.inbox.last, s.readyAt) - s.confirmed.tick() }

// predicts reports whether the drawn game may run ahead now.
func (s *Session) predicts() bool {
	return !s.config.Lockstep && s.err == nil && s.confirmed.tick() >= s.predictFrom
}

func (s *Session) until() int64 { return cmp.Or(s.config.Until, never) }

// arrived returns the last tick that can be confirmed now.
func (s *Session) arrived() int64 { return min(s.inbox.last, s.until()) }

func (s *Session) confirmUpTo(limit int64) {
	for s.confirmed.tick() < min(s.arrived(), limit) && s.err == nil {
		if s.mispredicted() {
			s.correct(s.drawn.tick(), limit)
			s.mendSpoilt()
		} else {
			s.confirm()
		}
	}
}

// mendSpoilt takes back a predicted tick that panicked. It may never happen, so the
// session waits for the confirmed one.
func (s *Session) mendSpoilt() {
	if s.spoilt {
		s.spoilt = false
		s.correct(s.confirmed.tick(), 0)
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
		s.fail(phrases.GameBroken, err)
		return
	}
	for _, e := range entries {
		if e.Player == s.player && e.Kind == wire.Commands {
			s.outbox.land(e.Sequence)
		} else if e.Player == s.player && e.Kind != wire.Leaves {
			s.link.joined = s.link.joined || tick > s.link.welcomedAt
			s.epoch++
		}
	}
	if flying := s.outbox.flying; len(flying) > 0 && flying[0].Tick <= tick {
		s.effects.postpone(flying[0].Sequence)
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
			f.predicted, s.outbox.predicted = tick, max(s.outbox.predicted, f.Sequence)
			g.add(f.decoded, f.Sequence)
		}
	}
	s.fail(phrases.GameBroken, s.step(g, false))
}
