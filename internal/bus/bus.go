// Package bus is a world's event queue, apart from the types of the payloads.
package bus

import (
	"fmt"
	"slices"

	"github.com/tickwork/tickwork/internal/core"
)

// Limits that stop runaway games at the same event on every machine.
const (
	MaxCascade = 5_000_000
	MaxNesting = 1000
)

// Def is the definition whose store is the world's [Bus].
var Def = core.Define(core.Spec{
	Kind: core.KindEngine, Name: "events", Type: recordType,
	New: func(*core.World, *core.Def) core.Store { return new(Bus) },
})

// Of returns the bus of a world.
func Of(w *core.World) *Bus { return core.StoreOf[Bus](w, Def) }

// A Bus queues events by priority and hands them to their channels.
type Bus struct {
	state
	// Channels are in the order of declaration.
	Channels []*Channel
	// Nesting is the number of immediate propagations under way.
	Nesting int
	// Wake resumes the scripts that await an event, and reports if there were any.
	Wake func(c *Channel, h Header, data any) bool
	// Unhandled hears the events that nothing handled.
	Unhandled func(c *Channel, h Header)
	// Trace hears every event after its listeners.
	Trace func(c *Channel, h Header, data any, stopped bool)
	// Muted drops effects in place of playing them.
	Muted bool

	effects []*Channel // one entry for each observed event of this tick
}

type state struct {
	lanes  []lane // by rising priority
	queued int
	serial uint64
}

// A lane is the first-in, first-out queue of one priority.
type lane struct {
	priority int
	next     int
	entries  []entry
}

type entry struct {
	target  core.Handle
	serial  uint64
	channel uint32
	slot    uint32
}

// A Header is what an event has besides its payload.
type Header struct {
	Target   core.Handle
	Priority int
	// Serial orders the sending of events and the start of awaits.
	Serial uint64
}

// NextSerial returns a number above all that it returned before.
func (b *Bus) NextSerial() uint64 {
	b.serial++
	return b.serial
}

// Enqueue queues the payload in a slot of c's pool.
func (b *Bus) Enqueue(c *Channel, h Header, slot uint32) {
	i := 0
	for i < len(b.lanes) && b.lanes[i].priority < h.Priority {
		i++
	}
	if i == len(b.lanes) || b.lanes[i].priority != h.Priority {
		i = b.openLane(i, h.Priority)
	}
	l := &b.lanes[i]
	l.entries = append(l.entries, entry{h.Target, h.Serial, c.Index, slot})
	b.queued++
}

// openLane inserts a lane at i. Past a few lanes it takes over an idle one, so
// that a game that computes its priorities does not collect lanes for ever.
func (b *Bus) openLane(i, priority int) int {
	const kept = 8
	fresh := lane{priority: priority}
	if len(b.lanes) >= kept {
		if idle := slices.IndexFunc(b.lanes, func(l lane) bool { return len(l.entries) == 0 }); idle >= 0 {
			fresh.entries = b.lanes[idle].entries
			b.lanes = slices.Delete(b.lanes, idle, idle+1)
			if idle < i {
				i--
			}
		}
	}
	b.lanes = slices.Insert(b.lanes, i, fresh)
	return i
}

// Drain delivers events until the queue is empty.
func (b *Bus) Drain() {
	if b.queued > 0 {
		b.drain()
	}
}

func (b *Bus) drain() {
	for allowed := b.queued + MaxCascade; b.queued > 0; allowed-- {
		e, priority := b.dequeue()
		c := b.Channels[e.channel]
		if allowed == 0 {
			c.Values.Release(e.slot)
			b.discard()
			panic(fmt.Sprintf("events: %d events in a row each caused another, the last being %q; break the cycle, or send with a delay",
				MaxCascade, c.Def.Name()))
		}
		c.Receiver.Deliver(Header{e.target, priority, e.serial}, e.slot, false)
	}
}

func (b *Bus) dequeue() (entry, int) {
	i := 0
	for len(b.lanes[i].entries) == 0 {
		i++
	}
	l := &b.lanes[i]
	e := l.entries[l.next]
	if l.next++; l.next == len(l.entries) {
		l.entries, l.next = l.entries[:0], 0
	}
	b.queued--
	return e, l.priority
}

func (b *Bus) discard() {
	for b.queued > 0 {
		e, _ := b.dequeue()
		b.Channels[e.channel].Values.Release(e.slot)
	}
}

// Recover follows a panic that ended a tick.
func (b *Bus) Recover() {
	for _, c := range b.Channels {
		c.Depth = 0
	}
}

// NoteEffect records that c holds one more effect.
func (b *Bus) NoteEffect(c *Channel) { b.effects = append(b.effects, c) }

// PlayEffects hands the tick's effects to their observers, in order.
func (b *Bus) PlayEffects(repeat bool) {
	if len(b.effects) > 0 {
		defer b.DropEffects()
		for i := 0; i < len(b.effects) && !b.Muted; i++ {
			b.effects[i].Receiver.PlayEffect(repeat)
		}
	}
}

// DropEffects forgets the effects that have not been played.
func (b *Bus) DropEffects() {
	for _, c := range b.effects {
		c.Receiver.DropEffects()
	}
	b.effects = b.effects[:0]
}
