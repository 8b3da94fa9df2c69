package core

import (
	"slices"
	"strings"
)

// RememberResources returns a function that gives the saved resources their
// present values again. It leaves out the engine's own, and those in except.
func (w *World) RememberResources(except []*Def) (reset func()) {
	var stores []Store
	var values []any
	for _, entry := range w.declared {
		d := entry.def
		if d.spec.Kind == KindResource && d.holdsState() && !strings.HasPrefix(d.Name(), OwnPrefix) && !slices.Contains(except, d) {
			value, _ := entry.store.Snapshot(nil)
			stores, values = append(stores, entry.store), append(values, value)
		}
	}
	return func() {
		w.NoteEdit()
		for i, store := range stores {
			store.Restore(values[i])
		}
	}
}
