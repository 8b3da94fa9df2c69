package physics

import (
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

// precision is how near to a surface a sweep must come to have reached it.
const precision = Slop / 1024

// An obstacle is something convex that a shape may run into.
//
// All geometry here asks where the shape's centre may be. The centres at which it
// would overlap an obstacle form a convex region, which planes bound.
type obstacle struct {
	shape  Shape      // the obstacle itself, or the box around its sides
	sides  []side     // of a polygon
	entity ecs.Entity // None for the map's walls
	oneWay bool
}

// A plane has on its outside the points whose gap is positive.
type plane struct {
	normal geom.Vec
	offset float64
	curved bool // it only touches a rounded corner
}

func (p plane) gap(at geom.Vec) float64 { return p.normal.Dot(at) - p.offset }

func (p plane) upright() bool { return p.normal.X == 0 || p.normal.Y == 0 }

// facing returns the plane that keeps s clear of the obstacle's box on the side
// of normal, which lies along an axis.
func (o *obstacle) facing(s *Shape, normal geom.Vec) plane {
	half := o.shape.half.Y + s.half.Y
	if normal.X != 0 {
		half = o.shape.half.X + s.half.X
	}
	return plane{normal: normal, offset: normal.Dot(o.shape.center) + half + (o.shape.radius + s.radius)}
}

// nearest returns the plane that s is farthest outside or least deep behind.
func (o *obstacle) nearest(s *Shape) plane {
	if s.turned() || o.shape.turned() {
		return o.nearestTurned(s)
	}
	if o.sides != nil && s.radius > 0 {
		return nearestToCircle(o.sides, s)
	}
	apart, half := s.center.Sub(o.shape.center), o.shape.half.Add(s.half)
	x, y := math.Abs(apart.X)-half.X, math.Abs(apart.Y)-half.Y
	if radius := o.shape.radius + s.radius; radius > 0 && x > 0 && y > 0 {
		corner := o.shape.center.Add(geom.V(math.Copysign(half.X, apart.X), math.Copysign(half.Y, apart.Y)))
		if p, ok := around(corner, s.center, radius); ok {
			return p
		}
	}
	normal := geom.V(0, -1) // ties go to the floor
	switch {
	case x > y:
		normal = geom.V(math.Copysign(1, apart.X), 0)
	case apart.Y > 0:
		normal.Y = 1
	}
	best := o.facing(s, normal)
	for i := range o.sides {
		if p := o.sides[i].clearOf(s); p.gap(s.center) >= best.gap(s.center) {
			best = p
		}
	}
	return best
}

// around returns the plane that touches a circle at its point nearest to at.
func around(center, at geom.Vec, radius float64) (p plane, ok bool) {
	normal := at.Sub(center).Unit()
	return plane{normal, normal.Dot(center) + radius, true}, normal != geom.Vec{}
}

// depth returns how far s lies in the obstacle, which is negative outside it.
func (o *obstacle) depth(s *Shape) float64 { return -o.nearest(s).gap(s.center) }

// An impact is where a sweep meets an obstacle.
type impact struct {
	plane
	entity ecs.Entity
	// time is the part of the move that leads to the surface.
	time float64
	// order is the part that leads to a depth of the shape's give. The first
	// impact by this measure is never with the seam between two tiles.
	order float64
	// tip is set if only the corner of a box touches only a corner of the obstacle.
	tip bool
}

// before reports whether h is the better of two impacts of one move. A tip that is
// touched together with something else may be the seam between two tiles.
func (h *impact) before(other *impact, delta geom.Vec) bool {
	if h.tip != other.tip && math.Abs(h.time-other.time)*delta.Len() < Slop/2 {
		return other.tip
	}
	return h.order < other.order
}

// sweep finds where s, moving by delta, would come to overlap the obstacle. A
// shape that starts inside may move on, but no deeper.
//
// It is Newton's method: the nearest plane is a bound on the obstacle, so moving
// up to it never passes the surface. A flat side is reached exactly.
func (o *obstacle) sweep(shape *Shape, delta geom.Vec, hit *impact) bool {
	start, give := shape.center, max(shape.give(), 0)
	s, p := *shape, o.nearest(shape)
	hit.plane, hit.time, hit.order = p, 0, 0
	if gap := p.gap(start); gap < -Slop {
		return !o.oneWay && p.normal.Dot(delta) < -precision*delta.Len()
	} else if give == 0 && gap <= precision {
		// A ray starts on the surface. A little further on it has left or not.
		s.center = start.Add(delta.Unit().Scale(2 * Slop))
		return o.depth(&s) >= -precision && o.stops(p)
	}
	order := 0.0
	for range 64 {
		closing := -p.normal.Dot(delta)
		reach := p.gap(start) + give
		if !(closing > 0) || reach > closing {
			return false
		}
		if reach/closing <= order {
			break
		}
		order = reach / closing
		s.center = start.Add(delta.Scale(order))
		next := o.nearest(&s)
		arrived := next.gap(s.center)+give <= precision
		if !arrived || next.curved && next.normal.Dot(delta) < 0 {
			p = next
		}
		if arrived {
			break
		}
	}
	closing := -p.normal.Dot(delta)
	hit.plane, hit.time, hit.order = p, min(max(p.gap(start)/closing, 0), order), order
	if p.curved {
		// Where a corner joins the next tile's side, the side wins.
		hit.order += 2 * precision / closing
	}
	return closing > 0 && o.stops(p)
}

// isTip reports whether a box at center, which touches the obstacle with one of
// its sides, does so only at that side's end.
func (o *obstacle) isTip(s *Shape, center, normal geom.Vec) bool {
	if s.radius+o.shape.radius > 0 || s.turned() || o.shape.turned() || normal.X != 0 && normal.Y != 0 {
		return false
	}
	mine, its := s.boundsAt(center).Grow(-2*Slop), o.shape.bounds()
	if o.sides != nil {
		its = outermostCorners(o.sides, normal)
	}
	if normal.X == 0 {
		return its.Max.X < mine.Min.X || mine.Max.X < its.Min.X
	}
	return its.Max.Y < mine.Min.Y || mine.Max.Y < its.Min.Y
}

// stops reports whether the obstacle holds at this plane.
func (o *obstacle) stops(p plane) bool { return !o.oneWay || p.normal.Y < -.25 }

// contact returns the point at which s touches the obstacle. Where two sides lie
// flat on one another it is the middle of what they share.
func (o *obstacle) contact(s Shape, normal geom.Vec) geom.Vec {
	if s.half == (geom.Vec{}) {
		return s.center.Sub(normal.Scale(s.radius))
	}
	if s.turned() || o.shape.turned() {
		return o.turnedContact(&s, normal)
	}
	face := outermost(s.Bounds(), normal.Scale(-1))
	other := outermost(o.shape.Bounds(), normal)
	switch {
	case o.shape.radius > 0:
		other = Point(o.shape.center.Add(normal.Scale(o.shape.radius))).Bounds()
	case o.sides != nil:
		other = outermostCorners(o.sides, normal)
	}
	return geom.Rect{Min: face.Clamp(other.Min), Max: face.Clamp(other.Max)}.Center()
}

// outermost returns the side or corner of r that lies farthest along normal.
func outermost(r geom.Rect, normal geom.Vec) geom.Rect {
	switch {
	case normal.X > 0:
		r.Min.X = r.Max.X
	case normal.X < 0:
		r.Max.X = r.Min.X
	}
	switch {
	case normal.Y > 0:
		r.Min.Y = r.Max.Y
	case normal.Y < 0:
		r.Max.Y = r.Min.Y
	}
	return r
}
