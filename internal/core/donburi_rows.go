package core

import (
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/component"
)

// An entity's row in a donburi archetype is its handle and, in the table of each
// component, a pointer to its value. To seat an entity is to give it that row.

// An ownType is the donburi type of a component that the engine defined. It
// belongs to one world, and so avoids donburi's unlocked global registry.
type ownType struct {
	column     *Column // nil for the tag of bare entities
	archetypes *archetypes
}

// idGap keeps the ids of own types clear of those of the game's donburi types.
const idGap = 1024

func (t *ownType) Id() component.ComponentTypeId {
	if t.column == nil {
		return component.ComponentTypeId(t.archetypes.firstID)
	}
	return component.ComponentTypeId(t.archetypes.firstID + 1 + t.column.id)
}

func (t *ownType) Typ() reflect.Type {
	if t.column == nil {
		return reflect.TypeFor[struct{}]()
	}
	return t.column.typed.goType()
}

func (t *ownType) Name() string {
	if t.column == nil {
		return OwnPrefix + "bare"
	}
	return t.column.Name()
}

func (t *ownType) String() string      { return t.Name() }
func (t *ownType) New() unsafe.Pointer { return reflect.New(t.Typ()).UnsafePointer() }

func (s *archetypes) init() {
	requireKnownDonburi()
	s.raw = &rawWorld{
		index:      new(rawIndex),
		entities:   &rawLocations{LocationMap: []*rawLocation{{}}},
		components: &rawComponents{componentIndices: map[int]int{}},
	}
	s.bareTag, s.firstID = &ownType{archetypes: s}, idGap
	s.forgetAll(nil)
}

// forgetAll drops every archetype and every row.
func (s *archetypes) forgetAll(columns []*Column) {
	s.unregisterAll(columns)
	s.byKey, s.limit = map[string]*archetype{}, spareArchetypes
	for _, at := range s.raw.entities.LocationMap {
		at.Valid = false
	}
	s.raw.entities.Len = 0
	s.bare = s.find(nil)
}

// unregisterAll frees the archetypes' indexes. A donburi query remembers those by
// the id of the world, so the world takes a new id.
func (s *archetypes) unregisterAll(columns []*Column) {
	s.raw.id = newWorldID()
	clear(s.recipes[:])
	s.all, s.raw.archetypes, s.raw.index.layouts, s.bareRow.storages = nil, nil, nil, nil
	for _, c := range columns {
		if !c.isLoose() {
			clear(c.table.storages)
		}
	}
	if s.door != nil {
		s.door.tableSize = 0 // the bare table is new
	}
}

// register gives an archetype donburi's next index, and a place in its tables.
func (s *archetypes) register(a *archetype) {
	if a.raw.layout == nil {
		a.raw.layout = &rawLayout{s.typesOf(a.columns)}
	}
	a.raw.index = len(s.raw.archetypes)
	s.raw.archetypes = append(s.raw.archetypes, &a.raw)
	s.raw.index.layouts = append(s.raw.index.layouts, a.raw.layout.componentTypes)
	Extend(&s.all, a.raw.index+1)
	s.all[a.raw.index] = a
	// Most archetypes never get a second row, so the first of each table share an array.
	firstRow := make([]unsafe.Pointer, len(a.raw.layout.componentTypes))
	for table := range s.tablesOf(a) {
		Extend(&table.storages, a.raw.index+1)
		table.storages[a.raw.index], firstRow = firstRow[:0:1], firstRow[1:]
	}
	if s.door != nil {
		s.door.growTables()
	}
}

func (s *archetypes) typesOf(columns []*Column) []donburi.IComponentType {
	if len(columns) == 0 {
		return []donburi.IComponentType{s.bareTag}
	}
	types := make([]donburi.IComponentType, len(columns))
	for i, c := range columns {
		types[i] = c.donburi
	}
	return types
}

func (s *archetypes) tablesOf(a *archetype) func(yield func(*rawTable) bool) {
	return func(yield func(*rawTable) bool) {
		if len(a.columns) == 0 {
			yield(&s.bareRow)
		}
		for _, c := range a.columns {
			if !yield(c.table) {
				return
			}
		}
	}
}

func (s *archetypes) location(index uint32) *rawLocation { return s.raw.entities.LocationMap[index+1] }

func (s *archetypes) seated(index uint32) bool {
	return int(index) < len(s.kinds) && s.location(index).Valid
}

