package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/internal/core"
)

// Donburi returns the storage that holds the entities, for donburi's filters
// and queries to read. Its Create and Remove panic, and the structure must not
// be changed through an Entry either: that would bypass hooks and saved state.
//
// The order of a donburi query is not saved state, so use it for views and
// tools, and the queries of this package in the simulation.
func (w *World) Donburi() donburi.World { return w.core().Donburi() }

// DonburiEntry returns e's entry in [World.Donburi], or nil if e is not alive.
// Do not keep it: donburi reuses entries.
func (w *World) DonburiEntry(e Entity) *donburi.Entry { return w.core().EntryOf(core.Handle(e)) }

// FromDonburi returns the entity that a donburi handle stands for, or [None]
// if the handle is stale.
func (w *World) FromDonburi(e donburi.Entity) Entity { return Entity(w.core().EntityOf(e)) }

// Donburi returns the component's type in w's storage, for donburi's filters
// and for donburi.Get[T], which gives the same pointer as [Component.Get].
func (c Component[T]) Donburi(w *World) donburi.IComponentType {
	return w.core().Column(c.def).DonburiType()
}
