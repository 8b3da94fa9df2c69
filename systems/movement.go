package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/overlay"
)

// Grid is the map that walkers move on. It starts with no cells, so give it the
// level's: *Grid.Get(w) = *level.Grid.Clone(). It may be changed at any time.
var Grid = ecs.NewResource[nav.Grid]("tickwork.grid")

// Movement is the plugin for [Walker], [Grid] and the path queue. It calls
// [Space], and adds the systems "tickwork.paths" and "tickwork.movement".
func Movement(w *ecs.World) {
	if w.Uses(movers) {
		return
	}
	Space(w)
	w.Use(Grid, Walker, movers, pathQueue, planners, pathDue, bodyLost, PathFound, RouteEnded)
	planners.Get(w).budget = defaultPathBudget
	movers.Get(w).follow(w)
	keepOrdersWhole(w)
	events.Handle(w, Walker, pathDue, events.Last, answerUrgent)
	overlay.Add(w, drawMovement)
	w.AddSystem("tickwork.paths", answerQueue)
	w.AddSystem("tickwork.movement", moveWalkers)
}

// Steer makes e walk in a direction, sliding along walls, until it is told
// otherwise. A direction shorter than 1 is slower, a longer one no faster, and
// zero is [Halt]. It reports false unless e has a [Walker] and a [Position].
func Steer(w *ecs.World, e ecs.Entity, direction geom.Vec) bool {
	b := bodyOf(w, e)
	if b == nil {
		return false
	}
	unit := direction.Unit()
	if unit == (geom.Vec{}) {
		b.stop(w, e, Abandoned)
		return true
	}
	if direction.Len() > 1 {
		direction = unit
	}
	b.forget(w, e, Abandoned)
	b.direction, b.Facing = direction, unit
	b.enter(w, e, steering)
	return true
}

// Halt stops e where it is, whether it is steered or has an order.
func Halt(w *ecs.World, e ecs.Entity) {
	if b := bodyOf(w, e); b != nil {
		b.stop(w, e, Abandoned)
	}
}

// bodyOf returns e's body, for changing, if it can take an order, or else nil.
func bodyOf(w *ecs.World, e ecs.Entity) *Body {
	b := Walker.Get(w, e)
	if b == nil || !Position.Has(w, e) {
		return nil
	}
	b.adopt(w, e)
	return b
}

func (b *Body) stop(w *ecs.World, e ecs.Entity, end RouteEnd) {
	b.forget(w, e, end)
	b.enter(w, e, standing)
}

// forget drops what the walker was told, and reports the end of an order.
func (b *Body) forget(w *ecs.World, e ecs.Entity, end RouteEnd) {
	if b.ordered() {
		events.Send(w, RouteEnded.To(e, end))
	}
	b.order, b.direction, b.underway = Order{}, geom.Vec{}, false
	b.route.clear()
}

func (b *Body) enter(w *ecs.World, e ecs.Entity, next mode) {
	b.mode = next
	movers.Get(w).note(w, e, b)
}

func moveWalkers(w *ecs.World) {
	grid, space, delta := Grid.Get(w), spaces.Get(w), w.Delta()
	stamp := grid.Stamp()
	for m := range movers.Get(w).all(w) {
		e, b, l := m.entity, m.body, m.location
		step := float64(b.Speed * delta)
		if !(step > 0) {
			step = 0
		}
		switch {
		case b.mode == steering:
			space.move(w, e, l, grid.Slide(l.point, b.direction.Scale(step), b.Radius), false)
		case b.mode != following: // its path did not come in time
			b.underway = false
			b.enter(w, e, b.mode)
		case (b.route.stamp != stamp || b.route.displaced) && !b.routeHolds(w, grid, e, l.point, step):
			b.plan(w, e)
		default:
			to, arrived := b.advance(l.point, step)
			space.move(w, e, l, to, false)
			if arrived {
				b.stop(w, e, Arrived)
			}
		}
	}
}
