package events

import (
	"unsafe"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

// Limits on runaway events. Passing one panics with the event's name, and
// events work again once that is recovered.
const (
	// MaxCascade is how many events the listeners may add while the queue
	// drains once. Passing it empties the queue.
	MaxCascade = bus.MaxCascade
	// MaxNesting is how many calls of [Propagate] may be under way at once.
	MaxNesting = bus.MaxNesting
)

// A Message is an event that is ready for [Send], [Propagate] or a delay task.
type Message[T any] struct {
	address bus.Address
	data    T
}

// To addresses a payload to an entity, or to [Broadcast].
func (t Type[T]) To(target ecs.Entity, data T) (m Message[T]) {
	m.address.Def, m.address.Target, m.address.Priority, m.data = t.def, core.Handle(target), int(t.priority), data
	return m
}

// WithPriority returns the message with another queue priority than its type's.
func (m Message[T]) WithPriority(p Priority) Message[T] {
	m.address.Priority = int(p)
	return m
}

// Send queues an event. The queue drains after the running command, timer or
// system, or else at the start of the next tick: lowest priority first, and in
// the order of sending within one. Slices and maps in the payload are copied;
// apart from that it does not allocate.
func Send[T any](w *ecs.World, m Message[T]) {
	// A typed store from registers is much quicker than a copy by the bus.
	if payload, plan := bus.Queue((*core.World)(w), m.address); payload != nil {
		*(*T)(payload) = m.data
		plan.Detach(payload)
	}
}

// SendLater is [Send] inside a parallel query. The event is queued when that ends, in
// the order of the entities that were visited.
func SendLater[T any](job *ecs.Job, m Message[T]) {
	bus.QueueLater((*core.Job)(job), m.address, unsafe.Pointer(&m.data))
}

// A Result tells what became of an event.
type Result struct {
	// Handled is set if a listener or a handler ran, or a script was woken.
	Handled bool
	// Stopped is set if one of them called [Event.Stop].
	Stopped bool
}

// ErrNested is the error for a [Singleton] inside its own propagation.
var ErrNested = bus.ErrNested

// Propagate delivers an event at once, ahead of all that are queued. The only
// error is [ErrNested], which leaves the outer event unharmed.
func Propagate[T any](w *ecs.World, m Message[T]) (Result, error) {
	handled, stopped, err := bus.Propagate((*core.World)(w), unsafe.Pointer(&m))
	return Result{handled, stopped}, err
}

// A Command is an event from outside the simulation, such as a click or a
// network message. Commands are a game's only input: hand them to Step, which
// sends each in turn, and recordings keep them. A Command is immutable.
type Command bus.Command

// For makes a command for an entity, or for [Broadcast].
//
//go:noinline
func (t Type[T]) For(target ecs.Entity, data T) Command {
	return command(t.def, target, t.priority, &data)
}

// Match returns the payload of c, if c is of this type.
func (t Type[T]) Match(c Command) (data T, ok bool) {
	ok = bus.Command(c).Read(t.def, unsafe.Pointer(&data))
	return data, ok
}

// Target returns the entity that the command is for.
func (c Command) Target() ecs.Entity { return ecs.Entity(bus.Command(c).Target()) }

// String gives the command's type, target and payload, for logs.
func (c Command) String() string { return bus.Command(c).String() }
