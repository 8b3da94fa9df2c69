package physics

import (
	"math"

	"github.com/tickwork/tickwork/geom"
)

// Slop is how deep two shapes may lie in one another and still count as only
// touching. It absorbs rounding in a world of up to 1e8 units across, and is too
// small to see whether a unit is a cell or a pixel.
const Slop = 1.0 / (1 << 20)

// A Shape is a box, a circle or a capsule. In a [Hitbox] it lies relative to the
// entity's position, and in a query it lies in the world. A shape with a
// negative size, or a number that is not finite, meets nothing.
type Shape struct {
	// These names are part of the save format.
	center geom.Vec
	half   geom.Vec // of the upright box around all but the rounding; zero for a circle
	radius float64  // zero for a box
	// A capsule or a turned box reaches from its centre by along, and to each side by across.
	along  geom.Vec
	across float64
}

// Box returns a box with its centre at the origin.
func Box(width, height float64) Shape { return Shape{half: geom.V(width, height).Scale(.5)} }

// Circle returns a circle with its centre at the origin.
func Circle(radius float64) Shape { return Shape{radius: radius} }

// Rect returns the box that covers r.
func Rect(r geom.Rect) Shape { return Shape{center: r.Center(), half: r.Size().Scale(.5)} }

// Point returns the shape of no size at p. It overlaps what has p inside it or on
// its edge.
func Point(p geom.Vec) Shape { return Shape{center: p} }

// At returns s with its centre at center.
func (s Shape) At(center geom.Vec) Shape {
	s.center = center
	return s
}

// Center returns the middle of s.
func (s Shape) Center() geom.Vec { return s.center }

// Radius returns the radius of a circle or a capsule, and 0 for a box.
func (s Shape) Radius() float64 { return s.radius }

// Bounds returns the smallest rectangle that covers s.
func (s Shape) Bounds() geom.Rect { return s.boundsAt(s.center) }

// The methods that each move calls take pointers. A Shape is too large for the
// compiler to keep in registers, and copying it would double their time.

func (s *Shape) boundsAt(center geom.Vec) geom.Rect {
	x, y := s.half.X+s.radius, s.half.Y+s.radius
	return geom.Rect{Min: geom.Vec{X: center.X - x, Y: center.Y - y}, Max: geom.Vec{X: center.X + x, Y: center.Y + y}}
}

func (s *Shape) bounds() geom.Rect { return s.boundsAt(s.center) }

func (s Shape) moved(by geom.Vec) Shape { return s.At(s.center.Add(by)) }

// swept returns the rectangle that r covers as it moves by delta.
func swept(r geom.Rect, delta geom.Vec) geom.Rect {
	if delta.X < 0 {
		r.Min.X += delta.X
	} else {
		r.Max.X += delta.X
	}
	if delta.Y < 0 {
		r.Min.Y += delta.Y
	} else {
		r.Max.Y += delta.Y
	}
	return r
}

func (s *Shape) valid() bool {
	return s.half.X >= 0 && s.half.Y >= 0 && s.radius >= 0 && s.across >= 0 && inRange(s.center) && inRange(s.half) && inRange(geom.V(s.radius, 0))
}

// inRange reports whether products of such numbers are finite.
func inRange(v geom.Vec) bool { return math.Abs(v.X)+math.Abs(v.Y) < 1e100 }

// thickness is half of the shape's smaller side.
func (s *Shape) thickness() float64 { return min(s.half.X, s.half.Y) + s.radius }

// give is how deep s must be in something to overlap it. A shape that is thinner
// than that would fit between two tiles, so for it a touch is enough.
func (s *Shape) give() float64 {
	if s.half.X+s.radius < 2*Slop || s.half.Y+s.radius < 2*Slop {
		return -precision
	}
	return Slop
}

// thicken makes s thick enough to have the usual give.
func (s *Shape) thicken() {
	if s.give() < 0 {
		s.half, s.radius = geom.V(max(s.half.X, 2*Slop), max(s.half.Y, 2*Slop)), 0
	}
}

// gap returns the distance between two shapes whose centres are so far apart. It
// is negative by their depth in one another.
func (s *Shape) gap(o *Shape, apart geom.Vec) float64 {
	if s.turned() || o.turned() {
		return turnedGap(s, o, apart)
	}
	x := math.Abs(apart.X) - (s.half.X + o.half.X)
	y := math.Abs(apart.Y) - (s.half.Y + o.half.Y)
	if x > 0 && y > 0 {
		return geom.V(x, y).Len() - (s.radius + o.radius)
	}
	return max(x, y) - (s.radius + o.radius)
}

// extent returns the longer side of r.
func extent(r geom.Rect) float64 { return max(r.Max.X-r.Min.X, r.Max.Y-r.Min.Y) }
