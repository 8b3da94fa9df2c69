package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// Walker lets an entity that has a [Position] move across the map, by [Steer] or
// [Travel]. One that stands still costs nothing per tick.
var Walker = ecs.NewComponent[Body]("tickwork.walker")

// A Body is the value of [Walker]. Its exported fields may change at any time. The
// rest of the value holds its order, so assigning a whole new one abandons that.
type Body struct {
	// Speed is in cells a second, on terrain that costs 1.
	Speed float64
	// HoldsGround keeps the crowd from pushing it while it stands. Others go round.
	HoldsGround bool

	// These names are part of the save format. A body is four cache lines, and all
	// that a plain step along a route needs is in the first.
	mode     mode
	gait     gait
	queued   bool     // it has a place in the path queue
	underway bool     // it got its order in mid-stride, and has not had to stand since
	end      RouteEnd // of its last order, while it stands
	touched  bool     // by another walker, on its present leg
	flies    bool     // as its kind said when it was last refitted
	route    route

	// Radius is half the side of the square that walls stop, and that of the circle
	// which other walkers meet, up to [nav.MaxRadius]. A collider of package physics
	// replaces it with its own.
	Radius float64
	// Weight, if positive, makes it one of the crowd: it and others with a weight make
	// room for one another, and the lighter gives way more. Without one it passes
	// through other walkers.
	Weight float64
	// Kind is a name given to [DefineWalkerKind], or "".
	Kind string `tickwork:"walker"`
	// Tolerance lets a walker that has been pushed count a turning point or its goal as
	// reached within this distance. A crowd needs none.
	Tolerance float64
	// Facing is the direction, of length 1, in which it last set out or turned.
	Facing geom.Vec

	direction geom.Vec // while steering
	order     Order
	owner     ecs.Entity
	size      size
	group     membership
	stalled   float32 // the seconds for which it has made no progress
	setbacks  uint16  // of its order: see giveUpAfter
	restless  uint16  // the ticks for which it may still be pushed about, while it stands
}

// The numbers of the modes and the gaits are part of the save format.
type mode uint8

const (
	standing mode = iota
	steering
	planning
	following
)

// A gait says how much a walker's step must look at.
type gait uint8

const (
	plain   gait = iota // the first cache line of its body
	special             // also its kind, its width and its group's pace
	crowded             // also other walkers
	swept               // also its collider, and other walkers if it has a weight
)

// A size is a walker as the crowd last took it. As state, it is the same in a game
// that is loaded as in the one that was saved, however the body was written to.
type size struct {
	radius, weight float32 // both 0 outside the crowd
	layers, mask   uint32
}

// refit derives the gait and the size from the exported fields and the collider, and
// reports whether the size has changed.
func (b *Body) refit(w *ecs.World, e ecs.Entity) (changed bool) {
	now, weight, next := size{}, b.Weight, plain
	if b.Kind != "" || b.Radius > 0.5 || b.group.id != 0 {
		next = special
	}
	flies := b.Kind != "" && planners.Get(w).kinds[b.Kind].Flies
	if c := spaces.Get(w).collision; c != nil {
		if radius, own, layers, mask, ok := c.Size(e); ok {
			b.Radius, now.layers, now.mask, next = min(radius, nav.MaxRadius), layers, mask, swept
			if !(weight > 0) {
				weight = own
			}
		}
	}
	if weight > 0 {
		now.radius, now.weight = float32(within(b.Radius, 0.01, nav.MaxRadius)), float32(within(weight, 1e-6, 1e6))
		if next != swept {
			now.layers, now.mask, next = ^uint32(0), ^uint32(0), crowded
		}
	}
	if next != b.gait {
		b.route.left = 0 // each gait measures its own
	}
	changed = now != b.size || flies != b.flies
	b.size, b.flies, b.gait = now, flies, next
	return changed
}

// within clamps v. It takes NaN for low.
func within(v, low, high float64) float64 {
	if v > low {
		return min(v, high)
	}
	return low
}

// A MoveState tells an animation what a walker is doing.
type MoveState uint8

// The move states.
const (
	// Idle stands still or is pushed, and perhaps waits for a path.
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

// InCrowd reports whether the walker has a weight: its own, or that of its physics.Mover.
func (b *Body) InCrowd() bool { return b.size.weight > 0 }

// Flies reports whether the walker is of a kind that flies, so that no wall stops it.
func (b *Body) Flies() bool { return b.flies }

// Order returns the order from [Travel] that the walker is carrying out, if any.
func (b *Body) Order() (order Order, ok bool) {
	if b.ordered() {
		return b.order, true
	}
	return order, false
}

func (b *Body) ordered() bool { return b.mode == planning || b.mode == following }
