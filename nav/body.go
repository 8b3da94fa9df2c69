package nav

import (
	"math"

	"github.com/tickwork/tickwork/geom"
)

// A walker's body is an axis-aligned square that reaches its radius from its
// centre. It may touch a wall. To absorb rounding it may also sink in by a
// tolerance, and each of these is looser than the one before, so whatever
// Smooth plans Slide can follow, and wherever Slide ends CanWalk accepts.
const (
	smoothTolerance = 0.25e-9
	slideTolerance  = 0.5e-9
	walkTolerance   = 1e-9
)

// minRadius keeps a body's centre out of the walls that the body touches.
const minRadius = 1e-6

// usableRadius clamps and does not panic, because radii come from save files.
func usableRadius(radius float64) float64 {
	if radius >= minRadius {
		return min(radius, 0.5)
	}
	return minRadius
}

// CanWalk reports whether a walker can go straight from one point to another
// with its body, a square that reaches radius from its centre, never
// overlapping a blocked cell. That includes both ends, so CanWalk(p, p, radius)
// tells whether the walker fits at p. Touching a wall is allowed.
//
// Here and in [Grid.Slide] and [Grid.Smooth], radius is clamped to the range
// 1e-6 to 0.5, so every walker fits through a gap of one cell.
func (g *Grid) CanWalk(from, to geom.Vec, radius float64) bool {
	return g.sweep(from, to, usableRadius(radius)-walkTolerance)
}

// sweep reports whether a square of the given half-width stays on free cells
// all the way from a to b.
func (g *Grid) sweep(a, b geom.Vec, half float64) bool {
	if a.Y > b.Y {
		a, b = b, a
	}
	left, right := min(a.X, b.X)-half, max(a.X, b.X)+half
	top, bottom := a.Y-half, b.Y+half
	if !(left >= 0 && top >= 0 && right <= float64(g.width) && bottom <= float64(g.height)) {
		return false
	}
	whole := box{int(left), int(top), lastCell(right), lastCell(bottom)}
	if whole.y0 == whole.y1 || whole.x0 == whole.x1 || a.Y == b.Y {
		return g.boxFree(whole)
	}
	if whole.y1-whole.y0 < 4 && g.boxFree(whole) {
		return true
	}
	delta := b.Sub(a)
	for y := whole.y0; y <= whole.y1; y++ {
		// The part of the way during which the body overlaps row y.
		enter := max((float64(y)-half-a.Y)/delta.Y, 0)
		leave := min((float64(y+1)+half-a.Y)/delta.Y, 1)
		x0, x1 := a.X+float64(delta.X*enter), a.X+float64(delta.X*leave)
		row := box{max(floor(min(x0, x1)-half), whole.x0), y, min(lastCell(max(x0, x1)+half), whole.x1), y}
		if !row.empty() && !g.boxFree(row) {
			return false
		}
	}
	return true
}

// lastCell returns the last row or column covered by something that ends at edge.
func lastCell(edge float64) int {
	cell := floor(edge)
	if float64(cell) == edge {
		return cell - 1
	}
	return cell
}

// clearance returns the half-width of the largest square about p that overlaps
// no blocked cell, up to limit, which is at most 1.
func (g *Grid) clearance(p geom.Vec, limit float64) float64 {
	for y := floor(p.Y - limit); y <= floor(p.Y+limit); y++ {
		for x := floor(p.X - limit); x <= floor(p.X+limit); x++ {
			if c := (Cell{x, y}); g.Blocked(c) {
				gap := c.rect().Clamp(p).Sub(p)
				limit = min(limit, max(math.Abs(gap.X), math.Abs(gap.Y)))
			}
		}
	}
	return limit
}
