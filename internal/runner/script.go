// Package runner executes step scripts. It takes their locals by untyped pointers.
package runner

import (
	"fmt"
	"hash/crc32"
	"slices"
	"time"
	"unsafe"

	"github.com/tickwork/tickwork/internal/core"
)

// An Op is a kind of step. The numbers are part of a script's saved shape.
type Op uint8

// The kinds of step. Those from Sleep to First wait.
const (
	Do Op = iota
	Defer
	Jump
	JumpUnless
	Sleep
	Until
	Await
	Call
	All
	First
	// End closes each branch, and the script.
	End
)

func (op Op) waits() bool { return op >= Sleep && op < End }

// String is part of the save format.
func (op Op) String() string {
	return [...]string{"do", "defer", "jump", "branch", "sleep", "until", "await", "call", "all", "first", "end"}[op]
}

// A Frame is what the code of a step gets. It has the layout of a script.Run.
type Frame struct {
	World  *core.World
	Entity core.Handle
	Locals unsafe.Pointer
	Run    core.Handle
}

// A Step is one instruction. Which fields are set depends on Op.
type Step struct {
	Op    Op
	Label string
	// To is where a jump leads, the step after the branches of an All or a
	// First, or that step itself for the End of one of them.
	To int
	// Scope is the first step of the innermost branch that has this one, or 0.
	Scope int
	// Branches are the first steps of those of an All or a First.
	Branches []int

	Do   func(Frame)
	Test func(Frame) bool
	// Delay is the length of a sleep, or else the timeout if there is one.
	Delay  func(Frame) time.Duration
	Fixed  bool // Delay ignores its frame
	OnFail func(Frame, string)

	// Uses is the awaited event or the called script.
	Uses   *core.Def
	Accept func(f Frame, data unsafe.Pointer) bool
	// Joins gives the run whose end an await is for.
	Joins func(Frame) core.Handle
	// Arguments puts the callee's locals into its pool. Nil is for zero.
	Arguments func(Frame, *core.Pool) (slot uint32)
}

// A Script is the store of one script in one world: its steps, and the locals of its runs.
type Script struct {
	locals  core.Pool
	runner  *Runner
	def     *core.Def
	steps   []Step
	shape   uint32
	digests []uint64 // by step, once a checksum has asked
	index   uint32
}

// NewScript adds a script to the world's runner.
func NewScript(w *core.World, d *core.Def, steps []Step) *Script {
	r := Of(w)
	w.DefineName(string(core.KindScript), d.Name())
	s := &Script{
		locals: core.NewPool(r.world, d), runner: r, def: d,
		steps: append(slices.Clip(steps), Step{Op: End}), shape: shapeOf(steps), index: uint32(len(r.scripts)),
	}
	r.scripts = append(r.scripts, s)
	for i := range steps {
		if steps[i].Op == Await {
			r.channelOf(&steps[i]).Awaited = true
		}
	}
	return s
}

// Snapshot implements [core.Store].
func (s *Script) Snapshot(reuse any) (any, int) { return s.locals.Snapshot(reuse) }

// Lend implements [core.Lender].
func (s *Script) Lend() any { return s.locals.Lend() }

// Restore implements [core.Store].
func (s *Script) Restore(snapshot any) { s.locals.Restore(snapshot) }

// Start runs a script, with a copy of the locals, up to its first wait. It returns zero if
// the entity is gone or going.
//
//go:noinline
func Start(w *core.World, script *core.Def, entity core.Handle, locals unsafe.Pointer) core.Handle {
	s := core.StoreOf[Script](w, script)
	return s.runner.start(s, entity, s.locals.Put(locals))
}

// Locals returns the locals of h, or of a run that it has called, whichever is a run of
// the script. Otherwise it returns nil.
//
//go:noinline
func Locals(w *core.World, script *core.Def, h core.Handle) unsafe.Pointer {
	s := core.StoreOf[Script](w, script)
	if slot, ok := s.runner.localsOf(s, h); ok {
		return s.locals.Expose(w, slot)
	}
	return nil
}

// shapeOf fingerprints the kinds and order of the steps. A run that is saved at
// an unlabelled wait resumes only in a script of the same shape.
func shapeOf(steps []Step) uint32 {
	var text []byte
	for i := range steps {
		text = fmt.Appendf(text, "%d:%d ", steps[i].Op, steps[i].To)
	}
	return crc32.ChecksumIEEE(text)
}
