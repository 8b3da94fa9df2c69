package runner

import (
	"slices"

	"github.com/tickwork/tickwork/internal/core"
)

// This is the part of a load that follows a game's edits of its scripts.

// decide gives a fate to a run or, for a branch, to the run whose locals it has.
func (l *loading) decide(h core.Handle, fate core.Fate) {
	for l.isBranch(&l.runs[h.Index()]) {
		h = l.runs[h.Index()].parent
	}
	l.fates[h] = max(l.fates[h], fate)
	l.runs[h.Index()].outcome = Interrupted // so that it takes no step meanwhile
}

// fated reports whether a run, or one above it, is to be restarted or ended.
func (l *loading) fated(h core.Handle) bool {
	for h != 0 && l.fates[h] == core.Resume {
		h = l.runs[h.Index()].parent
	}
	return h != 0
}

func (at *run) hasTimeout(s *Step) bool {
	if s.Op == Until {
		return at.mark != 0
	}
	return at.task != 0
}

// followTimeout brings a saved timeout into line with the script. It reports
// false if the wait has one now, and had none.
func (l *loading) followTimeout(at *run, s *Step, limit int64) bool {
	switch {
	case !at.hasTimeout(s):
		return s.Delay == nil
	case s.Op == Until && s.Delay == nil:
		at.mark = 0
	case s.Delay == nil:
		l.timers.Cancel(at.task)
		at.task = 0
	case s.Op == Until && s.Fixed && limit > 0:
		at.mark = uint64(max(int64(at.mark)-limit+l.limitOf(s.Delay(Frame{})), 1))
	case s.Op == Until && s.Fixed: // the save does not tell when it began
		at.mark = min(at.mark, l.deadline(s.Delay(Frame{}), at.clock))
	case s.Fixed:
		l.timers.Retime(at.task, s.Delay(Frame{}))
	}
	return true
}

// carryOut arranges for the part of a load that calls the game's code.
func (l *loading) carryOut() {
	if len(l.fates)+len(l.untimed) == 0 {
		return
	}
	var fated []core.Handle // each before those under it
	for i := range uint32(len(l.runs)) {
		if l.slots.Live(l.slots.At(i)) && l.runs[i].parent == 0 {
			fated = l.appendTree(fated, l.slots.At(i))
		}
	}
	fated = slices.DeleteFunc(fated, func(h core.Handle) bool { return l.fates[h] == core.Resume })
	l.Later(func(w *core.World) {
		r := Of(w)
		for _, h := range l.untimed {
			r.addTimeout(h)
		}
		for _, h := range fated {
			r.dislodge(h, l.fates[h])
		}
	})
}

// addTimeout starts the timeout of the wait that a run is at, if it has none yet.
func (r *Runner) addTimeout(h core.Handle) {
	r.drive(h, func() core.Handle {
		at := r.proceeding(h)
		if at == nil || r.stepOf(at).Delay == nil {
			return 0
		}
		s := r.stepOf(at)
		if at.hasTimeout(s) || r.startTimer(h, at, s) != nil {
			return 0
		}
		return h
	})
}

// dislodge ends a run, or runs its clean-ups and takes it from its first step.
func (r *Runner) dislodge(h core.Handle, fate core.Fate) {
	r.drive(h, func() core.Handle {
		at := r.active(h)
		if at == nil {
			return 0
		}
		r.reasons[h.Index()] = Updated
		if fate == core.End {
			return h
		}
		at.ending = true
		r.unwind(h)
		if !r.slots.Live(h) {
			return 0
		}
		at = &r.runs[h.Index()]
		at.ending, at.outcome = false, Running
		delete(r.reasons, h.Index())
		return h
	})
}
