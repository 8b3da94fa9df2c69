package events

import (
	"errors"
	"fmt"
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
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

type options struct {
	priority  Priority
	singleton bool
}

// QueuePriority sets the priority at which the type's events leave the queue.
func QueuePriority(p Priority) Option { return func(o *options) { o.priority = p } }

// Singleton makes [Propagate] refuse the type inside its own propagation.
func Singleton() Option { return func(o *options) { o.singleton = true } }

// New defines an event type. Queued and delayed events are saved, so T must be
// plain data, as for [ecs.NewComponent]; otherwise New panics.
func New[T any](name string, opts ...Option) Type[T] {
	return define[T](name, core.StateType[T]("events", core.KindEvent, name, "send an id instead"), opts)
}

func define[T any](name string, plan *plain.Type, opts []Option) Type[T] {
	o := options{priority: Default}
	for _, apply := range opts {
		apply(&o)
	}
	d := core.Define(core.Spec{
		Kind: core.KindEvent, Name: name, Type: plan, Needs: []core.Definer{bus.Def},
		New: func(w *core.World, d *core.Def) core.Store {
			box := bus.NewMailbox[T](w, d)
			box.Priority = int(o.priority)
			box.Receiver = &receiver[T]{world: (*ecs.World)(w), box: box, plan: plan, options: o, levels: []*Event[T]{{}}}
			return box
		},
	})
	return Type[T]{d, o.priority}
}

// Configure defines an event type from an id that is known only at run time,
// and declares it in w. An empty or taken id, or a T that is not plain data, is
// an error. So is a call in a tick, since a loaded game would lack the type.
func Configure[T any](w *ecs.World, id string, opts ...Option) (Type[T], error) {
	if d, _ := (*core.World)(w).Find(core.KindEvent, id); d != nil || id == "" {
		return Type[T]{}, fmt.Errorf("events: the id %q is empty or taken", id)
	}
	plan, err := plain.Of[T]()
	if (*core.World)(w).Simulating() {
		err = errors.New("it was configured in a tick, and no save or rewind would keep that; do it in a plugin")
	}
	if err != nil {
		return Type[T]{}, fmt.Errorf("events: event %q: %w", id, err)
	}
	t := define[T](id, plan, opts)
	w.Use(t)
	return t, nil
}

// Find returns the event type that w has under an id. An unknown id, or another
// payload type than T, is an error.
func Find[T any](w *ecs.World, id string) (Type[T], error) {
	d, store := (*core.World)(w).Find(core.KindEvent, id)
	if d == nil {
		return Type[T]{}, fmt.Errorf("events: no event has the id %q", id)
	}
	box, ok := store.(*bus.Mailbox[T])
	if !ok {
		return Type[T]{}, fmt.Errorf("events: event %q carries %v, not %T", id, core.SpecOf(d).Type, *new(T))
	}
	return Type[T]{d, receiverOf(box).priority}, nil
}

// Name returns the name that it was defined with.
func (t Type[T]) Name() string { return t.def.Name() }

func (t Type[T]) in(w *ecs.World) *receiver[T] {
	return receiverOf(core.StoreOf[bus.Mailbox[T]]((*core.World)(w), t.def))
}

// Disable drops the type's events, whether sent now or delivered now, until a
// matching [Type.Enable]. Calls nest, and the count is saved state.
func (t Type[T]) Disable(w *ecs.World) {
	t.in(w).box.Disabled++
	(*core.World)(w).NoteEdit()
}

// Enable undoes one [Type.Disable]. On an enabled type it does nothing.
func (t Type[T]) Enable(w *ecs.World) {
	if box := t.in(w).box; box.Disabled > 0 {
		box.Disabled--
		(*core.World)(w).NoteEdit()
	}
}

// Enabled reports whether the type's events are delivered.
func (t Type[T]) Enabled(w *ecs.World) bool { return t.in(w).box.Disabled == 0 }
