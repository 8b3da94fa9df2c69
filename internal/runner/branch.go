package runner

import (
	"slices"

	"github.com/tickwork/tickwork/internal/core"
)

// A branch is a run of part of a script, with the locals of the run that forked
// it. That run waits at an All or a First, and its mark is nonzero until the
// wait is decided. The mark also tells one visit of the step from the next.

// fork makes all the branches before any takes a step, so that one which ends
// at once is not taken for the last.
func (r *Runner) fork(h core.Handle, s *Step) {
	for _, start := range slices.Backward(s.Branches) {
		at := r.runs[h.Index()]
		branch := r.add(r.scripts[at.script], at.entity, h, at.locals)
		r.runs[branch.Index()].step, r.runs[branch.Index()].sibling = int32(start), linkTo(at.child)
		r.runs[h.Index()].child, r.runs[h.Index()].mark = branch, uint64(branch)
		r.ready = append(r.ready, branch)
	}
}

// finishBranch ends a branch, and then the wait of its fork if that is over.
// The wait is decided before the clean-ups run, as they may wake other branches.
func (r *Runner) finishBranch(h, fork core.Handle, outcome Outcome, reason string) core.Handle {
	waiting := &r.runs[fork.Index()]
	visit, failed := waiting.mark, outcome == Failed
	decides := visit != 0 && (failed || r.stepOf(waiting).Op == First)
	if decides {
		waiting.mark = 0
	}
	r.end(h, outcome, reason)
	waiting = r.active(fork)
	switch {
	case decides && failed:
		return r.resume(fork, true, reason)
	case decides:
		return r.resume(fork, false, Lost)
	case visit != 0 && waiting != nil && waiting.mark == visit && waiting.child == 0:
		return r.resume(fork, false, "")
	}
	return 0
}

func (r *Runner) isBranch(at *run) bool { return at.parent != 0 && r.stepOf(at).Scope != 0 }

// inEndingBranch reports whether a run is in a branch that is about to be interrupted.
func (r *Runner) inEndingBranch(at *run) bool {
	for ; at.parent != 0; at = &r.runs[at.parent.Index()] {
		if r.isBranch(at) && r.runs[at.parent.Index()].mark == 0 {
			return true
		}
	}
	return false
}

// A link names a live run in half the room of a handle. Zero names none.
type link uint32

func linkTo(h core.Handle) link { return link(core.OwnerList(h)) }

func (r *Runner) follow(l link) core.Handle {
	if l == 0 {
		return 0
	}
	return r.slots.At(uint32(l) - 1)
}

// Sibling returns the next branch of the same fork, or zero.
func (r *Runner) Sibling(h core.Handle) core.Handle { return r.follow(r.runs[h.Index()].sibling) }

// unlink takes a run out of its parent's children.
func (r *Runner) unlink(h core.Handle, at *run) {
	parent := &r.runs[at.parent.Index()]
	if parent.child == h {
		parent.child = r.follow(at.sibling)
		return
	}
	before := parent.child
	for r.Sibling(before) != h {
		before = r.Sibling(before)
	}
	r.runs[before.Index()].sibling = at.sibling
}

// appendTree appends h and all that it has called or forked, each before its
// own children.
func (r *Runner) appendTree(dst []core.Handle, h core.Handle) []core.Handle {
	dst = append(dst, h)
	for child := r.runs[h.Index()].child; child != 0; child = r.Sibling(child) {
		dst = r.appendTree(dst, child)
	}
	return dst
}

// pushTrees adds to the scratch list all runs of an entity, started or not directly.
func (r *Runner) pushTrees(entity core.Handle) {
	first := len(r.scratch)
	r.scratch = r.AppendRuns(r.scratch, entity)
	for i, end := first, len(r.scratch); i < end; i++ {
		for child := r.runs[r.scratch[i].Index()].child; child != 0; child = r.Sibling(child) {
			r.scratch = r.appendTree(r.scratch, child)
		}
	}
}
