package physics

import (
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// maxTurns is how many surfaces one move may follow. The rest of it is lost.
const maxTurns = 16

// sameSurface is the least cosine between the normals of two contacts that are one.
const sameSurface = 0.99

var (
	movers         = ecs.NewQuery1(Mover)
	unfrozenMovers = movers.With(systems.Unfrozen)
)

// A body is a member with a [Mover], while it is being moved. Only its probe moves
// until commit.
type body struct {
	probe
	member *member
	motion *Motion
	start  geom.Vec // of the probe's centre
	offset geom.Vec // of that from the entity's position
	wish   geom.Vec // the move that it set out to make
	walker bool
	// entangled is set if it began its move inside a solid.
	entangled bool
	// down is 1 or -1 by gravity's sign, and 0 without gravity.
	down float64
	// The motion's limits, made positive and finite.
	maxSlope, stepHeight float64
}

func (s *space) moveBodies(w *ecs.World) {
	s.collisions = s.collisions[:0] // any that the last tick left unsent are in no save
	bodies := movers
	if systems.Frozen(w, ecs.None) {
		if !w.Uses(systems.Unfrozen) {
			return
		}
		bodies = unfrozenMovers
	}
	dt, walkers := w.Delta(), w.Uses(systems.Walker)
	s.noticeWalls()
	ecs.Locked1(w, bodies, func(e ecs.Entity, motion *Motion) {
		m := s.filedMember(e)
		if m == nil {
			drift(w, e, motion, dt)
			return
		}
		if walkers && !s.takeWalker(m, motion) {
			return
		}
		if motion.Weight > 0 && s.nudgeFor(m).push != (geom.Vec{}) || !motion.still() {
			s.moveBody(m, motion, dt)
		} else {
			s.rest(m, motion, dt)
		}
	})
}

// takeWalker reports false for a walker whose own step is its move of this tick.
func (s *space) takeWalker(m *member, motion *Motion) bool {
	w := s.world
	walker := walkerOf(w, m.entity)
	if flies := walker != nil && walker.Flies(); flies != m.flies {
		m.flies, m.resting = flies, false
	}
	if walker == nil {
		return true
	}
	if weight := 1 + max(0, min(motion.Weight, farthest)); motion.fitted != weight && !math.IsNaN(weight) {
		motion.fitted = weight
		refitWalker(w, m.entity)
	}
	if m.sweptAt == s.now() || walker.State() == systems.Walking {
		return false
	}
	m.sweptAt = s.now()
	return true
}

// moveBody reports whether the result may depend on more than what the body touches: it
// began inside a solid, or the walkers' grid may hold it back.
func (s *space) moveBody(m *member, motion *Motion, dt float64) (held bool) {
	m.resting = false
	delta := s.ownMove(m, motion, dt)
	b := s.beginBody(m, motion, motion.through)
	b.move(delta)
	held = b.entangled || b.walker && b.shape.center != b.start
	b.commit()
	return held
}

// ownMove returns how far a body's velocity and its neighbours take it in this tick.
func (s *space) ownMove(m *member, motion *Motion, dt float64) geom.Vec {
	var n nudge
	if motion.Weight > 0 {
		n = s.nudgeFor(m)
	}
	motion.pushed = n.push
	return n.apply(motion.advance(dt), motion)
}

// drift moves an entity that has no shape to be stopped by.
func drift(w *ecs.World, e ecs.Entity, motion *Motion, dt float64) {
	motion.forgetContacts()
	if delta := motion.advance(dt); delta != (geom.Vec{}) {
		systems.MoveTo(w, e, systems.Slide(w, e, delta))
	}
}

// advance returns the move of one tick, and lets that time pass.
func (m *Motion) advance(dt float64) geom.Vec {
	m.accelerate(dt)
	delta := m.Velocity.Scale(dt)
	if m.knockLeft > 0 {
		// The knock's mean speed over the part of the tick for which it lasts.
		left := max(m.knockLeft-dt, 0)
		after := m.knock.Scale(left / m.knockLeft)
		delta = delta.Add(m.knock.Add(after).Scale((m.knockLeft - left) / 2))
		m.knock, m.knockLeft = after, left
	}
	if m.shoved != (geom.Vec{}) {
		delta, m.shoved = delta.Add(m.shoved), geom.Vec{}
	}
	return bounded(delta)
}

func (m *Motion) accelerate(dt float64) {
	m.Velocity.Y += float64(m.Gravity * dt)
	if m.Drag > 0 {
		m.slowDown(dt)
	}
	if !m.Velocity.Finite() {
		m.Velocity = geom.Vec{}
	}
	if down := sign(m.Gravity); m.MaxFall > 0 && m.Velocity.Y*down > m.MaxFall {
		m.Velocity.Y = m.MaxFall * down
	}
}

func (m *Motion) slowDown(dt float64) {
	const crawl = 1e-3 // units a second, below which it stops
	slowed := m.Velocity
	if m.Gravity != 0 {
		slowed.Y = 0
	}
	if slowed = slowed.Scale(1 / (1 + float64(m.Drag*dt))); slowed.Len() < crawl {
		slowed = geom.Vec{}
	}
	if m.Gravity != 0 {
		slowed.Y = m.Velocity.Y
	}
	m.Velocity = slowed
}

func sign(v float64) float64 {
	switch {
	case v > 0:
		return 1
	case v < 0:
		return -1
	}
	return 0
}

// beginBody returns the space's one body, set up for m. It passes through except.
func (s *space) beginBody(m *member, motion *Motion, except ecs.Entity) *body {
	b := &s.body
	b.member, b.motion, b.shape, b.entangled, b.wish = m, motion, m.shape, false, geom.Vec{}
	if m.posed {
		b.shape = s.hitboxes.Get(m.entity).shape
	}
	if b.shape.turned() {
		b.shape = b.shape.upright()
	}
	b.offset, b.start = b.shape.center, b.shape.center.Add(m.at)
	b.filter = filter{groups: solidGroup, mask: m.mask, except: [2]ecs.Entity{m.entity, except}, body: true, falls: motion.Gravity != 0}
	walker := walkerOf(s.world, m.entity)
	if b.walker = walker != nil; b.walker && walker.Flies() {
		b.mask = 0
	}
	b.shape.center, b.area = b.start, nowhere
	b.shape.thicken()
	b.down, b.maxSlope, b.stepHeight = sign(motion.Gravity), defaultMaxSlope, 0
	if motion.MaxSlope > 0 {
		b.maxSlope = min(motion.MaxSlope, steepestFloor)
	}
	if motion.StepHeight > 0 {
		b.stepHeight = min(motion.StepHeight, farthest)
	}
	return b
}

// commit moves the entity to where the probe is. That may move other bodies, so it
// is the last use of b.
func (b *body) commit() {
	if to := b.destination(); to != b.member.at {
		systems.MoveTo(b.space.world, b.member.entity, to)
	}
}

// destination returns the entity's position for where the probe is. A walker is also
// kept out of the cells that stop walkers.
func (b *body) destination() geom.Vec {
	from := b.member.at
	to := from
	// An axis that has not moved keeps its bits, whatever the collider's offset.
	if b.shape.center.X != b.start.X {
		to.X = b.shape.center.X - b.offset.X
	}
	if b.shape.center.Y != b.start.Y {
		to.Y = b.shape.center.Y - b.offset.Y
	}
	if !b.walker || to == from {
		return to
	}
	allowed := systems.Slide(b.space.world, b.member.entity, to.Sub(from))
	if allowed.Dist(to) < Slop/2 {
		return allowed
	}
	var hit impact
	if b.shape.center = b.start; b.cast(allowed.Sub(from), &hit) {
		return from // the way round one kind of wall leads into the other
	}
	return allowed
}

// move is one tick's movement.
func (b *body) move(delta geom.Vec) {
	if b.wish = delta; b.walker && delta != (geom.Vec{}) {
		// Its square meets a corner before its circle does, and steps round.
		if slid := systems.Slide(b.space.world, b.member.entity, delta).Sub(b.member.at); slid.Dist(delta) > Slop && b.down == 0 {
			defer b.touchGrid(slid.Sub(delta))
			delta = slid
		}
	}
	// One search serves all the tests of a usual move.
	if math.Abs(delta.X)+math.Abs(delta.Y) <= shortSpan*(b.shape.half.X+b.shape.radius) {
		area := swept(b.shape.bounds(), delta)
		if b.down != 0 {
			reach := b.snapDistance(delta.X)
			area.Min.Y, area.Max.Y = area.Min.Y-reach, area.Max.Y+reach
		}
		b.gather(area)
	}
	b.getOut()
	dropped := b.motion.dropping && b.drop(&delta)
	var floor geom.Vec
	if c := b.motion.contact(Floor); c != nil && !dropped {
		floor = c.Normal
	}
	last := b.motion.contacts[0]
	b.motion.forgetContacts()
	switch {
	case b.motion.OnHit != Slide:
		b.strike(delta, last)
	case b.down == 0:
		b.glide(delta)
	default:
		b.run(delta, floor)
	}
	b.motion.dropping = false
	if b.motion.OnFloor() || b.motion.Velocity.Y <= 0 {
		b.motion.through = ecs.None
	}
}

// getOut frees a body that is inside a solid. One that was crushed goes no farther
// than it could be squeezed, so that it does not pop out beyond a thin floor.
func (b *body) getOut() {
	in := b.deepest(&b.shape)
	if in == nil {
		b.motion.crushed = false
		return
	}
	b.entangled = true
	by, limit := in.entity, math.Inf(1)
	if b.motion.crushed {
		limit = b.shape.thickness()
	}
	if b.space.escape.free(&b.probe, limit) {
		b.motion.crushed = false
	} else {
		b.crush(by)
	}
}

func (b *body) crush(by ecs.Entity) {
	if !b.motion.crushed {
		b.motion.crushed = true
		events.Send(b.space.world, Crushed.To(b.member.entity, by))
	}
}

// advance moves the probe by delta or up to what it hits.
func (b *body) advance(delta geom.Vec, hit *impact) (blocked bool) {
	if delta == (geom.Vec{}) {
		return false
	}
	if !b.cast(delta, hit) {
		b.shape.center = b.shape.center.Add(delta)
		return false
	}
	at := b.shape.center.Add(delta.Scale(hit.time))
	// Rest exactly on an upright side, and let no depth build up on any other.
	gap := hit.gap(at)
	if gap >= -Slop && (gap < -Slop/8 || hit.upright() && gap < Slop) {
		at = at.Sub(hit.normal.Scale(gap))
	}
	b.shape.center = at
	return true
}

func (b *body) touch(hit *impact, side Side) {
	b.motion.touch(Contact{hit.entity, hit.normal, side})
	if hit.entity == ecs.None || side != Wall {
		return
	}
	if crate := b.space.motions.Get(hit.entity); crate != nil && crate.Pushable > 0 {
		// At the pusher's full speed it would get away, and be touched only every other tick.
		shove := hit.normal.Scale(min(b.wish.Dot(hit.normal), 0) * min(crate.Pushable, .99))
		if shove.Len() > crate.shoved.Len() {
			crate.shoved = shove
		}
	}
}

// touchGrid adds the contact of a walker with a cell that has held it back by some way.
func (b *body) touchGrid(back geom.Vec) {
	normal := geom.V(sign(back.X), 0)
	if math.Abs(back.Y) > math.Abs(back.X) {
		normal = geom.V(0, sign(back.Y))
	}
	ahead := b.shape.center.Sub(normal.Scale(b.shape.half.X + b.shape.radius + .5))
	c := Contact{Normal: normal}
	if found := b.space.walls.obstaclesIn(geom.Rect{Min: ahead, Max: ahead}); len(found) > 0 {
		c.Entity = found[0]
	}
	b.motion.touch(c)
	b.motion.Velocity = along(b.motion.Velocity, normal)
}

// A collision is a [Collided] that has yet to be sent.
type collision struct {
	body ecs.Entity
	Contact
}

func (s *space) sendCollisions(w *ecs.World) {
	for _, c := range s.collisions {
		if w.Alive(c.body) {
			events.Send(w, Collided.To(c.body, c.Contact))
		}
	}
	s.collisions = s.collisions[:0]
}

// strike is the move of a body that stops or bounces. last is what it met in the move before.
func (b *body) strike(delta geom.Vec, last Contact) {
	var hit impact
	if !b.advance(delta, &hit) {
		return
	}
	b.touch(&hit, b.sideOf(&hit))
	if met := b.motion.contacts[0]; met.Entity != last.Entity || met.Normal.Dot(last.Normal) < sameSurface {
		b.space.collisions = append(b.space.collisions, collision{b.member.entity, met})
	}
	v := &b.motion.Velocity
	if into := v.Dot(hit.normal); b.motion.OnHit == Stop {
		*v = geom.Vec{}
	} else if into < 0 {
		*v = v.Sub(hit.normal.Scale(2 * into))
	}
}

// glide is the move of a body that is seen from above.
func (b *body) glide(delta geom.Vec) {
	var hit impact
	var last geom.Vec
	wish, v := delta, &b.motion.Velocity
	for range maxTurns {
		if !b.advance(delta, &hit) {
			return
		}
		b.touch(&hit, Wall)
		delta, *v = along(delta.Scale(1-hit.time), hit.normal), along(*v, hit.normal)
		if cornered := hit.time == 0 && delta.Dot(last) < 0; cornered || delta.Dot(wish) < 0 {
			*v = geom.Vec{}
			return
		}
		last = hit.normal
	}
}

// along returns v without the part that runs into a surface.
func along(v, normal geom.Vec) geom.Vec { return v.Sub(normal.Scale(min(v.Dot(normal), 0))) }
