package script

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
)

// Sleep adds a wait of d, rounded up to a whole tick and at least one. A
// sleeping run costs nothing per tick.
func (s *Steps[L]) Sleep(d time.Duration) Wait[L] {
	return s.wait(runner.Step{Op: runner.Sleep, Delay: fixed(d), Fixed: true})
}

// SleepFor is [Steps.Sleep] for a time that the run works out.
func (s *Steps[L]) SleepFor(duration func(r Run[L]) time.Duration) Wait[L] {
	return s.wait(runner.Step{Op: runner.Sleep, Delay: question(duration)})
}

// Until adds a wait until condition holds. It is asked at once and then on every
// tick, before the systems run, so prefer [Await] where there is an event.
func (s *Steps[L]) Until(condition func(r Run[L]) bool) Wait[L] {
	return s.wait(runner.Step{Op: runner.Until, Test: question(condition)})
}

// Await adds a wait for an event that is sent to the run's entity, or broadcast,
// after the wait began. Runs wake after all listeners, unless one stopped the
// event, and in the order in which they began to wait.
//
// accept gets each such event and reports whether it ends the wait; nil accepts
// the first. An awaiting run costs nothing per tick.
func Await[L, T any](s *Steps[L], event events.Type[T], accept func(r Run[L], data T) bool) Wait[L] {
	s.Use(event)
	def := core.DefOf(event)
	step := runner.Step{Op: runner.Await, Uses: def, Keep: func(w *core.World, data any) uint32 {
		return core.StoreOf[bus.Mailbox[T]](w, def).Pool.Put(*data.(*T))
	}}
	if accept != nil {
		step.Accept = func(f runner.Frame, data any) bool { return accept(runOf[L](f), *data.(*T)) }
	}
	return s.wait(step)
}

// joined wakes the runs of an entity that are at an [AwaitRun].
var joined = events.New[ecs.Tag]("tickwork.script.joined")

// AwaitRun adds a wait for the end of another run, on any entity, however it
// ends. run is asked once. If that run has ended already, this one goes on at
// once; otherwise it does after the other's [Ended].
func AwaitRun[L any](s *Steps[L], run func(r Run[L]) Handle) Wait[L] {
	wait := Await(s, joined, nil)
	wait.step().Joins = func(f runner.Frame) core.Handle { return core.Handle(run(runOf[L](f))) }
	return wait
}

// Call adds a step that runs another script on the same entity, and waits for it
// to end. locals gives the callee's locals; nil gives zero. If the callee fails,
// so does the wait, with the same reason. Interrupting the caller runs the
// callee's clean-ups first.
func Call[L, C any](s *Steps[L], callee Script[C], locals func(r Run[L]) C) Wait[L] {
	s.Use(callee)
	return s.wait(runner.Step{Op: runner.Call, Uses: callee.def, Arguments: func(f runner.Frame) uint32 {
		r := runOf[L](f)
		var value C
		if locals != nil {
			value = locals(r)
		}
		return callee.in(r.World).Put(value)
	}})
}

func (s *Steps[L]) wait(step runner.Step) Wait[L] { return Wait[L]{&s.list, s.list.add(step)} }

func fixed(d time.Duration) func(runner.Frame) time.Duration {
	return func(runner.Frame) time.Duration { return d }
}

// A Wait is a step at which a run may stay across ticks, and so be saved. Its
// methods configure the step and return it.
type Wait[L any] struct {
	list  *stepList
	index int
}

func (w Wait[L]) step() *runner.Step { return &w.list.open().steps[w.index] }

// Label names the wait, so that a run saved there resumes there after the script
// is edited. Without a label, a saved run loads only while the script has the
// same kinds of step in the same order.
//
// The wait must stay of the same kind, for the same event or callee, and in the same
// branch. When a loaded run ends, every [Steps.Defer] above the wait runs, new ones
// too. A branch that an update adds starts on the next visit.
func (w Wait[L]) Label(label string) Wait[L] {
	if slices.ContainsFunc(w.list.steps, func(s runner.Step) bool { return s.Label == label }) {
		w.list.refuse("the label %q is empty or used twice; give each wait its own", label)
	}
	w.step().Label = label
	return w
}

// Timeout makes the wait fail with [ReasonTimeout] once d has passed. It panics
// on a sleep.
//
// If an update changes d, a loaded run counts the new time from the start of its
// wait. One that had no timeout gets all of it from the load. A sleep and a
// [Wait.TimeoutFor] keep their saved deadline.
func (w Wait[L]) Timeout(d time.Duration) Wait[L] { return w.timeout(fixed(d), true) }

// TimeoutFor is [Wait.Timeout] for a time that the run works out.
func (w Wait[L]) TimeoutFor(duration func(r Run[L]) time.Duration) Wait[L] {
	return w.timeout(question(duration), false)
}

func (w Wait[L]) timeout(delay func(runner.Frame) time.Duration, isFixed bool) Wait[L] {
	if w.step().Op == runner.Sleep {
		w.list.refuse("a sleep has a Timeout; sleep for the shorter time")
	}
	w.step().Delay, w.step().Fixed = delay, isFixed
	return w
}

// OnFail handles a failure of the wait, which would otherwise fail the run.
// After handler, the run goes on with its next step unless handler ends it.
func (w Wait[L]) OnFail(handler func(r Run[L], reason string)) Wait[L] {
	w.step().OnFail = func(f runner.Frame, reason string) { handler(runOf[L](f), reason) }
	return w
}
