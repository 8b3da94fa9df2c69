package physics

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
)

// Overlapping appends to found the entities on the layers of mask whose colliders
// overlap shape, in the order of the ecs.Entity values. Touching is not
// overlapping. It allocates only to extend found. For walls, see [Blocked].
func Overlapping(w *ecs.World, shape Shape, mask Layers, found []ecs.Entity) []ecs.Entity {
	if !shape.valid() {
		return found
	}
	s, first, give := spaceOf(w), len(found), shape.give()
	for _, slot := range s.search(shape.Bounds().Grow(precision), spatial.EveryGroup, spatial.Sieve(mask)) {
		if m := &s.members[slot]; shape.gap(&m.shape, shape.center.Sub(m.center())) < -give {
			found = append(found, m.entity)
		}
	}
	slices.Sort(found[first:])
	return found
}

// Blocked reports whether shape overlaps a wall or a [Solid] on the layers of
// mask: whether there is no room to spawn or to stand up. One-way platforms do
// not block.
func Blocked(w *ecs.World, shape Shape, mask Layers) bool {
	p := &spaceOf(w).body.probe
	p.begin(shape, filter{groups: solidGroup, mask: mask})
	return shape.valid() && p.deepest(&shape) != nil
}

// A Hit is where a ray or a moving shape first meets something.
type Hit struct {
	// Entity is ecs.None for the level's walls.
	Entity ecs.Entity
	// Point is on the surface. Normal has length 1 and points out of it.
	Point, Normal geom.Vec
	// Fraction is the part of the way, from 0 to 1, that is free.
	Fraction float64
}

// Raycast is [Cast] for the point that goes from one place to another. A ray that
// grazes a corner hits it. Of the map's cells it meets those that stop rays, where Cast
// meets those that stop bodies.
func Raycast(w *ecs.World, from, to geom.Vec, mask Layers, except ecs.Entity) (hit Hit, ok bool) {
	return cast(w, Point(from), to.Sub(from), filter{mask: mask, except: [2]ecs.Entity{except}, rays: true})
}

// Cast moves shape by delta, and returns the first wall or collider on the layers
// of mask that it meets, apart from the entity except, which may be ecs.None.
//
// A shape that starts inside something hits it at fraction 0, with the normal of
// the shortest way out. One-way platforms are hit only from above. Of two that are
// equally near it takes a wall, or else the lower ecs.Entity. It does not allocate.
func Cast(w *ecs.World, shape Shape, delta geom.Vec, mask Layers, except ecs.Entity) (hit Hit, ok bool) {
	return cast(w, shape, delta, filter{mask: mask, except: [2]ecs.Entity{except}})
}

func cast(w *ecs.World, shape Shape, delta geom.Vec, f filter) (hit Hit, ok bool) {
	if !shape.valid() || !delta.Finite() {
		return hit, false
	}
	p := &spaceOf(w).body.probe
	f.groups, f.locates = spatial.EveryGroup, true
	p.begin(shape, f)
	if in := p.deepest(&shape); in != nil && in.depth(&shape) > Slop {
		normal := in.nearest(&shape).normal
		return Hit{Entity: in.entity, Point: in.contact(shape, normal), Normal: normal}, true
	}
	var first impact
	way := bounded(delta)
	if !p.cast(way, &first) {
		return hit, false
	}
	hit = Hit{first.entity, p.point, first.normal, first.time}
	if way != delta {
		hit.Fraction *= extent(swept(geom.Rect{}, way)) / extent(swept(geom.Rect{}, delta))
	}
	return hit, true
}
