package systems

import (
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
	lanes [][][]geom.Vec // for each lane that a member has taken, the waypoints from each gate to the next
}

type gate struct{ left, right, ahead geom.Vec }

func (g *gate) at(part float64) geom.Vec { return g.left.Lerp(g.right, part) }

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
	y := p.wayOf(w, e, b, b.Radius)
	place := p.placeAtGoal(y, plan.line[len(plan.line)-1], b.group.offset())
	first, last := plan.gatesBetween(from, place, b.group.spacing())
	points, at := b.route.waypoints[:0], from
	if first <= last {
		lane, part := p.laneOf(w, e, b, plan)
		points, ok = p.connect(p.wayOf(w, e, b, b.Radius), from, plan.gates[first].at(part), points)
		if !ok || len(lane) < last {
			return path, false
		}
		for _, leg := range lane[first:last] {
			points = appendTurns(points, leg)
		}
		p.work += workPerMember + len(points)
		at = points[len(points)-1]
	}
	b.route.waypoints, ok = p.connect(y, at, place, points)
	b.group.short, path = !plan.path.Reached, plan.path
	path.End = nav.CellAt(place)
	return path, ok
}

const workPerMember = 100

// appendTurns appends points, in place of a last one that lies on the way.
func appendTurns(points, more []geom.Vec) []geom.Vec {
	for _, p := range more {
		if n := len(points); n > 1 {
			before, after := points[n-1].Sub(points[n-2]), p.Sub(points[n-1])
			if math.Abs(before.Cross(after)) < 1e-10 && before.Dot(after) >= 0 {
				points = points[:n-1]
			}
		}
		points = append(points, p)
	}
	return points
}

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
	plan.stamp, plan.gates, plan.lanes = y.ground.Stamp(), nil, nil
	p.placeGates(y, plan, &b.group)
	return plan
}

// spacing returns the distance between the group's gates.
func (m *membership) spacing() float64 { return within(float64(m.breadth)/2, 6, nav.MaxSize) }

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

// placeGates makes each gate as wide as the group, or else as the walls and dearer
// terrain allow, and as near to the middle of the route.
func (p *planner) placeGates(y way, plan *groupPlan, m *membership) {
	spacing, breadth, length := m.spacing(), within(float64(m.breadth), 0, nav.MaxSize), 0.0
	for i := 1; i < len(plan.line); i++ {
		length += plan.line[i-1].Dist(plan.line[i])
	}
	for along := spacing; along < min(length, nav.MaxSize*nav.MaxSize)-float64(spacing/2); along += spacing {
		middle := pointAlong(plan.line, along)
		if !y.best.CanWalk(middle, middle, y.radius) {
			continue
		}
		ahead := pointAlong(plan.line, along+spacing).Sub(pointAlong(plan.line, along-spacing)).Unit()
		right := rightOf(ahead)
		roomLeft, roomRight := p.room(y, middle, right.Scale(-1), breadth), p.room(y, middle, right, breadth)
		toLeft := min(roomLeft, max(breadth/2, breadth-roomRight))
		toRight := min(roomRight, breadth-toLeft)
		plan.gates = append(plan.gates, gate{middle.Sub(right.Scale(toLeft)), middle.Add(right.Scale(toRight)), ahead})
	}
}

// rightOf returns the direction to the right of one who faces along v, on the screen.
func rightOf(v geom.Vec) geom.Vec { return geom.V(-v.Y, v.X) }

// room returns how far, up to limit, one can go from a point in a direction before a
// wall, or terrain that is dearer than both plain ground and that at the point.
func (p *planner) room(y way, from, direction geom.Vec, limit float64) (room float64) {
	const step = 0.5
	dearest := max(y.best.Cost(from), 1)
	for at := from; room < limit; room += step {
		next := from.Add(direction.Scale(room + step))
		p.work += 2
		if !y.best.CanWalk(at, next, y.radius) || y.best.Cost(next) > dearest {
			return room
		}
		at = next
	}
	return limit
}

// laneOf returns the lane that lies as far to one side as b stands in its group, and
// the part of a gate's width at which it passes. It is nil if it does not get through.
func (p *planner) laneOf(w *ecs.World, e ecs.Entity, b *Body, plan *groupPlan) (lane [][]geom.Vec, part float64) {
	breadth := within(float64(b.group.breadth), 1, 200)
	if len(plan.lanes) == 0 {
		plan.lanes = make([][][]geom.Vec, int(breadth)+1)
	}
	count := float64(len(plan.lanes))
	i := int(within((b.group.offset().Dot(rightOf(plan.gates[0].ahead))/breadth+0.5)*count, 0, count-1))
	part = (float64(i) + 0.5) / count
	if plan.lanes[i] == nil {
		y, at := p.wayOf(w, e, b, float64(plan.across)/2), plan.gates[0].at(part)
		for _, next := range plan.gates[1:] {
			leg, ok := p.connect(y, at, next.at(part), nil)
			if !ok {
				return nil, part
			}
			lane, at = append(lane, leg), leg[len(leg)-1]
		}
		plan.lanes[i] = lane
	}
	return plan.lanes[i], part
}

// gatesBetween returns the first and the last gate that lie on the way from where a
// member stands to its place. There is none if first is greater than last.
func (plan *groupPlan) gatesBetween(from, place geom.Vec, spacing float64) (first, last int) {
	gatesIn := func(a, b geom.Vec) int { return int(within(a.Dist(b)/spacing+0.5, 0, float64(len(plan.gates)))) }
	for most := gatesIn(from, plan.line[0]); first < most && plan.gates[first].beyond(from) > -spacing/2; {
		first++
	}
	last = len(plan.gates) - 1
	for least := last - gatesIn(place, plan.line[len(plan.line)-1]); last > least && plan.gates[last].beyond(place) < spacing/2; {
		last--
	}
	if first > last || from.Dist(plan.line[0]) < 3*spacing {
		return first, last
	}
	// One that stands apart from the group makes for the route, and a little along it.
	for i := first; i <= last; i++ {
		if from.Dist(plan.gates[i].at(0.5)) < from.Dist(plan.gates[first].at(0.5)) {
			first = i
		}
	}
	return first + gatesIn(from, plan.gates[first].at(0.5))/2, last
}

// beyond returns how far p is past the gate.
func (g *gate) beyond(p geom.Vec) float64 { return p.Sub(g.left).Dot(g.ahead) }

// placeAtGoal returns the point at an offset from the end of a route, if that is on
// the same side of the walls, or else as near to it as they allow.
func (p *planner) placeAtGoal(y way, end, offset geom.Vec) geom.Vec {
	g, place := y.best, end.Add(offset)
	p.work += workPerLine + int(within(offset.Len(), 0, nav.MaxSize))
	for _, corner := range [...]geom.Vec{end, {X: place.X, Y: end.Y}, {X: end.X, Y: place.Y}} {
		if g.CanWalk(end, corner, y.radius) && g.CanWalk(corner, place, y.radius) {
			return place
		}
	}
	p.work += 16 * int(within(offset.Len(), 0, nav.MaxSize))
	return g.Slide(end, offset, y.radius)
}
