package physics

import (
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
)

// A nudge is what a body's neighbours do to its next move.
type nudge struct {
	entity ecs.Entity
	push   geom.Vec
	// held is the part of its own move, from 0 to 1, that it loses to a body ahead.
	// Without it, a swarm that makes for one place would press itself together.
	held float64
}

func (n nudge) apply(delta geom.Vec, motion *Motion) geom.Vec {
	slowed := delta.Scale(1 - n.held)
	if motion.Gravity != 0 {
		slowed.Y = delta.Y
	}
	return slowed.Add(n.push)
}

// nudgeFor returns this tick's nudge of a body that has a weight.
func (s *space) nudgeFor(m *member) nudge {
	if s.nudged != s.world.Tick() {
		s.nudged = s.world.Tick()
		s.findNudges()
	}
	if slot := m.entity.Slot(); slot < len(s.nudges) && s.nudges[slot].entity == m.entity {
		return s.nudges[slot]
	}
	return nudge{}
}

// findNudges looks at all bodies with a weight before any of them moves, so none is
// favoured. Walkers make room for one another in the crowd of package systems.
func (s *space) findNudges() {
	s.nudges = s.nudges[:0]
	needed := false
	for e := range movers.Entities(s.world) {
		if needed = s.motions.Get(e).Weight > 0 && walkerOf(s.world, e) == nil; needed {
			break
		}
	}
	if !needed {
		return
	}
	ecs.Locked1(s.world, movers, func(e ecs.Entity, motion *Motion) {
		if m := s.filedMember(e); m != nil && motion.Weight > 0 {
			spatial.Extend(&s.nudges, e.Slot()+1)
			s.nudges[e.Slot()] = s.nudgeOf(m, motion)
		}
	})
}

func (s *space) nudgeOf(m *member, motion *Motion) (n nudge) {
	// Sums of integers do not depend on the order of the search.
	const unit = 1 << 30
	var x, y int64
	neighbours, walks := 0, walkerOf(s.world, m.entity) != nil
	size, heading := max(m.shape.thickness(), Slop), motion.Velocity.Unit()
	for _, slot := range s.search(m.bounds(), actorGroup|triggerGroup, spatial.Sieve(m.mask)) {
		other := &s.members[slot]
		depth := -m.gap(other)
		if depth <= Slop || other == m {
			continue
		}
		theirs := s.motions.Get(other.entity)
		if theirs == nil || !(theirs.Weight > 0) || walks && walkerOf(s.world, other.entity) != nil {
			continue
		}
		mine := min(motion.Weight, farthest)
		share := 1 - mine/(mine+min(theirs.Weight, farthest))
		away := awayFrom(m, other, motion.Gravity != 0)
		depth = min(depth/size, 4)
		push := away.Scale(depth * share * unit)
		x, y, neighbours = x+int64(push.X), y+int64(push.Y), neighbours+1
		n.held = max(n.held, -heading.Dot(away)*min(4*depth, 2)*min(2*share, 1))
	}
	if neighbours == 0 {
		return n
	}
	// The pushes of many neighbours would overshoot if each had its full effect.
	push := geom.V(float64(x), float64(y)).Scale(size / (unit * math.Sqrt(float64(neighbours))))
	if neighbours > 1 {
		// In a crowd it keeps some of the last push, or room would be slow to reach the middle.
		push = push.Add(bounded(motion.pushed).Scale(.75))
	}
	return nudge{m.entity, geom.Vec{}.Toward(push, size), min(n.held, 1)}
}

// awayFrom returns the direction that takes m out of other. It is opposite for the
// two of them, even if they lie on one point.
func awayFrom(m, other *member, sideView bool) geom.Vec {
	apart := m.center().Sub(other.center())
	if apart == (geom.Vec{}) || sideView && apart.X == 0 {
		apart = m.scatter().Sub(other.scatter())
	} else if !sideView && m.shape.half.Add(other.shape.half) != (geom.Vec{}) {
		shape, o := m.placed(), other.obstacle()
		// Boxes part by the shortest way, and a little sideways so that rows break up.
		apart = o.nearest(&shape).normal.Add(apart.Unit().Scale(.25))
	}
	if sideView {
		apart.Y = 0
	}
	return apart.Unit()
}

// scatter is a fixed random point for each slot, which stands in for its place.
func (m *member) scatter() geom.Vec {
	random := ecs.Rand(m.slot())
	return geom.V(random.Float64(), random.Float64())
}
