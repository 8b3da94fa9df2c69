package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/overlay"
)

// Movement is the plugin for [Walker], the map and the path queue. It calls [Space],
// and adds the systems "tickwork.paths" and "tickwork.movement".
func Movement(w *ecs.World) {
	if w.Uses(movers) {
		return
	}
	declareMap(w)
	w.Use(Walker, movers, pathQueue, groupPlans, planners, pathDue, bodyLost, PathFound, RouteEnded)
	planners.Get(w).follow(w)
	movers.Get(w).follow(w)
	spaces.Get(w).movers = movers.Get(w)
	keepOrdersWhole(w)
	events.Handle(w, Walker, pathDue, events.Last, answerUrgent)
	w.Schedule(ecs.System{Name: "tickwork.paths", Run: answerQueue, WhileFrozen: true})
	w.Schedule(ecs.System{Name: "tickwork.movement", Run: moveWalkers, WhileFrozen: true})
	overlay.Add(w, drawMovement)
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
	b := ecs.DirectIn(w, Walker).Get(e) // Get would copy it, for trackers that enter calls anyway
	if b == nil || !Position.Has(w, e) {
		return nil
	}
	w.NoteEdit()
	planners.Get(w).requireKind(b.Kind)
	b.adopt(w, e)
	return b
}

func (b *Body) stop(w *ecs.World, e ecs.Entity, end RouteEnd) {
	b.forget(w, e, end)
	b.enter(w, e, standing)
}

// forget drops what the walker was told, and reports the end of an order. One that
// has ended by itself keeps its goal, for the crowd that follows it there.
func (b *Body) forget(w *ecs.World, e ecs.Entity, end RouteEnd) {
	if b.ordered() {
		events.Send(w, RouteEnded.To(e, end))
	}
	if b.mode != standing {
		b.end = end
	}
	if b.end == Abandoned {
		b.order = Order{}
	}
	b.direction, b.group, b.stalled, b.setbacks = geom.Vec{}, membership{}, 0, 0
	b.underway, b.touched, b.route.detour = false, false, false
	b.route.clear()
}

func (b *Body) enter(w *ecs.World, e ecs.Entity, next mode) {
	m := movers.Get(w)
	if b.refit(w, e) || b.mode != next {
		b.stir(w)
	}
	b.mode = next
	m.note(w, e, b)
}

// step returns how far the walker goes in this tick, on terrain that costs 1.
func (b *Body) step(seconds float64) float64 {
	speed := b.Speed
	if b.gait != plain && b.group.pace > 0 {
		speed = min(speed, float64(b.group.pace))
	}
	if step := float64(speed * seconds); step > 0 {
		return step
	}
	return 0
}

// moveWalkers moves at once those that nothing but walls can stop. The rest choose
// their steps, then all feel their neighbours, and only then any of them moves.
func moveWalkers(w *ecs.World) {
	set, p, seconds, frozen := movers.Get(w), planners.Get(w), w.Delta(), Frozen(w, ecs.None)
	if set.count == 0 {
		return
	}
	usual := p.ground("", 0)
	usualStamp, uniform := usual.Stamp(), usual.Uniform()
	set.jostled = set.jostled[:0]
	for m := range set.all() {
		e, b, l := m.entity, m.body, m.location
		if frozen && Frozen(w, e) {
			continue
		}
		if b.gait == swept && (b.refit(w, e) || b.Radius > set.widest) {
			set.note(w, e, b)
		}
		g, stamp := usual, usualStamp
		if b.gait != plain && (b.Kind != "" || b.Radius > 0.5) {
			g = p.ground(b.Kind, b.Radius)
			stamp = g.Stamp()
		}
		step := b.step(seconds)
		if g != usual || !uniform {
			step /= g.Cost(l.point)
		}
		switch {
		case b.mode == planning && b.underway: // its path did not come in time
			b.underway = false
			b.enter(w, e, planning)
		case b.gait >= crowded:
			set.chooseStep(w, m, g, step)
		case b.mode == steering:
			set.space.move(w, e, l, g.Slide(l.point, b.direction.Scale(step), b.Radius), false)
		case b.mode != following:
			b.underway, b.restless = false, 0
			set.note(w, e, b)
		case (b.route.stamp != stamp || b.route.displaced) && !b.routeHolds(w, g, e, l.point, step):
			b.plan(w, e)
		default:
			to, arrived := b.advance(l.point, step)
			set.space.move(w, e, l, to, false)
			if arrived {
				b.stop(w, e, Arrived)
			}
		}
	}
	set.feelAll(w)
	for i := range set.jostled {
		set.takeStep(w, &set.jostled[i])
	}
}
