package netplay

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
)

// OnCorrection has follow called after each correction. An entity whose
// spawning was only predicted may then have another handle, and its old one may
// name another entity. A view that keeps handles, such as a selection, passes each
// through now, which returns the entity's new handle, or [ecs.None] if it is no more.
func (s *Session) OnCorrection(follow func(now func(ecs.Entity) ecs.Entity)) {
	s.onCorrection = append(s.onCorrection, follow)
}

// correct rolls the drawn game back to the confirmed one, and runs it up to a tick.
// If the player's commands have come late it goes on until they have run again, so
// that what they spawned is not taken for gone, but confirms no tick past limit.
func (s *Session) correct(until, limit int64) {
	from := s.confirmed.tick()
	s.stats.Corrections++
	s.stats.Rerun += max(until-from, 0)
	s.smoothing.before(s.drawn.World())
	waiting := s.beginCorrection()
	coreOf(s.drawn.World()).Redo(core.Corrected, func() {
		if err := s.drawn.CopyFrom(s.confirmed.Game); err != nil {
			s.stopPredicting(err)
			return
		}
		for s.err == nil && (s.drawn.tick() < until || s.outbox.owesPrediction() && s.drawn.tick() < min(limit, s.until())) {
			if s.confirmed.tick() < s.arrived() {
				s.confirm()
			} else if s.predicts() {
				s.predict()
			} else {
				return
			}
		}
	})
	now := s.births.finish()
	s.smoothing.after(s.drawn.World(), now)
	s.endCorrection(waiting, now)
}

// stopPredicting follows a confirmed game that cannot be copied. Both games then run
// the ticks from the relay's last state again, and go on in lockstep.
func (s *Session) stopPredicting(cause error) {
	s.warn("no rollback", "the session goes on in lockstep, as it cannot roll back: %v", cause)
	s.config.Lockstep, s.needsState, s.inbox, s.result = true, true, inbox{last: s.confirmed.tick()}, nil
	s.hangUp()
}

// beginCorrection puts in doubt all that the drawn game is ahead by. It sets the
// waiting commands aside, as those that observers submit meanwhile have new handles.
func (s *Session) beginCorrection() (waiting []events.Command) {
	s.births.retire(s.confirmed.tick())
	s.effects.doubt(s.confirmed.tick())
	s.births.restart()
	for i := range s.outbox.flying {
		s.outbox.flying[i].predicted = 0
	}
	waiting, s.outbox.waiting = s.outbox.waiting, nil
	return waiting
}

// endCorrection brings all that holds a handle from before it up to date.
func (s *Session) endCorrection(waiting []events.Command, now func(ecs.Entity) ecs.Entity) {
	s.effects.rename(now)
	var kept []events.Command
	for _, c := range waiting {
		if c, ok := without(c, func(e ecs.Entity) bool { return now(e) == ecs.None }); ok {
			kept = append(kept, renamed(c, now))
		} else {
			s.drop(c, ErrEntityGone)
		}
	}
	s.outbox.waiting = append(kept, s.outbox.waiting...)
	for _, follow := range s.onCorrection {
		follow(now)
	}
}

// forgetPrediction is a correction that runs no tick again.
func (s *Session) forgetPrediction() {
	waiting := s.beginCorrection()
	clear(s.smoothing.offsets)
	now := s.births.finish()
	s.endCorrection(waiting, func(e ecs.Entity) ecs.Entity {
		if !s.hasState {
			return ecs.None // it was an entity of this peer's own game, not of the match
		}
		return now(e)
	})
}
