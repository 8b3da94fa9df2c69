package ecs

import (
	"unsafe"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/untyped"
)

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
	return Component[T]{defineComponent(name, untyped.Of[T](), saved)}
}

// NewLooseComponent is [NewComponent] for what comes and goes, such as a buff or
// a mark. It stays out of archetypes, so adding and removing it moves no row and
// is several times as fast, and donburi's filters do not see it. In all else it
// is the same, saves and hashes included, so a component may change its kind
// between releases. Each loose component adds a little to every despawn.
func NewLooseComponent[T any](name string) Component[T] {
	return Component[T]{defineComponent(name, untyped.Of[T](), loose)}
}

// NewViewComponent defines a component that is not state and may hold anything,
// such as an *ebiten.Image. It never affects the hash or the order of queries,
// and the simulation must not depend on it. A restore or rewind keeps it on the
// entities that exist on both sides, though not on another that was given the same
// handle, and a load drops it. So a view reads it with [Component.GetOrAdd].
//
// Two entities with one handle count as the same if they were spawned in the same
// tick, and had the same saved values at its end. If the game that took the snapshot
// declares no view component, the handle alone decides.
//
// Like a loose component it stays out of archetypes, unless [Component.Donburi] is called.
func NewViewComponent[T any](name string) Component[T] {
	return Component[T]{defineComponent(name, untyped.Of[T](), viewOnly)}
}

// Name returns the name that it was defined with.
func (c Component[T]) Name() string { return c.def.Name() }

// A Value is a component with a value for it. Make one with [Component.With].
type Value core.Value

// With pairs the component with a value for [World.Spawn].
func (c Component[T]) With(value T) Value { return makeValue(c.def, unsafe.Pointer(&value)) }

// Get returns e's value, or nil if e lacks the component or is not alive.
//
// The pointer is valid until e loses this component, e is despawned or the
// state is restored. Nothing else moves it: not spawning, and not adding or
// removing other components.
//
// A write through it is noticed by the engine's indexes and, between ticks, by a
// recording and the history. For a pointer that is kept, see [World.NoteEdit].
func (c Component[T]) Get(w *World, e Entity) *T {
	return (*T)(w.get(c.def, e))
}

// GetOrAdd is [Component.Get], but first adds what create returns if e lacks the
// component. It suits a view component, which a load or a rewind may drop.
func (c Component[T]) GetOrAdd(w *World, e Entity, create func() T) *T {
	if w.lacks(c.def, e) {
		c.Add(w, e, create())
	}
	return (*T)(w.getSlowly(c.def, e))
}

// Has reports whether e is alive and has the component.
func (c Component[T]) Has(w *World, e Entity) bool { return w.has(c.def, e) }

// Add gives e the component, then runs its attach hooks. Slices and maps in a
// saved value are copied, so no two entities share them. It reports false, and
// changes nothing, if e has the component, is not alive or is being despawned.
func (c Component[T]) Add(w *World, e Entity, value T) bool {
	return w.core().Add(c.def, core.Handle(e), unsafe.Pointer(&value))
}

// Set is [Component.Add] that replaces any value that e has. The detach hooks
// run for the old value and the attach hooks for the new.
func (c Component[T]) Set(w *World, e Entity, value T) bool {
	return w.core().Set(c.def, core.Handle(e), unsafe.Pointer(&value))
}

// Replace gives e's component a copy of another value, in place, and runs no
// attach or detach hooks. It reports false if e lacks the component.
func (c Component[T]) Replace(w *World, e Entity, value T) bool {
	return w.core().Replace(c.def, core.Handle(e), unsafe.Pointer(&value))
}

// Remove runs the detach hooks, then takes the component from e. It reports
// false, and changes nothing, if e lacks it, is losing it already or is being
// despawned.
func (c Component[T]) Remove(w *World, e Entity) bool {
	return w.core().Remove(c.def, core.Handle(e))
}

// A Lookup reads one component in one world, a little faster than
// [Component.Get]. It is valid for as long as the world is.
type Lookup[T any] struct{ column *core.Column }

// In returns the component's lookup in w. With one, a query reads a component
// that is optional, or any number beyond its four: require those with With.
func (c Component[T]) In(w *World) Lookup[T] { return Lookup[T]{w.columnSlowly(c.def)} }

// Get returns e's value, or nil if e lacks the component or is not alive.
func (l Lookup[T]) Get(e Entity) *T { return (*T)(getIn(l.column, e)) }
