package nav

import (
	"math"

	"github.com/tickwork/tickwork/geom"
)

// slideStep is the longest move made at once along an axis. It is under one
// cell, so a step can meet only the next row or column.
const slideStep = 0.25

// Slide returns where a walker at from ends up when it tries to move by delta.
// With nothing in the way, that is exactly from.Add(delta). Otherwise it keeps
// the part of the move that runs along the wall, and if only its shoulder has
// caught a corner it steps round. It never moves farther than delta is long, and
// never enters a blocked cell at any speed. The body is that of [Grid.CanWalk].
//
// A walker that already overlaps a wall moves freely, except deeper in. One
// whose centre is in a blocked cell or off the grid spends the whole move,
// whatever its direction, on heading for the nearest free cell.
//
// A delta is shortened to the grid's perimeter. If from or delta is NaN or
// infinite, the walker stays where it is.
func (g *Grid) Slide(from, delta geom.Vec, radius float64) geom.Vec {
	radius = usableRadius(radius)
	if to := from.Add(delta); g.sweep(from, to, radius-slideTolerance) {
		return to
	}
	if !from.Finite() || !delta.Finite() || delta == (geom.Vec{}) {
		return from
	}
	if perimeter := float64(2 * (g.width + g.height)); delta.Len() > perimeter {
		delta = delta.Unit().Scale(perimeter)
	}
	home := CellAt(from)
	if g.Blocked(home) {
		return g.escape(from, delta.Len(), radius)
	}

	// A body that overlaps a wall shrinks to fit for this move.
	half := g.clearance(from, radius-slideTolerance)
	if least := minRadius - slideTolerance; half < least {
		from, half = home.rect().Grow(-minRadius).Clamp(from), least
	}
	s := slider{g, [2]float64{from.X, from.Y}, half, radius}
	if half < radius-slideTolerance {
		s.radius = half + slideTolerance
	}
	steps := math.Ceil(max(math.Abs(delta.X), math.Abs(delta.Y)) / slideStep)
	step := [2]float64{delta.X / steps, delta.Y / steps}
	for range int(steps) {
		before := s.pos
		s.step(step)
		if s.pos == before {
			break
		}
	}
	return geom.V(s.pos[0], s.pos[1])
}

// slider is a body that moves along one axis at a time: 0 for X and 1 for Y.
type slider struct {
	grid   *Grid
	pos    [2]float64
	half   float64 // how far the body reaches sideways
	radius float64 // how far from a wall it stops: half plus the tolerance
}

func (s *slider) step(by [2]float64) {
	major := 0
	if math.Abs(by[1]) > math.Abs(by[0]) {
		major = 1
	}
	minor := 1 - major
	if s.roundCorner(major, by) || math.Abs(by[0]) == math.Abs(by[1]) && s.roundCorner(minor, by) {
		return
	}
	s.move(major, by[major])
	s.move(minor, by[minor])
}

// move goes dist along axis, or as far as the wall, and returns the length of
// the part that the wall prevented.
func (s *slider) move(axis int, dist float64) (prevented float64) {
	start, side := s.pos[axis], s.pos[1-axis]
	s.pos[axis] += dist
	// The line of cells ahead that the body could come to overlap.
	line := floor(s.pos[axis] - s.radius)
	if dist > 0 {
		line = lastCell(s.pos[axis] + s.radius)
	}
	if dist == 0 || !s.blocked(axis, line, floor(side-s.half)) && !s.blocked(axis, line, lastCell(side+s.half)) {
		return 0
	}
	if dist > 0 {
		s.pos[axis] = max(start, float64(line)-s.radius)
	} else {
		s.pos[axis] = min(start, float64(line+1)+s.radius)
	}
	return math.Abs(start + dist - s.pos[axis])
}

// roundCorner handles a step that a wall stops along axis although the way
// ahead of the body's centre is open: it spends the rest of the step on lining
// up with that opening. It does nothing if the step steers away from it.
func (s *slider) roundCorner(axis int, by [2]float64) bool {
	moved, other := *s, 1-axis
	rest := moved.move(axis, by[axis])
	lane := floor(s.pos[other])
	ahead := floor(moved.pos[axis] + math.Copysign(s.radius+0.5, by[axis]))
	shift := max(float64(lane)+s.radius, min(s.pos[other], float64(lane+1)-s.radius)) - s.pos[other]
	if rest == 0 || shift == 0 || shift*by[other] < 0 || s.blocked(axis, ahead, lane) {
		return false
	}
	budget := geom.V(rest, by[other]).Len()
	sideways := min(math.Abs(shift), budget)
	moved.move(other, math.Copysign(sideways, shift))
	moved.move(axis, math.Copysign(min(rest, budget-sideways), by[axis]))
	*s = moved
	return true
}

// blocked looks up a cell by its coordinates along axis and across it.
func (s *slider) blocked(axis, along, across int) bool {
	if axis == 0 {
		return s.grid.Blocked(Cell{along, across})
	}
	return s.grid.Blocked(Cell{across, along})
}
