// Package runner executes step scripts, apart from the types of their locals.
package runner

import (
	"fmt"
	"hash/crc32"
	"slices"
	"time"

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

// A Frame is what the code of a step gets.
type Frame struct {
	World  *core.World
	Entity core.Handle
	Run    core.Handle
	Locals any // a pointer to the script's type of locals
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
	Accept func(f Frame, data any) bool
	// Keep copies the payload of the awaited event into that event's pool.
	Keep func(w *core.World, data any) (slot uint32)
	// Joins gives the run whose end an await is for.
	Joins func(Frame) core.Handle
	// Arguments puts the callee's locals into its pool.
	Arguments func(Frame) (slot uint32)
}

// A Script is one script in one world.
type Script struct {
	def     *core.Def
	steps   []Step
	shape   uint32
	digests []uint64 // by step, once a checksum has asked
	index   uint32
	locals  core.Values
}

// A Store is a script with the locals of its runs.
type Store[L any] struct {
	Script // first, so that code without L can look the store up as a Script
	Runner *Runner
	core.Pool[L]
}

// NewStore adds a script to the world's runner.
func NewStore[L any](w *core.World, d *core.Def, steps []Step) *Store[L] {
	r := Of(w)
	w.DefineName(string(core.KindScript), d.Name())
	s := &Store[L]{Runner: r, Pool: core.NewPool[L](d)}
	s.Script = Script{def: d, steps: append(slices.Clip(steps), Step{Op: End}), shape: shapeOf(steps), index: uint32(len(r.scripts)), locals: &s.Pool}
	r.scripts = append(r.scripts, &s.Script)
	for i := range steps {
		if steps[i].Op == Await {
			r.channelOf(&steps[i]).Awaited = true
		}
	}
	return s
}

func (s *Script) script() *Script { return s }

// shapeOf fingerprints the kinds and order of the steps. A run that is saved at
// an unlabelled wait resumes only in a script of the same shape.
func shapeOf(steps []Step) uint32 {
	var text []byte
	for i := range steps {
		text = fmt.Appendf(text, "%d:%d ", steps[i].Op, steps[i].To)
	}
	return crc32.ChecksumIEEE(text)
}
