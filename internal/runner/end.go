package runner

import "github.com/tickwork/tickwork/internal/core"

// Cancel interrupts a run, and reports whether it was running.
func (r *Runner) Cancel(h core.Handle, reason string) bool {
	r.enter()
	defer r.leave()
	return r.end(h, Interrupted, reason)
}

// CancelAll interrupts an entity's runs of the named script, and returns how
// many there were.
func (r *Runner) CancelAll(entity core.Handle, script, reason string) (n int) {
	first := len(r.scratch)
	defer r.popScratch(first)
	r.scratch = r.AppendRuns(r.scratch, entity)
	for i, end := first, len(r.scratch); i < end; i++ {
		if h := r.scratch[i]; r.Name(h) == script && r.Cancel(h, reason) {
			n++
		}
	}
	return n
}

// endRunsOf ends the runs of an entity that is being despawned, and completes the
// clean-ups of any that are ending, so that all of them still see the entity.
func (r *Runner) endRunsOf(entity core.Handle) {
	first := len(r.scratch)
	defer r.popScratch(first)
	r.scratch = r.AppendRuns(r.scratch, entity)
	for i, end := first, len(r.scratch); i < end; i++ {
		if h := r.scratch[i]; !r.Cancel(h, Despawned) {
			r.cleanUp(h)
		}
	}
}

func (r *Runner) popScratch(to int) { r.scratch = r.scratch[:to] }

// Conclude makes a run end once its current step returns. The first call wins.
func (r *Runner) Conclude(h core.Handle, outcome Outcome, reason string) {
	if at := r.active(h); at != nil && at.outcome == Running {
		at.outcome = outcome
		if reason != "" {
			r.reasons[h.Index()] = reason
		}
	}
}

// end interrupts what the run has called, runs its clean-ups and frees it.
func (r *Runner) end(h core.Handle, outcome Outcome, reason string) bool {
	at := r.active(h)
	if at == nil {
		return false
	}
	r.world.NoteEdit()
	at.ending, at.outcome = true, outcome
	delete(r.reasons, h.Index())
	if reason != "" {
		r.reasons[h.Index()] = reason
	}
	r.cleanUp(h)
	return true
}

// cleanUp does what is left of ending a run, even if a clean-up panics.
func (r *Runner) cleanUp(h core.Handle) {
	if !r.slots.Live(h) {
		return
	}
	defer r.cleanUp(h)
	r.unwind(h)
	if r.slots.Live(h) {
		r.free(h)
	}
}

// unwind takes a run back to its first step. The step counts down through the
// clean-ups, so that each is called once even if one of them panics, or
// re-enters here by ending the run's caller or despawning its entity.
func (r *Runner) unwind(h core.Handle) {
	r.stopWaiting(h, &r.runs[h.Index()], r.reasons[h.Index()])
	for r.slots.Live(h) {
		at := &r.runs[h.Index()]
		if int(at.step) == r.stepOf(at).Scope {
			return
		}
		at.step--
		switch s := r.stepOf(at); s.Op {
		case Defer:
			s.Do(r.frame(h, at))
		case End:
			at.step = int32(s.To) // those branches have run their own
		}
	}
}

func (r *Runner) free(h core.Handle) {
	at, reason := &r.runs[h.Index()], r.reasons[h.Index()]
	s := r.scripts[at.script]
	if !r.isBranch(at) {
		r.spent = append(r.spent, spentLocals{&s.locals, at.locals})
	}
	delete(r.reasons, h.Index())
	if at.parent != 0 {
		r.unlink(h, at)
	} else {
		r.byEntity.Remove(core.OwnerList(at.entity), h.Index())
		r.Ended(h, at.entity, s.def.Name(), at.outcome, reason)
	}
	r.slots.Release(h.Index())
	if !r.byTarget.Empty(h.Index()) {
		r.tellJoiners(h.Index())
	}
}
