package rows

import (
	"reflect"

	"github.com/yohamta/donburi"
)

// Open returns the rows as a donburi world, which is also that of each entry. It panics
// if donburi's layout is not the known one. [Owner] finds owner again.
//
// An Entry's Remove calls removing, and then removes the entity's row itself. A Create
// through an Entry's World calls created, and leaves the world unusable until [World.Keep].
func (w *World) Open(owner any, removing, created func(e donburi.Entity)) donburi.World {
	requireKnownLayout()
	w.owner = owner
	w.raw.components, w.tables = newComponents()
	w.raw.removeCallbacks = append(w.raw.removeCallbacks, func(_ donburi.World, e donburi.Entity) {
		removing(e)
		w.raw.destroyed = w.raw.destroyed[:0] // donburi never issues a handle here
	})
	w.raw.createCallbacks = append(w.raw.createCallbacks, func(_ donburi.World, e donburi.Entity) { created(e) })
	w.listTables()
	w.makeEntries()
	return w.raw.public()
}

// Owner returns what [World.Open] was given, if d is its result, or else nil.
func Owner(d donburi.World) any {
	if reflect.TypeOf(d) != reflect.TypeOf(donburi.Entry{}.World) || d.Id() >= 0 {
		return nil
	}
	return (*World)(reflect.ValueOf(d).UnsafePointer()).owner
}

// Created reports whether a Create through an Entry's World has begun.
func (w *World) Created() bool {
	w.noteNew()
	return w.raw.nextEntityId != 0
}

// makeEntries gives each location its entry.
func (w *World) makeEntries() {
	if w.tables == nil {
		return
	}
	fresh := make([]rawEntry, len(w.locations.LocationMap)-len(w.raw.entries))
	for i := range fresh {
		id := len(w.raw.entries)
		fresh[i] = rawEntry{World: &w.raw, id: uint32(id), loc: w.locations.LocationMap[id]}
		w.raw.entries = append(w.raw.entries, &fresh[i])
	}
}

// Entry returns the entry of an entity that has a row.
func (w *World) Entry(e donburi.Entity) *donburi.Entry {
	entry := w.raw.entries[IndexOf(e)+1]
	entry.entity = e
	return entry.public()
}

// NoEntry returns an entry that is not valid and has the first archetype's components.
// It has no row, so a change through it panics before it harms another.
func (w *World) NoEntry() *donburi.Entry {
	return (&rawEntry{World: &w.raw, loc: &rawLocation{Component: -1}}).public()
}
