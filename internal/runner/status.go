package runner

import "github.com/tickwork/tickwork/internal/core"

// AppendRuns appends the runs that were started directly on an entity.
func (r *Runner) AppendRuns(dst []core.Handle, entity core.Handle) []core.Handle {
	if entity != 0 && !r.world.Alive(entity) {
		return dst
	}
	return r.byEntity.Append(dst, core.OwnerList(entity), &r.slots)
}

// Root returns the run that was started directly and, through calls, led to h.
func (r *Runner) Root(h core.Handle) core.Handle {
	for r.slots.Live(h) && r.runs[h.Index()].parent != 0 {
		h = r.runs[h.Index()].parent
	}
	return h
}

func (r *Runner) innermost(h core.Handle) core.Handle {
	for r.slots.Live(r.runs[h.Index()].child) {
		h = r.runs[h.Index()].child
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

// Locals returns the slot of the locals of h, or of a run that it has called,
// whichever is a run of s.
func (r *Runner) Locals(s *Script, h core.Handle) (slot uint32, ok bool) {
	for ; r.slots.Live(h); h = r.runs[h.Index()].child {
		if at := &r.runs[h.Index()]; at.script == s.index {
			return at.locals, true
		}
	}
	return 0, false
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
	// Child is the run that it has called.
	Child core.Handle
}

// Describe returns what the run in a slot is doing.
func (r *Runner) Describe(index uint32) Info {
	at := &r.runs[index]
	s := r.scripts[at.script]
	info := Info{
		Script: s.def.Name(), Entity: at.entity, Step: int(at.step),
		Locals: s.locals.Pointer(at.locals), Task: at.task, Child: at.child,
	}
	if info.Step < len(s.steps) {
		step := &s.steps[info.Step]
		info.Op, info.Label = step.Op, step.Label
		if step.Uses != nil {
			info.Uses = step.Uses.Name()
		}
	}
	return info
}
