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

var movers = ecs.NewQuery1(Mover)

// A body is a member with a [Mover], while it is being moved. Only its probe moves
// until commit.
type body struct {
	probe
	member *member
	motion *Motion
	start  geom.Vec // of the probe's centre
	// down is 1 or -1 by gravity's sign, and 0 without gravity.
	down float64
	// The motion's limits, made positive and finite.
	maxSlope, stepHeight float64
}

func (s *space) moveBodies(w *ecs.World) {
	dt, nudged := w.Delta(), false
	s.collisions = s.collisions[:0]
	movers.Each(w, func(e ecs.Entity, motion *Motion) {
		m := s.filedMember(e)
		if m == nil {
			drift(w, e, motion, dt)
			return
		}
		var n nudge
		if motion.Weight > 0 {
			if !nudged {
				s.findNudges()
				nudged = true
			}
			n = s.nudges[m.slot()]
		}
		motion.pushed = n.push
		if motion.still() && n.push == (geom.Vec{}) {
			s.rest(m, motion, dt)
		} else {
			s.moveBody(m, motion, n, dt)
		}
	})
}

func (s *space) moveBody(m *member, motion *Motion, n nudge, dt float64) {
	m.resting = false
	motion.accelerate(dt)
	b := s.beginBody(m, motion, motion.through)
	b.move(n.apply(bounded(motion.Velocity.Scale(dt)), motion))
	b.commit()
}

// drift moves an entity that has no shape to be stopped by.
func drift(w *ecs.World, e ecs.Entity, motion *Motion, dt float64) {
	motion.accelerate(dt)
	motion.forgetContacts()
	if at, ok := systems.PointOf(w, e); ok && motion.Velocity != (geom.Vec{}) {
		systems.MoveTo(w, e, at.Add(bounded(motion.Velocity.Scale(dt))))
	}
}

func (m *Motion) accelerate(dt float64) {
	m.Velocity.Y += float64(m.Gravity * dt)
	if !m.Velocity.Finite() {
		m.Velocity = geom.Vec{}
	}
	if down := sign(m.Gravity); m.MaxFall > 0 && m.Velocity.Y*down > m.MaxFall {
		m.Velocity.Y = m.MaxFall * down
	}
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
	b.member, b.motion, b.start = m, motion, m.center()
	b.shape, b.filter = m.shape, filter{groups: solidGroup, mask: m.mask, except: [2]ecs.Entity{m.entity, except}}
	b.shape.center, b.area = b.start, nowhere
	b.shape.thicken()
	b.down, b.maxSlope, b.stepHeight = sign(motion.Gravity), DefaultMaxSlope, 0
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
	m, to := b.member, b.member.at
	// An axis that has not moved keeps its bits, whatever the collider's offset.
	if b.shape.center.X != b.start.X {
		to.X = b.shape.center.X - m.shape.center.X
	}
	if b.shape.center.Y != b.start.Y {
		to.Y = b.shape.center.Y - m.shape.center.Y
	}
	if to != m.at {
		systems.MoveTo(b.space.world, m.entity, to)
	}
}

// move is one tick's movement.
func (b *body) move(delta geom.Vec) {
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
