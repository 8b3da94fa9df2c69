package physics

import (
	"math"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/scene"
)

// Capsule returns the shape of all that lies within radius of the line between two points.
func Capsule(from, to geom.Vec, radius float64) Shape {
	return slanted(from.Lerp(to, .5), to.Sub(from).Scale(.5), 0, radius)
}

// Turned returns s turned about its centre by angle radians, clockwise on the screen.
// Queries and triggers meet it exactly. A body moves as the upright box around it.
func (s Shape) Turned(angle float64) Shape {
	if angle == 0 || !s.valid() {
		return s
	}
	along, across := s.axes()
	return slanted(s.center, along.Rotate(angle), across, s.radius)
}

func slanted(center, along geom.Vec, across, radius float64) Shape {
	side := sideOf(along, across)
	half := geom.V(math.Abs(along.X)+math.Abs(side.X), math.Abs(along.Y)+math.Abs(side.Y))
	return Shape{center: center, half: half, radius: radius, along: along, across: across}
}

func sideOf(along geom.Vec, across float64) geom.Vec {
	return geom.V(-along.Y, along.X).Unit().Scale(across)
}

func (s *Shape) turned() bool { return s.along != geom.Vec{} }

// axes returns along and across, for an upright box too.
func (s *Shape) axes() (along geom.Vec, across float64) {
	switch {
	case s.turned():
		return s.along, s.across
	case s.half.X >= s.half.Y:
		return geom.V(s.half.X, 0), s.half.Y
	}
	return geom.V(0, s.half.Y), s.half.X
}

// upright returns s or, if it is turned, the box around it.
func (s Shape) upright() Shape {
	if s.turned() {
		return Shape{center: s.center, half: s.half.Add(geom.V(s.radius, s.radius))}
	}
	return s
}

// posed returns s as it lies on an entity with that pose. A circle stays one.
func (s Shape) posed(p scene.Pose) Shape {
	if !s.valid() {
		return s
	}
	along, across := s.axes()
	radius := float64(s.radius * max(math.Abs(p.Scale.X), math.Abs(p.Scale.Y)))
	return slanted(p.Apply(s.center), p.Apply(along), p.Apply(sideOf(along, across)).Len(), radius)
}

// corners returns those of s without its rounding, clockwise, from its centre.
func (s *Shape) corners() [4]geom.Vec {
	along, across := s.axes()
	side := sideOf(along, across)
	return [4]geom.Vec{along.Sub(side), along.Add(side), side.Sub(along), along.Add(side).Scale(-1)}
}

// corners appends those of the obstacle without its rounding.
func (o *obstacle) corners(corners []geom.Vec) []geom.Vec {
	for i := range o.sides {
		corners = append(corners, o.sides[i].from)
	}
	if o.sides == nil {
		for _, c := range o.shape.corners() {
			corners = append(corners, c.Add(o.shape.center))
		}
	}
	return corners
}

// farthestAlong returns the corner that lies farthest in a direction.
func farthestAlong(corners []geom.Vec, direction geom.Vec) geom.Vec {
	best := corners[0]
	for _, c := range corners[1:] {
		if c.Dot(direction) > best.Dot(direction) {
			best = c
		}
	}
	return best
}

// nearestTurned is obstacle.nearest for any two shapes. The plane lies along a side of
// one of them, or else across the line between their nearest corners.
func (o *obstacle) nearestTurned(s *Shape) plane {
	var buffer [8]geom.Vec
	mine, its := s.corners(), o.corners(buffer[:0])
	best, widest := plane{}, math.Inf(-1)
	try := func(normal geom.Vec, curved bool) {
		reach := farthestAlong(its, normal).Dot(normal) + farthestAlong(mine[:], normal).Dot(normal)
		p := plane{normal, reach + (o.shape.radius + s.radius), curved}
		if gap := p.gap(s.center); gap > widest+precision/16 && normal != (geom.Vec{}) {
			best, widest = p, gap
		}
	}
	for _, along := range [...]geom.Vec{{Y: -1}, s.along.Unit(), o.shape.along.Unit()} {
		for range 4 {
			try(along, false)
			along = geom.V(-along.Y, along.X)
		}
	}
	for i := range o.sides {
		try(o.sides[i].normal, false)
	}
	shortest := geom.V(math.Inf(1), 0)
	for _, from := range its {
		for _, to := range mine {
			if apart := s.center.Add(to).Sub(from); apart.Dot(apart) < shortest.Dot(shortest) {
				shortest = apart
			}
		}
	}
	try(shortest.Unit(), true)
	return best
}

// turnedGap is Shape.gap for any two shapes.
func turnedGap(s, other *Shape, apart geom.Vec) float64 {
	moved, o := s.At(apart), obstacle{shape: other.At(geom.Vec{})}
	return o.nearestTurned(&moved).gap(apart)
}

// turnedContact is obstacle.contact for any two shapes: the tip of one that is on the other.
func (o *obstacle) turnedContact(s *Shape, normal geom.Vec) geom.Vec {
	var buffer [8]geom.Vec
	mine := s.corners()
	tip := Point(s.center.Add(farthestAlong(mine[:], normal.Scale(-1))).Sub(normal.Scale(s.radius)))
	if o.depth(&tip) > -4*Slop {
		return tip.center
	}
	return farthestAlong(o.corners(buffer[:0]), normal).Add(normal.Scale(o.shape.radius))
}
