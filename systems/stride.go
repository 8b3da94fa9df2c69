package systems

import (
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// A stride is one tick's step of a walker that more than walls can stop, from its
// choice until it is taken.
type stride struct {
	mover
	ground    *nav.Ground
	collision Collision // or nil, if it has no collider
	mode      mode
	tick      int64
	delta     geom.Vec
	step      float64 // that it could go
	left      float64 // to its goal, if it is on its last leg, and otherwise more than any gap

	// What it found among its neighbours.
	touched, queueing, nearHolder bool
	wakes                         bool     // it overlaps one that is at rest
	restless                      uint16   // the most of those that push it
	settled                       RouteEnd // of one beside it that had the same goal
	wayTaken, wayHeld             bool     // one beside it stands on its next waypoint, and holds its ground

	deflected bool // by a wall, or by the rest of its move
}

// An order is given up when its setbacks add up to giveUpAfter.
const (
	giveUpAfter = 1000
	pushedBack  = 8   // behind a wall; in a queue that counts 1
	circling    = 64  // so many of those count as being stuck
	stuck       = 80  // for patience, so that it looks for another way
	stuckAgain  = 250 // on that way, without having passed a turn of it

	// patience is in seconds. Time in a queue counts for a part.
	patience, queueingCounts = 1.0, 1.0 / 32
)

// stir lets a walker in the crowd be pushed about, until it comes to rest or a few
// seconds after any walker has last set it or its neighbours going.
func (b *Body) stir(w *ecs.World) {
	if b.size.weight > 0 {
		b.restless = restlessTicks(w)
	}
}

func restlessTicks(w *ecs.World) uint16 { return uint16(4 * min(w.Rate(), 10_000)) }

// chooseStep adds the stride of a walker, as it would be with no one in its way.
func (set *moverSet) chooseStep(w *ecs.World, m *mover, g *nav.Ground, step float64) {
	e, b, l := m.entity, m.body, m.location
	s := stride{mover: *m, ground: g, mode: b.mode, tick: w.Tick(), step: min(step, 4*nav.MaxSize), left: math.MaxFloat32}
	if b.gait == swept {
		s.collision = set.space.collision
	}
	var heading geom.Vec
	switch {
	case b.mode == steering:
		s.delta, heading = b.direction.Scale(s.step), b.Facing
	case b.mode != following:
		if b.HoldsGround || b.size.weight == 0 {
			set.rouseNeighbours(w, e, b.restless)
			b.restless = 0
			set.remove(e.Slot())
			return
		}
	case !b.keepsRoute(w, &s):
		b.plan(w, e)
		return
	default:
		heading = s.aim(w)
	}
	if a := set.crowd.agentOf(e); a != nil && heading != (geom.Vec{}) {
		a.headingX, a.headingY, a.step = float32(heading.X), float32(heading.Y), float32(s.delta.Len())
		if l.moved >= w.Tick()-1 {
			a.lastStep = float32(within(l.point.Sub(l.previous).Dot(heading), 0, s.step))
		}
	}
	set.jostled = append(set.jostled, s)
}

// keepsRoute reports whether the route is still good after a change of the map, or
// after the game has moved the walker.
func (b *Body) keepsRoute(w *ecs.World, s *stride) bool {
	r, g, ahead := &b.route, s.ground, b.Waypoints()
	if len(ahead) == 0 {
		return false
	}
	if r.displaced {
		r.displaced, r.left, b.touched = false, 0, true
		if !legsAreClear(g, s.location.point, ahead[:1], b.Radius) && !s.stepBack() {
			return false
		}
	}
	if r.stamp != g.Stamp() && (b.order.Urgent || hasTurn(w, s.entity, recheckTicks)) {
		r.stamp = g.Stamp()
		// The leg that it is on, from where that began or from where it is.
		clear := r.next > 0 && g.CanWalk(r.waypoints[r.next-1], b.Waypoints()[0], b.Radius)
		return (clear || legsAreClear(g, s.location.point, b.Waypoints()[:1], b.Radius)) && b.restHolds(w, g)
	}
	return true
}

// stepBack leads the walker back onto its leg, if it sees a way there.
func (s *stride) stepBack() bool {
	r := &s.body.route
	if r.next == 0 || !s.slideWaypoint(r.waypoints[r.next-1:], 1, 0, -1, -2.5) {
		return false
	}
	r.next--
	return true
}

// slideWaypoint moves the first of a leg's two ends along it, to the first of some
// distances past the walker that it can go straight to.
func (s *stride) slideWaypoint(leg []geom.Vec, distances ...float64) bool {
	b, at := s.body, s.location.point
	passed := at.Sub(leg[0]).Dot(leg[1].Sub(leg[0]).Unit())
	for _, distance := range distances {
		if to := leg[0].Toward(leg[1], max(passed+distance, 0)); s.ground.CanWalk(at, to, b.Radius) && (s.collision == nil || s.collision.Clear(s.entity, to)) {
			leg[0], b.route.left = to, 0
			return true
		}
	}
	return false
}

// aim passes the waypoints that the walker is done with, sets its step towards the
// next, and returns that direction.
func (s *stride) aim(w *ecs.World) (heading geom.Vec) {
	b, at := s.body, s.location.point
	ahead := b.Waypoints()
	distance := at.Dist(ahead[0])
	for len(ahead) > 1 && (distance <= arrivalSlack || (distance <= s.step || b.touched && hasTurn(w, s.entity, 4)) && s.mayPass(distance, ahead)) {
		b.route.next, b.route.left, b.touched, ahead = b.route.next+1, 0, false, ahead[1:]
		distance = at.Dist(ahead[0])
	}
	if len(ahead) > 1 && b.touched && hasTurn(w, s.entity, 4) && s.beyond(ahead) && s.slideWaypoint(ahead, 2, 0.5, 0) {
		distance = at.Dist(ahead[0])
	}
	if len(ahead) == 1 {
		s.left = distance
	}
	if distance <= arrivalSlack {
		return heading
	}
	heading = ahead[0].Sub(at).Scale(1 / distance)
	s.delta, b.Facing = heading.Scale(min(s.step, distance)), heading
	return heading
}

// beyond reports whether the crowd has carried the walker past its next waypoint, so
// that the way there leads back.
func (s *stride) beyond(ahead []geom.Vec) bool {
	past, next := s.location.point.Sub(ahead[0]), ahead[1].Sub(ahead[0])
	if r := &s.body.route; r.next > 0 && past.Dot(ahead[0].Sub(r.waypoints[r.next-1])) < 0 {
		return false // it is only on the inside of a sharp turn
	}
	return !s.body.route.detour && past.Dot(next) > 0
}

// mayPass reports whether a walker is near or beyond its next waypoint, or queues for
// it, and loses little by making straight for the one after. So a crowd need not touch one point.
func (s *stride) mayPass(distance float64, ahead []geom.Vec) bool {
	b, g, at := s.body, s.ground, s.location.point
	near := max(s.step, b.Radius, b.Tolerance)
	if !b.route.detour {
		near += float64(3 * b.Radius)
	}
	dearer := 1.0
	if b.route.queueing && !b.route.detour && (b.group.id == 0 || distance < near+gateSpacing) {
		dearer = 1.5 // than waiting
	} else if distance > near && !s.beyond(ahead) {
		return false
	}
	return g.CanWalk(at, ahead[1], b.Radius) &&
		(g.Uniform() || g.LineCost(at, ahead[1]) <= dearer*(g.LineCost(at, ahead[0])+g.LineCost(ahead[0], ahead[1])+arrivalSlack)) &&
		(s.collision == nil || s.collision.Clear(s.entity, ahead[1]))
}

// meetStander notes a neighbour that stands against a walker with an order.
func (s *stride) meetStander(m *meeting) {
	b, o := s.body, m.other.body
	if s.mode != following {
		return
	}
	if o.mode == standing && o.order.Goal == b.order.Goal && (o.end == Arrived || o.end == Blocked && s.settled == 0) {
		s.settled = o.end
	}
	if ahead := b.Waypoints(); m.other.at.Dist(ahead[0]) < m.both {
		s.wayTaken, s.wayHeld = true, s.wayHeld || m.other.holds()
	}
}

// takeStep makes a walker's one move of the tick.
func (set *moverSet) takeStep(w *ecs.World, s *stride) {
	e, b, l := s.entity, s.body, s.location
	if a := set.crowd.agentOf(e); a != nil {
		a.headingX, a.headingY, a.step, a.lastStep = 0, 0, 0, 0
	}
	from := l.point
	var to geom.Vec
	if s.collision != nil {
		to = s.collision.Sweep(e, s.delta)
	} else {
		to = s.ground.Slide(from, s.delta, b.Radius)
	}
	off := from.Add(s.delta).Sub(to)
	s.deflected = off.Dot(off) > 1e-14
	if s.deflected && s.nearHolder && set.crowd.entersHolder(e, to, &set.found) {
		to = from
	}
	if ahead := b.Waypoints(); s.left <= s.step+arrivalSlack && len(ahead) == 1 && to.Dist(ahead[0]) < 1e-3 && !s.deflected {
		to = ahead[0]
	}
	// A push too small to see is left out, so that a crowd comes to rest.
	walks := s.mode == following || s.mode == steering
	moves := to != from && (walks || b.gait == swept && s.deflected || to.Dist(from) > 0.002*b.Radius)
	if moves {
		set.crowd.shift(e, b, to)
		set.space.move(w, e, l, to, false)
	}
	if !walks {
		b.restless = max(min(max(b.restless, s.restless), restlessTicks(w)), 1) - 1
	}
	if s.wakes && walks {
		set.rouseNeighbours(w, e, restlessTicks(w))
	} else if s.wakes {
		set.rouseNeighbours(w, e, b.restless)
	}
	switch {
	case b.mode != s.mode: // a watcher of the move has given it another order
	case b.mode == following:
		set.judgeProgress(w, s, from)
	case !walks && (!moves || b.restless == 0):
		b.restless = 0
		set.remove(e.Slot())
	}
}

// rouseNeighbours lets those at rest that e overlaps be pushed, for some ticks.
func (set *moverSet) rouseNeighbours(w *ecs.World, e ecs.Entity, ticks uint16) {
	a := set.crowd.agentOf(e)
	if a == nil || ticks == 0 {
		return
	}
	for _, slot := range set.crowd.near(a, a.at, float64(a.radius), &set.found) {
		o := &set.crowd.agents[slot]
		if o != a && o.body.restless == 0 && !o.body.HoldsGround && o.at.Dist(a.at) < float64(a.radius)+float64(o.radius) {
			o.body.restless = ticks
			set.note(w, o.entity, o.body)
		}
	}
}

// judgeProgress ends an order that is done or hopeless, and has a walker that is
// stuck look for another way.
func (set *moverSet) judgeProgress(w *ecs.World, s *stride, from geom.Vec) {
	e, b, at := s.entity, s.body, s.location.point
	r, ahead := &b.route, b.Waypoints()
	if len(ahead) == 0 {
		return
	}
	b.touched, b.route.queueing = b.touched || s.touched, s.queueing
	distance, seconds := at.Dist(ahead[0]), w.Delta()
	stalled := float64(b.stalled)
	switch gain := float64(s.step / 4); {
	case s.step == 0:
	case r.left == 0:
		r.left = distance
	case distance < r.left-gain:
		r.left, stalled = distance, max(stalled-seconds, 0)
	case s.queueing:
		stalled += float64(seconds * queueingCounts)
	case distance < from.Dist(ahead[0])-gain: // it makes up lost ground
		stalled += float64(seconds / 4)
	default:
		stalled += seconds
	}
	b.stalled = float32(stalled)

	setbacks := b.setbacks
	if s.deflected {
		b.touched = true
		if !r.lost && hasTurn(w, e, 4) && !legsAreClear(s.ground, at, ahead[:1], b.Radius) {
			b.setbacks++
			if !s.queueing {
				b.setbacks += pushedBack - 1
			}
			if r.lost = !s.stepBack(); r.lost {
				b.ask(w, e)
			}
		}
	}
	// A turn can be taken elsewhere, and so can a goal such as the side of a building.
	elsewhere := s.wayHeld && !r.detour && b.group.id == 0 && (len(ahead) > 1 || !isCell(b.order.Goal, nav.CellAt(ahead[0])))
	switch {
	case !elsewhere && set.hasArrived(w, s, distance):
		b.stop(w, e, Arrived)
	case b.setbacks >= giveUpAfter || s.settled == Blocked && stalled > patience/2:
		b.stop(w, e, Blocked)
	case elsewhere || stalled > patience || b.setbacks/circling > setbacks/circling:
		if r.detour && r.next == 0 {
			b.setbacks += stuckAgain - stuck
		}
		b.setbacks, b.stalled, r.detour = b.setbacks+stuck, 0, true
		b.plan(w, e)
	}
}

// hasArrived reports whether a walker is at its goal, or as near as those allow who
// stand there. distance is that to its next waypoint.
func (set *moverSet) hasArrived(w *ecs.World, s *stride, distance float64) bool {
	b, slow := s.body, s.body.stalled > patience/2
	if len(b.Waypoints()) == 1 {
		near := arrivalSlack
		if b.touched {
			near = max(near, b.Tolerance)
		}
		if s.touched && (s.left <= s.step || b.stalled > patience/8) {
			near = max(near, b.Radius/2)
		}
		if distance <= near || s.wayHeld || s.wayTaken && slow {
			return true
		}
	}
	a := set.crowd.agentOf(s.entity)
	if s.settled != Arrived || a == nil || !hasTurn(w, s.entity, 8) || !slow && b.group.id != 0 {
		return false
	}
	// How much of the ground that is nearer to the goal have those with that goal taken?
	goal, taken, length := b.route.waypoints[len(b.route.waypoints)-1], int64(0), int64(0)
	distance = a.at.Dist(goal)
	for _, slot := range set.crowd.near(a, goal, distance, &set.found) {
		if o := &set.crowd.agents[slot]; o.body.mode == standing && o.body.end == Arrived && o.body.order.Goal == b.order.Goal && o.at.Dist(goal) < distance+float64(o.radius) {
			taken, length = taken+int64(float64(o.radius)*float64(o.radius)*sumUnit), length+int64(2*float64(o.radius)*sumUnit)
		}
	}
	if slow { // even in single file they would reach no farther
		return distance < float64(1.5*float64(length)/sumUnit)+1
	}
	return float64(taken)/sumUnit > 0.8*distance*distance
}
