package physics

import "github.com/tickwork/tickwork/ecs"

// A Pair is two entities whose colliders overlap.
type Pair struct{ A, B ecs.Entity }

// Pairs appends to found each overlapping pair with A on one of the layers a, and
// B on one of b, in order of A and then of B. Two that qualify both ways come
// once, the lower first.
//
// It looks at every collider on those layers, and is several times as fast as
// [Overlapping] for each. It allocates only while the world or found grows.
func Pairs(w *ecs.World, a, b Layers, found []Pair) []Pair {
	s := spaceOf(w)
	for _, slots := range s.table.Pairs(uint32(a), uint32(b)) {
		if first, second := &s.members[slots>>32], &s.members[uint32(slots)]; first.overlaps(second) {
			found = append(found, Pair{first.entity, second.entity})
		}
	}
	return found
}
