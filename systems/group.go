package systems

import (
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// A GroupOrder sends walkers somewhere together.
type GroupOrder struct {
	// Units may come in any order. Those that are no walkers, or are gone, are left out.
	Units []ecs.Entity
	Goal  nav.Goal
	// KeepPace has all go no faster than the slowest.
	KeepPace bool
}

// Group returns the units. A match packs them by it, and leaves out those that the
// sender may not order.
func (o *GroupOrder) Group() *[]ecs.Entity { return &o.Units }

// TravelGroup is [Travel] for many walkers. It searches once for each kind of them, so
// they take one route, side by side where there is room, and they end round the goal in
// about the arrangement that they have now. Each gets its own [PathFound] and [RouteEnded].
//
// A walker that already waits for a path to Order{Goal: order.Goal} keeps that order. So
// to move a group in actions of your own, start those and then call TravelGroup.
func TravelGroup(w *ecs.World, order GroupOrder) {
	units := slices.Compact(slices.Sorted(slices.Values(order.Units)))
	units = slices.DeleteFunc(units, func(e ecs.Entity) bool {
		b, own := bodyOf(w, e), Order{Goal: order.Goal}
		waits := b != nil && b.mode == planning && b.order == own
		return !waits && !Travel(w, e, own) || !locationOf(w, e).point.Finite()
	})
	if len(units) < 2 {
		return
	}
	bodies, f := ecs.DirectIn(w, Walker), measureFormation(w, units)
	plans := groupPlans.Get(w)
	plans.last = plans.last%math.MaxUint32 + 1
	if len(units) >= largeGroup && plans.busy != w.Tick()-1 {
		plans.busy = w.Tick()
	}
	leader, least := ecs.None, math.Inf(1)
	for _, e := range units {
		b, offset := bodies.Get(e), locationOf(w, e).point.Sub(f.center)
		if d := offset.Len(); d < least {
			leader, least = e, d
		}
		offset = geom.Vec{}.Toward(offset.Scale(f.shrink), 2.5*f.spread)
		b.group = membership{
			id: plans.last, across: uint8(nav.CellsAcross(f.widest[b.Kind])),
			breadth: float32(2.4 * f.spread), x: float32(offset.X), y: float32(offset.Y),
		}
		if order.KeepPace {
			b.group.pace = float32(f.slowest)
		}
		b.enter(w, e, planning)
	}
	// The route is found from where the first in the queue stands.
	queue := *pathQueue.Get(w)
	first := slices.IndexFunc(queue, func(e ecs.Entity) bool { return bodies.Get(e) != nil && bodies.Get(e).group.id == plans.last })
	if i := slices.Index(queue, leader); i >= 0 {
		queue[first], queue[i] = queue[i], queue[first]
	}
}

// Ordering a largeGroup takes about half of the default path budget.
const largeGroup = 500

// A membership is a walker's part in a group order. Its names are part of the save format.
type membership struct {
	id      uint32  // of the group, or 0
	across  uint8   // the cells that the widest of its kind in the group needs
	short   bool    // the group's route ends short of the goal
	pace    float32 // its highest speed, or 0
	breadth float32 // of the group
	x, y    float32 // its place, from the middle of the group
}

func (m *membership) offset() geom.Vec { return geom.V(float64(m.x), float64(m.y)) }

func (m *membership) width() float64 { return within(float64(m.breadth), 1, 200) }

// A formation is how a group stands.
type formation struct {
	center geom.Vec
	// shrink draws a group that is scattered together. spread is then the root of the
	// mean square of the distances from the centre.
	shrink, spread float64
	slowest        float64
	widest         map[string]float64 // radius, by kind
}

func measureFormation(w *ecs.World, units []ecs.Entity) formation {
	f, n := formation{slowest: math.MaxFloat32, widest: map[string]float64{}}, float64(len(units))
	var area, squares float64
	for _, e := range units {
		b := ecs.DirectIn(w, Walker).Get(e)
		radius := within(b.Radius, 0.25, nav.MaxRadius)
		f.center, area = f.center.Add(locationOf(w, e).point.Scale(1/n)), area+float64(radius*radius)
		f.widest[b.Kind] = max(f.widest[b.Kind], radius)
		if b.Speed > 0 {
			f.slowest = min(f.slowest, b.Speed)
		}
	}
	for _, e := range units {
		offset := locationOf(w, e).point.Sub(f.center)
		squares += offset.Dot(offset)
	}
	// A disc that is packed tight has a spread of about 0.75 of this root.
	loosest := float64(1.3*math.Sqrt(area)) + 2
	f.shrink, f.spread = 1, math.Sqrt(squares/n)
	if f.spread > loosest {
		f.shrink, f.spread = loosest/f.spread, loosest
	}
	return f
}
