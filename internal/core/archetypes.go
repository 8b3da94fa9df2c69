package core

import (
	"iter"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/internal/rows"
)

// archetypes keeps each entity in the donburi archetype of its components.
type archetypes struct {
	rows  *rows.World
	all   []*archetype // by donburi's index; nil for one that only an Entry has used
	byKey map[string]*archetype
	bare  *archetype // for entities that have no component
	limit int        // the empty ones are dropped when there are more than this

	plans [64]*spawnPlan // of recent spawns, by a hash of their components

	byEntity []int32  // the index of the archetype that the engine put it in
	stale    []uint64 // a bit for each entity whose row a restore has made wrong
	key      []byte   // scratch
}

type archetype struct {
	rows    *rows.Archetype
	columns []*Column    // by name, so hooks do not run in the order of Use
	toggled []*archetype // by column id: the archetype with or without it
	hooked  bool         // a column has hooks or trackers
}

// spareArchetypes is how many empty archetypes are kept, at least.
const spareArchetypes = 2048

func (s *archetypes) of(index uint32) *archetype { return s.all[s.byEntity[index]] }

// toggle returns the archetype that differs from a in column c.
func (s *archetypes) toggle(a *archetype, c *Column) *archetype {
	if c.id >= len(a.toggled) || a.toggled[c.id] == nil {
		s.findToggled(a, c)
	}
	return a.toggled[c.id]
}

func (s *archetypes) findToggled(a *archetype, c *Column) {
	var room [32]*Column
	columns := append(room[:0], a.columns...)
	if i := slices.Index(columns, c); i >= 0 {
		columns = slices.Delete(columns, i, i+1)
	} else {
		columns = insertByName(columns, c)
	}
	Extend(&a.toggled, c.id+1)
	a.toggled[c.id] = s.find(columns)
}

// find returns the archetype of some columns, in any order, and makes it if need be.
func (s *archetypes) find(columns []*Column) *archetype {
	s.key = s.key[:0]
	for _, c := range columns {
		for len(s.key) <= c.id/8 {
			s.key = append(s.key, 0)
		}
		s.key[c.id/8] |= 1 << (c.id % 8)
	}
	if a := s.byKey[string(s.key)]; a != nil {
		return a
	}
	a := &archetype{columns: append(make([]*Column, 0, len(columns)), columns...)}
	slices.SortFunc(a.columns, byName)
	a.hooked = slices.ContainsFunc(a.columns, (*Column).hooked)
	s.byKey[string(s.key)] = a
	types, tables := make([]donburi.IComponentType, len(columns)), make([]*rows.Table, len(columns))
	for i, c := range a.columns {
		types[i], tables[i] = c.donburi, c.table
	}
	a.rows = s.rows.Archetype(types, tables)
	Extend(&s.all, a.rows.Index()+1)
	s.all[a.rows.Index()] = a
	return a
}

func byName(a, b *Column) int { return strings.Compare(a.Name(), b.Name()) }

func insertByName(columns []*Column, c *Column) []*Column {
	at, _ := slices.BinarySearchFunc(columns, c, byName)
	return slices.Insert(columns, at, c)
}

func (s *archetypes) hasRow(index uint32) bool { return s.rows.Find(index) >= 0 }

// insertRow gives an entity without a row one in a. It has a value in each of a's columns.
func (s *archetypes) insertRow(e Handle, a *archetype) {
	s.beginRow(e, a)
	for _, c := range a.columns {
		c.table.Push(a.rows, c.address(e.Index()))
	}
}

// beginRow is insertRow, but leaves it to the caller to push the values.
func (s *archetypes) beginRow(e Handle, a *archetype) {
	if known := len(s.byEntity); int(e.Index()) >= known {
		Extend(&s.byEntity, max(int(e.Index())+1, known+known/8, known+16))
		s.rows.Reserve(len(s.byEntity))
	}
	s.byEntity[e.Index()] = int32(a.rows.Index())
	if len(a.columns) > 0 {
		s.rows.Insert(toDonburi(e), a.rows)
	} else {
		s.rows.InsertBare(toDonburi(e), a.rows)
	}
}

func toDonburi(e Handle) donburi.Entity { return rows.Entity(e.Index(), uint32(e)/2) }

// keep forgets all archetypes but the given ones, which are in order of index.
func (s *archetypes) keep(kept []*archetype) {
	var inRows []*rows.Archetype
	for i, a := range kept {
		inRows = append(inRows, a.rows)
		clear(a.toggled)
		for _, e := range a.rows.Entities() {
			s.byEntity[rows.IndexOf(e)] = int32(i)
		}
	}
	maps.DeleteFunc(s.byKey, func(_ string, a *archetype) bool {
		_, found := slices.BinarySearchFunc(kept, a.rows.Index(), func(a *archetype, index int) int { return a.rows.Index() - index })
		return !found
	})
	s.rows.Keep(inRows)
	clear(s.plans[:])
	s.all, s.limit = kept, 2*len(kept)+spareArchetypes
	s.bare = s.find(nil)
}

// dropEmpty forgets the archetypes that have no rows. No row may be where an Entry put it.
func (s *archetypes) dropEmpty() {
	s.keep(slices.DeleteFunc(s.all, func(a *archetype) bool { return a == nil || len(a.rows.Entities()) == 0 && a != s.bare }))
}

// markStale notes entities of one page whose rows must be made again.
func (s *archetypes) markStale(number uint32, changed uint64) {
	if changed != 0 {
		Extend(&s.stale, int(number)+1)
		s.stale[number] |= changed
	}
}

func (w *World) remakeStaleRows() {
	for index := range indexesIn(w.archetypes.stale) {
		w.remakeRow(index)
	}
	w.archetypes.stale = w.archetypes.stale[:0]
}

func (w *World) remakeAllRows() {
	for index := range uint32(len(w.entities.Generations)) {
		w.remakeRow(index)
	}
}

// remakeRow ends the row of an entity index, and makes the one that its values call
// for if it is alive.
func (w *World) remakeRow(index uint32) {
	s := &w.archetypes
	if s.hasRow(index) {
		s.rows.Remove(index)
	}
	if int(index) >= len(w.entities.Generations) || !w.entities.Live(w.entities.At(index)) {
		return
	}
	var room [32]*Column
	columns := room[:0]
	for _, c := range w.columns {
		if c.has(index) && !c.isLoose() {
			columns = append(columns, c)
		}
	}
	s.insertRow(w.entities.At(index), s.find(columns))
}

// indexesIn yields the positions of the bits that are set.
func indexesIn(bitmap []uint64) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for number, left := range bitmap {
			for ; left != 0; left &= left - 1 {
				if !yield(uint32(number*PageSize + bits.TrailingZeros64(left))) {
					return
				}
			}
		}
	}
}

// setBit extends a bitmap as far as it must.
func setBit(bitmap *[]uint64, index uint32) {
	Extend(bitmap, int(index/PageSize)+1)
	(*bitmap)[index/PageSize] |= 1 << (index % PageSize)
}
