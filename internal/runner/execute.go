package runner

import (
	"cmp"
	"slices"

	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

// Any call into the game's code may end the run or move the table of runs, so
// the functions here look the run up again after each. They return the run to
// go on with, or zero.

// execute performs one step.
func (r *Runner) execute(h core.Handle) core.Handle {
	at := r.active(h)
	if at == nil {
		return 0
	}
	if at.outcome != Running || int(at.step) == len(r.scripts[at.script].steps) {
		return r.finish(h, at)
	}
	s, next := r.stepOf(at), int(at.step)+1
	switch s.Op {
	case Do:
		s.Do(r.frame(h, at))
	case Defer:
	case Jump:
		next = s.To
	case JumpUnless:
		if !s.Test(r.frame(h, at)) {
			next = s.To
		}
	case Until:
		if !s.Test(r.frame(h, at)) {
			return r.wait(h, s)
		}
	default:
		return r.wait(h, s)
	}
	return r.goTo(h, next)
}

func (r *Runner) goTo(h core.Handle, step int) core.Handle {
	if at := r.active(h); at != nil && at.outcome == Running {
		at.step = int32(step)
	}
	return h
}

// proceeding returns the run unless it has ended or been asked to.
func (r *Runner) proceeding(h core.Handle) *run {
	if at := r.active(h); at != nil && at.outcome == Running {
		return at
	}
	return nil
}

func (r *Runner) wait(h core.Handle, s *Step) core.Handle {
	at := r.proceeding(h)
	if at == nil {
		return h
	}
	at.mark = 0
	if s.Delay != nil {
		delay := s.Delay(r.frame(h, at))
		at = r.proceeding(h)
		if at == nil {
			return h
		}
		if s.Op == Until {
			at.mark = uint64(r.world.Tick() + max(r.world.Ticks(delay), 1))
		} else {
			at.task = r.timers.WakeAfter(delay, h.Index())
		}
	}
	switch s.Op {
	case Until:
		at.task = r.timers.WakeAfter(0, h.Index())
	case Await:
		at.mark, at.awaiting = r.bus.NextSerial(), true
		r.byEvent.Add(r.channelOf(s).Index, h.Index())
	case Call:
		return r.call(h, at, s)
	}
	return 0
}

func (r *Runner) call(h core.Handle, at *run, s *Step) core.Handle {
	callee, locals := core.StoreOf[Script](r.world, s.Uses), s.Arguments(r.frame(h, at))
	at = r.proceeding(h)
	if at == nil {
		callee.locals.Release(locals)
		return h
	}
	child := r.add(callee, at.entity, h, locals)
	r.runs[h.Index()].child = child
	return child
}

// finish ends a run that has no more to do, and hands over to its caller.
func (r *Runner) finish(h core.Handle, at *run) core.Handle {
	parent, outcome, reason := at.parent, max(at.outcome, Completed), r.reasons[h.Index()]
	r.end(h, outcome, reason)
	return r.resume(parent, outcome == Failed, reason)
}

// resume ends the wait that a run is at, as a success or a failure.
func (r *Runner) resume(h core.Handle, failed bool, reason string) core.Handle {
	at := r.active(h)
	if at == nil {
		return 0
	}
	s, next := r.stepOf(at), int(at.step)+1
	r.stopWaiting(h, at, reason)
	if failed {
		at = r.proceeding(h)
		if at != nil && s.OnFail != nil {
			s.OnFail(r.frame(h, at), reason)
		} else {
			r.Conclude(h, Failed, reason)
		}
	}
	return r.goTo(h, next)
}

func (r *Runner) stopWaiting(h core.Handle, at *run, reason string) {
	if at.task != 0 {
		r.timers.Cancel(at.task)
	}
	if at.awaiting {
		r.byEvent.Remove(r.channelOf(r.stepOf(at)).Index, h.Index())
	}
	at.task, at.mark, at.awaiting = 0, 0, false
	if child := at.child; child != 0 && !r.end(child, Interrupted, reason) {
		r.cleanUp(child)
	}
}

// prefetch overlaps the cache misses of runs that are about to wake.
func (r *Runner) prefetch(indexes []uint32) (sum uint32) {
	for _, index := range indexes {
		sum += r.runs[index].locals + r.slots.Generations[index]
	}
	for _, index := range indexes {
		at := &r.runs[index]
		sum += uint32(r.scripts[at.script].locals.Peek(at.locals))
	}
	return sum
}

func (r *Runner) wakeByTimer(index uint32) {
	h, at := r.slots.At(index), &r.runs[index]
	at.task = 0
	r.drive(h, func() core.Handle {
		switch s := r.stepOf(at); s.Op {
		case Sleep:
			at.step++
			return h
		case Until:
			return r.poll(h, at, s)
		}
		return r.resume(h, true, TimedOut)
	})
}

func (r *Runner) poll(h core.Handle, at *run, s *Step) core.Handle {
	if s.Test(r.frame(h, at)) {
		return r.resume(h, false, "")
	}
	at = r.proceeding(h)
	if at == nil {
		return h
	}
	if at.mark != 0 && uint64(r.world.Tick()) >= at.mark {
		return r.resume(h, true, TimedOut)
	}
	at.task = r.timers.WakeAfter(0, h.Index())
	return 0
}

// wakeByEvent offers an event to the runs that awaited it before it was sent,
// in the order in which they began to.
func (r *Runner) wakeByEvent(c *bus.Channel, header bus.Header, data any) (woken bool) {
	if r.byEvent.Empty(c.Index) {
		return false
	}
	awaits := func(h core.Handle) bool {
		at := r.active(h)
		return at != nil && at.awaiting && at.mark < header.Serial && r.stepOf(at).Uses == c.Def
	}
	first := len(r.scratch)
	defer r.popScratch(first)
	if header.Target == 0 {
		r.scratch = r.byEvent.Append(r.scratch, c.Index, &r.slots)
	} else {
		r.scratch = r.AppendRuns(r.scratch, header.Target)
		for i := first; i < len(r.scratch); i++ {
			r.scratch[i] = r.innermost(r.scratch[i])
		}
	}
	slices.SortStableFunc(r.scratch[first:], func(a, b core.Handle) int {
		return cmp.Compare(r.runs[a.Index()].mark, r.runs[b.Index()].mark)
	})
	for i, end := first, len(r.scratch); i < end; i++ {
		if h := r.scratch[i]; awaits(h) && r.offer(h, data) {
			woken = true
		}
	}
	return woken
}

func (r *Runner) offer(h core.Handle, data any) (accepted bool) {
	r.drive(h, func() core.Handle {
		at := &r.runs[h.Index()]
		s, mark := r.stepOf(at), at.mark
		accepted = s.Accept == nil || s.Accept(r.frame(h, at), data)
		// An event that Accept propagated may have ended this wait already.
		at = r.active(h)
		if at == nil || !at.awaiting || at.mark != mark || !accepted && at.outcome == Running {
			return 0
		}
		return r.resume(h, false, "")
	})
	return accepted
}
