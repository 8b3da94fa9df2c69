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
	for _, c := range w.storage.of(e.Index()).columns {
		visit(c.Name(), c.typed.pointer(c, e.Index()))
	}
}

// A Census is the number of entities in one archetype.
type Census struct {
	Components []string // in order of name
	Entities   int
}

// Archetypes lists the archetypes that hold entities, the fullest first.
func (w *World) Archetypes() (list []Census) {
	w.storage.sweep()
	for _, a := range w.storage.all {
		census := Census{Entities: w.storage.Archetypes()[a.index].Count()}
		if census.Entities == 0 || a == w.storage.vacant {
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
