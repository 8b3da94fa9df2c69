package events

import (
	"errors"
	"fmt"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/callstack"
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
type Message[T any] bus.Message[T]

// To addresses a payload to an entity, or to [Broadcast].
func (t Type[T]) To(target ecs.Entity, data T) (m Message[T]) {
	(*bus.Message[T])(&m).Set(t.def, core.Handle(target), int(t.priority), data)
	return m
}

// WithPriority returns the message with another queue priority than its type's.
func (m Message[T]) WithPriority(p Priority) Message[T] {
	(*bus.Message[T])(&m).SetPriority(int(p))
	return m
}

// Send queues an event. The queue drains after the running command, timer or
// system, or else at the start of the next tick: lowest priority first, and in
// the order of sending within one. Slices and maps in the payload are copied;
// apart from that it does not allocate.
func Send[T any](w *ecs.World, m Message[T]) {
	box, target, priority, data := (*bus.Message[T])(&m).Open((*core.World)(w))
	box.Send(target, priority, data)
}

// A Result tells what became of an event.
type Result struct {
	// Handled is set if a listener or a handler ran, or a script was woken.
	Handled bool
	// Stopped is set if one of them called [Event.Stop].
	Stopped bool
}

// ErrNested is the error for a [Singleton] inside its own propagation.
var ErrNested = errors.New("a singleton cannot propagate inside its own propagation")

// Propagate delivers an event at once, ahead of all that are queued. The only
// error is [ErrNested], which leaves the outer event unharmed.
func Propagate[T any](w *ecs.World, m Message[T]) (Result, error) {
	box, target, priority, data := (*bus.Message[T])(&m).Open((*core.World)(w))
	r := receiverOf(box)
	if r.singleton && box.Depth > 0 {
		return Result{}, fmt.Errorf("events: event %q: %w", box.Def.Name(), ErrNested)
	}
	if box.Bus.Nesting >= MaxNesting {
		panic(fmt.Sprintf("events: propagation nests %d deep at %q; break the cycle", MaxNesting, box.Def.Name()))
	}
	if box.Disabled > 0 {
		return Result{}, nil
	}
	callstack.Descend(box.Bus.Nesting)
	return r.propagateNow(bus.Header{Target: target, Priority: priority, Serial: box.Bus.NextSerial()}, data), nil
}

// A Command is an event from outside the simulation, such as a click or a
// network message. Commands are a game's only input: hand them to Step, which
// sends each in turn, and recordings keep them. A Command is immutable.
type Command bus.Command

// For makes a command for an entity, or for [Broadcast].
func (t Type[T]) For(target ecs.Entity, data T) Command {
	return Command(bus.NewCommand(t.def, core.Handle(target), int(t.priority), data))
}

// Match returns the payload of c, if c is of this type.
func (t Type[T]) Match(c Command) (data T, ok bool) { return bus.DataOf[T](bus.Command(c), t.def) }

// Target returns the entity that the command is for.
func (c Command) Target() ecs.Entity { return ecs.Entity(bus.Command(c).Target()) }

// String gives the command's type, target and payload, for logs.
func (c Command) String() string { return bus.Command(c).String() }
