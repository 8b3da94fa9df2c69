package script

import (
	"time"
	"unsafe"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A game compiles every method of a generic type again for each type of locals, used or
// not, on every edit. So those methods only call the methods of [stepList]. A function of
// the game comes as a pointer to it, and since a [Run] has the layout of a runner.Frame, it
// is called as a function of that.

type function = unsafe.Pointer

func asAction(f function) func(runner.Frame)    { return *(*func(runner.Frame))(f) }
func asTest(f function) func(runner.Frame) bool { return *(*func(runner.Frame) bool)(f) }
func asDelay(f function) func(runner.Frame) time.Duration {
	return *(*func(runner.Frame) time.Duration)(f)
}
func asHandle(f function) func(runner.Frame) core.Handle {
	return *(*func(runner.Frame) core.Handle)(f)
}
func asFailureHandler(f function) func(runner.Frame, string) {
	return *(*func(runner.Frame, string))(f)
}

//go:noinline
func define(name string, t *untyped.Type, build function) *def {
	plan := core.Plan(t.Go, "script", core.KindScript, name, "store an id instead")
	l := &stepList{name: name, needs: []core.Definer{registryDef}}
	(*(*func(*stepList))(build))(l) // a Steps is a stepList
	l.built = true
	return core.Define(core.Spec{
		Kind: core.KindScript, Name: name, Memory: t, Type: plan, Needs: l.needs,
		New: func(w *core.World, d *core.Def) core.Store { return runner.NewScript(w, d, l.steps) },
	})
}

//go:noinline
func rootOf(w *ecs.World, h core.Handle) Handle { return Handle(runnerOf(w).Root(h)) }

//go:noinline
func conclude(w *ecs.World, h core.Handle, outcome runner.Outcome, reason string) {
	runnerOf(w).Conclude(h, outcome, reason)
}

//go:noinline
func outcomeOf(w *ecs.World, h core.Handle) (Outcome, string) {
	outcome, reason := runnerOf(w).Verdict(h)
	return Outcome(outcome), reason
}
