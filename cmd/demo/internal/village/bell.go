package village

import (
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

// Bell marks the level's bell, which blocks its cell.
var Bell = ecs.NewComponent[ecs.Tag]("village.bell")

// Ring is the command that has a hero call the roll. It is ignored until the
// last roll-call that it started, for any hero, has ended, and works on a level with no bell.
var Ring = events.New[ecs.Tag]("village.ring")

const answerTime = 2500 * time.Millisecond

// answer outranks all that a villager does.
var answer = action.New("answer", behaviors.ActionPriority+1, func(s *script.Steps[ecs.Tag]) {
	s.Do(func(r script.Run[ecs.Tag]) {
		at, _ := systems.PointOf(r.World, r.Entity)
		face(r.World, r.Entity, nearestHero(r.World, at.Dist))
	})
	s.Sleep(answerTime).Label("answering")
})

// Answering reports whether a villager is answering a roll-call.
func Answering(w *ecs.World, e ecs.Entity) bool { return answer.Locals(w, e) != nil }

func bellRules(w *ecs.World) {
	w.Use(Bell, Ring, answer)
	Ring.On(w, events.Last, func(w *ecs.World, e *events.Event[ecs.Tag]) {
		if s := state.Get(w); !s.RollCall.Running(w) {
			s.RollCall = behaviors.RollCall.Start(w, e.Target, behaviors.Roll{})
		}
	})
	behaviors.Announced.On(w, events.Default, func(w *ecs.World, _ *events.Event[behaviors.Announcement]) {
		state.Get(w).Rung = w.Tick()
	})
	behaviors.Called.On(w, events.Default, func(w *ecs.World, e *events.Event[behaviors.Call]) {
		state.Get(w).Rung = w.Tick()
		answer.Restart(w, e.Data.Member, ecs.Tag{})
	})
	// An answer and a rest together would outlast a builder's patience.
	action.Ended.On(w, events.Default, func(w *ecs.World, e *events.Event[action.Report]) {
		if e.Data.Action == answer.Name() && e.Data.Outcome == script.Completed {
			stepOff(w, e.Target)
		}
	})
}
