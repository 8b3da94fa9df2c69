package core

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// archetypes keeps each entity in the donburi archetype of its components. This
// file finds the archetypes, and donburi_rows.go moves the rows.
type archetypes struct {
	raw   *rawWorld
	door  *door        // nil until the game asks for donburi
	all   []*archetype // by donburi's index; nil for one that an Entry made
	byKey map[string]*archetype
	bare  *archetype // for entities that have no component
	limit int        // the empty ones are dropped when there are more than this

	bareTag *ownType // donburi wants an archetype to have a component
	bareRow rawTable
	firstID int // of the engine's own donburi types

	recipes [64]*recipe // of recent spawns, by a hash of their components

	kinds     []int32  // by entity index: the archetype that the engine put it in
	displaced []uint64 // a bit for each entity that a restore has changed
	key       []byte   // scratch
}

type archetype struct {
	raw     rawArchetype
	columns []*Column    // by name, so hooks do not run in the order of Use
	toggled []*archetype // by column id: the archetype with or without it
	hooked  bool         // a column has hooks or trackers
}

// spareArchetypes is how many empty archetypes are kept, at least.
const spareArchetypes = 2048

func (s *archetypes) of(index uint32) *archetype { return s.all[s.kinds[index]] }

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
	s.register(a)
	return a
}

func byName(a, b *Column) int { return strings.Compare(a.Name(), b.Name()) }

func insertByName(columns []*Column, c *Column) []*Column {
	at, _ := slices.BinarySearchFunc(columns, c, byName)
	return slices.Insert(columns, at, c)
}

// displace notes entities of one page whose rows must be made again.
func (s *archetypes) displace(number uint32, changed uint64) {
	if changed != 0 {
		Extend(&s.displaced, int(number)+1)
		s.displaced[number] |= changed
	}
}

// seatDisplaced gives each displaced entity the row that its values call for.
func (w *World) seatDisplaced() {
	for index := range indexesIn(w.archetypes.displaced) {
		w.reseat(index)
	}
	w.archetypes.displaced = w.archetypes.displaced[:0]
}

func (w *World) reseatAll() {
	for index := range uint32(len(w.entities.Generations)) {
		w.reseat(index)
	}
}

// reseat ends the row of an entity index, and makes a new one if it is alive.
func (w *World) reseat(index uint32) {
	s := &w.archetypes
	if s.seated(index) {
		s.unseat(index)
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
	s.seat(w.entities.At(index), s.find(columns))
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
