package physics

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
)

// A Pair is two entities whose colliders overlap.
type Pair struct{ A, B ecs.Entity }

type pairFinder struct{}

// Pairs appends to found each overlapping pair with A on one of the layers a, and
// B on one of b, in order of A and then of B. Two that qualify both ways come
// once, the lower first. It allocates only while the world or found grows.
func Pairs(w *ecs.World, a, b Layers, found []Pair) []Pair {
	s := spaceOf(w)
	for i := range s.table.entries {
		e := &s.table.entries[i]
		if e.tier == 0 || e.layers&a == 0 {
			continue
		}
		m := &s.members[i]
		slots := s.search(e.bounds, everyGroup, b)
		slices.Sort(slots)
		for _, slot := range slots {
			o := &s.members[slot]
			if o != m && (int(slot) > i || o.layers&a == 0 || m.layers&b == 0) && m.placed().gap(o.placed()) < -Slop {
				found = append(found, Pair{m.entity, o.entity})
			}
		}
	}
	return found
}
