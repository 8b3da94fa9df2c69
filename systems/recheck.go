package systems

import (
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// displace has a walker check its route again, because the game has moved it.
func displace(w *ecs.World, e ecs.Entity) {
	if w.Uses(movers) {
		bodies := ecs.DirectIn(w, Walker)
		if b := bodies.Get(e); b != nil && b.mode == following {
			bodies.Write(e, func() { b.route.displaced = true })
		}
	}
}

// recheckTicks spreads the checks after a change of the grid, so that a new
// building in a crowd causes no long tick.
const recheckTicks = 32

func hasTurn(w *ecs.World, e ecs.Entity) bool {
	return (uint32(w.Tick())+uint32(e.Slot()))%recheckTicks == 0
}

// routeHolds reports whether a walker can take its next step, now that the grid
// has changed or something else has moved it.
func (b *Body) routeHolds(w *ecs.World, grid *nav.Grid, e ecs.Entity, from geom.Vec, step float64) bool {
	due := b.order.Urgent || b.route.displaced || hasTurn(w, e)
	if r := &b.route; !due && r.left > step+arrivalSlack {
		to := from.Add(r.heading.Scale(step))
		if !entersCell(from.X, to.X, b.Radius) && !entersCell(from.Y, to.Y, b.Radius) || grid.CanWalk(from, to, b.Radius) {
			return true
		}
	}
	if b.Tolerance > 0 && b.route.displaced {
		b.passNearby(grid, from)
	}
	ahead, p := b.Waypoints(), planners.Get(w)
	if len(ahead) == 0 {
		return false
	}
	var holds bool
	if b.route.stamp == grid.Stamp() {
		// Only the first leg has changed.
		holds = p.corridors.canWalk(w, grid, e, from, ahead[0], b.Radius) || leavesWall(grid, from, ahead[0], b.Radius)
	} else {
		holds = legsAreClear(grid, from, ahead, b.Radius) && !p.getsNearer(grid, ahead[len(ahead)-1], b.order.Goal)
	}
	if !holds {
		return false
	}
	b.route.stamp, b.route.left, b.route.displaced = grid.Stamp(), 0, false
	return true
}

// passNearby spares a walker the exact point that a whole crowd makes for.
func (b *Body) passNearby(grid *nav.Grid, from geom.Vec) {
	switch ahead := b.Waypoints(); {
	case len(ahead) == 0 || from.Dist(ahead[0]) > b.Tolerance:
	case len(ahead) == 1:
		ahead[0] = from
	case grid.CanWalk(from, ahead[1], b.Radius):
		b.route.next++
	}
}

func legsAreClear(grid *nav.Grid, from geom.Vec, waypoints []geom.Vec, radius float64) bool {
	for i, to := range waypoints {
		if !grid.CanWalk(from, to, radius) && (i > 0 || !leavesWall(grid, from, to, radius)) {
			return false
		}
		from = to
	}
	return true
}

// leavesWall reports whether a walker overlaps a wall, and the leg is the way out
// that a new path would begin with too.
func leavesWall(grid *nav.Grid, from, to geom.Vec, radius float64) bool {
	exit := from
	if grid.Blocked(nav.CellAt(from)) {
		exit = grid.Slide(from, geom.V(4*nav.MaxSize, 0), radius)
	}
	return to == nav.CellAt(exit).Center() && grid.CanWalk(to, to, radius)
}

// getsNearer reports whether a route had to settle for ending short of its goal,
// and a way has opened from that end since.
func (p *planner) getsNearer(grid *nav.Grid, end geom.Vec, goal nav.Goal) bool {
	if goal != goal.OrNearest() {
		return false
	}
	p.cells, _ = p.finder.Search(grid, end, goal, p.cells[:0])
	return len(p.cells) > 1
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
