package core

import (
	"slices"
	"strings"
)

// RememberResources returns a function that gives the saved resources their present
// values again. It leaves out the engine's own, those that last, and those in except. One that a later
// plugin declares gets the value that it has at [World.EndSetup].
func (w *World) RememberResources(except []*Def) (reset func()) {
	var stores []Store
	var values []any
	seen := 0
	remember := func() {
		for _, entry := range w.declared[seen:] {
			d := entry.def
			if d.spec.Kind == KindResource && d.spec.holdsState() && !d.spec.Lasts && !strings.HasPrefix(d.Name(), OwnPrefix) && !slices.Contains(except, d) {
				value, _ := entry.store.Snapshot(nil)
				stores, values = append(stores, entry.store), append(values, value)
			}
		}
		seen = len(w.declared)
	}
	remember()
	w.wiring.afterSetup = append(w.wiring.afterSetup, remember)
	return func() {
		w.NoteEdit()
		for i, store := range stores {
			store.(*resource).restorer.made = nil // in a tick, the game could tell what was left alone
			store.Restore(values[i])
		}
	}
}

// EndSetup follows the last plugin.
func (w *World) EndSetup() {
	for _, finish := range w.wiring.afterSetup {
		finish()
	}
	w.wiring.afterSetup = nil
}
