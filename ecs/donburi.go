package ecs

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/untyped"

	donburiecs "github.com/yohamta/donburi/ecs"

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
//
// A world that uses it also saves layers 0 to 15 of donburi/ecs.
func Adopt[T any](t *donburi.ComponentType[T], name string) Component[T] {
	return Component[T]{adopt(t, t == nil, name, untyped.Of[T](), saved)}
}

// AdoptView is [Adopt] for a component that is not state and may hold anything,
// as one from [NewViewComponent] may. A load drops it.
//
// It is part of archetypes, so donburi's own queries may go in another order once a
// load has dropped it. A game that has one uses a [DonburiQuery] in its rules.
func AdoptView[T any](t *donburi.ComponentType[T], name string) Component[T] {
	return Component[T]{adopt(t, t == nil, name, untyped.Of[T](), viewOnly)}
}

//go:noinline
func adopt(t donburi.IComponentType, isNil bool, name string, memory *untyped.Type, k kind) *def {
	if isNil {
		panic("ecs: the donburi type for " + name + " is nil; make it with donburi.NewComponentType before adopting it")
	}
	spec := core.ComponentSpec{Name: name, Memory: memory, Adopted: t}
	if k == saved {
		spec.Plan = core.Plan(memory.Go, "ecs", core.KindComponent, name, "store a donburi.Entity or an id, or adopt it with AdoptView")
		layers.once.Do(adoptLayers)
		spec.Needs = layers.defs
	}
	return core.DefineComponent(spec)
}

var layers struct {
	once sync.Once
	defs []core.Definer
}

// adoptLayers finds the private tags of donburi/ecs on entities of a world of donburi's own.
func adoptLayers() {
	scratch, probe, memory := donburiecs.NewECS(donburi.NewWorld()), donburi.NewTag(), untyped.Of[donburi.Tag]()
	for layer := range donburiecs.LayerID(core.Layers) {
		types := scratch.World.Entry(scratch.Create(layer, probe)).Archetype().ComponentTypes()
		layers.defs = append(layers.defs, core.DefineComponent(core.ComponentSpec{
			Name: fmt.Sprintf("%slayer.%d", core.OwnPrefix, layer), Memory: memory, Plan: plain.MustOf[donburi.Tag](),
			Adopted: types[1-slices.Index(types, donburi.IComponentType(probe))],
		}))
	}
}

// Donburi returns the archetypes that hold the entities, as a donburi world. It panics
// if the donburi that is linked has other private structs than v1.15.7.
//
// Its Create and Remove spawn and despawn, with their hooks. OnCreate and OnRemove hear
// of every entity, whoever made it, and not of a restore or a load. Entry of a handle that
// is stale gives one that is not valid and has no component.
//
// donburi's own queries go through it in an order that follows from the state: archetypes
// by the names of their components, and rows by entity as of the tick's first query.
//
// An Entry's AddComponent, RemoveComponent and Set take effect in donburi at once. The
// rest of this package sees them, and their hooks run, after the running command, timer or
// system; or, for an Entry that was kept from before it, after the tick. Set's value is
// copied then. A later write through the pointer that it was given, or that Get gave after
// AddComponent, panics if it comes by the next tick, and after that is lost.
//
// A donburi.Query keeps a cache for every id of a world, and never frees it. The world
// takes a new id when a query first meets an archetype, so a game that keeps making new
// ones should use loose components or a [DonburiQuery].
func (w *World) Donburi() donburi.World { return w.core().Donburi() }

// WorldOf returns the world that d is the storage of, or nil if there is none. d comes
// from [World.Donburi] or from an Entry's World field. That field leads round the engine,
// so create and query through WorldOf(entry.World).Donburi().
func WorldOf(d donburi.World) *World { return (*World)(core.WorldOf(d)) }

// DonburiEntry returns e's entry in [World.Donburi], or nil if e is not alive.
// Do not keep it: donburi reuses entries.
func (w *World) DonburiEntry(e Entity) *donburi.Entry { return w.core().EntryOf(core.Handle(e)) }

// FromDonburi returns the entity that a donburi handle stands for, or [None]
// if the handle is stale.
func (w *World) FromDonburi(e donburi.Entity) Entity { return Entity(w.core().EntityOf(e)) }

// Donburi returns the component's type in w's storage, for donburi's filters
// and for donburi.Get[T], which gives the same pointer as [Component.Get]. For an
// adopted component it is the game's own. It panics for a loose one. A view component
// is from then on like one from [AdoptView].
func (c Component[T]) Donburi(w *World) donburi.IComponentType { return w.donburiType(c.def) }

//go:noinline
func (w *World) donburiType(d *def) donburi.IComponentType { return w.column(d).DonburiType() }

// A DonburiQuery is a donburi.Query that goes in the order of the [Entity] values,
// whatever view components they have, and is safe under any change. It is
// immutable and keeps nothing of a world, so put it in a package variable.
type DonburiQuery struct{ filter donburifilter.LayoutFilter }

// NewDonburiQuery returns a query for any donburi filter. Archetypes also list the
// engine's components, or else the tag "tickwork.bare", which matters to filter.Exact.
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
