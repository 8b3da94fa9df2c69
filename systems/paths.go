package systems

import (
	"fmt"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// defaultPathBudget is about a millisecond of searching.
const defaultPathBudget = 100_000

var (
	pathQueue = ecs.NewResource[[]ecs.Entity]("tickwork.path.queue")
	pathDue   = events.New[ecs.Tag]("tickwork.path.due")
	planners  = ecs.NewViewResource[planner]("tickwork.planner")
)

// A planner is the wiring, the caches and the scratch memory of a world's searches.
type planner struct {
	budget int
	kinds  map[string]nav.Kind

	grid       *nav.Grid // the world's, for reading
	terrain    *nav.Map
	classes    []*class
	hindrances hindrances
	markSolid  func(e ecs.Entity, bounds geom.Rect)

	work   int // of the answer that is being made
	cells  []nav.Cell
	points []geom.Vec
	owners []uint8 // the number of the owner of each place in the queue
}

func (p *planner) follow(w *ecs.World) {
	p.budget, p.kinds, p.grid, p.terrain = defaultPathBudget, map[string]nav.Kind{}, Grid.Get(w), worldMap.Get(w)
	//tickvet:ignore the planner is a cache in the world
	p.markSolid = func(e ecs.Entity, bounds geom.Rect) { p.hindrances.markSolid(w, e, bounds) }
}

// SetPathBudget sets how much searching the queue does in a tick, counted in
// [nav.Result.Work]. The search that exhausts it is finished, so each tick
// answers at least one order. The default, 100,000, is about a millisecond. It
// panics unless work is positive, and if it would change the budget in a tick.
func SetPathBudget(w *ecs.World, work int) {
	if work < 1 {
		panic(fmt.Sprintf("systems: a path budget of %d would answer no order; pass at least 1", work))
	}
	Movement(w)
	if p := planners.Get(w); p.budget != work {
		w.RequireSetup("systems: SetPathBudget was called")
		p.budget = work
	}
}

// plan asks for a path. A walker that is in the queue already keeps its place.
func (b *Body) plan(w *ecs.World, e ecs.Entity) {
	b.route.clear()
	b.ask(w, e)
	b.enter(w, e, planning)
}

func (b *Body) ask(w *ecs.World, e ecs.Entity) {
	if b.order.Urgent {
		events.Send(w, pathDue.To(e, ecs.Tag{}))
	} else if !b.queued {
		queue := pathQueue.Get(w)
		*queue, b.queued = append(*queue, e), true
	}
}

func answerUrgent(w *ecs.World, due *events.Event[ecs.Tag], b *Body) {
	if b.order.Urgent {
		coverGrid(w)
		p := planners.Get(w)
		p.hindrances.fresh = false
		p.answer(w, due.Target, b)
	}
}

// A turn is an owner's share of the queue in one tick.
type turn struct {
	owner uint8
	next  int // the place in the queue from which to look for its next walker
	spent int
}

// answerQueue always serves the owner who has had the least work in this tick, and
// each owner's walkers first come, first served.
func answerQueue(w *ecs.World) {
	coverGrid(w)
	queue, p := pathQueue.Get(w), planners.Get(w)
	if len(*queue) == 0 || groupPlans.Get(w).busy == w.Tick() {
		return
	}
	var buffer [otherOwners + 1]turn
	turns := p.takeTurns(w, *queue, buffer[:0])
	p.hindrances.fresh = false
	for left := p.budget; left > 0 && len(turns) > 0; {
		// One search may be all that a tick has room for, so ties go round.
		i := int(w.Tick() % int64(len(turns)))
		for other := range turns {
			if turns[other].spent < turns[i].spent {
				i = other
			}
		}
		t := &turns[i]
		skipped := slices.Index(p.owners[t.next:], t.owner)
		if skipped < 0 {
			turns = slices.Delete(turns, i, i+1)
			continue
		}
		t.next += skipped + 1
		e := (*queue)[t.next-1]
		(*queue)[t.next-1] = ecs.None
		if b := ecs.DirectIn(w, Walker).Get(e); b != nil {
			b.queued = false
			work := p.answer(w, e, b)
			t.spent, left = t.spent+work, left-work
		}
	}
	*queue = slices.DeleteFunc(*queue, func(e ecs.Entity) bool { return e == ecs.None })
	groupPlans.Get(w).dropUnwanted(w, *queue)
}

// takeTurns notes the owner of each place in the queue, and appends a turn for each owner.
func (p *planner) takeTurns(w *ecs.World, queue []ecs.Entity, turns []turn) []turn {
	const noOne = otherOwners + 1
	var seen uint64
	frozen := Frozen(w, ecs.None)
	p.owners = p.owners[:0]
	for i, e := range queue {
		owner := ownerNumber(OwnerOf(w, e))
		if frozen && Frozen(w, e) {
			owner = noOne
		} else if seen&(1<<owner) == 0 {
			seen, turns = seen|1<<owner, append(turns, turn{owner: owner, next: i})
		}
		p.owners = append(p.owners, owner)
	}
	return turns
}

// usualWaypoints is room for most routes, so that few buffers ever grow.
const usualWaypoints = 8

// answer finds the path for a walker that waits for one, and returns the work.
func (p *planner) answer(w *ecs.World, e ecs.Entity, b *Body) (work int) {
	from, ok := PointOf(w, e)
	if waits := b.mode == planning || b.mode == following && b.route.lost; !ok || !waits {
		return 0
	}
	p.work = 0
	if b.mode == following && p.mend(w, e, b, from) {
		return p.work
	}
	if cap(b.route.waypoints) == 0 {
		b.route.waypoints = make([]geom.Vec, 0, usualWaypoints)
	}
	b.route.clear()
	path, found := p.joinGroup(w, e, b, from)
	if !found {
		b.group.id = 0
		b.route.waypoints, path, found = p.search(p.wayOf(w, e, b, b.Radius), from, b.order.Goal, b.route.waypoints[:0])
	}
	if !found {
		b.stop(w, e, Unreachable)
		return p.work
	}
	b.route.stamp, b.underway = p.ground(b.Kind, b.Radius).Stamp(), false
	events.Send(w, PathFound.To(e, path))
	b.enter(w, e, following)
	return p.work
}

// mend leads a walker that has been pushed behind a wall back to its next waypoint.
func (p *planner) mend(w *ecs.World, e ecs.Entity, b *Body, from geom.Vec) (ok bool) {
	r, ahead := &b.route, b.Waypoints()
	if len(ahead) == 0 {
		return false
	}
	if p.points, ok = p.connect(p.wayOf(w, e, b, b.Radius), from, ahead[0], p.points[:0]); ok {
		r.waypoints = slices.Replace(r.waypoints, 0, int(r.next)+1, p.points...)
		r.next, r.left, r.lost = 0, 0, false
	}
	return ok
}
