package systems

import "github.com/tickwork/tickwork/geom"

// A route is the path that a walker follows. Its names are part of the save format.
type route struct {
	next      uint32
	displaced bool       // something else has moved the walker
	lost      bool       // it has been pushed behind a wall, and waits for the way back
	detour    bool       // it has been stuck, so the route goes round more than walls
	queueing  bool       // its last step was held up by one that goes the same way
	stamp     uint64     // of the last ground on which it was clear
	heading   geom.Vec   // of the present leg, of length 1
	left      float64    // the least that has been left of the present leg, or 0 before it is measured
	waypoints []geom.Vec // the buffer is kept from one route to the next
}

func (r *route) clear() { *r = route{waypoints: r.waypoints[:0], detour: r.detour} }

// Waypoints returns the turning points that the walker has yet to pass, ending
// with its destination. The slice is for reading, until the next tick or order.
func (b *Body) Waypoints() []geom.Vec {
	return b.route.waypoints[min(b.route.next, uint32(len(b.route.waypoints))):]
}

// arrivalSlack keeps rounding from adding a tick to a walk of whole steps.
const arrivalSlack = 1e-9

// advance spends step on the route, and reports whether that was the end of it.
func (b *Body) advance(at geom.Vec, step float64) (to geom.Vec, arrived bool) {
	r := &b.route
	if r.left <= step+arrivalSlack {
		at, step, arrived = b.turn(at, step)
		if arrived {
			return at, true
		}
	}
	r.left -= step
	return at.Add(r.heading.Scale(step)), false
}

// turn passes the waypoints within step, and measures the leg after them.
func (b *Body) turn(at geom.Vec, step float64) (_ geom.Vec, rest float64, arrived bool) {
	for _, to := range b.Waypoints() {
		leg := to.Sub(at)
		length := leg.Len()
		if length > arrivalSlack {
			b.Facing = leg.Scale(1 / length)
		}
		if length > step+arrivalSlack {
			b.route.heading, b.route.left = b.Facing, length
			return at, step, false
		}
		at, step = to, max(step-length, 0)
		b.route.next++
	}
	return at, step, true
}
