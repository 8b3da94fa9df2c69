package action

import (
	"slices"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/systems"
)

var triggered = events.New[ecs.Tag]("tickwork.action.triggered")

// SetTrigger sets a named trigger on e's action, as each marker of its clip does.
// The trigger stays set until that action ends. Without an action it does nothing.
func SetTrigger(w *ecs.World, e ecs.Entity, name string) {
	if runOf(w, e).Running(w) && !isSet(w, e, name) {
		s := slots.Get(w, e)
		s.Triggers = append(s.Triggers, name)
		events.Send(w, triggered.To(e, ecs.Tag{}))
	}
}

func isSet(w *ecs.World, e ecs.Entity, name string) bool {
	s := slots.Get(w, e)
	return s != nil && slices.Contains(s.Triggers, name)
}

// AwaitTrigger adds a wait until the named trigger is set. If it is set already,
// the action goes on at once.
func AwaitTrigger[L any](s *script.Steps[L], name string) script.Wait[L] {
	return script.Wait[L](awaitTrigger((*anySteps)(s), name))
}

func awaitTrigger(s *anySteps, name string) (wait script.Wait[ecs.Tag]) {
	s.Use(controller, core.Setup(func(w *core.World) { w.DefineName("marker", name) }))
	s.If(func(r anyRun) bool { return !isSet(r.World, r.Entity, name) }, func() {
		wait = script.Await(s, triggered, func(r anyRun, _ ecs.Tag) bool { return isSet(r.World, r.Entity, name) })
	})
	return wait
}

// Play adds a step that starts a clip from [systems.DefineClip] and goes on.
func Play[L any](s *script.Steps[L], clip string) { play((*anySteps)(s), clip) }

//go:noinline
func play(s *anySteps, clip string) {
	s.Do(func(r anyRun) { systems.PlayClip(r.World, r.Entity, clip) })
}
