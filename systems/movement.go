package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/nav"
)

// Grid is the map that walkers move on. It starts with no cells, so give it the
// level's: *Grid.Get(w) = *level.Grid.Clone(). It may be changed at any time.
var Grid = ecs.NewResource[nav.Grid]("tickwork.grid")

// Walker lets an entity that has a [Position] move among the walls of the
// [Grid], by [Steer] or [Travel]. Walkers pass through one another, and one that
// stands still costs nothing per tick.
var Walker = ecs.NewComponent[Body]("tickwork.walker")

// A Body is the value of [Walker]. Its exported fields may change at any time.
// Change them one by one, through Get: the rest of the value holds its order.
type Body struct {
	// Speed is in cells a second.
	Speed float64

	// These names are part of the save format. A body is three cache lines, and
	// all that a step along a route needs is in the first.
	mode   mode
	queued bool // it has a place in the path queue
	route  route

	// Radius is half the side of the square that walls stop, at most 0.5.
	Radius float64
	// Facing is the direction, of length 1, in which it last set out or turned.
	Facing geom.Vec

	direction geom.Vec // while steering
	order     Order
	owner     ecs.Entity
	_         [16]byte
}

// The numbers of the modes are part of the save format.
type mode uint8

const (
	standing mode = iota
	steering
	planning
	following
)

// A MoveState tells an animation what a walker is doing.
type MoveState uint8

// The move states.
const (
	// Idle stands still, perhaps waiting for a path.
	Idle MoveState = iota
	// Walking is steered or follows a route.
	Walking
)

// String returns "idle" or "walking".
func (s MoveState) String() string {
	if s == Walking {
		return "walking"
	}
	return "idle"
}

// State tells whether the walker is on the move.
func (b *Body) State() MoveState {
	if b.mode == steering || b.mode == following {
		return Walking
	}
	return Idle
}

func (b *Body) ordered() bool { return b.mode == planning || b.mode == following }

var bodyLost = events.New[ecs.Tag]("tickwork.walker.lost")

// Movement is the plugin for [Walker], [Grid] and the path queue. It calls
// [Space], and adds the systems "tickwork.paths" and "tickwork.movement".
func Movement(w *ecs.World) {
	if w.Uses(movers) {
		return
	}
	Space(w)
	w.Use(Grid, Walker, movers, pathQueue, planners, pathDue, bodyLost, PathFound, RouteEnded)
	planners.Get(w).budget = defaultPathBudget
	Walker.OnAttach(w, func(w *ecs.World, e ecs.Entity, b *Body) {
		// An earlier hook may have given it an order already.
		b.adopt(e)
		b.queued = false
		if b.mode == planning {
			b.plan(w, e)
		} else {
			b.enter(w, e, b.mode)
		}
	})
	Walker.OnDetach(w, func(w *ecs.World, e ecs.Entity, b *Body) {
		if b.ordered() {
			events.Send(w, bodyLost.To(e, ecs.Tag{}))
		}
		b.enter(w, e, standing)
	})
	bodyLost.On(w, events.Last, func(w *ecs.World, e *events.Event[ecs.Tag]) {
		// Set with a changed copy of the body carries the order on.
		if b := Walker.Get(w, e.Target); b == nil || !b.ordered() {
			events.Send(w, RouteEnded.To(e.Target, Abandoned))
		}
	})
	Position.OnDetach(w, func(w *ecs.World, e ecs.Entity, _ *Location) { Halt(w, e) })
	Position.OnAttach(w, func(w *ecs.World, e ecs.Entity, _ *Location) {
		if b := Walker.Get(w, e); b != nil {
			moversOf(w).note(e, b) // so that the set never depends on when it was rebuilt
		}
	})
	events.Handle(w, Walker, pathDue, events.Last, func(w *ecs.World, e *events.Event[ecs.Tag], b *Body) {
		if b.order.Urgent {
			planners.Get(w).answer(w, e.Target, b)
		}
	})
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

// bodyOf returns e's body if it can take an order, or else nil.
func bodyOf(w *ecs.World, e ecs.Entity) *Body {
	b := Walker.Get(w, e)
	if b == nil || !Position.Has(w, e) {
		return nil
	}
	b.adopt(e)
	return b
}

// adopt makes sure that a body copied from another entity takes no order along.
func (b *Body) adopt(e ecs.Entity) {
	if b.owner != e {
		*b = Body{Facing: b.Facing, Radius: b.Radius, Speed: b.Speed, owner: e}
	}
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
	b.order, b.direction = Order{}, geom.Vec{}
	b.route.clear()
}

func (b *Body) enter(w *ecs.World, e ecs.Entity, next mode) {
	b.mode = next
	moversOf(w).note(e, b)
}

func moveWalkers(w *ecs.World) {
	grid, index, delta := Grid.Get(w), spatial.Get(w), w.Delta()
	stamp := grid.Stamp()
	moversOf(w).each((*core.World)(w), func(e ecs.Entity, b *Body, l *Location) {
		step := float64(b.Speed * delta)
		if !(step > 0) {
			step = 0
		}
		if b.mode == steering {
			l.move(w, index, e, grid.Slide(l.point, b.direction.Scale(step), b.Radius))
			return
		}
		if (b.route.stamp != stamp || b.route.displaced) && !b.routeHolds(w, grid, e, l.point, step) {
			b.plan(w, e)
			return
		}
		to, arrived := b.advance(l.point, step)
		l.move(w, index, e, to)
		if arrived {
			b.stop(w, e, Arrived)
		}
	})
}
