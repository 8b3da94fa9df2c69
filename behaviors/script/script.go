package script

import (
	"unsafe"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/internal/untyped"
)

// Limits on runaway scripts. Passing one fails the run and panics with the
// script's name.
const (
	// MaxSteps is how many steps a run may take without waiting.
	MaxSteps = runner.MaxSteps
	// MaxNesting is how deeply steps may start runs whose steps start runs.
	MaxNesting = runner.MaxNesting
)

// A Script is a list of steps. A run of it is a position in that list and a
// value of L, its locals; both are saved. A Script is an [ecs.Definition], and
// declaring it also declares the events that it awaits and the scripts it calls.
type Script[L any] struct{ *def }

type def = core.Def

// New defines a script. build runs once, now, and lists the steps.
//
// L must be plain data, as for [ecs.NewComponent]. All that a run must remember
// goes in L: a variable that a step captures is shared by all runs and not saved.
func New[L any](name string, build func(s *Steps[L])) Script[L] {
	return Script[L]{define(name, untyped.Of[L](), function(&build))}
}

// Name returns the name that it was defined with.
func (s Script[L]) Name() string { return s.def.Name() }

// Start begins a run on e with a copy of locals, and executes its steps up to
// the first wait before it returns. Despawning e interrupts the run. With
// [ecs.None] the run belongs to the world; with one that is not alive, nothing
// starts and the handle is zero.
func (s Script[L]) Start(w *ecs.World, e ecs.Entity, locals L) Handle {
	return Handle(runner.Start((*core.World)(w), s.def, core.Handle(e), unsafe.Pointer(&locals)))
}

// Locals returns the locals of run h, or of a run that h has called, whichever
// is a run of this script. Otherwise it returns nil. The pointer is valid until
// that run ends or the state is restored.
func (s Script[L]) Locals(w *ecs.World, h Handle) *L {
	return (*L)(runner.Locals((*core.World)(w), s.def, core.Handle(h)))
}

// A Handle names one run. It is plain data, so a component may hold it. The
// zero Handle, like that of a run that has ended, names none.
type Handle uint64

// String gives the run's slot and how many runs have used it, as "3v1".
func (h Handle) String() string { return core.Handle(h).String() }

// Running reports whether the run has neither ended nor begun its clean-ups.
func (h Handle) Running(w *ecs.World) bool { return h != 0 && runnerOf(w).Active(core.Handle(h)) }

// Cancel interrupts the run, whose clean-ups finish before it returns. It
// reports whether the run was running.
func (h Handle) Cancel(w *ecs.World) bool {
	return h != 0 && runnerOf(w).Cancel(core.Handle(h), ReasonCancelled)
}

func runnerOf(w *ecs.World) *runner.Runner { return runner.Of((*core.World)(w)) }

// An Outcome is how a run ended.
type Outcome uint8

// The outcomes. The zero Outcome is that of a run that has not ended.
const (
	Completed   = Outcome(runner.Completed)
	Interrupted = Outcome(runner.Interrupted)
	Failed      = Outcome(runner.Failed)
)

// String returns "completed", "interrupted", "failed" or "running".
func (o Outcome) String() string {
	switch o {
	case Completed:
		return "completed"
	case Interrupted:
		return "interrupted"
	case Failed:
		return "failed"
	}
	return "running"
}

// Reasons that the engine gives for the end of a run.
const (
	// ReasonCancelled is for a run that was cancelled or stopped.
	ReasonCancelled = runner.Cancelled
	// ReasonDespawned is for a run whose entity was despawned.
	ReasonDespawned = runner.Despawned
	// ReasonTimeout is for a wait that outlasted its [Wait.Timeout].
	ReasonTimeout = runner.TimedOut
	// ReasonPanic is for a run in which a step panicked.
	ReasonPanic = runner.Panicked
	// ReasonUpdated is for a run that a load could not take up where it was saved,
	// as the game has been edited since.
	ReasonUpdated = runner.Updated
)

// A Result tells how a run ended, and why unless it completed.
type Result struct {
	Script  string `tickwork:"script"`
	Run     Handle
	Outcome Outcome
	Reason  string
}

// Ended is sent to a run's entity once, after the run's clean-ups. A script
// that another has called reports only to its caller.
var Ended = events.New[Result]("tickwork.script.ended")
