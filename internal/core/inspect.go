package core

import (
	"cmp"
	"slices"
)

// Values calls visit with the name of each component of e and a pointer to its
// value, in order of name.
func (w *World) Values(e Handle, visit func(name string, pointer any)) {
	if !w.entities.Live(e) {
		return
	}
	for _, c := range w.columnsOf(e.Index(), nil) {
		visit(c.Name(), c.memory.Pointer(c.Expose(e.Index())))
	}
}

// A Census is the number of entities in one archetype.
type Census struct {
	Components []string // in order of name
	Entities   int
}

// Archetypes lists the archetypes that hold entities, the fullest first.
func (w *World) Archetypes() (list []Census) {
	for _, a := range w.archetypes.byKey {
		census := Census{Entities: len(a.rows.Entities())}
		if census.Entities == 0 {
			continue
		}
		for _, c := range a.columns {
			census.Components = append(census.Components, c.Name())
		}
		list = append(list, census)
	}
	slices.SortFunc(list, func(a, b Census) int {
		return cmp.Or(b.Entities-a.Entities, slices.Compare(a.Components, b.Components))
	})
	return list
}

// SavedComponents calls visit for each component of e that is not view-only, in
// order of name.
func (w *World) SavedComponents(e Handle, visit func(d *Def)) {
	if !w.entities.Live(e) {
		return
	}
	var room [16]*Column
	for _, c := range w.columnsOf(e.Index(), room[:0]) {
		if !c.viewOnly() {
			visit(c.def)
		}
	}
}
