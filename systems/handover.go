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
//	A new body, or another's, comes     it stands, however that was written
//	Set gives it a copy of its own body the order goes on
//
// Set is a Remove and then an Add, so when a body goes it is too early to know
// whether its order is over. That is decided when the queue next drains.
func keepOrdersWhole(w *ecs.World) {
	Position.OnDetach(w, func(w *ecs.World, e ecs.Entity, _ *Location) { Halt(w, e) })
	Walker.OnDetach(w, suspendOrder)
	Walker.OnAttach(w, resumeOrder)
	// Replace, and an assignment through a pointer, run no hooks.
	var overwritten ecs.Entity
	Walker.OnDrop(w, func(_ *ecs.World, e ecs.Entity, b *Body) {
		if overwritten = ecs.None; b.ordered() {
			overwritten = e
		}
	})
	Walker.OnStore(w, func(w *ecs.World, e ecs.Entity, b *Body) {
		if e == overwritten && b.owner != e {
			events.Send(w, bodyLost.To(e, ecs.Tag{}))
		}
		b.adopt(w, e)
		overwritten = ecs.None
	})
	bodyLost.On(w, events.Last, abandonUnlessResumed)
}

func suspendOrder(w *ecs.World, e ecs.Entity, b *Body) {
	if b.ordered() {
		events.Send(w, bodyLost.To(e, ecs.Tag{}))
	}
	b.underway = false
	b.enter(w, e, standing)
	ecs.DirectIn(w, Walker).Flush() // so that the trackers drop it as it is now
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
