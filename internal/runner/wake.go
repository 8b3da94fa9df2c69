package runner

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/timers"
)

// prefetch overlaps the cache misses of runs that are about to wake. It
// overwrites indexes.
func (r *Runner) prefetch(indexes []uint32) (sum uint32) {
	for _, index := range indexes {
		sum += r.runs[index].locals + r.slots.Generations[index]
	}
	for len(indexes) > 0 {
		script, n := r.runs[indexes[0]].script, 0
		for ; n < len(indexes) && r.runs[indexes[n]].script == script; n++ {
			indexes[n] = r.runs[indexes[n]].locals
		}
		sum += r.scripts[script].locals.Prefetch(indexes[:n])
		indexes = indexes[n:]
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
	if at.mark != 0 && uint64(r.timers.Now(at.clock)) >= at.mark {
		return r.resume(h, true, TimedOut)
	}
	at.task = r.timers.WakeAfter(0, h.Index(), at.clock)
	return 0
}

// wakeByEvent offers an event to the runs that awaited it before it was sent,
// in the order in which they began to. For frozen ones it keeps a copy.
func (r *Runner) wakeByEvent(c *bus.Channel, header bus.Header, data unsafe.Pointer) (woken bool) {
	if r.byEvent.Empty(c.Index) {
		return false
	}
	first, held := len(r.scratch), false
	defer r.popScratch(first)
	r.pushHearers(c, header.Target)
	for i, end := first, len(r.scratch); i < end; i++ {
		h := r.scratch[i]
		switch at := r.awaiting(h, c); {
		case at == nil || at.mark >= header.Serial:
		case !r.timers.Frozen(at.entity):
			woken = r.offer(h, data) || woken
		case !held:
			held = true
			r.held = append(r.held, heldEvent{header, c.Index, c.Values.Put(data)})
		}
	}
	return woken || held
}

// pushHearers adds to the scratch list the runs that an event could reach, in
// the order in which they began to wait.
func (r *Runner) pushHearers(c *bus.Channel, target core.Handle) {
	first := len(r.scratch)
	if target == 0 {
		r.scratch = r.byEvent.Append(r.scratch, c.Index, &r.slots)
	} else {
		r.pushTrees(target)
	}
	slices.SortStableFunc(r.scratch[first:], func(a, b core.Handle) int {
		return cmp.Compare(r.runs[a.Index()].mark, r.runs[b.Index()].mark)
	})
}

// awaiting returns the run if it awaits the event of c.
func (r *Runner) awaiting(h core.Handle, c *bus.Channel) *run {
	at := r.active(h)
	if at == nil || !at.awaiting || r.stepOf(at).Uses != c.Def || r.inEndingBranch(at) {
		return nil
	}
	return at
}

func (r *Runner) offer(h core.Handle, data unsafe.Pointer) (accepted bool) {
	r.drive(h, func() core.Handle {
		at := &r.runs[h.Index()]
		s, mark := r.stepOf(at), at.mark
		accepted = at.joins == 0 && (s.Accept == nil || s.Accept(r.frame(h, at), data))
		// An event that Accept propagated may have ended this wait already.
		at = r.active(h)
		if at == nil || !at.awaiting || at.mark != mark || !accepted && at.outcome == Running {
			return 0
		}
		return r.resume(h, false, "")
	})
	return accepted
}

// join makes a run at an await accept no event until target has ended.
func (r *Runner) join(h, target core.Handle) {
	r.runs[h.Index()].joins = linkTo(target)
	r.byTarget.Add(target.Index(), h.Index())
}

func (r *Runner) unjoin(h core.Handle) {
	at := &r.runs[h.Index()]
	r.byTarget.Remove(uint32(at.joins)-1, h.Index())
	at.joins = 0
}

// tellJoiners follows the end of the run in a slot.
func (r *Runner) tellJoiners(index uint32) {
	first := len(r.scratch)
	r.scratch = r.byTarget.Append(r.scratch, index, &r.slots)
	for _, h := range r.scratch[first:] {
		r.unjoin(h)
		r.Joined(r.runs[h.Index()].entity)
	}
	r.popScratch(first)
}

// A heldEvent is one that a frozen run awaited. Its payload is in the pool of
// its channel.
type heldEvent struct {
	header        bus.Header
	channel, slot uint32
}

// Thaw offers the runs that were frozen the events that were held for them. It
// is called at the start of each tick.
func (r *Runner) Thaw() {
	if len(r.held) > 0 {
		r.offerAllHeld()
	}
}

func (r *Runner) offerAllHeld() {
	if r.timers.Stands(timers.Game) {
		return
	}
	offered, thawed := 0, r.bus.Serial()
	defer func() { r.held = slices.Delete(r.held, 0, offered) }()
	for offered < len(r.held) {
		offered++
		r.offerHeld(r.held[offered-1], thawed)
	}
}

// offerHeld also reaches the awaits that earlier held events have led to: they
// would have begun in time but for the freeze.
func (r *Runner) offerHeld(e heldEvent, thawed uint64) {
	c, first := r.bus.Channels[e.channel], len(r.scratch)
	defer c.Values.Release(e.slot)
	defer r.popScratch(first)
	r.pushHearers(c, e.header.Target)
	began := r.bus.Serial()
	for i, end := first, len(r.scratch); i < end; i++ {
		at := r.awaiting(r.scratch[i], c)
		inTime := at != nil && (at.mark < e.header.Serial || thawed < at.mark && at.mark <= began)
		if inTime && r.timers.ClockOf(at.entity) == timers.Game {
			r.offer(r.scratch[i], c.Values.At(e.slot))
		}
	}
}

// SetClock moves the runs of an entity to a clock, with the time they have left.
func (r *Runner) SetClock(entity core.Handle, c timers.Clock) {
	first := len(r.scratch)
	r.pushTrees(entity)
	for _, h := range r.scratch[first:] {
		at := &r.runs[h.Index()]
		if r.stepOf(at).Op == Until && at.mark != 0 {
			at.mark = uint64(max(int64(at.mark)-r.timers.Now(at.clock)+r.timers.Now(c), 1))
		}
		at.clock = c
		r.timers.SetClock(at.task, c)
	}
	r.popScratch(first)
}
