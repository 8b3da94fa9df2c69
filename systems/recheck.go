package systems

import (
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// displace has a walker check its route and its neighbours again, because the game
// is about to move it to a point.
func (set *moverSet) displace(w *ecs.World, e ecs.Entity, to geom.Vec) {
	bodies := ecs.DirectIn(w, Walker)
	if b := bodies.Get(e); b != nil {
		bodies.Write(e, func() {
			b.route.displaced = b.route.displaced || b.mode == following && to != locationOf(w, e).point
			b.refit(w, e)
			b.stir(w)
		})
		set.note(w, e, b)
		set.crowd.shift(e, b, to)
	}
}

// recheckTicks spreads the checks after a change of the grid, so that a new
// building in a crowd causes no long tick.
const recheckTicks = 32

// hasTurn is true for e once in so many ticks, which must be a power of two.
func hasTurn(w *ecs.World, e ecs.Entity, ticks uint32) bool {
	return (uint32(w.Tick())+uint32(e.Slot()))&(ticks-1) == 0
}

// routeHolds reports whether a walker can take its next step, now that the grid
// has changed or something else has moved it.
func (b *Body) routeHolds(w *ecs.World, g *nav.Ground, e ecs.Entity, from geom.Vec, step float64) bool {
	due := b.order.Urgent || b.route.displaced || hasTurn(w, e, recheckTicks)
	if r := &b.route; !due && r.left > step+arrivalSlack {
		to := from.Add(r.heading.Scale(step))
		if !entersCell(from.X, to.X, b.Radius) && !entersCell(from.Y, to.Y, b.Radius) || g.CanWalk(from, to, b.Radius) {
			return true
		}
	}
	if b.Tolerance > 0 && b.route.displaced {
		b.passNearby(g, from)
	}
	ahead := b.Waypoints()
	if len(ahead) == 0 || !legsAreClear(g, from, ahead[:1], b.Radius) || b.route.stamp != g.Stamp() && !b.restHolds(w, g) {
		return false
	}
	b.route.stamp, b.route.left, b.route.displaced = g.Stamp(), 0, false
	return true
}

// restHolds reports whether the route is still good from its next waypoint on: it is
// clear and, if it had to settle for ending short of its goal, no way has opened since.
func (b *Body) restHolds(w *ecs.World, g *nav.Ground) bool {
	ahead, goal := b.Waypoints(), b.order.Goal
	for i := 1; i < len(ahead); i++ {
		if !g.CanWalk(ahead[i-1], ahead[i], b.Radius) {
			return false
		}
	}
	switch end := ahead[len(ahead)-1]; {
	case goal != goal.OrNearest():
		return true
	case b.group.id != 0:
		return !b.group.short || !g.Reachable(end, goal)
	default:
		p := planners.Get(w)
		p.cells, _ = g.Search(end, goal, p.cells[:0])
		return len(p.cells) <= 1 || p.cells[len(p.cells)-1] == nav.CellAt(end)
	}
}

// passNearby spares a walker the exact point that a whole crowd makes for.
func (b *Body) passNearby(g *nav.Ground, from geom.Vec) {
	switch ahead := b.Waypoints(); {
	case len(ahead) == 0 || from.Dist(ahead[0]) > b.Tolerance:
	case len(ahead) == 1:
		ahead[0] = from
	case g.CanWalk(from, ahead[1], b.Radius):
		b.route.next++
	}
}

func legsAreClear(g *nav.Ground, from geom.Vec, waypoints []geom.Vec, radius float64) bool {
	for i, to := range waypoints {
		if !g.CanWalk(from, to, radius) && (i > 0 || !leavesWall(g, from, to)) {
			return false
		}
		from = to
	}
	return true
}

// leavesWall reports whether a walker overlaps a wall, and the leg is the way out
// that a new path would begin with too.
func leavesWall(g *nav.Ground, from, to geom.Vec) bool {
	exit, ok := g.Start(from)
	return ok && to == exit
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
