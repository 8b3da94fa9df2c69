package ecs

import "github.com/tickwork/tickwork/internal/core"

// A Component is a named value of type T that entities may have.
type Component[T any] struct{ *def }

// AnyComponent is a [Component] of any type.
type AnyComponent interface {
	Definition
	component()
}

func (Component[T]) component() {}

// Tag is the value type of a component that only marks its entities.
type Tag struct{}

// NewComponent defines a component. Saves know it by name.
//
// T must be plain data: bools, numbers, strings, arrays, structs, slices, and
// maps without floats in their keys. Unexported fields are saved too. A pointer,
// func, channel or interface panics here, with the field's name. If T has the
// method Validate() error, it is asked about each value saved or loaded.
func NewComponent[T any](name string) Component[T] {
	plan := core.StateType[T]("ecs", core.KindComponent, name, "store an id, or define it with NewViewComponent")
	return Component[T]{core.DefineComponent[T](name, plan)}
}

// NewViewComponent defines a component that is not state and may hold anything,
// such as an *ebiten.Image. It never affects the hash or the order of queries,
// and the simulation must not depend on it. A restore or rewind keeps it on the
// entities that exist on both sides, and a load drops it, so a view reads it
// with [Component.GetOrAdd].
func NewViewComponent[T any](name string) Component[T] {
	return Component[T]{core.DefineComponent[T](name, nil)}
}

// Name returns the name that it was defined with.
func (c Component[T]) Name() string { return c.def.Name() }

// A Value is a component with a value for it. Make one with [Component.With].
type Value core.Value

// With pairs the component with a value for [World.Spawn].
func (c Component[T]) With(value T) Value { return Value(core.MakeValue(c.def, value)) }

// Get returns e's value, or nil if e lacks the component or is not alive.
//
// The pointer is valid until e loses this component, e is despawned or the
// state is restored. Nothing else moves it: not spawning, and not adding or
// removing other components.
func (c Component[T]) Get(w *World, e Entity) *T {
	return core.Get[T]((*core.World)(w), c.def, core.Handle(e))
}

// GetOrAdd is [Component.Get], but first adds what create returns if e lacks the
// component. It suits a view component, which a load or a rewind may drop.
func (c Component[T]) GetOrAdd(w *World, e Entity, create func() T) *T {
	if w.Alive(e) && !c.Has(w, e) {
		c.Add(w, e, create())
	}
	return c.Get(w, e)
}

// Has reports whether e is alive and has the component.
func (c Component[T]) Has(w *World, e Entity) bool { return c.Get(w, e) != nil }

// Add gives e the component, then runs its attach hooks. Slices and maps in a
// saved value are copied, so no two entities share them. It reports false, and
// changes nothing, if e has the component, is not alive or is being despawned.
func (c Component[T]) Add(w *World, e Entity, value T) bool {
	return core.Add(w.core(), c.def, core.Handle(e), value)
}

// Set is [Component.Add] that replaces any value that e has. The detach hooks
// run for the old value and the attach hooks for the new.
func (c Component[T]) Set(w *World, e Entity, value T) bool {
	return core.Set(w.core(), c.def, core.Handle(e), value)
}

// Remove runs the detach hooks, then takes the component from e. It reports
// false, and changes nothing, if e lacks it, is losing it already or is being
// despawned.
func (c Component[T]) Remove(w *World, e Entity) bool {
	return w.core().Remove(c.def, core.Handle(e))
}

// OnAttach calls hook whenever an entity has gained the component. A hook may
// change the world freely. Restoring or loading a state runs no hooks.
func (c Component[T]) OnAttach(w *World, hook func(w *World, e Entity, value *T)) {
	w.core().Column(c.def).AddHooks(typedHook(w, hook), nil)
}

// OnDetach calls hook whenever an entity is about to lose the component. On
// despawn all of the entity's components can still be read.
func (c Component[T]) OnDetach(w *World, hook func(w *World, e Entity, value *T)) {
	w.core().Column(c.def).AddHooks(nil, typedHook(w, hook))
}

func typedHook[T any](w *World, hook func(*World, Entity, *T)) core.Hook {
	return func(e core.Handle, c *core.Column) { hook(w, Entity(e), core.At[T](c, e.Index())) }
}
