package tween

import (
	"github.com/tickwork/tickwork/behaviors/script"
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
		if result.Tween == *r.Locals && !result.Completed {
			r.Fail(ReasonStopped)
		}
		return result.Tween == *r.Locals
	}).Label("playing")
})
