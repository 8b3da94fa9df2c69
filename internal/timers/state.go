package timers

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// ErrClosure marks a state that cannot be captured whole.
var ErrClosure = errors.New("a closure task is pending")

// HasClosures reports whether [Timers.Unsaveable] would fail.
func (t *Timers) HasClosures() bool { return len(t.closures) > 0 }

// Unsaveable names the first pending closure, whose captured variables would be
// lost.
func (t *Timers) Unsaveable() error {
	if !t.HasClosures() {
		return nil
	}
	first := slices.Min(slices.Collect(maps.Keys(t.closures)))
	return fmt.Errorf("%w, set at %s; send an event with systems.After instead", ErrClosure, t.closures[first].origin())
}

// The field names of these types are part of the save format.
type (
	record struct {
		Slots  core.Slots
		Tasks  []taskRecord // pending ones in the order of firing, then paused ones
		Freeze freeze
	}
	taskRecord struct {
		Task     core.Handle
		Due      int64
		Early    uint32
		Delay    time.Duration
		Owner    core.Handle
		Paused   bool
		Repeats  bool
		Unfrozen bool
		Message  bus.Record // zero for the task of a waiting script
	}
)

var recordType = plain.MustOf[record]()

var taskRecordType = plain.MustOf[taskRecord]()

// Encode implements [core.Section]. Only the hash ever meets a closure, and it
// covers the closure's timing.
func (t *Timers) Encode(e *core.Encoder) {
	r, count := record{Slots: t.slots.Saved(), Freeze: t.freeze}, t.Count()
	for index := range t.inOrder {
		at := &t.tasks[index]
		saved := taskRecord{
			Task: t.slots.At(index), Due: at.due, Early: at.early, Delay: at.delay,
			Owner: at.owner, Paused: at.phase == paused, Repeats: at.repeats, Unfrozen: at.clock == Unfrozen,
		}
		if at.kind == kindEvent {
			saved.Message = t.bus.Channels[at.channel].Record(e, at.target, at.priority, at.slot)
		}
		r.Tasks = core.AppendRecord(e, taskRecordType, r.Tasks, count, saved)
	}
	plain.Encode(&e.Encoder, recordType, &r)
}

// Decode implements [core.Section].
func (t *Timers) Decode(l *core.Loader, raw plain.Raw) error {
	var r record
	if err := plain.Decode(&l.Decoder, recordType, raw, &r); err != nil {
		return err
	}
	if r.Freeze.Ticks < 0 || r.Freeze.Ticks > t.world.Tick() {
		return errors.New("the count of frozen ticks is out of range")
	}
	t.slots, t.freeze = r.Slots, r.Freeze
	err := t.slots.Check(len(r.Tasks), func(i int) core.Handle { return r.Tasks[i].Task })
	if err != nil {
		return err
	}
	t.tasks = make([]task, len(t.slots.Generations))
	for i := range r.Tasks {
		if err := t.load(l, &r.Tasks[i]); err != nil {
			return fmt.Errorf("task %v: %w", r.Tasks[i].Task, err)
		}
	}
	return nil
}

func (t *Timers) load(l *core.Loader, r *taskRecord) error {
	index, clock := r.Task.Index(), ClockFor(r.Unfrozen)
	switch isWake := r.Message.Event == ""; {
	case r.Due < 0 || r.Due > 2*core.MaxTick || !r.Paused && r.Due <= t.Now(clock) || uint64(r.Early) >= core.Nano:
		return errors.New("its time is out of range")
	case r.Repeats && r.Delay < MinPeriod:
		return errors.New("its period is too short")
	case r.Owner != 0 && !t.world.Alive(r.Owner):
		return fmt.Errorf("its owner %v does not exist", r.Owner)
	case isWake && (r.Repeats || r.Paused || r.Owner != 0):
		return errors.New("it has no event")
	}
	at := &t.tasks[index]
	*at = task{due: r.Due, early: r.Early, delay: r.Delay, repeats: r.Repeats, clock: clock}
	if r.Message.Event != "" {
		c, slot, err := r.Message.Load(l)
		if c == nil {
			t.slots.Release(index)
			return err
		}
		at.kind, at.channel, at.slot = kindEvent, c.Index, slot
		at.target, at.priority = r.Message.Target, r.Message.Priority
	}
	if r.Paused {
		at.phase = paused
	} else {
		t.schedule(index, at)
	}
	t.own(index, at, r.Owner)
	return nil
}