// reserve makes locations for an entity index and some beyond it.
func (s *archetypes) reserve(index uint32) {
	fresh := make([]rawLocation, max(int(index)+1-len(s.kinds), len(s.kinds)/8, 16))
	all := &s.raw.entities.LocationMap
	for i := range fresh {
		*all = append(*all, &fresh[i])
	}
	Extend(&s.kinds, len(*all)-1)
	if s.door != nil {
		s.door.makeEntries()
	}
}

// seat gives an entity without a row one in a. It has a value in each of a's columns.
func (s *archetypes) seat(e Handle, a *archetype) {
	s.beginRow(e, a)
	for _, c := range a.columns {
		c.table.push(a.raw.index, c.address(e.Index()))
	}
}

// beginRow is seat, but leaves it to the caller to push the values.
func (s *archetypes) beginRow(e Handle, a *archetype) {
	index, kind := e.Index(), a.raw.index
	if int(index) >= len(s.kinds) {
		s.reserve(index)
	}
	s.kinds[index] = int32(kind)
	*s.location(index) = rawLocation{kind, len(a.raw.entities), true}
	s.raw.entities.Len++
	a.raw.entities = append(a.raw.entities, toDonburi(e))
	if len(a.columns) == 0 {
		s.bareRow.push(kind, unsafe.Pointer(s.bareTag))
	}
}

func (t *rawTable) push(kind int, value unsafe.Pointer) {
	rows := &t.storages[kind]
	*rows = append(*rows, value)
}

// unseat ends an entity's row. As in donburi, the last row takes its place.
func (s *archetypes) unseat(index uint32) {
	at := s.location(index)
	kind, row := at.Archetype, at.Component
	from := s.raw.archetypes[kind]
	s.raw.entities.LocationMap[from.entities[len(from.entities)-1].Id()].Component = row
	swapRemove(&from.entities, row)
	at.Valid = false
	s.raw.entities.Len--
	if a := s.of(index); &a.raw == from && len(a.columns) > 0 {
		for _, c := range a.columns {
			swapRemove(&c.table.storages[kind], row)
		}
		return
	}
	// The entity is bare, or an Entry has moved it.
	for _, t := range from.layout.componentTypes {
		swapRemove(&s.tableOf(t).storages[kind], row)
	}
}

func (s *archetypes) tableOf(t donburi.IComponentType) *rawTable {
	if t == s.bareTag {
		return &s.bareRow
	}
	return s.raw.components.storages[t.Id()]
}

func swapRemove[T any](rows *[]T, row int) {
	last := len(*rows) - 1
	(*rows)[row] = (*rows)[last]
	*rows = (*rows)[:last]
}

// dropEmpty forgets the archetypes that have no rows, and numbers the rest anew.
// No row may be where an Entry put it.
func (s *archetypes) dropEmpty(columns []*Column) {
	empty := func(a *archetype) bool { return a == nil || len(a.raw.entities) == 0 && a != s.bare }
	kept := slices.DeleteFunc(s.all, empty)
	maps.DeleteFunc(s.byKey, func(_ string, a *archetype) bool { return empty(a) })
	var rows [][]unsafe.Pointer
	for _, a := range kept {
		for table := range s.tablesOf(a) {
			rows = append(rows, table.storages[a.raw.index])
		}
	}
	s.unregisterAll(columns)
	for _, a := range kept {
		before := a.raw.index
		s.register(a)
		clear(a.toggled)
		for table := range s.tablesOf(a) {
			table.storages[a.raw.index], rows = rows[0], rows[1:]
		}
		if a.raw.index == before {
			continue
		}
		for _, e := range a.raw.entities {
			index := uint32(e.Id()) - 1
			s.kinds[index], s.location(index).Archetype = int32(a.raw.index), a.raw.index
		}
	}
	s.limit = 2*len(kept) + spareArchetypes
}

// trimRows lets go of the room of rows that have left. If thorough, it also wipes
// their pointers, which would keep the memory of old values alive.
func (s *archetypes) trimRows(thorough bool) {
	for _, a := range s.all {
		if a == nil {
			continue
		}
		roomy := cap(a.raw.entities) > 4*len(a.raw.entities)+1024
		if roomy {
			a.raw.entities = append([]donburi.Entity(nil), a.raw.entities...)
		} else if !thorough {
			continue
		}
		for table := range s.tablesOf(a) {
			rows := &table.storages[a.raw.index]
			clear((*rows)[len(*rows):cap(*rows)])
			if roomy {
				*rows = append([]unsafe.Pointer(nil), *rows...)
			}
		}
	}
}
