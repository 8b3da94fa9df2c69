package runner

import (
	"slices"

	"github.com/tickwork/tickwork/internal/core"
)

// This is the part of a load that follows a game's edits of its scripts.

// decide gives a handling to a run or, for a branch, to the run whose locals it has.
func (l *loading) decide(h core.Handle, handling core.Handling) {
	for l.isBranch(&l.runs[h.Index()]) {
		h = l.runs[h.Index()].parent
	}
	l.handlings[h] = max(l.handlings[h], handling)
	l.runs[h.Index()].outcome = Interrupted // so that it takes no step meanwhile
}

// affected reports whether a run, or one above it, is to be restarted or ended.
func (l *loading) affected(h core.Handle) bool {
	for h != 0 && l.handlings[h] == core.Resume {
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

// scheduleRest arranges for the part of a load that calls the game's code.
func (l *loading) scheduleRest() {
	if len(l.handlings)+len(l.untimed) == 0 {
		return
	}
	var affected []core.Handle // each before those under it
	for i := range uint32(len(l.runs)) {
		if l.slots.Live(l.slots.At(i)) && l.runs[i].parent == 0 {
			affected = l.appendTree(affected, l.slots.At(i))
		}
	}
	affected = slices.DeleteFunc(affected, func(h core.Handle) bool { return l.handlings[h] == core.Resume })
	l.Later(func(w *core.World) {
		r := Of(w)
		for _, h := range l.untimed {
			r.addTimeout(h)
		}
		for _, h := range affected {
			r.endOrRestart(h, l.handlings[h])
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

// endOrRestart ends a run, or runs its clean-ups and takes it from its first step.
func (r *Runner) endOrRestart(h core.Handle, handling core.Handling) {
	r.drive(h, func() core.Handle {
		at := r.active(h)
		if at == nil {
			return 0
		}
		r.reasons[h.Index()] = Updated
		if handling == core.End {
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
