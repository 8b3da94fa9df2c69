package events

import (
	"math"
	"reflect"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A Priority orders queued events, and the listeners of one event. The lowest
// goes first. Any integer will do.
type Priority int

// Preset priorities.
const (
	Super  Priority = 0
	High   Priority = 50
	Medium Priority = 100
	Low    Priority = 150
	Tiny   Priority = 200

	// Default is the queue priority of a type that states none, and the
	// priority for a listener that has no reason to go earlier.
	Default = Tiny
	// Last is where the engine's own behaviours listen, so that a listener of
	// any other priority can veto them.
	Last Priority = math.MaxInt32
)

// Broadcast is the target of an event that is sent to no one entity.
const Broadcast = ecs.None

// A Type is a named kind of event with payloads of type T. It is an
// [ecs.Definition]: declare it with Use.
//
// Its events are pooled: they may nest, each level with its own payload and
// stop flag, and none allocates.
type Type[T any] struct {
	*def
	priority Priority
}

type def = core.Def

// An Option configures a [Type].
type Option func(*options)

type options bus.Options

// QueuePriority sets the priority at which the type's events leave the queue.
func QueuePriority(p Priority) Option { return func(o *options) { o.Priority = int(p) } }

// Singleton makes [Propagate] refuse the type inside its own propagation.
func Singleton() Option { return func(o *options) { o.Singleton = true } }

// New defines an event type. Queued and delayed events are saved, so T must be
// plain data, as for [ecs.NewComponent]; otherwise New panics.
func New[T any](name string, opts ...Option) Type[T] {
	d, priority := define(name, untyped.Of[T](), (*Event[T])(nil), opts)
	return Type[T]{d, priority}
}

// Configure defines an event type from an id that is known only at run time,
// and declares it in w. An empty or taken id, or a T that is not plain data, is
// an error. So is a call in a tick, since a loaded game would lack the type.
func Configure[T any](w *ecs.World, id string, opts ...Option) (Type[T], error) {
	d, priority, err := configure(w, id, untyped.Of[T](), (*Event[T])(nil), opts)
	return Type[T]{d, priority}, err
}

// Find returns the event type that w has under an id. An unknown id, or another
// payload type than T, is an error.
func Find[T any](w *ecs.World, id string) (Type[T], error) {
	d, priority, err := find(w, id, reflect.TypeFor[T]())
	return Type[T]{d, priority}, err
}

// Name returns the name that it was defined with.
func (t Type[T]) Name() string { return t.def.Name() }

// Disable drops the type's events, whether sent now or delivered now, until a
// matching [Type.Enable]. Calls nest, and the count is saved state.
func (t Type[T]) Disable(w *ecs.World) { disable(w, t.def) }

// Enable undoes one [Type.Disable]. On an enabled type it does nothing.
func (t Type[T]) Enable(w *ecs.World) { enable(w, t.def) }

// Enabled reports whether the type's events are delivered.
func (t Type[T]) Enabled(w *ecs.World) bool { return enabled(w, t.def) }
