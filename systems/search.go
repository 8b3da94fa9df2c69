package systems

import (
	"fmt"
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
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
	index := &spaces.Get(w).index
	index.scale, index.built = 1/spacing, false
}

// InRect appends to found the entities whose [Position] is in area, in the order
// of the [ecs.Entity] values. It allocates only to extend found.
func InRect(w *ecs.World, area geom.Rect, found []ecs.Entity) []ecs.Entity {
	return spaces.Get(w).index.search(w, area, found, area.Contains)
}

// Near is [InRect] for the entities no farther than radius from center.
func Near(w *ecs.World, center geom.Vec, radius float64, found []ecs.Entity) []ecs.Entity {
	// The margin covers the rounding of a distance.
	bounds := geom.Rect{Min: center, Max: center}.Grow(float64(radius*1.001) + 1e-150)
	return spaces.Get(w).index.search(w, bounds, found, func(p geom.Vec) bool { return p.Dist(center) <= radius })
}

// Nearest returns the entity that is nearest to center and no farther than
// radius, among those that accept approves; nil approves all. Of equally near
// ones it takes the lowest. If there is none it returns [ecs.None]. A
// component's Has method makes a good accept.
func Nearest(w *ecs.World, center geom.Vec, radius float64, accept func(w *ecs.World, e ecs.Entity) bool) (nearest ecs.Entity) {
	index := &spaces.Get(w).index
	candidates := Near(w, center, radius, index.scratch[:0])
	index.scratch = nil // accept may search too
	var least float64
	for _, e := range candidates {
		p, ok := PointOf(w, e)
		if d := p.Dist(center); ok && (nearest == 0 || d < least) && (accept == nil || accept(w, e)) {
			nearest, least = e, d
		}
	}
	index.scratch = candidates
	return nearest
}
