package rows

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/component"
)

// A listedType is a component type that the world has a table for.
type listedType struct {
	donburi donburi.IComponentType
	name    string // the engine's, which unlike donburi's is unique
	table   *Table
}

// An ownType is the donburi type of a component that the engine defined. It belongs to
// one world, and so avoids donburi's unlocked global registry.
type ownType struct {
	world  *World
	number int // in its list of types
	goType reflect.Type
}

// idGap keeps the ids of own types clear of those of the game's donburi types.
const idGap = 1024

func (t *ownType) Id() component.ComponentTypeId {
	return component.ComponentTypeId(t.world.firstID + t.number)
}
func (t *ownType) Typ() reflect.Type   { return t.goType }
func (t *ownType) Name() string        { return t.world.types[t.number].name }
func (t *ownType) String() string      { return t.Name() }
func (t *ownType) New() unsafe.Pointer { return reflect.New(t.goType).UnsafePointer() }

// NewType makes a component type and its table.
func (w *World) NewType(name string, goType reflect.Type) (donburi.IComponentType, *Table) {
	t := &ownType{w, len(w.types), goType}
	return t, w.addType(t, name)
}

// Adopt makes the table for a type of the game's own.
func (w *World) Adopt(t donburi.IComponentType, name string) *Table {
	w.firstID = max(w.firstID, int(t.Id())+idGap)
	return w.addType(t, name)
}

func (w *World) addType(t donburi.IComponentType, name string) *Table {
	w.noteNew()
	table := new(Table)
	w.types = append(w.types, listedType{t, name, table})
	w.listTables()
	return table
}

// IsBare reports whether t is the tag of entities that have no component.
func (w *World) IsBare(t donburi.IComponentType) bool { return t == w.types[0].donburi }

// listTables lets donburi find each table by the id of its type. A donburi query
// remembers archetypes by the id of the world, so the world takes a new one.
func (w *World) listTables() {
	if w.tables == nil {
		return
	}
	tables := make([]*Table, w.firstID+len(w.types))
	for _, t := range w.types {
		tables[t.donburi.Id()] = t.table
	}
	*w.tables, w.room, w.raw.id = tables, 0, newWorldID()
	w.makeRoom()
}

// makeRoom keeps room in every table for the archetypes that an Entry may make. donburi
// only doubles a table once for each move, and panics if that is too little.
func (w *World) makeRoom() {
	const margin = 128
	if count := len(w.raw.archetypes); w.tables != nil && w.room < count+margin {
		w.room = count + count/4 + 2*margin
		for _, t := range w.types {
			extend(&t.table.storages, w.room)
		}
	}
}

// noteNew finds the tables of the archetypes that entries have made.
func (w *World) noteNew() {
	for _, a := range w.raw.archetypes[len(w.tablesOf):] {
		var tables []*Table
		for _, t := range a.Types() {
			if id := int(t.Id()); id < len(*w.tables) && (*w.tables)[id] != nil {
				tables = append(tables, (*w.tables)[id])
			}
		}
		w.tablesOf, w.unclaimed = append(w.tablesOf, tables), append(w.unclaimed, a)
		w.makeRoom()
	}
}
