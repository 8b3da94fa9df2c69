package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// bodyLost tells an entity that it lost a body which had an order.
var bodyLost = events.New[ecs.Tag]("tickwork.walker.lost")

// keepOrdersWhole makes each order end with one [RouteEnded], whichever of the
// walker's two components comes or goes.
//
//	The position goes                   the order is abandoned
//	The body goes                       the order is abandoned
//	A new body, or another's, comes     it stands
//	Set gives it a copy of its own body the order goes on
//
// Set is a Remove and then an Add, so when a body goes it is too early to know
// whether its order is over. That is decided when the queue next drains.
func keepOrdersWhole(w *ecs.World) {
	Position.OnDetach(w, func(w *ecs.World, e ecs.Entity, _ *Location) { Halt(w, e) })
	Walker.OnDetach(w, suspendOrder)
	Walker.OnAttach(w, resumeOrder)
	bodyLost.On(w, events.Last, abandonUnlessResumed)
}

func suspendOrder(w *ecs.World, e ecs.Entity, b *Body) {
	if b.ordered() {
		events.Send(w, bodyLost.To(e, ecs.Tag{}))
	}
	b.underway = false
	b.enter(w, e, standing)
}

func resumeOrder(w *ecs.World, e ecs.Entity, b *Body) {
	p := planners.Get(w)
	p.requireKind(b.Kind)
	b.adopt(w, e)
	p.ground(b.Kind, b.Radius) // so that its first order finds that ready
	// The copy may be older than its turn in the path queue, so it asks again.
	b.queued = false
	if b.mode == planning {
		b.plan(w, e)
	} else if b.route.lost {
		b.ask(w, e)
	}
}

func abandonUnlessResumed(w *ecs.World, lost *events.Event[ecs.Tag]) {
	if b := Walker.Get(w, lost.Target); b == nil || !b.ordered() {
		events.Send(w, RouteEnded.To(lost.Target, Abandoned))
	}
}

// adopt makes sure that a body copied from another entity takes no order along.
func (b *Body) adopt(w *ecs.World, e ecs.Entity) {
	if b.owner != e {
		*b = Body{
			Speed: b.Speed, HoldsGround: b.HoldsGround, Radius: b.Radius, Weight: b.Weight, Kind: b.Kind,
			Tolerance: b.Tolerance, Facing: b.Facing, owner: e,
		}
		b.enter(w, e, standing)
	}
}
