package behaviors

import (
	"slices"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// ActionPriority is that of both [Locomotion] and [Construct], so each interrupts
// the other.
const ActionPriority action.Priority = 1

// Reasons for which a walk fails.
const (
	// ReasonUnreachable means that no path leads to the goal, or beside the site.
	ReasonUnreachable = "unreachable"
	// ReasonNoWalker means that the entity lacks [systems.Walker] or [systems.Position].
	ReasonNoWalker = "not a walker"
	// ReasonAbandoned means that other code halted or redirected the walker.
	ReasonAbandoned = "abandoned"
)

// Commands for a unit. They also work as events. Each acts at [events.Last], so
// any other listener can veto it.
var (
	// Walk starts [Locomotion] with an order, such as [ClickOrder] makes, or restarts
	// it. It is refused while the unit is steered.
	Walk = events.New[systems.Order]("tickwork.walk")
	// WalkGroup is [Walk] for many units at once, which then go together as by
	// [systems.TravelGroup]. Send it to [events.Broadcast]. Each unit is sent its own
	// Walk, which can be vetoed or refused while the rest go.
	WalkGroup = events.New[systems.GroupOrder]("tickwork.walk-group")
	// Steer says which way the held keys point. The first direction starts
	// [Locomotion], in place of any path, and zero completes it.
	Steer = events.New[geom.Vec]("tickwork.steer")
	// Cancel interrupts the unit's action, whichever it is.
	Cancel = events.New[ecs.Tag]("tickwork.cancel")
)

// ClickOrder returns the order for a player's click on p: urgent, and to that cell or
// else the nearest one that can be reached. An order with a plain [nav.To] fails
// instead.
func ClickOrder(p geom.Vec) systems.Order {
	return systems.Order{Goal: nav.To(nav.CellAt(p)).OrNearest(), Urgent: true}
}

var walking = ecs.NewViewResource[ecs.Tag]("tickwork.walking")

// Walking is the plugin for [Locomotion], [WalkTo] and the commands [Walk],
// [WalkGroup], [Steer] and [Cancel]. It calls [systems.Movement].
func Walking(w *ecs.World) {
	if w.Uses(walking) {
		return
	}
	systems.Movement(w)
	w.Use(walking, Locomotion, Walk, WalkGroup, Steer, Cancel)
	Walk.On(w, events.Last, func(w *ecs.World, e *events.Event[systems.Order]) {
		if steered(w, e.Target) {
			Locomotion.Start(w, e.Target, Motion{Order: e.Data}) // reports the refusal
		} else {
			Locomotion.Restart(w, e.Target, Motion{Order: e.Data})
		}
	})
	WalkGroup.On(w, events.Last, walkGroup)
	Steer.On(w, events.Last, func(w *ecs.World, e *events.Event[geom.Vec]) {
		if points(e.Data) && !steered(w, e.Target) {
			Locomotion.Restart(w, e.Target, Motion{Direction: e.Data})
		}
	})
	Cancel.On(w, events.Last, func(w *ecs.World, e *events.Event[ecs.Tag]) { action.Cancel(w, e.Target) })
}

func walkGroup(w *ecs.World, e *events.Event[systems.GroupOrder]) {
	group, order := e.Data, systems.Order{Goal: e.Data.Goal}
	group.Units = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(group.Units))), func(unit ecs.Entity) bool {
		if !systems.Walker.Has(w, unit) {
			return true
		}
		_, _ = events.Propagate(w, Walk.To(unit, order)) // only a singleton gives an error
		body := ecs.DirectIn(w, systems.Walker).Get(unit)
		if body == nil {
			return true
		}
		taken, _ := body.Order()
		return taken != order || len(body.Waypoints()) > 0
	})
	systems.TravelGroup(w, group)
}

// WalkTo carries out an order and completes on arrival. It is for other scripts
// and actions to [script.Call]; interrupting it halts the walker. It needs the
// plugin [systems.Movement].
var WalkTo = script.New("tickwork.walk-to", func(s *script.Steps[systems.Order]) {
	s.Require(func(r script.Run[systems.Order]) bool { return systems.Travel(r.World, r.Entity, *r.Locals) }, ReasonNoWalker)
	s.Defer(func(r script.Run[systems.Order]) {
		if outcome, _ := r.Outcome(); outcome == script.Interrupted {
			systems.Halt(r.World, r.Entity)
		}
	})
	script.Await(s, systems.RouteEnded, func(r script.Run[systems.Order], end systems.RouteEnd) bool {
		switch end {
		case systems.Arrived:
		case systems.Unreachable:
			r.Fail(ReasonUnreachable)
		case systems.Blocked:
			r.Fail(ReasonBlocked)
		default:
			r.Fail(ReasonAbandoned)
		}
		return true
	}).Label("walking")
})

// A Motion is the locals of [Locomotion].
type Motion struct {
	// Direction, unless it is zero, steers the unit until a [Steer] of zero.
	Direction geom.Vec
	// Order is carried out otherwise.
	Order systems.Order
}

// Locomotion is the action of walking, along a path or by direction.
var Locomotion = action.New("locomotion", ActionPriority, func(s *script.Steps[Motion]) {
	byKeys := func(r script.Run[Motion]) bool { return points(r.Locals.Direction) }
	s.Defer(func(r script.Run[Motion]) {
		if byKeys(r) {
			systems.Halt(r.World, r.Entity)
		}
	})
	s.If(byKeys, func() {
		s.Require(func(r script.Run[Motion]) bool { return systems.Steer(r.World, r.Entity, r.Locals.Direction) }, ReasonNoWalker)
		script.Await(s, Steer, func(r script.Run[Motion], direction geom.Vec) (released bool) {
			if points(direction) {
				r.Locals.Direction = direction
				systems.Steer(r.World, r.Entity, direction)
			}
			return !points(direction)
		}).Label("steering")
	}).Else(func() {
		script.Call(s, WalkTo, func(r script.Run[Motion]) systems.Order { return r.Locals.Order }).Label("walking")
	})
})

func points(direction geom.Vec) bool { return direction.Unit() != geom.Vec{} }

func steered(w *ecs.World, e ecs.Entity) bool {
	motion := Locomotion.Locals(w, e)
	return motion != nil && points(motion.Direction)
}
