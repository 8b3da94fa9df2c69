package physics

import (
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
)

// A body rests once a move without velocity has changed nothing. The next would do
// the same, so it is skipped until the body, its stance or a solid that touches it
// changes. That is a cache: after a restore all are awake, and the game is the same.

// A stance is all in a Motion that a move without velocity depends on.
type stance struct {
	gravity, maxFall, maxSlope, stepHeight float64
	first                                  Contact
	touched                                uint8
	onHit                                  Response
	epoch                                  uint64
}

// still reports whether the motion asks for nothing.
func (m *Motion) still() bool {
	return m.Velocity == geom.Vec{} && !m.dropping && !m.crushed && m.through == 0 && m.touched <= 1 &&
		!(m.knockLeft > 0) && m.shoved == geom.Vec{}
}

func (m *Motion) stance(epoch uint64) stance {
	return stance{m.Gravity, m.MaxFall, m.MaxSlope, m.StepHeight, m.contacts[0], m.touched, m.OnHit, epoch}
}

// rest is the move of a body that is still.
func (s *space) rest(m *member, motion *Motion, dt float64) {
	motion.Velocity, motion.pushed = geom.Vec{}, geom.Vec{} // not -0, which a move might change
	epoch := s.world.Epoch()
	if m.resting && s.stances[m.slot()] == motion.stance(epoch) {
		return
	}
	at, before := m.at, motion.stance(epoch)
	held := s.moveBody(m, motion, dt)
	spatial.Extend(&s.stances, m.entity.Slot()+1)
	s.stances[m.slot()] = before
	m.resting = !held && m.at == at && motion.still() && motion.stance(epoch) == before &&
		(motion.Gravity == 0 || motion.OnFloor()) && s.wakeable(m)
}

// wakeable reports whether [space.wake] finds m wherever a solid can touch it. A body is
// filed under its posed shape, but moves by the one without the pose.
func (s *space) wakeable(m *member) bool {
	if !m.posed {
		return true
	}
	filed, own := m.bounds(), s.hitboxes.Get(m.entity).shape.moved(m.at).Bounds()
	return filed.Clamp(own.Min) == own.Min && filed.Clamp(own.Max) == own.Max
}

// wake ends the rest of the bodies that touch area.
func (s *space) wake(area geom.Rect) {
	if len(s.stances) == 0 {
		return
	}
	for _, slot := range s.search(area.Grow(8*Slop), spatial.EveryGroup, spatial.AnyLayers) {
		s.members[slot].resting = false
	}
}

// wakeAround is for a member that is about to go from where it is filed, or has come.
func (s *space) wakeAround(m *member) {
	if m.group() == solidGroup && s.table.Filed(m.slot()) {
		s.wake(s.table.Bounds(m.slot()))
	}
}
