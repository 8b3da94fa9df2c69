package systems

import (
	"fmt"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
	"github.com/tickwork/tickwork/nav"
)

// defaultIndexSpacing suits a game whose unit of distance is a cell.
const defaultIndexSpacing = 4

// SetIndexSpacing sets the side of the squares by which the spatial index files
// entities. About the radius of a usual search is best, so a game that counts in
// pixels wants more than the default of 4. It changes speed, never a result.
// It panics unless spacing is positive and finite.
func SetIndexSpacing(w *ecs.World, spacing float64) {
	if !(spacing > 0) || math.IsInf(spacing, 0) || math.IsInf(1/spacing, 0) {
		panic(fmt.Sprintf("systems: an index spacing of %v is not a usable length; pass about the radius of a usual search", spacing))
	}
	Space(w)
	if s := spaces.Get(w); s.index.scale != 1/spacing {
		s.index.scale, s.index.built, s.owned.scale, s.owned.built = 1/spacing, false, 1/spacing, false
	}
}

// InRect appends to found the entities whose [Position] is in area, in the order
// of the [ecs.Entity] values. It allocates only to extend found.
func InRect(w *ecs.World, area geom.Rect, found []ecs.Entity) []ecs.Entity {
	return spaces.Get(w).index.search(area, spatial.EveryGroup, found, area.Contains)
}

// WalkersIn is [InRect] for the walkers whose squares overlap area. It needs [Movement].
func WalkersIn(w *ecs.World, area geom.Rect, found []ecs.Entity) []ecs.Entity {
	const touching = 1e-9
	bodies, first := ecs.DirectIn(w, Walker), len(found)
	bodies.Flush()
	found = InRect(w, area.Grow(movers.Get(w).widest), found)
	return found[:first+len(slices.DeleteFunc(found[first:], func(e ecs.Entity) bool {
		b := bodies.Get(e)
		return b == nil || !area.Grow(within(b.Radius-touching, 0, nav.MaxRadius)).Contains(locationOf(w, e).point)
	}))]
}

// Near is [InRect] for the entities no farther than radius from center.
func Near(w *ecs.World, center geom.Vec, radius float64, found []ecs.Entity) []ecs.Entity {
	return spaces.Get(w).index.near(center, radius, spatial.EveryGroup, found)
}

func (x *spatialIndex) near(center geom.Vec, radius float64, groups spatial.Groups, found []ecs.Entity) []ecs.Entity {
	// The margin covers the rounding of a distance.
	bounds := geom.Rect{Min: center, Max: center}.Grow(float64(radius*1.001) + 1e-150)
	return x.search(bounds, groups, found, func(p geom.Vec) bool { return p.Dist(center) <= radius })
}

// Nearest returns the entity that is nearest to center and no farther than
// radius, among those that accept approves; nil approves all. Of equally near
// ones it takes the lowest. If there is none it returns [ecs.None]. A
// component's Has method makes a good accept.
func Nearest(w *ecs.World, center geom.Vec, radius float64, accept func(w *ecs.World, e ecs.Entity) bool) (nearest ecs.Entity) {
	s := spaces.Get(w)
	return s.nearest(w, s.index.near(center, radius, spatial.EveryGroup, s.scratch[:0]), center, accept)
}

// NearestEnemy is [Nearest] from where e is, among the entities that have another
// [Owner] than e has. Those with the same owner, or none, take no time, however
// many are near. An e with no owner counts as player 0's. Let accept refuse allies.
func NearestEnemy(w *ecs.World, e ecs.Entity, radius float64, accept func(w *ecs.World, e ecs.Entity) bool) ecs.Entity {
	center, ok := PointOf(w, e)
	if !ok {
		return ecs.None
	}
	ecs.DirectIn(w, Owner).Flush()
	s, own, groups := spaces.Get(w), OwnerOf(w, e), spatial.EveryGroup
	if number := ownerNumber(own); number != otherOwners {
		groups &^= 1 << number
	}
	enemies := s.owned.near(center, radius, groups, s.scratch[:0])
	return s.nearest(w, slices.DeleteFunc(enemies, func(other ecs.Entity) bool { return OwnerOf(w, other) == own }), center, accept)
}

// nearest chooses among candidates, which it keeps for the next search.
func (s *space) nearest(w *ecs.World, candidates []ecs.Entity, center geom.Vec, accept func(*ecs.World, ecs.Entity) bool) (nearest ecs.Entity) {
	s.scratch = nil // accept may search too
	var least float64
	for _, e := range candidates {
		p, ok := PointOf(w, e)
		if d := p.Dist(center); ok && (nearest == 0 || d < least) && (accept == nil || accept(w, e)) {
			nearest, least = e, d
		}
	}
	s.scratch = candidates
	return nearest
}
