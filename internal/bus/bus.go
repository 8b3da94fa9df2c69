// Package bus is a world's event queue and its listeners. It takes payloads by untyped pointers.
package bus

import (
	"container/heap"
	"fmt"
	"unsafe"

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
	New: func(w *core.World, _ *core.Def) core.Store { return &Bus{world: w} },
})

// Of returns the bus of a world.
func Of(w *core.World) *Bus { return core.StoreOf[Bus](w, Def) }

// A Bus merges the queues of all event types, by priority and then by serial.
type Bus struct {
	// Channels are in the order of declaration.
	Channels []*Channel
	// Nesting is the number of immediate propagations under way.
	Nesting int
	// Wake resumes the scripts that await an event, and reports if there were any.
	Wake func(c *Channel, h Header, data unsafe.Pointer) bool
	// Unhandled hears the events that nothing handled.
	Unhandled func(c *Channel, h Header)
	// Trace hears every event after its listeners.
	Trace func(c *Channel, h Header, data any, stopped bool)
	// Muted drops effects in place of playing them.
	Muted bool

	// Sender is the player whose command the queue is draining for, or zero.
	Sender int
	// Gate decides whether a player's command is carried out, and may narrow it.
	Gate func(c Command) (Command, bool)
	// Local, in a game that is played alone by the rules of a match, gives a command
	// its sender or drops it.
	Local func(c Command) (Command, bool)
	// Allowed lists the types of command that a match lets players send.
	Allowed []*core.Def
	// Step is set by the game, for a [Stepper].
	Step func(commands []Command, report *Report)

	world   *core.World
	serial  uint64
	fronts  fronts
	added   int      // events queued since the running drain began
	effects []Effect // one for each observed event of this tick
	played  int      // how many of them; an observer may step the game
}

// fronts is a heap of the lanes that have events, with the one whose first event
// leaves next at the top.
type fronts []*lane

func (f fronts) Len() int      { return len(f) }
func (f fronts) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f fronts) Less(i, j int) bool {
	return f[i].priority < f[j].priority || f[i].priority == f[j].priority && f[i].serial < f[j].serial
}
func (f *fronts) Push(x any) { *f = append(*f, x.(*lane)) }
func (f *fronts) Pop() any {
	*f = (*f)[:len(*f)-1]
	return nil
}

// A Header is what an event has besides its payload.
type Header struct {
	Target   core.Handle
	Priority int
	// Serial orders the sending of events and the start of awaits.
	Serial uint64
}

// Serial returns the last result of NextSerial.
func (b *Bus) Serial() uint64 { return b.serial }

// NextSerial returns a number above all that it returned before.
func (b *Bus) NextSerial() uint64 {
	b.serial++
	return b.serial
}

func (b *Bus) activate(f *lane) {
	b.fronts = append(b.fronts, f)
	if len(b.fronts) > 1 {
		heap.Fix(&b.fronts, len(b.fronts)-1)
	}
}

func (b *Bus) deactivate() {
	if len(b.fronts) > 1 {
		heap.Pop(&b.fronts)
	} else {
		b.fronts = b.fronts[:0]
	}
}

func (b *Bus) reorder() { heap.Fix(&b.fronts, 0) }

// Drain follows a command, a timer or a system. It has the world catch up with what
// that did, and delivers events, until neither is left to do.
func (b *Bus) Drain() {
	if len(b.fronts) > 0 || b.world.Unsettled() {
		b.drain()
	}
}

func (b *Bus) drain() {
	b.added = 0
	b.world.CatchUp()
	for len(b.fronts) > 0 {
		b.deliverQueued()
		b.world.CatchUp()
	}
	b.Sender = 0
}

func (b *Bus) runaway(last *Channel) {
	b.discard()
	panic(fmt.Sprintf("events: listeners sent over %d events before the queue was empty, and the next was %q; break the cycle, or send with a delay",
		MaxCascade, last.Def.Name()))
}

func (b *Bus) discard() {
	for _, f := range b.fronts {
		f.payloads.Clear()
		f.empty()
	}
	b.fronts = b.fronts[:0]
}

// Recover follows a panic that ended a tick.
func (b *Bus) Recover() {
	b.Sender = 0
	for _, c := range b.Channels {
		c.depth = 0
	}
}

// Abandon follows a panic that ends only a command. It drops the queued events.
func (b *Bus) Abandon() {
	b.discard()
	b.Recover()
}

// FromLocalPlayer applies [Bus.Local], if that is set.
func (b *Bus) FromLocalPlayer(c Command) (_ Command, kept bool) {
	if b.Local == nil {
		return c, true
	}
	return b.Local(c)
}
