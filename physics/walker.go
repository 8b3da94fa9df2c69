package physics

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// The methods here make a space the world's systems.Collision.

// firstContact gives a walker the [Mover] that keeps its contacts, once it has any.
var firstContact = events.New[Motion]("tickwork.contact.first")

func serveWalkers(w *ecs.World) {
	firstContact.On(w, events.Super, func(w *ecs.World, e *events.Event[Motion]) { Mover.Add(w, e.Target, e.Data) })
	Collider.OnAttach(w, func(w *ecs.World, e ecs.Entity, _ *Hitbox) { refitWalker(w, e) })
}

// refitWalker has package systems ask again for the size of e, if it is a walker.
func refitWalker(w *ecs.World, e ecs.Entity) {
	if walkerOf(w, e) != nil {
		if at, ok := systems.PointOf(w, e); ok {
			systems.MoveTo(w, e, at)
		}
	}
}

// walkerOf returns e's walker for reading, or nil.
func walkerOf(w *ecs.World, e ecs.Entity) *systems.Body {
	if !w.Uses(systems.Walker) {
		return nil
	}
	return ecs.DirectIn(w, systems.Walker).Get(e)
}

// Size is for systems.Collision. A trigger is no walker's shape, unless it has a [Mover].
func (s *space) Size(e ecs.Entity) (radius, weight float64, layers, mask uint32, ok bool) {
	h, motion := s.hitboxes.Get(e), s.motions.Get(e)
	if h == nil || !h.shape.valid() || h.role == TriggerRole && motion == nil {
		return 0, 0, 0, 0, false
	}
	if motion != nil {
		weight = motion.Weight
	}
	return max(h.shape.half.X, h.shape.half.Y) + h.shape.radius, weight, uint32(h.layers), uint32(h.mask), true
}

// Sweep is for systems.Collision.
func (s *space) Sweep(e ecs.Entity, step geom.Vec) geom.Vec {
	w := s.world
	m, motion := spaceOf(w).filedMember(e), s.motions.Get(e)
	if m == nil {
		return systems.Slide(w, e, step)
	}
	if motion == nil {
		s.spare = Motion{}
		motion = &s.spare
	}
	if m.sweptAt != s.now() {
		m.sweptAt, step = s.now(), step.Add(s.ownMove(m, motion, w.Delta()))
	}
	unsent := len(s.collisions)
	b := s.beginBody(m, motion, motion.through)
	b.move(step)
	to := b.destination()
	for _, c := range s.collisions[unsent:] {
		events.Send(w, Collided.To(e, c.Contact))
	}
	s.collisions, m.resting = s.collisions[:unsent], false
	if motion == &s.spare && motion.touched > 0 {
		events.Send(w, firstContact.To(e, *motion))
	}
	return to
}

// Clear is for systems.Collision.
func (s *space) Clear(e ecs.Entity, to geom.Vec) bool {
	m := spaceOf(s.world).filedMember(e)
	if m == nil {
		return true
	}
	s.spare = Motion{}
	var hit impact
	return !s.beginBody(m, &s.spare, ecs.None).cast(bounded(to.Sub(m.at)), &hit)
}

// Walls is for systems.Collision. Other walkers, and what they carry, are not walls.
func (s *space) Walls(mask uint32, cells *nav.Grid, solid func(e ecs.Entity, bounds geom.Rect)) {
	if Layers(mask)&Solids != 0 {
		spaceOf(s.world).walls.mark(cells)
	}
	for _, slot := range spaceOf(s.world).search(geom.R(0, 0, float64(cells.Width()), float64(cells.Height())), solidGroup, spatial.Sieve(mask)) {
		m := &s.members[slot]
		if root, _ := s.rootOf(m.entity); m.role == SolidRole && walkerOf(s.world, m.entity) == nil && walkerOf(s.world, root) == nil {
			solid(m.entity, m.bounds())
		}
	}
}
