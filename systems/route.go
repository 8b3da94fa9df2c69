package systems

import (
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// A route is the path that a walker follows. Its names are part of the save format.
type route struct {
	next      uint32
	displaced bool       // something else has moved the walker
	stamp     uint64     // of the last grid on which it was clear
	heading   geom.Vec   // of the present leg, of length 1
	left      float64    // of the present leg, or 0 before it is measured
	waypoints []geom.Vec // the buffer is kept from one route to the next
}

func (r *route) clear() { *r = route{waypoints: r.waypoints[:0]} }

// Waypoints returns the turning points that the walker has yet to pass, ending
// with its destination. The slice is for reading, until the next tick or order.
func (b *Body) Waypoints() []geom.Vec {
	return b.route.waypoints[min(b.route.next, uint32(len(b.route.waypoints))):]
}

// displace has a walker check its route again, because the game has moved it.
func displace(w *ecs.World, e ecs.Entity) {
	if w.Uses(movers) {
		if b := Walker.Get(w, e); b != nil && b.mode == following {
			b.route.displaced = true
		}
	}
}

// recheckTicks spreads the checks after a change of the grid, so that a new
// building in a crowd causes no long tick.
const recheckTicks = 32

// routeHolds reports whether a walker can take its next step, now that the grid
// has changed or something else has moved it.
func (b *Body) routeHolds(w *ecs.World, grid *nav.Grid, e ecs.Entity, from geom.Vec, step float64) bool {
	due := b.order.Urgent || b.route.displaced || (uint32(w.Tick())+uint32(e.Slot()))%recheckTicks == 0
	if r := &b.route; !due && r.left > step+arrivalSlack {
		to := from.Add(r.heading.Scale(step))
		if !entersCell(from.X, to.X, b.Radius) && !entersCell(from.Y, to.Y, b.Radius) || grid.CanWalk(from, to, b.Radius) {
			return true
		}
	}
	ahead := b.Waypoints()
	if len(ahead) == 0 {
		return false
	}
	for _, to := range ahead {
		if !grid.CanWalk(from, to, b.Radius) {
			return false
		}
		from = to
	}
	b.route.stamp, b.route.left, b.route.displaced = grid.Stamp(), 0, false
	return true
}

// entersCell reports whether, along one axis, a body's leading side may cross
// into another cell. Few steps do, and only those can meet a new wall.
func entersCell(from, to, radius float64) bool {
	const margin = 1e-5
	if !(radius > 0 && radius <= 0.5) {
		return true
	}
	if to < from {
		from, to, radius = to, from, -radius
	}
	return math.Floor(from+radius-margin) != math.Floor(to+radius+margin)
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
