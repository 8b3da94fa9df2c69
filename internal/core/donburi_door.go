package core

import (
	"fmt"

	"github.com/yohamta/donburi"
)

// A door is the donburi.World that the game is given. It sends Create and Remove
// through the engine, and guards donburi against stale handles. What is done
// through an Entry goes round it: see donburi_entry.go.
type door struct {
	donburi.World // the raw world
	world         *World
	archetypes    *archetypes

	adopting         bool      // the world uses a donburi type of the game's
	byID             []*Column // by the id of the donburi type
	tableSize        int       // every table has room for this many archetypes
	created, removed []func(donburi.World, donburi.Entity)

	handed  []uint64 // a bit for each entity whose entry was given out and not yet checked
	copies  []copied
	visited [][]visit // spare buffers of queries
	matched []uint64  // scratch
}

// Donburi returns the storage as a donburi world.
func (w *World) Donburi() donburi.World { return w.openDoor() }

// openDoor makes what only donburi's own code needs, at the first call.
func (w *World) openDoor() *door {
	s := &w.archetypes
	if s.door == nil {
		d := &door{World: s.raw.public(), world: w, archetypes: s}
		s.raw.removeCallbacks = append(s.raw.removeCallbacks, d.entryRemoves)
		s.raw.createCallbacks = append(s.raw.createCallbacks, func(donburi.World, donburi.Entity) { d.refuse(rawCreateRemedy) })
		d.listTypes()
		d.makeEntries()
		s.door = d
	}
	return s.door
}

// DonburiType returns the column's component type for donburi's filters.
func (c *Column) DonburiType() donburi.IComponentType {
	if c.isLoose() {
		panic(fmt.Sprintf("ecs: component %q is loose, so donburi does not see it; read it with Get, or define it with NewComponent", c.Name()))
	}
	c.lent = true
	return c.donburi
}

func (d *door) adopt(c *Column, t donburi.IComponentType) {
	if other := d.columnOf(t); other != nil {
		panic(fmt.Sprintf("ecs: one donburi type is adopted as both %q and %q; adopt it once, and share the result", other.Name(), c.Name()))
	}
	c.donburi, c.table, c.lent, d.adopting = t, new(rawTable), true, true
	d.archetypes.firstID = max(d.archetypes.firstID, int(t.Id())+idGap)
}

// listTypes lets donburi find each table by the id of its type.
func (d *door) listTypes() {
	s := d.archetypes
	tables := make([]*rawTable, s.firstID+1+len(d.world.columns))
	d.byID = make([]*Column, len(tables))
	tables[s.firstID] = &s.bareRow
	for _, c := range d.world.columns {
		if !c.isLoose() {
			tables[c.donburi.Id()], d.byID[c.donburi.Id()] = c.table, c
		}
	}
	s.raw.components.storages, d.tableSize = tables, 0
	d.growTables()
}

// columnOf returns nil for a type that this world does not use.
func (d *door) columnOf(t donburi.IComponentType) *Column {
	if id := int(t.Id()); id < len(d.byID) && d.byID[id] != nil && d.byID[id].donburi == t {
		return d.byID[id]
	}
	return nil
}

// growTables keeps room in every table for the archetypes that an Entry may make.
// donburi only doubles a table once for each move, and panics if that is too little.
func (d *door) growTables() {
	const margin = 128
	if count := len(d.archetypes.raw.archetypes); d.tableSize < count+margin {
		d.tableSize = count + count/4 + 2*margin
		for _, table := range d.archetypes.raw.components.storages {
			if table != nil {
				Extend(&table.storages, d.tableSize)
			}
		}
	}
}

// makeEntries gives each location its entry.
func (d *door) makeEntries() {
	raw := d.archetypes.raw
	fresh := make([]rawEntry, len(raw.entities.LocationMap)-len(raw.entries))
	for i := range fresh {
		id := len(raw.entries)
		fresh[i] = rawEntry{World: raw, id: uint32(id), loc: raw.entities.LocationMap[id]}
		raw.entries = append(raw.entries, &fresh[i])
	}
}

// EntityOf returns the entity that a donburi handle names, or zero if that is stale.
func (w *World) EntityOf(e donburi.Entity) Handle {
	if index := uint32(e.Id()) - 1; uint(index) < uint(len(w.entities.Generations)) {
		if h := w.entities.At(index); w.entities.Live(h) && toDonburi(h) == e {
			return h
		}
	}
	return 0
}

// EntryOf returns the donburi entry of an entity, or nil if it is not alive.
func (w *World) EntryOf(e Handle) *donburi.Entry {
	if !w.entities.Live(e) {
		return nil
	}
	return w.openDoor().entry(e)
}

func (d *door) entry(e Handle) *donburi.Entry {
	setBit(&d.handed, e.Index())
	d.world.unsettled = true
	for _, c := range d.archetypes.of(e.Index()).columns {
		if c.lent && c.watched {
			c.Expose(e.Index())
		}
	}
	entry := d.archetypes.raw.entries[e.Index()+1]
	entry.entity = toDonburi(e)
	return entry.public()
}

// Valid guards against donburi's panic on an id from another world.
func (d *door) Valid(e donburi.Entity) bool { return d.world.EntityOf(e) != 0 }

// Entry never gives a stale handle the entry of the entity that has its id now.
// A game of donburi's gets an entry that is not valid, as it expects; others nil.
func (d *door) Entry(e donburi.Entity) *donburi.Entry {
	if h := d.world.EntityOf(e); h != 0 {
		return d.entry(h)
	}
	if d.adopting {
		return (&rawEntry{World: d.archetypes.raw}).public()
	}
	return nil
}

func (d *door) requireAdopting() {
	if !d.adopting {
		panic("ecs: the donburi view is for reading; use the ecs.World's Spawn, Despawn, OnAttach and OnDetach")
	}
}

func (d *door) Create(types ...donburi.IComponentType) donburi.Entity {
	d.requireAdopting()
	var room [16]Value
	values := room[:0]
	for _, t := range types {
		c := d.columnOf(t)
		if c == nil {
			panic(strangerRemedy(t))
		}
		values = append(values, Value{c.def, t.New()})
	}
	return toDonburi(d.world.Spawn(values))
}

func (d *door) CreateMany(n int, types ...donburi.IComponentType) []donburi.Entity {
	d.requireAdopting()
	entities := make([]donburi.Entity, n)
	for i := range entities {
		entities[i] = d.Create(types...)
	}
	return entities
}

func strangerRemedy(t donburi.IComponentType) string {
	return fmt.Sprintf("ecs: this world does not use the donburi type %q; pass it to ecs.Adopt or ecs.AdoptView, and the result to w.Use", t.Name())
}

func (d *door) Remove(e donburi.Entity) {
	d.requireAdopting()
	d.world.Despawn(d.world.EntityOf(e))
}

func (d *door) OnCreate(callback func(donburi.World, donburi.Entity)) {
	d.requireAdopting()
	d.created = append(d.created, callback)
}

func (d *door) OnRemove(callback func(donburi.World, donburi.Entity)) {
	d.requireAdopting()
	d.removed = append(d.removed, callback)
}

func (d *door) hearsRemovals() bool { return d != nil && len(d.removed) > 0 }

// announce calls back for as long as e is alive.
func (d *door) announce(callbacks []func(donburi.World, donburi.Entity), e Handle) {
	for _, callback := range callbacks {
		if d.world.Alive(e) {
			callback(d, toDonburi(e))
		}
	}
}
