package systems

import (
	"fmt"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// An Order sends a walker somewhere.
type Order struct {
	Goal nav.Goal
	// Urgent has the path found in the tick of the order, whatever the budget.
	// It is for the player's own unit; a crowd should wait its turn.
	Urgent bool
}

// A Path describes the way that was found for an order.
type Path struct {
	// GridLength is its length in 8-way steps between cells, before smoothing.
	GridLength float64
	// End is the cell that it leads to.
	End nav.Cell
	// Reached is false if [nav.Goal.OrNearest] settled for another cell.
	Reached bool
}

// A RouteEnd tells what became of an order.
type RouteEnd uint8

// The ends of an order.
const (
	// Arrived stands at the end of the path.
	Arrived RouteEnd = iota + 1
	// Unreachable found no path, at first or after the grid changed.
	Unreachable
	// Abandoned was halted, steered or given another order.
	Abandoned
)

// String returns "arrived", "unreachable" or "abandoned".
func (r RouteEnd) String() string {
	switch r {
	case Arrived:
		return "arrived"
	case Unreachable:
		return "unreachable"
	}
	return "abandoned"
}

// These are sent to a walker that has an order.
var (
	// PathFound comes before the first step, and again for each new path.
	PathFound = events.New[Path]("tickwork.path.found")
	// RouteEnded comes once for each order.
	RouteEnded = events.New[RouteEnd]("tickwork.route.ended")
)

// defaultPathBudget is about a millisecond of searching.
const defaultPathBudget = 100_000

var (
	pathQueue = ecs.NewResource[[]ecs.Entity]("tickwork.path.queue")
	pathDue   = events.New[ecs.Tag]("tickwork.path.due")
	planners  = ecs.NewViewResource[planner]("tickwork.planner")
)

type planner struct {
	budget    int
	finder    nav.Finder
	cells     []nav.Cell
	corridors corridors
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

// Travel gives e an order in place of any other. e stands until its path is
// found, which is first come, first served unless the order is urgent. If a
// change of the [Grid] blocks the path, or e is moved off it, it gets a new one.
// The answers are events, and none is sent before Travel returns.
//
// It reports false unless e has a [Walker] and a [Position]. It is below the action
// controller: for a walk that another action can interrupt, use behaviors.Walk.
func Travel(w *ecs.World, e ecs.Entity, order Order) bool {
	b := bodyOf(w, e)
	if b == nil {
		return false
	}
	underway := b.midStride(w, locationOf(w, e))
	b.forget(w, e, Abandoned)
	b.order, b.underway = order, underway
	b.plan(w, e)
	return true
}

// midStride reports whether a walker has moved in this tick and not arrived, as
// it does only at the centre of a cell. It may have been halted a moment ago.
func (b *Body) midStride(w *ecs.World, l *Location) bool {
	moved := l.moved == w.Tick() && l.previous != l.point
	return moved && (b.State() == Walking || l.point != nav.CellAt(l.point).Center())
}

// Reachable reports whether a walk leads from a point to goal on the [Grid],
// without searching for it. It ignores [nav.Goal.OrNearest].
func Reachable(w *ecs.World, from geom.Vec, goal nav.Goal) bool {
	return planners.Get(w).finder.Reachable(Grid.Get(w), from, goal)
}

// plan asks for a path. A walker that is in the queue already keeps its place.
func (b *Body) plan(w *ecs.World, e ecs.Entity) {
	if b.order.Urgent {
		events.Send(w, pathDue.To(e, ecs.Tag{}))
	} else if !b.queued {
		queue := pathQueue.Get(w)
		*queue, b.queued = append(*queue, e), true
	}
	b.route.clear()
	b.enter(w, e, planning)
}

func answerUrgent(w *ecs.World, due *events.Event[ecs.Tag], b *Body) {
	if b.order.Urgent {
		planners.Get(w).answer(w, due.Target, b)
	}
}

func answerQueue(w *ecs.World) {
	queue, p, served := pathQueue.Get(w), planners.Get(w), 0
	for left := p.budget; left > 0 && served < len(*queue); served++ {
		e := (*queue)[served]
		if b := Walker.Get(w, e); b != nil {
			b.queued = false
			left -= p.answer(w, e, b)
		}
	}
	if served > 0 {
		*queue = append((*queue)[:0], (*queue)[served:]...)
	}
}

// usualWaypoints is room for most routes, so that few buffers ever grow.
const usualWaypoints = 8

// answer finds the path for a walker that waits for one, and returns the work.
func (p *planner) answer(w *ecs.World, e ecs.Entity, b *Body) (work int) {
	from, ok := PointOf(w, e)
	if !ok || b.mode != planning {
		return 0
	}
	grid := Grid.Get(w)
	var result nav.Result
	p.cells, result = p.finder.Search(grid, from, b.order.Goal, p.cells[:0])
	if !result.Found {
		b.stop(w, e, Unreachable)
		return result.Work
	}
	buffer := b.route.waypoints[:0]
	if cap(buffer) == 0 {
		buffer = make([]geom.Vec, 0, usualWaypoints)
	}
	b.route = route{waypoints: grid.Smooth(from, p.cells, b.Radius, buffer), stamp: grid.Stamp()}
	events.Send(w, PathFound.To(e, Path{GridLength: result.Length, End: p.cells[len(p.cells)-1], Reached: result.Reached}))
	b.underway = false
	b.enter(w, e, following)
	return max(result.Work, result.Work+len(p.cells))
}
