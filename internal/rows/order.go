package rows

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/yohamta/donburi"
)

// donburi's own queries go archetype by archetype, and row by row. That order comes from
// the game's history, which no save holds. So they are shown one that follows from the
// state alone:
//
//   - Archetypes go by the names of their components. Empty ones are hidden, since a loop
//     would otherwise visit the entities that it moves into them, if they exist already.
//   - Before a tick's first query, rows are sorted by entity. For the rest of that tick
//     they move as in donburi, and so alike in every game that runs the tick.
type order struct {
	id     donburi.WorldId // for this index
	index  *rawIndex
	listed []*Archetype // those that a query has found with rows, sorted
	shown  []*Archetype // the same, with none for an empty one. A running query may hold it
	none   Archetype

	notes     []note // by archetype
	fixesRoom bool   // see [roomFor]
	values    []unsafe.Pointer
}

type note struct {
	key   string // once it is listed
	shown bool
	// sorted is how many rows were in order at the last look, and last the last of them.
	sorted int
	last   donburi.Entity
	array  []donburi.Entity // that its entities are in
}

// roomFor returns the capacity of an archetype's entities after sorting. A query sees a
// removal only while they are in the array that it began with, so the moment at which
// that is outgrown must not depend on history. donburi gives a new archetype 256.
func roomFor(entities int) int { return 256 + 2*entities }

// Sort puts all rows in order of entity. No query may be running.
func (w *World) Sort() {
	w.noteNew()
	o := &w.order
	o.fixesRoom = true
	extend(&o.notes, len(w.raw.archetypes))
	for i, a := range w.raw.archetypes {
		n, room := &o.notes[i], roomFor(len(a.entities))
		if len(n.array) < room || len(n.array) > 4*room {
			n.array = make([]donburi.Entity, room+len(a.entities))
		}
		a.entities, n.sorted = append(n.array[:0:room], a.entities...), 0
		w.sortRows(a)
	}
}

// SortChanged is Sort between ticks, where a query may be running and keeps the order
// that it has. Unless all is set, it looks only at archetypes that have lost a row, or
// whose last row has changed. That may miss moves through entries which are not yet taken up.
func (w *World) SortChanged(all bool) {
	w.noteNew()
	extend(&w.order.notes, len(w.raw.archetypes))
	for i, a := range w.raw.archetypes {
		n := &w.order.notes[i]
		if all || n.sorted > len(a.entities) || n.sorted > 0 && a.entities[n.sorted-1] != n.last {
			n.sorted = 0
		}
		if n.sorted == len(a.entities) {
			continue
		}
		if !slices.IsSorted(a.entities[max(n.sorted-1, 0):]) {
			a.entities = slices.Clone(a.entities)
			w.sortRows(a)
		}
		n.sorted, n.last = len(a.entities), a.entities[len(a.entities)-1]
	}
}

func (w *World) sortRows(a *Archetype) {
	if slices.IsSorted(a.entities) {
		return
	}
	slices.Sort(a.entities)
	for _, t := range w.tablesOf[a.index] {
		values, before := t.Values(a), append(w.order.values[:0], t.Values(a)...)
		for row, e := range a.entities {
			values[row] = before[w.location(IndexOf(e)).Component]
		}
		clear(before)
		w.order.values = before
	}
	for row, e := range a.entities {
		w.location(IndexOf(e)).Component = row
	}
}

// Accessor returns what a query reads, as it is to see it.
func (w *World) Accessor() donburi.StorageAccessor {
	o := &w.order
	extend(&o.notes, len(w.raw.archetypes))
	changed, added := false, o.index == nil
	for i, a := range w.raw.archetypes {
		n := &o.notes[i]
		if n.shown == (len(a.entities) > 0) {
			continue
		}
		n.shown, changed = !n.shown, true
		if n.key == "" {
			n.key, o.listed, added = w.keyOf(a), append(o.listed, a), true
		}
	}
	if added {
		slices.SortFunc(o.listed, func(a, b *Archetype) int { return strings.Compare(o.notes[a.index].key, o.notes[b.index].key) })
		o.id, o.index = newWorldID(), new(rawIndex)
		for _, a := range o.listed {
			o.index.layouts = append(o.index.layouts, a.Types())
		}
	}
	if changed || len(o.shown) != len(o.listed) {
		o.shown, o.none.layout = slices.Clone(o.listed), new(rawLayout)
		for i, a := range o.shown {
			if len(a.entities) == 0 {
				o.shown[i] = &o.none
			}
		}
	}
	return (&rawAccessor{o.index, w.raw.components, o.shown}).public()
}

// ID returns the id under which a query may remember what it found in the last Accessor.
func (w *World) ID() donburi.WorldId {
	if w.order.index == nil {
		w.Accessor()
	}
	return w.order.id
}

func (w *World) keyOf(a *Archetype) string {
	var names []string
	for _, t := range w.types {
		if slices.Contains(a.Types(), t.donburi) {
			names = append(names, t.name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, "\x00") + "\x00"
}

// Detach lets the queries that are running go on as if no row moved from now on.
func (w *World) Detach() {
	o := &w.order
	for i, a := range o.shown {
		o.shown[i] = &Archetype{entities: a.entities, layout: a.layout}
		a.entities = slices.Clone(a.entities)
	}
	o.shown = nil
}
