package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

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
	mode     mode
	queued   bool // it has a place in the path queue
	underway bool // it got its order in mid-stride, and has not had to stand since
	route    route

	// Radius is half the side of the square that walls stop, at most 0.5.
	Radius float64
	// Tolerance is for a walker that something else keeps pushing, as a crowd does.
	// Once pushed, it has reached a turning point or its goal within this distance.
	Tolerance float64
	// Facing is the direction, of length 1, in which it last set out or turned.
	Facing geom.Vec

	direction geom.Vec // while steering
	order     Order
	owner     ecs.Entity
	_         [8]byte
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
	// Walking is steered, follows a route, or changes routes without a stop.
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
	if b.mode == steering || b.mode == following || b.underway {
		return Walking
	}
	return Idle
}

// Order returns the order from [Travel] that the walker is carrying out, if any.
func (b *Body) Order() (order Order, ok bool) { return b.order, b.ordered() }

func (b *Body) ordered() bool { return b.mode == planning || b.mode == following }
