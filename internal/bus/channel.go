package bus

import (
	"errors"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// A Channel is one event type in one world.
type Channel struct {
	Bus      *Bus
	Def      *core.Def
	Index    uint32
	Values   core.Values // the payloads of delay tasks
	Receiver Receiver
	// Disabled counts the calls to Disable that have not been undone.
	Disabled uint32
	// Depth is the number of the type's propagations under way.
	Depth int
	// Awaited is set once a script that awaits the type is declared.
	Awaited bool
	// Priority is the queue priority of the type's commands.
	Priority int

	typed typedChannel
}

// typedChannel is the work that needs the type of the payloads.
type typedChannel interface {
	discard()
	payloadAt(data any) payload
	appendQueued(records []queuedRecord, e *core.Encoder) []queuedRecord
	decodePayload(l *core.Loader, raw plain.Raw) (payload, error)
}

// A Receiver has the listeners of a channel.
type Receiver interface {
	// DeliverQueued propagates events for as long as the channel's lead the
	// queue. Neither it nor DeliverHeld may be called during a propagation.
	DeliverQueued()
	// DeliverHeld propagates a copy of the payload in a slot of the pool.
	DeliverHeld(h Header, slot uint32)
	// Effect returns one of the tick's effects, whose payload is *data.
	Effect(index int) (target core.Handle, data any, stopped bool)
	// PlayEffect hands one to the observers.
	PlayEffect(index int, repeat bool)
	DropEffects()
	// DropObservers cancels all the observers.
	DropObservers()
}

func (c *Channel) channel() *Channel { return c }

// Resolve finds the channel for a saved name, or nil if a migration drops it.
func Resolve(l *core.Loader, name string) (*Channel, error) {
	d, store, err := l.Resolve(core.KindEvent, name)
	if d == nil {
		return nil, err
	}
	return store.(interface{ channel() *Channel }).channel(), nil
}

// A Message is an event that has not been sent. Its fields are unexported
// because events.Message is defined over it.
type Message[T any] struct {
	def      *core.Def
	target   core.Handle
	priority int
	data     T
}

// Set addresses a payload. Filling the message in place spares the copies that
// a constructor would cost on every send.
func (m *Message[T]) Set(d *core.Def, target core.Handle, priority int, data T) {
	m.def, m.target, m.priority, m.data = d, target, priority, data
}

// SetPriority overrides the queue priority.
func (m *Message[T]) SetPriority(priority int) { m.priority = priority }

// Open returns the message's mailbox in w, its target, priority and payload.
func (m *Message[T]) Open(w *core.World) (box *Mailbox[T], target core.Handle, priority int, data T) {
	if m.def == nil {
		panic(errZeroMessage)
	}
	return core.StoreOf[Mailbox[T]](w, m.def), m.target, m.priority, m.data
}

var errZeroMessage = errors.New("events: a Message or Command is zero; make it with an event type's To or For")
