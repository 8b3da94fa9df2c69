package rows

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// A World holds the rows of one game.
type World struct {
	raw       rawWorld // first, so that the World field of an Entry leads here
	index     rawIndex
	locations rawLocations
	tablesOf  [][]*Table   // by archetype. Those that an Entry has made are added by noteNew
	unclaimed []*Archetype // that an Entry has made

	types   []listedType // the first is the tag of entities that have no component
	firstID int          // of the types that are made here

	// These are set once it has been opened.
	owner  any
	tables *[]*Table // by the id of a type
	room   int       // every table has room for this many archetypes
	order  order
}

// New returns a world with no archetype.
func New(bareName string) *World {
	w := &World{locations: rawLocations{LocationMap: []*rawLocation{{}}}, firstID: idGap}
	w.raw.index, w.raw.entities = &w.index, &w.locations
	w.NewType(bareName, reflect.TypeFor[struct{}]())
	return w
}

// Archetype makes the archetype of some types, in any order, with their tables. If an
// Entry has made it first, it returns that one.
func (w *World) Archetype(types []donburi.IComponentType, tables []*Table) *Archetype {
	if len(types) == 0 {
		types, tables = []donburi.IComponentType{w.types[0].donburi}, []*Table{w.types[0].table}
	}
	w.noteNew()
	for i, a := range w.unclaimed {
		if len(a.Types()) == len(types) && !slices.ContainsFunc(types, func(t donburi.IComponentType) bool { return !slices.Contains(a.Types(), t) }) {
			w.unclaimed = slices.Delete(w.unclaimed, i, i+1)
			return a
		}
	}
	both := &struct {
		Archetype
		rawLayout
	}{rawLayout: rawLayout{types}}
	a := &both.Archetype
	a.layout = &both.rawLayout
	if w.order.fixesRoom {
		a.entities = make([]donburi.Entity, 0, roomFor(0))
	}
	// Most archetypes never get a second row, so the first of each table share an array.
	firstRow := make([]unsafe.Pointer, len(tables))
	w.register(a, tables, func(i int) []unsafe.Pointer { return firstRow[i : i : i+1] })
	return a
}

// register gives an archetype the next index, and its rows in each table.
func (w *World) register(a *Archetype, tables []*Table, rows func(table int) []unsafe.Pointer) {
	a.index = len(w.raw.archetypes)
	w.raw.archetypes, w.index.layouts, w.tablesOf = append(w.raw.archetypes, a), append(w.index.layouts, a.Types()), append(w.tablesOf, tables)
	for i, t := range tables {
		extend(&t.storages, a.index+1)
		t.storages[a.index] = rows(i)
	}
	w.makeRoom()
}

// Archetypes returns all of them by index, for reading.
func (w *World) Archetypes() []*Archetype { return w.raw.archetypes }

// Index returns the archetype's place in [World.Archetypes].
func (a *Archetype) Index() int { return a.index }

// Entities returns the archetype's entities by row, for reading.
func (a *Archetype) Entities() []donburi.Entity { return a.entities }

// Types returns the archetype's component types, for reading.
func (a *Archetype) Types() []donburi.IComponentType { return a.layout.componentTypes }

func (w *World) location(index uint32) *rawLocation { return w.locations.LocationMap[index+1] }

// Find returns the index of the archetype that has an entity's row, or -1.
func (w *World) Find(index uint32) int {
	if uint(index)+1 < uint(len(w.locations.LocationMap)) && w.location(index).Valid {
		return w.location(index).Archetype
	}
	return -1
}

// Cell returns the place of an entity's value in one of its tables.
func (w *World) Cell(t *Table, index uint32) *unsafe.Pointer {
	return &t.storages[w.location(index).Archetype][w.location(index).Component]
}

// Values returns an archetype's part of the table by row, for reading.
func (t *Table) Values(a *Archetype) []unsafe.Pointer { return t.storages[a.index] }

// Reserve makes room for the rows of entity indexes below n.
func (w *World) Reserve(n int) {
	all := &w.locations.LocationMap
	fresh := make([]rawLocation, n+1-len(*all))
	for i := range fresh {
		*all = append(*all, &fresh[i])
	}
	w.makeEntries()
}

