package ecs

import (
	"iter"

	"github.com/yohamta/donburi"
	donburifilter "github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/internal/core"
)

// Adopt defines a component from a donburi type of the game's own. Saves know it
// by name. In a world that uses it, t's methods and donburi's filters work on
// [World.Donburi], on the same values as the methods of the result.
//
// T must be plain data, as for [NewComponent]. A donburi.Entity is, and names the
// same entity after a load. A *donburi.Entry is not. The default value of t goes
// to entities that get the component through donburi.
func Adopt[T any](t *donburi.ComponentType[T], name string) Component[T] {
	plan := core.StateType[T]("ecs", core.KindComponent, name, "store a donburi.Entity or an id, or adopt it with AdoptView")
	return adopt(t, core.ComponentSpec{Name: name, Plan: plan})
}

// AdoptView is [Adopt] for a component that is not state and may hold anything,
// as one from [NewViewComponent] may. A load drops it.
func AdoptView[T any](t *donburi.ComponentType[T], name string) Component[T] {
	return adopt(t, core.ComponentSpec{Name: name})
}

func adopt[T any](t *donburi.ComponentType[T], spec core.ComponentSpec) Component[T] {
	if t == nil {
		panic("ecs: the donburi type for " + spec.Name + " is nil; make it with donburi.NewComponentType before adopting it")
	}
	spec.Adopted = t
	return Component[T]{core.DefineComponent[T](spec)}
}

// Donburi returns the archetypes that hold the entities, as a donburi world. Its
// Create, CreateMany, Remove, OnCreate and OnRemove work if w uses a component
// from [Adopt] or [AdoptView], and panic if not.
//
// An Entry's AddComponent, RemoveComponent and Set take effect in donburi at once.
// The rest of this package sees them, and their hooks run, after the running
// system; or, for an Entry that was kept from before it, after the tick. Set's
// value is copied then.
//
// The order of donburi's own Each, Iter and First is not saved state. In the
// simulation use a [DonburiQuery].
func (w *World) Donburi() donburi.World { return w.core().Donburi() }

// DonburiEntry returns e's entry in [World.Donburi], or nil if e is not alive.
// Do not keep it: donburi reuses entries.
func (w *World) DonburiEntry(e Entity) *donburi.Entry { return w.core().EntryOf(core.Handle(e)) }

// FromDonburi returns the entity that a donburi handle stands for, or [None]
// if the handle is stale.
func (w *World) FromDonburi(e donburi.Entity) Entity { return Entity(w.core().EntityOf(e)) }

// Donburi returns the component's type in w's storage, for donburi's filters
// and for donburi.Get[T], which gives the same pointer as [Component.Get]. For an
// adopted component it is the game's own. It panics for a loose one.
func (c Component[T]) Donburi(w *World) donburi.IComponentType {
	return w.core().Column(c.def).DonburiType()
}

// A DonburiQuery is a donburi.Query for the simulation: it goes in the order of
// the [Entity] values, which is saved state, and is safe under any change. It is
// immutable and keeps nothing of a world, so put it in a package variable.
type DonburiQuery struct{ filter donburifilter.LayoutFilter }

// NewDonburiQuery returns a query for any donburi filter. Archetypes also list
// the engine's components and view components, which matters to filter.Exact.
func NewDonburiQuery(filter donburifilter.LayoutFilter) DonburiQuery { return DonburiQuery{filter} }

// Each calls visit once for each entity that matched when it began and still
// does, as [Query1.Each] does. visit may change the world, through donburi too.
func (q DonburiQuery) Each(w *World, visit func(entry *donburi.Entry)) {
	w.core().EachEntry(q.filter, func(entry *donburi.Entry) bool {
		visit(entry)
		return true
	})
}

// Iter yields the entries that Each would visit, for a loop that may stop early.
func (q DonburiQuery) Iter(w *World) iter.Seq[*donburi.Entry] {
	return func(yield func(*donburi.Entry) bool) { w.core().EachEntry(q.filter, yield) }
}

// First returns the first entry that Each would visit, if there is one.
func (q DonburiQuery) First(w *World) (entry *donburi.Entry, ok bool) {
	for entry := range q.Iter(w) {
		return entry, true
	}
	return nil, false
}

// Count returns the number of entities that match, without visiting each.
func (q DonburiQuery) Count(w *World) int { return w.core().CountEntries(q.filter) }
