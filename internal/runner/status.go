package runner

import (
	"slices"
	"unsafe"

	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

// AppendRuns appends the runs that were started directly on an entity.
func (r *Runner) AppendRuns(dst []core.Handle, entity core.Handle) []core.Handle {
	if entity != 0 && !r.world.Alive(entity) {
		return dst
	}
	return r.byEntity.Append(dst, core.OwnerList(entity), &r.slots)
}

// Root returns the run that was started directly and, through calls and forks, led to h.
func (r *Runner) Root(h core.Handle) core.Handle {
	for r.slots.Live(h) && r.runs[h.Index()].parent != 0 {
		h = r.runs[h.Index()].parent
	}
	return h
}

// Active reports whether a run has neither ended nor begun its clean-ups.
func (r *Runner) Active(h core.Handle) bool { return r.active(h) != nil }

// Name returns the name of a run's script, or "" once its clean-ups are done.
func (r *Runner) Name(h core.Handle) string {
	if !r.slots.Live(h) {
		return ""
	}
	return r.scripts[r.runs[h.Index()].script].def.Name()
}

// Verdict returns how a run is ending.
func (r *Runner) Verdict(h core.Handle) (Outcome, string) {
	if !r.slots.Live(h) {
		return Interrupted, ""
	}
	return r.runs[h.Index()].outcome, r.reasons[h.Index()]
}

// localsOf returns the slot of the locals of h, or of a run that it has called,
// whichever is a run of s.
func (r *Runner) localsOf(s *Script, h core.Handle) (slot uint32, ok bool) {
	if !r.slots.Live(h) {
		return 0, false
	}
	at := &r.runs[h.Index()]
	slot, ok = at.locals, at.script == s.index
	for child := at.child; child != 0 && !ok; child = r.Sibling(child) {
		slot, ok = r.localsOf(s, child)
	}
	return slot, ok
}

// Accepts reports whether a run on an entity awaits the event of c, and would
// take data as the end of its wait.
func (r *Runner) Accepts(entity core.Handle, c *bus.Channel, data unsafe.Pointer) bool {
	first := len(r.scratch)
	defer r.popScratch(first)
	r.pushTrees(entity)
	return slices.ContainsFunc(r.scratch[first:], func(h core.Handle) bool {
		at := r.awaiting(h, c)
		return at != nil && r.stepOf(at).Accept(r.frame(h, at), data)
	})
}

// An Info describes one run to a person.
type Info struct {
	Script string
	Entity core.Handle
	Step   int
	Op     Op
	Label  string
	// Uses is the name of the awaited event or the called script.
	Uses   string
	Locals any
	// Task is the timer of a sleep or a timeout.
	Task core.Handle
	// Child is the run that it has called, or the first of its branches.
	Child core.Handle
	// Branch is its number among the branches of its parent, from 1, or else 0.
	Branch int
	// Joins is the run whose end it awaits.
	Joins core.Handle
}

// Describe returns what the run in a slot is doing.
func (r *Runner) Describe(index uint32) Info {
	at := &r.runs[index]
	s, step := r.scripts[at.script], r.stepOf(at)
	info := Info{
		Script: s.def.Name(), Entity: at.entity, Step: int(at.step), Op: step.Op, Label: step.Label,
		Locals: s.locals.Pointer(at.locals), Task: at.task, Child: at.child, Joins: r.follow(at.joins),
	}
	if step.Uses != nil {
		info.Uses = step.Uses.Name()
	}
	if r.isBranch(at) {
		info.Branch = 1 + slices.Index(r.stepOf(&r.runs[at.parent.Index()]).Branches, step.Scope)
	}
	return info
}
