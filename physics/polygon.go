package physics

import (
	"math"
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// A side is an edge of a convex polygon that runs clockwise on the screen. A line
// is a polygon of two sides.
type side struct {
	from, to geom.Vec
	normal   geom.Vec
}

// polygon returns the obstacle with these corners.
func polygon(corners []geom.Vec) obstacle {
	sides := make([]side, len(corners))
	bounds := Point(corners[0]).Bounds()
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		sides[i] = side{from, to, geom.V(to.Y-from.Y, from.X-to.X).Unit()}
		bounds = including(bounds, from)
	}
	if !slices.ContainsFunc(sides, func(s side) bool { return s.normal.X != 0 && s.normal.Y != 0 }) {
		sides = nil // it is its box
	}
	return obstacle{shape: Rect(bounds), sides: sides}
}

func including(r geom.Rect, p geom.Vec) geom.Rect {
	return geom.Rect{Min: geom.V(min(r.Min.X, p.X), min(r.Min.Y, p.Y)), Max: geom.V(max(r.Max.X, p.X), max(r.Max.Y, p.Y))}
}

// clearOf returns the plane that keeps s outside this side.
func (e *side) clearOf(s *Shape) plane {
	reach := geom.V(math.Abs(e.normal.X), math.Abs(e.normal.Y)).Dot(s.half) + s.radius
	return plane{normal: e.normal, offset: e.normal.Dot(e.from) + reach}
}

// nearestToCircle is obstacle.nearest for a polygon and a circle. The nearest
// point lies on the side that the centre is farthest outside.
func nearestToCircle(sides []side, s *Shape) plane {
	e, farthest := &sides[0], math.Inf(-1)
	for i := range sides {
		if gap := sides[i].normal.Dot(s.center.Sub(sides[i].from)); gap > farthest {
			e, farthest = &sides[i], gap
		}
	}
	along := e.to.Sub(e.from)
	corner, beyond := e.from, s.center.Sub(e.from).Dot(along) < 0
	if !beyond {
		corner, beyond = e.to, s.center.Sub(e.to).Dot(along) > 0
	}
	if beyond && farthest > -precision {
		if p, ok := around(corner, s.center, s.radius); ok {
			return p
		}
	}
	return e.clearOf(s)
}

// outermostCorners returns the box around the corners that lie farthest along normal.
func outermostCorners(sides []side, normal geom.Vec) (r geom.Rect) {
	farthest := math.Inf(-1)
	for _, e := range sides {
		switch reach := normal.Dot(e.from); {
		case reach > farthest+Slop:
			r, farthest = Point(e.from).Bounds(), reach
		case reach > farthest-Slop:
			r = including(r, e.from)
		}
	}
	return r
}
