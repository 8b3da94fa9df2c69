package nav

import (
	"math"
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// straightness is how far a corner may lie from the line between its neighbours
// and still be no corner.
const straightness = 1.0 / (1 << 30)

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
		if a, b, c := cornersAround(outline, i); math.Abs(turn(a, b, c)) <= straightness*a.Dist(c) {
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
