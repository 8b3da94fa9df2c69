package physics

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/scene"
)

// rootOf returns e's topmost ancestor, or e, and the number of steps up to it.
func (s *space) rootOf(e ecs.Entity) (root ecs.Entity, depth int) {
	for parent := scene.ParentOf(s.world, e); parent != ecs.None; parent = scene.ParentOf(s.world, e) {
		e, depth = parent, depth+1
	}
	return e, depth
}

// descends reports whether e lies below ancestor.
func (s *space) descends(e, ancestor ecs.Entity) bool {
	for e != ecs.None {
		if e = scene.ParentOf(s.world, e); e == ancestor {
			return true
		}
	}
	return false
}

// hinders reports whether an obstacle is in a body's way. A child is not in the way of
// its family, but for its own descendants. If the body falls, though, a child that does
// not hang below it is still a floor, and o is then made one-way.
func (s *space) hinders(o *obstacle, body ecs.Entity, falls bool) bool {
	root, depth := s.rootOf(o.entity)
	if depth == 0 {
		return true
	}
	if own, _ := s.rootOf(body); own != root || s.descends(body, o.entity) {
		return true
	}
	o.oneWay = true
	return falls && !s.descends(o.entity, body)
}
