package timers

import "github.com/tickwork/tickwork/internal/core"

// Cancel ends a task, and reports whether it was still to fire.
func (t *Timers) Cancel(h core.Handle) bool {
	at := t.change(h)
	if at == nil {
		return false
	}
	if at.phase == pending {
		t.wheel.remove(h.Index(), at.due)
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
	t.wheel.remove(h.Index(), at.due)
	at.due -= t.world.Tick()
	at.phase = paused
	return true
}

// Resume starts a paused task's clock.
func (t *Timers) Resume(h core.Handle) bool {
	at := t.change(h)
	if at == nil || at.phase != paused {
		return false
	}
	now := t.world.Tick()
	at.due, at.phase = now+max(at.due, 1), pending
	t.wheel.insert(h.Index(), at.due, now)
	return true
}

// Restart begins a task's whole delay again.
func (t *Timers) Restart(h core.Handle) bool {
	at := t.find(h)
	if at == nil {
		return false
	}
	if at.phase == pending {
		t.wheel.remove(h.Index(), at.due)
	}
	t.arm(h.Index(), at)
	return true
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
		return at.due - t.world.Tick(), false, true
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

func (t *Timers) cancelOwned(owner core.Handle) {
	t.scratch = t.owned.Append(t.scratch[:0], core.OwnerList(owner), &t.slots)
	for _, h := range t.scratch {
		t.Cancel(h)
	}
}

// Claim gives a loaded wake task to its run. It reports false if h is not a
// wake task, or has been claimed.
func (t *Timers) Claim(h core.Handle, run uint32) bool {
	at := t.find(h)
	if at == nil || at.kind != kindOrphan {
		return false
	}
	at.kind, at.slot = kindWake, run
	return true
}