// Insert begins a row for an entity that has none. A Push for each of the archetype's
// tables must follow.
func (w *World) Insert(e donburi.Entity, a *Archetype) {
	*w.location(IndexOf(e)) = rawLocation{a.index, len(a.entities), true}
	w.locations.Len++
	a.entities = append(a.entities, e)
}

// InsertBare is Insert for the archetype of no types, and needs no Push.
func (w *World) InsertBare(e donburi.Entity, a *Archetype) {
	w.Insert(e, a)
	w.types[0].table.Push(a, unsafe.Pointer(w))
}

// Push adds the value of an archetype's newest row.
func (t *Table) Push(a *Archetype, value unsafe.Pointer) {
	rows := &t.storages[a.index]
	*rows = append(*rows, value)
}

// TryPush is Push if there is room. It makes no call, which keeps a caller's loop fast.
func (t *Table) TryPush(a *Archetype, value unsafe.Pointer) bool {
	rows := &t.storages[a.index]
	n := len(*rows)
	if n >= cap(*rows) {
		return false
	}
	*rows = (*rows)[:n+1]
	(*rows)[n] = value
	return true
}

// Remove ends an entity's row. As in donburi, the last row takes its place.
func (w *World) Remove(index uint32) {
	at := w.location(index)
	archetype, row := at.Archetype, at.Component
	if archetype >= len(w.tablesOf) {
		w.noteNew()
	}
	if archetype < len(w.order.notes) {
		w.order.notes[archetype].sorted = 0
	}
	from := w.raw.archetypes[archetype]
	w.location(IndexOf(from.entities[len(from.entities)-1])).Component = row
	swapRemove(&from.entities, row)
	at.Valid = false
	w.locations.Len--
	for _, t := range w.tablesOf[archetype] {
		swapRemove(&t.storages[archetype], row)
	}
}

func swapRemove[T any](rows *[]T, row int) {
	last := len(*rows) - 1
	(*rows)[row] = (*rows)[last]
	*rows = (*rows)[:last]
}

func extend[T any](s *[]T, n int) {
	if missing := n - len(*s); missing > 0 {
		*s = append(*s, make([]T, missing)...)
	}
}

// Keep forgets all archetypes but the given ones with their rows, and numbers those anew.
func (w *World) Keep(kept []*Archetype) {
	w.noteNew()
	tablesOf, rows := make([][]*Table, len(kept)), [][]unsafe.Pointer(nil)
	for i, a := range kept {
		tablesOf[i] = w.tablesOf[a.index]
		for _, t := range tablesOf[i] {
			rows = append(rows, t.Values(a))
		}
	}
	for _, t := range w.types {
		t.table.storages = nil
	}
	for _, at := range w.locations.LocationMap {
		*at = rawLocation{Component: -1}
	}
	w.raw.archetypes, w.index.layouts, w.tablesOf, w.unclaimed, w.locations.Len = nil, nil, nil, nil, 0
	w.raw.nextEntityId, w.order = 0, order{fixesRoom: w.order.fixesRoom}
	w.listTables()
	for i, a := range kept {
		w.register(a, tablesOf[i], func(table int) []unsafe.Pointer { return rows[table] })
		rows = rows[len(tablesOf[i]):]
		for row, e := range a.entities {
			*w.location(IndexOf(e)) = rawLocation{i, row, true}
		}
		w.locations.Len += len(a.entities)
	}
}

// Trim lets go of the room of rows that have left. If thorough, it also wipes their
// pointers, which would keep the memory of old values alive.
func (w *World) Trim(thorough bool) {
	for i, tables := range w.tablesOf {
		a := w.raw.archetypes[i]
		roomy := cap(a.entities) > 4*len(a.entities)+1024
		if roomy {
			a.entities = append([]donburi.Entity(nil), a.entities...)
		} else if !thorough {
			continue
		}
		for _, t := range tables {
			rows := &t.storages[i]
			clear((*rows)[len(*rows):cap(*rows)])
			if roomy {
				*rows = append([]unsafe.Pointer(nil), *rows...)
			}
		}
	}
}
