package tween

import (
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// ReasonStopped is why [Play] fails: the tween did not start, or did not complete.
const ReasonStopped = "tween stopped"

// Play adds a step that starts a tween, of any entity, and waits for it. The script
// goes on in the tick on which the tween completes, so one tween follows another
// with no gap. Interrupting the script, or a timeout, stops the tween.
//
// The wait fails with [ReasonStopped] unless the tween completes.
func Play[L any](s *script.Steps[L], start func(r script.Run[L]) Handle) script.Wait[L] {
	return script.Call(s, playing, start)
}

// awaitedEnded is [Ended] for the entity of a script, which may be another.
var awaitedEnded = events.New[Result]("tickwork.tween.awaited")

var playing = script.New("tickwork.tween", func(s *script.Steps[Handle]) {
	s.Defer(func(r script.Run[Handle]) { r.Locals.Stop(r.World) })
	s.Do(func(r script.Run[Handle]) {
		switch _, t := r.Locals.find(r.World); {
		case t == nil:
			r.Fail(ReasonStopped)
		case t.Awaited && t.Waiter != r.Entity:
			t.Waiter = events.Broadcast
		default:
			t.Awaited, t.Waiter = true, r.Entity
		}
	})
	script.Await(s, awaitedEnded, func(r script.Run[Handle], result Result) bool {
		own := result.Tween == *r.Locals || result.Tween == Handle{} && result.Property == r.Locals.property
		if own && !result.Completed {
			r.Fail(ReasonStopped)
		}
		return own
	}).Label("playing")
})

// endDropped fails the waits for tweens of a property that an update has removed.
func endDropped(l ecs.Load) error {
	for _, name := range l.Dropped("tween") {
		events.Send(l.World, awaitedEnded.To(events.Broadcast, Result{Property: name}))
	}
	return nil
}
