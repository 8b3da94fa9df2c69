package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// A way is what a search for one walker goes by.
type way struct {
	radius float64
	// near is the distance within which it goes straight, whatever the terrain.
	near float64
	// best is ground, or ground with what the walker should go round. If that leaves no
	// path, it takes the one on ground, and waits at the door.
	ground, best *nav.Ground
	// insists says that settling for a place short of the goal counts as no path.
	insists bool

	// The walker, if it has a collider.
	collision Collision
	entity    ecs.Entity
	at        geom.Vec
}

func (p *planner) wayOf(w *ecs.World, e ecs.Entity, b *Body, radius float64) way {
	y := way{radius: radius, ground: p.ground(b.Kind, radius), best: p.around(w, b, radius), insists: b.route.detour}
	if y.best == nil {
		y.best = y.ground
	} else if b.gait == swept {
		y.collision, y.entity, y.at = spaces.Get(w).collision, e, locationOf(w, e).point
	}
	return y
}

// search appends the waypoints that lead from a point to goal, if there is a path.
func (p *planner) search(y way, from geom.Vec, goal nav.Goal, waypoints []geom.Vec) (_ []geom.Vec, path Path, found bool) {
	g, start := y.best, y.start(from)
	var result nav.Result
	p.cells, result = g.Search(start, goal, p.cells[:0])
	if g != y.ground && (!result.Found || y.insists && !result.Reached && y.ground.Reachable(from, goal)) {
		p.work += result.Work
		g, start = y.ground, from
		p.cells, result = g.Search(start, goal, p.cells[:0])
	}
	p.work += result.Work + len(p.cells)
	if !result.Found {
		return waypoints, path, false
	}
	if start != from {
		waypoints = append(waypoints, start)
	}
	path = Path{GridLength: result.Length, Cost: result.Cost, End: p.cells[len(p.cells)-1], Reached: result.Reached}
	waypoints = g.Smooth(start, p.cells, y.radius, waypoints)
	// The path of one that is an even number of cells across runs along their corners.
	if end, center := waypoints[len(waypoints)-1], path.End.Center(); end != center && isCell(goal, path.End) && g.CanWalk(end, center, y.radius) {
		waypoints = append(waypoints, center)
	}
	return waypoints, path, true
}

// isCell reports whether goal is that of standing on c.
func isCell(goal nav.Goal, c nav.Cell) bool { return goal.OrNearest() == nav.To(c).OrNearest() }

// start returns from, unless the walker stands there in a cell that it shares with a
// solid. Then it is the nearest free place on the walker's own side of that.
func (y way) start(from geom.Vec) geom.Vec {
	if y.collision == nil || from != y.at || y.best.CanWalk(from, from, y.radius) {
		return from
	}
	const reach = 2
	home, best, least := nav.CellAt(from), from, float64(2*reach+1)
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			to := y.best.Center(nav.Cell{X: home.X + dx, Y: home.Y + dy})
			if d := from.Dist(to); d < least && y.best.CanWalk(to, to, y.radius) && y.ground.CanWalk(from, to, y.radius) && y.collision.Clear(y.entity, to) {
				best, least = to, d
			}
		}
	}
	return best
}

// What looking along a line adds to the work of an answer, for itself and for each cell.
const workPerLine, workPerCellOfLine = 10, 1

// straight reports whether a walker may as well go straight from one point to another:
// the way is clear, and hardly dearer than plain ground or the ground at its ends.
func (p *planner) straight(y way, from, to geom.Vec) bool {
	g, length := y.best, from.Dist(to)
	p.work += workPerLine + workPerCellOfLine*int(within(length, 0, 2*nav.MaxSize))
	return g.CanWalk(from, to, y.radius) && (g.Uniform() || length <= y.near || g.LineCost(from, to) <= 1.1*length*max(g.Cost(from), g.Cost(to), 1))
}

// connect appends the waypoints that lead from one point to another that is not far.
func (p *planner) connect(y way, from, to geom.Vec, waypoints []geom.Vec) (_ []geom.Vec, ok bool) {
	if p.straight(y, from, to) {
		return append(waypoints, to), true
	}
	first := len(waypoints)
	if waypoints, _, ok = p.search(y, from, nav.To(nav.CellAt(to)), waypoints); !ok {
		return waypoints, false
	}
	last := len(waypoints) - 1
	if last > first && p.straight(y, waypoints[last-1], to) {
		waypoints[last] = to
	} else if waypoints[last] != to && y.ground.CanWalk(waypoints[last], to, y.radius) {
		waypoints = append(waypoints, to)
	}
	return waypoints, true
}
