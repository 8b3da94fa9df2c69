// Package timers is a world's delay tasks: their table, the wheel that orders
// them, and their saved form.
package timers

import (
	"time"

	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

// MinPeriod bounds how often a repeating task can fire in one tick.
const MinPeriod = 100 * time.Microsecond

// Def is the definition whose store is the world's [Timers].
var Def = core.Define(core.Spec{
	Kind: core.KindEngine, Name: "timers", Type: recordType, Needs: []core.Definer{bus.Def},
	New: func(w *core.World, _ *core.Def) core.Store {
		t := &Timers{world: w, bus: bus.Of(w)}
		w.OnDespawn(&t.owned, t.cancelOwned)
		return t
	},
})

// Of returns the timers of a world.
func Of(w *core.World) *Timers { return core.StoreOf[Timers](w, Def) }

// Timers holds the pending and paused tasks.
type Timers struct {
	state
	// Wake resumes the run that a task from [Timers.WakeAfter] was for.
	Wake func(run uint32)
	// Prefetch reads the memory of runs that are about to wake, and may
	// overwrite the list.
	Prefetch func(runs []uint32) (sum uint32)
	// IsUnfrozen tells the entities that run on through a freeze. Nil is none.
	IsUnfrozen func(e core.Handle) bool

	world    *core.World
	bus      *bus.Bus
	closures map[uint32]Closure // by task
	firing   core.Handle
	scratch  []core.Handle
	farOrder []farEntry
	// beforeFiring is set from the start of a tick until its timers' turn.
	beforeFiring bool

	batch      [prefetchBatch]uint32
	prefetched uint32 // keeps the compiler from dropping the loads
}

type state struct {
	slots  core.Slots
	tasks  []task
	wheels [clocks]wheel
	owned  core.Lists
	freeze freeze
}

// A Closure is the code of a task that cannot be saved, and where it was set.
type Closure struct {
	Call func()
	PC   uintptr
}

type task struct {
	due      int64 // for a paused task, the ticks that were left
	delay    time.Duration
	target   core.Handle
	owner    core.Handle
	priority int
	early    uint32 // billionths of a tick by which the exact time precedes due
	channel  uint32
	slot     uint32 // in the channel's pool, or the run to wake
	kind     kind
	phase    phase
	repeats  bool
	clock    Clock
	_        [8]byte // fills a cache line
}

type kind uint8

const (
	kindOrphan kind = iota // a loaded wake that no run has claimed; it does nothing
	kindWake
	kindEvent
	kindClosure
)

type phase uint8

const (
	pending phase = iota
	paused
	firing // a one-shot task inside its own callback
)

func (t *Timers) add(k kind, delay time.Duration, repeats bool, c Clock) (core.Handle, *task) {
	h := t.slots.Take()
	core.Extend(&t.tasks, int(h.Index())+1)
	at := &t.tasks[h.Index()]
	at.kind, at.delay, at.repeats, at.clock, at.owner, at.target = k, delay, repeats, c, 0, 0
	t.arm(h.Index(), at)
	return h, at
}

// SendAfter schedules the event in a slot of c's pool. A living target owns it,
// even one that is being despawned.
func (t *Timers) SendAfter(delay time.Duration, repeats bool, c *bus.Channel, h bus.Header, slot uint32) core.Handle {
	handle, at := t.add(kindEvent, delay, repeats, t.ClockOf(h.Target))
	at.channel, at.slot, at.target, at.priority = c.Index, slot, h.Target, h.Priority
	if t.world.Alive(h.Target) {
		t.own(handle.Index(), at, h.Target)
	}
	return handle
}

// CallAfter schedules a closure.
func (t *Timers) CallAfter(delay time.Duration, repeats bool, c Closure) core.Handle {
	handle, _ := t.add(kindClosure, delay, repeats, Game)
	if t.closures == nil {
		t.closures = map[uint32]Closure{}
	}
	t.closures[handle.Index()] = c
	return handle
}

// WakeAfter schedules a call of [Timers.Wake].
func (t *Timers) WakeAfter(delay time.Duration, run uint32, c Clock) core.Handle {
	handle, at := t.add(kindWake, delay, false, c)
	at.slot = run
	return handle
}

// arm starts the task's delay now.
func (t *Timers) arm(index uint32, at *task) {
	now := t.Now(at.clock)
	t.world.NoteEdit()
	at.due, at.early, at.phase = now, 0, pending
	t.extend(at)
	if at.due == now {
		at.due++
	}
	t.wheels[at.clock].insert(index, at.due, now)
}

// extend adds one delay to the task's exact time. Carrying the fraction keeps
// the n-th firing at ceil(n x period x rate).
func (t *Timers) extend(at *task) {
	ticks, fraction := t.world.Span(at.delay)
	at.due += ticks
	if uint32(fraction) > at.early {
		at.due++
		at.early += uint32(core.Nano)
	}
	at.early -= uint32(fraction)
}

// FireDue fires this tick's tasks in order, draining the queue after each.
func (t *Timers) FireDue() {
	t.beforeFiring = false
	t.fireAll(&t.wheels[Game], t.Now(Game))
	if len(t.wheels[Unfrozen].ends) > 0 { // spares most games the call
		t.fireAll(&t.wheels[Unfrozen], t.Now(Unfrozen))
	}
}

func (t *Timers) fireAll(w *wheel, now int64) {
	for n := 0; !w.idle(now); n++ {
		if n%prefetchBatch == 0 {
			t.prefetch(w, now)
		}
		index, _ := w.pop(now)
		t.fire(index)
		t.bus.Drain()
	}
}

func (t *Timers) fire(index uint32) {
	at := &t.tasks[index]
	switch {
	case at.kind == kindWake:
		t.slots.Release(index)
		t.Wake(at.slot)
		return
	case at.repeats:
		t.extend(at)
		t.schedule(index, at)
	default:
		at.phase = firing
		t.firing = t.slots.At(index)
	}
	switch at.kind {
	case kindEvent:
		// The queue is empty here, so delivering at once is the same as queueing.
		t.bus.Channels[at.channel].DeliverHeld(bus.Header{Target: at.target, Priority: at.priority, Serial: t.bus.NextSerial()}, at.slot)
	case kindClosure:
		t.closures[index].Call()
	}
	t.freeFired()
}

// freeFired frees the one-shot task that fired last, unless it was restarted.
func (t *Timers) freeFired() {
	if at := t.find(t.firing); at != nil && at.phase == firing {
		t.free(t.firing.Index(), at)
	}
	t.firing = 0
}

// Recover repairs a tick that a panic cut short: its remaining tasks fire first
// on the next one.
func (t *Timers) Recover() {
	t.freeFired()
	t.beforeFiring = false
	for c := range Clock(clocks) {
		w, now := &t.wheels[c], t.Now(c)
		var order []uint32
		for _, due := range [...]int64{now, now + 1} {
			for index, ok := w.pop(due); ok; index, ok = w.pop(due) {
				order = append(order, index)
			}
		}
		for _, index := range order {
			t.tasks[index].due = now + 1
			w.insert(index, now+1, now)
		}
	}
}

func (t *Timers) free(index uint32, at *task) {
	switch at.kind {
	case kindEvent:
		t.bus.Channels[at.channel].Values.Release(at.slot)
	case kindClosure:
		delete(t.closures, index)
	}
	t.own(index, at, 0)
	t.slots.Release(index)
}

func (t *Timers) find(h core.Handle) *task {
	if !t.slots.Live(h) {
		return nil
	}
	return &t.tasks[h.Index()]
}
