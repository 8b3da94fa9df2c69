package core

import "github.com/yohamta/donburi"

// Donburi returns the storage as a donburi world for reading.
func (w *World) Donburi() donburi.World {
	if w.storage.view == nil {
		w.storage.view = newView(w, w.storage.Archetypes)
	}
	return w.storage.view
}

// EntityOf returns the entity in a donburi row, or zero if that is stale.
func (w *World) EntityOf(e donburi.Entity) Handle {
	if !w.Donburi().Valid(e) {
		return 0
	}
	return w.entities.At(uint32(e.Id()) - 1)
}

// EntryOf returns the donburi entry of an entity, or nil if it is not alive.
func (w *World) EntryOf(e Handle) *donburi.Entry {
	if !w.entities.Live(e) {
		return nil
	}
	return w.Donburi().Entry(*w.storage.handle(e.Index()))
}

// view adds the one method that must name donburi's internal archetype type, A.
type view[A any] struct{ *readOnly }

func newView[A any](w *World, _ func() []A) view[A] {
	return view[A]{&readOnly{World: w.storage.World, world: w}}
}

func (v view[A]) Archetypes() []A { return any(v.StorageAccessor().Archetypes).([]A) }

// readOnly hides parked rows, and refuses changes that would bypass hooks and
// saved state.
type readOnly struct {
	donburi.World
	world *World
	shown donburi.StorageAccessor
}

func (v *readOnly) StorageAccessor() donburi.StorageAccessor {
	v.world.storage.sweep()
	current := v.World.StorageAccessor()
	v.shown.Index, v.shown.Components = current.Index, current.Components
	if all := current.Archetypes; len(all) > len(v.shown.Archetypes) {
		v.shown.Archetypes = append(v.shown.Archetypes, all[len(v.shown.Archetypes):]...)
		v.shown.Archetypes[v.world.storage.vacant.index] = all[v.world.storage.decoy.index]
	}
	return v.shown
}

func (v *readOnly) Len() int { return v.world.population }

// Valid guards against donburi's panic on an id from another world.
func (v *readOnly) Valid(e donburi.Entity) bool {
	return uint64(e.Id()) <= uint64(len(v.world.storage.places)) && v.World.Valid(e)
}

// Entry returns nil for a stale handle, with which donburi would overwrite the
// entry of the entity that has the id now.
func (v *readOnly) Entry(e donburi.Entity) *donburi.Entry {
	if !v.Valid(e) {
		return nil
	}
	v.world.storage.sweep() // the entry leads to the raw world
	return v.World.Entry(e)
}

const readOnlyRemedy = "ecs: the donburi view is for reading; use the ecs.World's Spawn, Despawn, OnAttach and OnDetach"

func (*readOnly) Create(...donburi.IComponentType) donburi.Entity { panic(readOnlyRemedy) }
func (*readOnly) CreateMany(int, ...donburi.IComponentType) []donburi.Entity {
	panic(readOnlyRemedy)
}
func (*readOnly) Remove(donburi.Entity)                        { panic(readOnlyRemedy) }
func (*readOnly) OnCreate(func(donburi.World, donburi.Entity)) { panic(readOnlyRemedy) }
func (*readOnly) OnRemove(func(donburi.World, donburi.Entity)) { panic(readOnlyRemedy) }
