package timers

import "github.com/tickwork/tickwork/internal/core"

// A Clock is what a task counts its delay on. Each has a wheel of its own, so a
// freeze costs nothing however many tasks it holds up.
type Clock uint8

// The clocks. In a game that never freezes, both show the tick.
const (
	// Game stands still on frozen ticks.
	Game Clock = iota
	// Unfrozen counts every tick.
	Unfrozen

	clocks = 2
)

// ClockFor returns Unfrozen for true and Game for false.
func ClockFor(unfrozen bool) Clock {
	if unfrozen {
		return Unfrozen
	}
	return Game
}

// The field names are part of the save format.
type freeze struct {
	Wanted bool  // the next tick is frozen
	Now    bool  // the running tick is frozen or, between ticks, the last one was
	Ticks  int64 // how many have been
}

// Now returns the ticks that a clock has counted.
func (t *Timers) Now(c Clock) int64 { return t.freeze.at(t.world.Tick(), c) }

func (f *freeze) at(tick int64, c Clock) int64 {
	if c == Game {
		return tick - f.Ticks
	}
	return tick
}

// Stands reports whether a clock leaves out the running tick or, between ticks,
// the last one.
func (t *Timers) Stands(c Clock) bool { return t.freeze.Now && c == Game }

// Frozen is [Timers.Stands] for the clock of an entity.
func (t *Timers) Frozen(e core.Handle) bool { return t.freeze.Now && t.ClockOf(e) == Game }

// SetFrozen says whether the ticks from the next one on are frozen.
func (t *Timers) SetFrozen(frozen bool) {
	if t.freeze.Wanted != frozen {
		t.freeze.Wanted = frozen
		t.world.NoteEdit()
	}
}

// ClockOf returns the clock of an entity's tasks, runs and clip.
func (t *Timers) ClockOf(e core.Handle) Clock {
	return ClockFor(t.IsUnfrozen != nil && t.IsUnfrozen(e))
}

// SetClock moves a task to a clock, with the time that it has left.
func (t *Timers) SetClock(h core.Handle, c Clock) {
	at := t.find(h)
	if at == nil || at.clock == c {
		return
	}
	if at.phase != pending {
		at.clock = c
		return
	}
	t.unschedule(h.Index(), at)
	left := at.due - t.Now(at.clock)
	at.clock = c
	t.scheduleIn(h.Index(), at, left)
}

// SetOwnersClock is [Timers.SetClock] for each task that an entity owns.
func (t *Timers) SetOwnersClock(owner core.Handle, c Clock) {
	t.scratch = t.AppendOwned(t.scratch[:0], owner)
	for _, h := range t.scratch {
		t.SetClock(h, c)
	}
}

// Turn readies the clocks for a new tick. It must precede any scheduling in it.
func (t *Timers) Turn() {
	t.freeze.Now = t.freeze.Wanted
	if t.freeze.Now {
		t.freeze.Ticks++
	}
	t.wheels[Game].turn(t.Now(Game))
	if len(t.wheels[Unfrozen].far) > 0 { // spares most games the call
		t.wheels[Unfrozen].turn(t.Now(Unfrozen))
	}
	t.beforeFiring = true
}

func (t *Timers) schedule(index uint32, at *task) {
	t.wheels[at.clock].insert(index, at.due, t.Now(at.clock))
}

func (t *Timers) unschedule(index uint32, at *task) { t.wheels[at.clock].remove(index, at.due) }

// scheduleIn makes a task due in a number of ticks. With none left it fires in
// this tick if the timers have yet to, and otherwise in the next.
func (t *Timers) scheduleIn(index uint32, at *task, left int64) {
	if !t.beforeFiring || t.Stands(at.clock) {
		left = max(left, 1)
	}
	at.due, at.phase = t.Now(at.clock)+left, pending
	t.schedule(index, at)
}
