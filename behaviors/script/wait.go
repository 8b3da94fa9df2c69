package script

import (
	"time"
	"unsafe"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
)

// Sleep adds a wait of d, rounded up to a whole tick and at least one. A
// sleeping run costs nothing per tick.
func (s *Steps[L]) Sleep(d time.Duration) Wait[L] { return Wait[L]{s.list.sleep(d, nil)} }

// SleepFor is [Steps.Sleep] for a time that the run works out.
func (s *Steps[L]) SleepFor(duration func(r Run[L]) time.Duration) Wait[L] {
	return Wait[L]{s.list.sleep(0, function(&duration))}
}

// Until adds a wait until condition holds. It is asked at once and then on every
// tick, before the systems run, so prefer [Await] where there is an event.
func (s *Steps[L]) Until(condition func(r Run[L]) bool) Wait[L] {
	return Wait[L]{s.list.until(function(&condition))}
}

// Await adds a wait for an event that is sent to the run's entity, or broadcast,
// after the wait began. Runs wake after all listeners, unless one stopped the
// event, and in the order in which they began to wait.
//
// accept gets each such event and reports whether it ends the wait; nil accepts
// the first. An awaiting run costs nothing per tick.
//
//go:noinline
func Await[L, T any](s *Steps[L], event events.Type[T], accept func(r Run[L], data T) bool) Wait[L] {
	var accepts func(runner.Frame, unsafe.Pointer) bool
	if typed := *(*func(runner.Frame, T) bool)(function(&accept)); typed != nil {
		accepts = func(f runner.Frame, data unsafe.Pointer) bool { return typed(f, *(*T)(data)) }
	}
	return Wait[L]{s.list.await(core.DefOf(event), accepts)}
}

// joined wakes the runs of an entity that are at an [AwaitRun].
var joined = events.New[ecs.Tag]("tickwork.script.joined")

// AwaitRun adds a wait for the end of another run, on any entity, however it
// ends. run is asked once. If that run has ended already, this one goes on at
// once; otherwise it does after the other's [Ended].
func AwaitRun[L any](s *Steps[L], run func(r Run[L]) Handle) Wait[L] {
	return Wait[L]{s.list.awaitRun(function(&run))}
}

// Call adds a step that runs another script on the same entity, and waits for it
// to end. locals gives the callee's locals; nil gives zero. If the callee fails,
// so does the wait, with the same reason. Interrupting the caller runs the
// callee's clean-ups first.
//
//go:noinline
func Call[L, C any](s *Steps[L], callee Script[C], locals func(r Run[L]) C) Wait[L] {
	var arguments func(runner.Frame, *core.Pool) uint32
	if typed := *(*func(runner.Frame) C)(function(&locals)); typed != nil {
		arguments = func(f runner.Frame, pool *core.Pool) uint32 {
			value := typed(f)
			return pool.Put(unsafe.Pointer(&value))
		}
	}
	return Wait[L]{s.list.call(callee.def, arguments)}
}

// A Wait is a step at which a run may stay across ticks, and so be saved. Its
// methods configure the step and return it.
type Wait[L any] struct{ at place }

// Label names the wait, so that a run saved there resumes there after the script
// is edited. Without a label, a saved run loads only while the script has the
// same kinds of step in the same order.
//
// The wait must stay of the same kind, for the same event or callee, and in the same
// branch. When a loaded run ends, every [Steps.Defer] above the wait runs, new ones
// too. A branch that an update adds starts on the next visit.
func (w Wait[L]) Label(label string) Wait[L] {
	w.at.label(label)
	return w
}

// Timeout makes the wait fail with [ReasonTimeout] once d has passed. It panics
// on a sleep.
//
// If an update changes d, a loaded run counts the new time from the start of its
// wait. One that had no timeout gets all of it from the load. A sleep and a
// [Wait.TimeoutFor] keep their saved deadline.
func (w Wait[L]) Timeout(d time.Duration) Wait[L] {
	w.at.timeout(d, nil)
	return w
}

// TimeoutFor is [Wait.Timeout] for a time that the run works out.
func (w Wait[L]) TimeoutFor(duration func(r Run[L]) time.Duration) Wait[L] {
	w.at.timeout(0, function(&duration))
	return w
}

// OnFail handles a failure of the wait, which would otherwise fail the run.
// After handler, the run goes on with its next step unless handler ends it.
func (w Wait[L]) OnFail(handler func(r Run[L], reason string)) Wait[L] {
	w.at.onFail(function(&handler))
	return w
}
