package ecs

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/tickwork/tickwork/internal/core"
)

// filter is what all queries share. It is immutable.
type filter struct{ core core.Filter }

//go:noinline
func newFilter(components ...*def) *filter {
	return &filter{core.Filter{With: slices.Clone(components)}}
}

//go:noinline
func with(f *filter, components []AnyComponent) *filter {
	return &filter{core.Filter{With: appendDefs(f.core.With, components), Without: f.core.Without}}
}

//go:noinline
func without(f *filter, components []AnyComponent) *filter {
	return &filter{core.Filter{With: f.core.With, Without: appendDefs(f.core.Without, components)}}
}

func appendDefs(defs []*def, components []AnyComponent) []*def {
	defs = slices.Clip(defs)
	for _, c := range components {
		defs = append(defs, core.DefOf(c))
	}
	return defs
}

// Count returns the number of entities that match, without visiting each.
func (f *filter) Count(w *World) (n int) {
	c := w.core().Begin(&f.core, 0)
	for _, m := range c.Matches {
		n += bits.OnesCount64(m.Live)
	}
	w.core().End(c)
	return n
}

// First returns the first entity that Each would visit, or [None].
//
//go:noinline
func (f *filter) First(w *World) Entity {
	for e := range f.Entities(w) {
		return e
	}
	return None
}

// Entities yields the entities that Each would visit, for a loop that may stop
// early. Under iter.Pull, one that began in a tick ends with that tick.
func (f *filter) Entities(w *World) iter.Seq[Entity] {
	return func(yield func(Entity) bool) { eachEntity(f, w, yield) }
}

func eachEntity(f *filter, w *World, yield func(Entity) bool) {
	c := w.core().Begin(&f.core, 0)
	serial := c.Serial()
	for m := c.Next(); m != nil; m = c.Next() {
		entities := c.Entities(m)
		for left := m.Live; left != 0; left = m.After(left) {
			more := yield(Entity(entities.At(bits.TrailingZeros64(left))))
			if c.Serial() != serial {
				return
			}
			if !more {
				w.core().End(c)
				return
			}
		}
	}
	w.core().End(c)
}
