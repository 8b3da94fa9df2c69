package ecs

import (
	"iter"

	"github.com/tickwork/tickwork/internal/core"
)

// Entities yields each entity that was alive when the loop began and still is, in
// the order of queries. The loop may change the world. Unlike a query's, it allocates.
func (w *World) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		slots, all := w.core().Entities(), make([]Entity, 0, w.Len())
		for i := range uint32(len(slots.Generations)) {
			if e := slots.At(i); slots.Live(e) {
				all = append(all, Entity(e))
			}
		}
		for _, e := range all {
			if w.Alive(e) && !yield(e) {
				return
			}
		}
	}
}

// RememberResources copies the game's own saved resources, apart from the given
// ones, and returns a function that puts those values back, any number of times.
// A resource that a later plugin declares is copied when engine.New returns. The
// copies are not saved, so it panics in a tick.
func (w *World) RememberResources(except ...Definition) (reset func()) {
	w.RequireSetup("ecs: RememberResources was called")
	var skipped []*core.Def
	for _, d := range except {
		skipped = append(skipped, core.DefOf(d))
	}
	return w.core().RememberResources(skipped)
}
