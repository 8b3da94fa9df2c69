package runner

import (
	"time"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/timers"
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
	if at.outcome != Running {
		return r.finish(h, at)
	}
	s, next := r.stepOf(at), int(at.step)+1
	switch s.Op {
	case Do:
		s.Do(r.frame(h, at))
	case Defer:
	case End:
		return r.finish(h, at)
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
	var target core.Handle
	if at != nil && s.Joins != nil {
		target = r.Root(s.Joins(r.frame(h, at)))
		at = r.proceeding(h)
		if at != nil && !r.Active(target) {
			return r.goTo(h, int(at.step)+1)
		}
	}
	if at == nil {
		return h
	}
	at.mark = 0
	if s.Delay != nil {
		at = r.startTimer(h, at, s)
		if at == nil {
			return h
		}
	}
	switch s.Op {
	case Until:
		at.clock = r.timers.ClockOf(at.entity)
		at.task = r.timers.WakeAfter(0, h.Index(), at.clock)
	case Await:
		if s.Joins != nil && !r.slots.Live(target) { // the code of the timeout has ended it
			return r.resume(h, false, "")
		}
		at.mark, at.awaiting = r.bus.NextSerial(), true
		r.byEvent.Add(r.channelOf(s).Index, h.Index())
		if s.Joins != nil {
			r.join(h, target)
		}
	case Call:
		return r.call(h, at, s)
	case All, First:
		r.fork(h, s)
	}
	return 0
}

// startTimer begins a sleep or a timeout. It returns the run if that goes on.
func (r *Runner) startTimer(h core.Handle, at *run, s *Step) *run {
	delay := s.Delay(r.frame(h, at))
	at = r.proceeding(h)
	if at == nil {
		return nil
	}
	at.clock = r.timers.ClockOf(at.entity)
	if s.Op == Until {
		at.mark = r.deadline(delay, at.clock)
	} else {
		at.task = r.timers.WakeAfter(delay, h.Index(), at.clock)
	}
	return at
}

func (r *Runner) deadline(delay time.Duration, c timers.Clock) uint64 {
	return uint64(r.timers.Now(c) + r.limitOf(delay))
}

func (r *Runner) limitOf(delay time.Duration) int64 { return max(r.world.Ticks(delay), 1) }

func (r *Runner) call(h core.Handle, at *run, s *Step) core.Handle {
	callee := core.StoreOf[Script](r.world, s.Uses)
	var locals uint32
	if s.Arguments == nil {
		locals = callee.locals.PutZero()
	} else {
		locals = s.Arguments(r.frame(h, at), &callee.locals)
	}
	at = r.proceeding(h)
	if at == nil {
		callee.locals.Release(locals)
		return h
	}
	child := r.add(callee, at.entity, h, locals)
	r.runs[h.Index()].child = child
	return child
}

// finish ends a run that has no more to do, and hands over to its parent.
func (r *Runner) finish(h core.Handle, at *run) core.Handle {
	parent, outcome, reason := at.parent, max(at.outcome, Completed), r.reasons[h.Index()]
	if r.isBranch(at) {
		return r.finishBranch(h, parent, outcome, reason)
	}
	r.end(h, outcome, reason)
	return r.resume(parent, outcome != Completed, reason)
}

// resume ends the wait that a run is at, as a success or a failure.
func (r *Runner) resume(h core.Handle, failed bool, reason string) core.Handle {
	at := r.active(h)
	if at == nil {
		return 0
	}
	s, next := r.stepOf(at), int(at.step)+1
	if s.Branches != nil {
		next = s.To
	}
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

// stopWaiting also interrupts the run's callee or its branches, in order.
func (r *Runner) stopWaiting(h core.Handle, at *run, reason string) {
	if at.task != 0 {
		r.timers.Cancel(at.task)
	}
	if at.awaiting {
		r.byEvent.Remove(r.channelOf(r.stepOf(at)).Index, h.Index())
	}
	if at.joins != 0 {
		r.unjoin(h)
	}
	at.task, at.mark, at.awaiting = 0, 0, false
	for child := at.child; child != 0; child = r.runs[h.Index()].child {
		if !r.end(child, Interrupted, reason) {
			r.cleanUp(child)
		}
		if !r.slots.Live(h) {
			return
		}
	}
}
