package timers

import (
	"time"

	"github.com/tickwork/tickwork/internal/core"
)

// Cancel ends a task, and reports whether it was still to fire.
func (t *Timers) Cancel(h core.Handle) bool {
	at := t.change(h)
	if at == nil {
		return false
	}
	if at.phase == pending {
		t.unschedule(h.Index(), at)
	}
	t.free(h.Index(), at)
	return at.phase != firing
}

// Pause stops a pending task's clock.
func (t *Timers) Pause(h core.Handle) bool {
	at := t.change(h)
	if at == nil || at.phase != pending {
		return false
	}
	t.unschedule(h.Index(), at)
	at.due -= t.Now(at.clock)
	at.phase = paused
	return true
}

// Resume starts a paused task's clock.
func (t *Timers) Resume(h core.Handle) bool {
	at := t.change(h)
	if at == nil || at.phase != paused {
		return false
	}
	t.scheduleIn(h.Index(), at, at.due)
	return true
}

// Restart begins a task's whole delay again.
func (t *Timers) Restart(h core.Handle) bool {
	at := t.find(h)
	if at == nil {
		return false
	}
	if at.phase == pending {
		t.unschedule(h.Index(), at)
	}
	t.arm(h.Index(), at)
	return true
}

// Retime gives a pending one-shot task another delay, counted from when it was
// set. If that has passed, it fires on the next tick.
func (t *Timers) Retime(h core.Handle, delay time.Duration) {
	at := t.find(h)
	if at == nil || at.delay == delay {
		return
	}
	t.unschedule(h.Index(), at)
	left := at.due - t.Now(at.clock) - max(t.world.Ticks(at.delay), 1) + t.world.Ticks(delay)
	at.delay = delay
	t.scheduleIn(h.Index(), at, left)
}

// Left returns the ticks until a task fires, and whether it is paused. It
// reports false for a task that will not fire again.
func (t *Timers) Left(h core.Handle) (ticks int64, isPaused, ok bool) {
	switch at := t.find(h); {
	case at == nil || at.phase == firing:
		return 0, false, false
	case at.phase == paused:
		return at.due, true, true
	default:
		return at.due - t.Now(at.clock), false, true
	}
}

// SetOwner ties a task to an entity, or to none. If the entity is gone or going,
// the task ends.
func (t *Timers) SetOwner(h, owner core.Handle) {
	switch at := t.change(h); {
	case at == nil:
	case owner != 0 && !t.world.Staying(owner):
		t.Cancel(h)
	default:
		t.own(h.Index(), at, owner)
		t.SetClock(h, t.ClockOf(owner))
	}
}

func (t *Timers) own(index uint32, at *task, owner core.Handle) {
	if at.owner != 0 {
		t.owned.Remove(core.OwnerList(at.owner), index)
	}
	at.owner = owner
	if owner != 0 {
		t.owned.Add(core.OwnerList(owner), index)
	}
}

// change finds a task that is about to be changed.
func (t *Timers) change(h core.Handle) *task {
	at := t.find(h)
	if at != nil {
		t.world.NoteEdit()
	}
	return at
}

// AppendOwned appends the tasks of an entity or, for none, those that have no
// owner, lowest slot first. It leaves out those that wake scripts.
func (t *Timers) AppendOwned(dst []core.Handle, owner core.Handle) []core.Handle {
	if t.world.Alive(owner) {
		return t.owned.Append(dst, core.OwnerList(owner), &t.slots)
	}
	for i := uint32(0); owner == 0 && int(i) < len(t.tasks); i++ {
		h, at := t.slots.At(i), &t.tasks[i]
		if t.slots.Live(h) && at.owner == 0 && (at.kind == kindEvent || at.kind == kindClosure) {
			dst = append(dst, h)
		}
	}
	return dst
}

func (t *Timers) cancelOwned(owner core.Handle) {
	t.scratch = t.AppendOwned(t.scratch[:0], owner)
	for _, h := range t.scratch {
		t.Cancel(h)
	}
}

// Claim gives a loaded wake task to its run, and returns its clock. It reports
// false if h is not a wake task, or has been claimed.
func (t *Timers) Claim(h core.Handle, run uint32) (Clock, bool) {
	at := t.find(h)
	if at == nil || at.kind != kindOrphan {
		return Game, false
	}
	at.kind, at.slot = kindWake, run
	return at.clock, true
}
