package systems

import (
	"errors"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

var groupPlans = ecs.NewResource[planList]("tickwork.path.groups")

// A planList has the plans of the groups that have members in the path queue. The
// names here and below are part of the save format.
type planList struct {
	last  uint32 // the id of the newest group
	plans []groupPlan
	// busy is the last tick in which giving a large order took the time of the path queue.
	busy int64
}

// A groupPlan is a route with a gate across it every few cells. Each member takes
// the lane that passes every gate at the same part of its width.
type groupPlan struct {
	group  uint32
	kind   string `tickwork:"walker"`
	across uint8
	stamp  uint64 // of the last ground on which the route was clear

	path  Path
	line  []geom.Vec // from the start to the end, or nil if there is no path
	gates []gate
	lanes []lane // nil for those that no member has taken
	camp  camp
}

// A lane has, for each gate, the waypoints that lead to it. A gate at which the lane
// hardly turns has none.
type lane [][]geom.Vec

// gateSpacing is the distance from one gate to the next.
const gateSpacing = 5

type gate struct{ left, right, ahead geom.Vec }

func (g *gate) at(part float64) geom.Vec { return g.left.Lerp(g.right, part) }

// Validate checks what was read from a file.
func (l *planList) Validate() (err error) {
	for i := range l.plans {
		err = errors.Join(err, l.plans[i].camp.cells.Validate())
	}
	return err
}

func (l *planList) dropUnwanted(w *ecs.World, queue []ecs.Entity) {
	l.plans = slices.DeleteFunc(l.plans, func(plan groupPlan) bool {
		return !slices.ContainsFunc(queue, func(e ecs.Entity) bool {
			b := ecs.DirectIn(w, Walker).Get(e)
			return b != nil && b.group.id == plan.group && b.mode == planning
		})
	})
	if len(l.plans) == 0 {
		l.plans = nil
	}
}

// joinGroup gives a member of a group its waypoints, from the group's plan.
func (p *planner) joinGroup(w *ecs.World, e ecs.Entity, b *Body, from geom.Vec) (path Path, ok bool) {
	if b.group.id == 0 || b.route.detour {
		return path, false
	}
	own := uint8(nav.CellsAcross(b.Radius))
	plan := p.planFor(w, e, b, from, max(b.group.across, own))
	if !plan.path.Reached && plan.across > own {
		plan = p.planFor(w, e, b, from, own) // the widest cannot get there, and this one may
	}
	if len(plan.line) == 0 {
		return path, false
	}
	place := p.placeAtGoal(p.wayOf(w, e, b, b.Radius), plan, &b.group)
	first, last := plan.gatesBetween(from, place, b.group.width())
	var lane lane
	if first <= last {
		lane = p.laneOf(w, e, b, plan)
	}
	y, points, at := p.wayOf(w, e, b, b.Radius), b.route.waypoints[:0], from
	y.near = 4*gateSpacing + b.group.width()
	for _, leg := range lane[min(first, len(lane)):min(max(last+1, first), len(lane))] {
		switch {
		case len(leg) == 0:
			continue
		case len(points) > 0:
			points = append(points, leg...)
		default:
			if points, ok = p.connect(y, from, leg[len(leg)-1], slices.Grow(points, (last-first)/2+4)); !ok || points[len(points)-1] != leg[len(leg)-1] {
				return path, false
			}
		}
		at = points[len(points)-1]
	}
	p.work += workPerMember + len(points)
	b.route.waypoints, ok = p.connect(y, at, place, points)
	b.group.short, path = !plan.path.Reached, plan.path
	path.End = nav.CellAt(place)
	return path, ok
}

const workPerMember = 100

// planFor returns the plan of b's group for a width. It makes one, from where b
// stands, if there is none or the map has come to block it.
func (p *planner) planFor(w *ecs.World, e ecs.Entity, b *Body, from geom.Vec, across uint8) *groupPlan {
	list, y := groupPlans.Get(w), p.wayOf(w, e, b, float64(across)/2)
	i := slices.IndexFunc(list.plans, func(plan groupPlan) bool {
		return plan.group == b.group.id && plan.kind == b.Kind && plan.across == across
	})
	if i < 0 {
		i, list.plans = len(list.plans), append(list.plans, groupPlan{})
	} else if list.plans[i].stamp == y.ground.Stamp() {
		return &list.plans[i]
	}
	plan := &list.plans[i]
	if len(plan.line) < 2 || !plan.path.Reached || !legsAreClear(y.ground, plan.line[0], plan.line[1:], y.radius) {
		*plan = groupPlan{group: b.group.id, kind: b.Kind, across: across}
		if line, path, found := p.search(y, from, b.order.Goal, []geom.Vec{from}); found {
			plan.line, plan.path = line, path
		}
	}
	plan.stamp, plan.gates, plan.lanes, plan.camp = y.ground.Stamp(), nil, nil, camp{}
	p.placeGates(y, plan, b.group.width())
	return plan
}

// pointAlong returns the point at a distance along a line, or the line's nearer end.
func pointAlong(line []geom.Vec, distance float64) geom.Vec {
	at := line[0]
	for _, to := range line[1:] {
		length := at.Dist(to)
		if distance < length {
			return at.Toward(to, max(distance, 0))
		}
		at, distance = to, distance-length
	}
	return at
}

// placeGates makes each gate as wide as the group, or else as the walls allow, and as
// near to the middle of the route. Their ends lie on smooth lines, so that no lane
// strays into a side room.
func (p *planner) placeGates(y way, plan *groupPlan, width float64) {
	length := 0.0
	for i := 1; i < len(plan.line); i++ {
		length += plan.line[i-1].Dist(plan.line[i])
	}
	var rooms [2][]float64 // to the left and to the right of each
	for along := float64(gateSpacing); along < min(length, nav.MaxSize*nav.MaxSize)-gateSpacing/2; along += gateSpacing {
		middle, around := pointAlong(plan.line, along), max(width/2, gateSpacing)
		if !y.best.CanWalk(middle, middle, y.radius) {
			continue
		}
		ahead := pointAlong(plan.line, along+around).Sub(pointAlong(plan.line, along-around)).Unit()
		plan.gates = append(plan.gates, gate{middle, middle, ahead})
		rooms[0] = append(rooms[0], p.room(y, middle, rightOf(ahead).Scale(-1), width))
		rooms[1] = append(rooms[1], p.room(y, middle, rightOf(ahead), width))
	}
	for _, room := range rooms {
		const widening = 0.6 * gateSpacing
		for i := 1; i < len(room); i++ {
			room[i] = min(room[i], room[i-1]+widening)
		}
		for i := len(room) - 2; i >= 0; i-- {
			room[i] = min(room[i], room[i+1]+widening)
		}
	}
	for i := range plan.gates {
		g, toLeft := &plan.gates[i], min(rooms[0][i], max(width/2, width-rooms[1][i]))
		g.left, g.right = g.left.Sub(rightOf(g.ahead).Scale(toLeft)), g.right.Add(rightOf(g.ahead).Scale(min(rooms[1][i], width-toLeft)))
	}
}

// rightOf returns the direction to the right of one who faces along v, on the screen.
func rightOf(v geom.Vec) geom.Vec { return geom.V(-v.Y, v.X) }

// room returns how far, up to limit, one can go from a point in a direction before a
// wall. Terrain that is dearer than both plain ground and that at the point counts as
// one, but for what a large group needs so as not to queue.
func (p *planner) room(y way, from, direction geom.Vec, limit float64) (room float64) {
	const step = 1
	dearest, needed := max(y.best.Cost(from), 1), float64(limit/3)-1
	for at := from; room < limit; room += step {
		next := from.Add(direction.Scale(room + step))
		p.work += 4
		if !y.best.CanWalk(at, next, y.radius) || y.best.Cost(next) > dearest && room >= needed {
			return room
		}
		at = next
	}
	return limit
}

// laneOf returns the lane that lies as far to one side as b stands in its group, or nil
// if that does not get through.
func (p *planner) laneOf(w *ecs.World, e ecs.Entity, b *Body, plan *groupPlan) lane {
	width := b.group.width()
	if len(plan.lanes) == 0 {
		plan.lanes = make([]lane, int(width)+1)
	}
	count := float64(len(plan.lanes))
	i := int(within((b.group.offset().Dot(rightOf(plan.gates[0].ahead))/width+0.5)*count, 0, count-1))
	if plan.lanes[i] != nil {
		return plan.lanes[i]
	}
	part, y := (float64(i)+0.5)/count, p.wayOf(w, e, b, float64(plan.across)/2)
	y.near = math.MaxFloat64 // the gates have taken the terrain into account
	at, legs := plan.gates[0].at(part), make(lane, len(plan.gates))
	legs[0] = []geom.Vec{at}
	for k := 1; k < len(legs); k++ {
		to := plan.gates[k].at(part)
		if k%4 != 0 && k+1 < len(legs) {
			next := plan.gates[k+1].at(part)
			if at.Dist(to)+to.Dist(next) < at.Dist(next)+0.15 && p.straight(y, at, next) {
				continue
			}
		}
		leg, ok := p.connect(y, at, to, nil)
		if !ok {
			return nil
		}
		// The cell that covers a gate's point may lie past it, and the lane goes on from there.
		if n := len(leg); n > 1 && leg[n-1].Sub(leg[n-2]).Dot(plan.gates[k].ahead) <= 0 && leg[n-1].Dist(leg[n-2]) < y.radius+1 {
			leg = leg[:n-1]
		}
		legs[k], at = leg, leg[len(leg)-1]
	}
	plan.lanes[i] = legs
	return legs
}

// gatesBetween returns the first and the last gate that lie well on the way from where a
// member stands to its place. There is none if first is greater than last.
func (plan *groupPlan) gatesBetween(from, place geom.Vec, width float64) (first, last int) {
	lead := max(width/4, gateSpacing/2)
	// A route may turn back, so no gate counts as passed that is farther along than the member is from its start.
	gatesIn := func(distance float64) int { return int(within(distance/gateSpacing, 0, float64(len(plan.gates)))) }
	for most := gatesIn(from.Dist(plan.line[0]) + lead); first < most && plan.gates[first].beyond(from) > -lead; {
		first++
	}
	last = len(plan.gates) - 1
	for least := last - gatesIn(place.Dist(plan.line[len(plan.line)-1])+lead); last > least && plan.gates[last].beyond(place) < lead; {
		last--
	}
	if first > last || from.Dist(plan.line[0]) < width+2*gateSpacing {
		return first, last
	}
	// One that stands apart from the group makes for the route, and a little along it.
	for i := first; i <= last; i++ {
		if from.Dist(plan.gates[i].at(0.5)) < from.Dist(plan.gates[first].at(0.5)) {
			first = i
		}
	}
	return first + gatesIn(from.Dist(plan.gates[first].at(0.5))/2), last
}

// beyond returns how far p is past the gate.
func (g *gate) beyond(p geom.Vec) float64 { return p.Sub(g.left).Dot(g.ahead) }
