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
	Values   core.Values
	Receiver Receiver
	// Disabled counts the calls to Disable that have not been undone.
	Disabled uint32
	// Depth is the number of the type's propagations under way.
	Depth int
	// Awaited is set once a script that awaits the type is declared.
	Awaited bool

	newCommand func(l *core.Loader, raw plain.Raw) (Payload, error)
}

// A Receiver has the listeners of a channel.
type Receiver interface {
	// Deliver propagates the payload in a slot, which it releases first unless
	// keep is set. No propagation may be under way.
	Deliver(h Header, slot uint32, keep bool)
	// PlayEffect hands the oldest unplayed effect to the observers.
	PlayEffect(repeat bool)
	DropEffects()
}

// A Mailbox is the store of an event type: its channel and its waiting payloads.
type Mailbox[T any] struct {
	Channel
	Pool core.Pool[T]
}

// NewMailbox adds a channel to the world's bus.
func NewMailbox[T any](w *core.World, d *core.Def) *Mailbox[T] {
	b := Of(w)
	m := &Mailbox[T]{Pool: core.NewPool[T](d)}
	m.Channel = Channel{Bus: b, Def: d, Index: uint32(len(b.Channels)), Values: &m.Pool, newCommand: decodePayload[T](d)}
	b.Channels = append(b.Channels, &m.Channel)
	return m
}

// Snapshot implements [core.Store].
func (m *Mailbox[T]) Snapshot(reuse any) (any, int) { return m.Pool.Snapshot(reuse) }

// Restore implements [core.Store].
func (m *Mailbox[T]) Restore(snapshot any) { m.Pool.Restore(snapshot) }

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

// NewMessage addresses a payload.
func NewMessage[T any](d *core.Def, target core.Handle, priority int, data T) Message[T] {
	return Message[T]{d, target, priority, data}
}

// SetPriority overrides the queue priority.
func (m *Message[T]) SetPriority(priority int) { m.priority = priority }

// Open returns the message's mailbox in w, its header and its payload.
func (m *Message[T]) Open(w *core.World) (*Mailbox[T], Header, *T) {
	if m.def == nil {
		panic(errZeroMessage)
	}
	return core.StoreOf[Mailbox[T]](w, m.def), Header{Target: m.target, Priority: m.priority}, &m.data
}

var errZeroMessage = errors.New("events: a Message or Command is zero; make it with an event type's To or For")

// Send queues the message, unless its type is disabled.
func (m *Message[T]) Send(w *core.World) {
	box, h, data := m.Open(w)
	if box.Disabled == 0 {
		h.Serial = box.Bus.NextSerial()
		box.Bus.Enqueue(&box.Channel, h, box.Pool.Put(*data))
	}
}
