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

// turn is positive if the way from a over b to c bends clockwise on the screen.
func turn(a, b, c geom.Vec) float64 { return b.Sub(a).Cross(c.Sub(b)) }

// convexParts cuts a closed outline, wound either way, into convex polygons. Of
// one that crosses itself, what cannot be filled is kept as lines.
func convexParts(outline []geom.Vec) (parts [][]geom.Vec) {
	left := slices.Clone(outline)
	area := 0.0
	for i := 2; i < len(left); i++ {
		area += turn(left[0], left[i-1], left[i])
	}
	if area < 0 {
		slices.Reverse(left)
	}
	left = withoutStraightCorners(left)
	if len(left) < 3 {
		return lines(outline)
	}
	if isConvex(left) {
		return [][]geom.Vec{left}
	}
	// Cut off ears: corners whose triangle holds no other corner.
	for i, failures := 0, 0; len(left) >= 3; {
		if failures == len(left) {
			return append(parts, lines(append(left, left[0]))...)
		}
		i %= len(left)
		a, b, c := cornersAround(left, i)
		inEar := func(p geom.Vec) bool {
			return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		}
		bend := turn(a, b, c)
		if bend < 0 || bend > 0 && slices.ContainsFunc(left, inEar) {
			i, failures = i+1, failures+1
			continue
		}
		if bend > 0 {
			parts = append(parts, []geom.Vec{a, b, c})
		}
		// Skipping a corner keeps the triangles small, where a fan would make them long.
		left, i, failures = slices.Delete(left, i, i+1), i+1, 0
	}
	return parts
}

func cornersAround(outline []geom.Vec, i int) (before, at, after geom.Vec) {
	n := len(outline)
	return outline[(i+n-1)%n], outline[i], outline[(i+1)%n]
}

func withoutStraightCorners(outline []geom.Vec) []geom.Vec {
	for i := len(outline) - 1; i >= 0 && len(outline) >= 3; i-- {
		if a, b, c := cornersAround(outline, i); math.Abs(turn(a, b, c)) <= precision*a.Dist(c) {
			outline = slices.Delete(outline, i, i+1)
		}
	}
	return outline
}

// isConvex reports whether the outline always bends clockwise, and once round.
func isConvex(outline []geom.Vec) bool {
	tops := 0
	for i := range outline {
		a, b, c := cornersAround(outline, i)
		if turn(a, b, c) <= 0 {
			return false
		}
		if b.Y < a.Y && b.Y <= c.Y {
			tops++
		}
	}
	return tops == 1
}

// lines returns each stretch of an open path.
func lines(path []geom.Vec) (parts [][]geom.Vec) {
	for i := 1; i < len(path); i++ {
		if path[i-1] != path[i] {
			parts = append(parts, path[i-1:i+1])
		}
	}
	return parts
}
