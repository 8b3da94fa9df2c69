package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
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
	// Cost is the sum over those steps of the length times the mean cost of the two cells.
	Cost float64
	// End is the cell that it leads to.
	End nav.Cell
	// Reached is false if [nav.Goal.OrNearest] settled for another cell.
	Reached bool
}

// A RouteEnd tells what became of an order.
type RouteEnd uint8

// The ends of an order.
const (
	// Arrived stands at the end of the path, or as near to it as the crowd there allows.
	Arrived RouteEnd = iota + 1
	// Unreachable found no path, at first or after the grid changed.
	Unreachable
	// Abandoned was halted, steered or given another order.
	Abandoned
	// Blocked made no progress, found no other way, and gave up: a closed door or a
	// line of walkers that hold their ground was in its way.
	Blocked
)

// String returns "arrived", "unreachable", "abandoned" or "blocked".
func (r RouteEnd) String() string {
	switch r {
	case Arrived:
		return "arrived"
	case Unreachable:
		return "unreachable"
	case Blocked:
		return "blocked"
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

// Travel gives e an order in place of any other. e stands until its path is
// found, which is in its turn unless the order is urgent. If a change of the map
// blocks the path, or e is moved off it, it gets a new one. The answers are events,
// and none is sent before Travel returns.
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

// midStride reports whether a walker has moved in this tick and not arrived. It may
// have been halted a moment ago.
func (b *Body) midStride(w *ecs.World, l *Location) bool {
	moved := l.moved == w.Tick() && l.previous != l.point
	return moved && (b.State() == Walking || b.end == Abandoned)
}
