package core

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/yohamta/donburi"
)

// archetypes keeps each entity in the donburi archetype of its components.
// What it must do to use donburi safely is in donburi.go.
type archetypes struct {
	donburi.World
	// anchor reaches the concrete world, whose type cannot be named.
	anchor donburi.Entry
	types  int
	view   donburi.World

	vacant *archetype // holds the rows of slots that have no entity, once swept
	decoy  *archetype // always empty: the view shows it in place of vacant
	bare   *archetype // holds entities that have no component
	all    []*archetype
	byKey  map[string]*archetype

	places    []place  // by entity index
	placing   uint32   // the index whose values donburi is asking for
	displaced []uint64 // a bit for each entity that a restore has changed
	parked    []uint64 // a bit for each slot that was parked since the last sweep
}

type archetype struct {
	index   int32
	columns []*Column    // by name, so hooks do not run in the order of Use
	toggled []*archetype // by column id: the archetype with or without it
	hooked  bool         // a column has hooks or trackers
}

type place struct{ archetype, row int32 }

func (s *archetypes) of(index uint32) *archetype { return s.all[s.places[index].archetype] }

// toggle returns the archetype that differs from a in column c.
func (s *archetypes) toggle(a *archetype, c *Column) *archetype {
	if c.id < len(a.toggled) && a.toggled[c.id] != nil {
		return a.toggled[c.id]
	}
	return s.findToggled(a, c)
}

func (s *archetypes) findToggled(a *archetype, c *Column) *archetype {
	columns := slices.Clone(a.columns)
	if i, found := slices.BinarySearchFunc(columns, c, byName); found {
		columns = slices.Delete(columns, i, i+1)
	} else {
		columns = slices.Insert(columns, i, c)
	}
	var key []byte
	types := make([]*donburiType, len(columns))
	for i, column := range columns {
		key = binary.AppendUvarint(key, uint64(column.id))
		types[i] = column.donburi
	}
	other := s.byKey[string(key)]
	if other == nil {
		other = s.newArchetype(types...)
		other.columns = columns
		other.hooked = slices.ContainsFunc(columns, func(c *Column) bool { return c.hooks.any || c.trackers.any })
		s.byKey[string(key)] = other
	}
	Extend(&a.toggled, c.id+1)
	a.toggled[c.id] = other
	return other
}

func byName(a, b *Column) int { return strings.Compare(a.def.spec.Name, b.def.spec.Name) }

// displace notes entities of one page that a restore has changed.
func (s *archetypes) displace(number uint32, changed uint64) {
	if changed != 0 {
		Extend(&s.displaced, int(number)+1)
		s.displaced[number] |= changed
	}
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
