package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

// sweepAside carries the riders of a solid that has moved, and pushes the bodies
// that were in its way. Those may be solids too, so it nests.
func (s *space) sweepAside(solid *member, from geom.Vec) {
	before, delta := solid.obstacle(), bounded(solid.at.Sub(from))
	before.shape = solid.shape.moved(from)
	first := len(s.met)
	for _, slot := range s.search(swept(before.shape.bounds(), delta).Grow(8*Slop), everyGroup, anyLayers) {
		m := &s.members[slot]
		m.resting = false
		if !solid.moving && m != solid && !m.moving && m.mask&solid.layers != 0 && s.motions.Get(m.entity) != nil {
			s.met = append(s.met, slot)
		}
	}
	end := len(s.met)
	if first == end {
		return
	}
	solid.moving = true
	defer func() { solid.moving, s.met = false, s.met[:first] }()
	// Those in front go first, to make room for the rest.
	slices.SortFunc(s.met[first:], func(a, b uint32) int {
		return cmp.Or(cmp.Compare(s.members[b].at.Dot(delta), s.members[a].at.Dot(delta)), cmp.Compare(a, b))
	})
	for i := first; i < end; i++ {
		m := &s.members[s.met[i]]
		if motion := s.motions.Get(m.entity); motion.through != solid.entity {
			b := s.beginBody(m, motion, solid.entity)
			b.yield(&before, delta)
			b.commit()
		}
	}
}

// yield moves the body as a solid, which was at before, moves by delta.
func (b *body) yield(before *obstacle, delta geom.Vec) {
	hit := impact{plane: before.nearest(&b.shape)}
	gap := hit.gap(b.shape.center)
	if gap < -Slop {
		return // it is passing through, or will get out by itself
	}
	floor := b.motion.contact(Floor)
	onTop := gap <= 4*Slop && b.sideOf(&hit) == Floor && b.falling() && before.stops(hit.plane)
	rides := onTop && floor == nil || floor != nil && floor.Entity == before.entity
	descends, pinned := delta.Y*b.down > 0, false
	switch {
	case rides && descends:
		b.carry(delta.X)
		b.advance(geom.V(0, delta.Y), &hit)
	case rides:
		// Another part of the same lift may have raised it already.
		rise := math.Abs(delta.Y)
		if !onTop {
			rise -= gap
		}
		pinned = !b.shove(geom.V(0, -b.down), rise)
		b.carry(delta.X)
	case onTop && descends:
		b.advance(geom.V(0, delta.Y), &hit)
	case before.sweep(&b.shape, delta.Scale(-1), &hit):
		pinned = !b.shove(hit.normal, hit.normal.Dot(delta)-hit.gap(b.shape.center))
	}
	if before.oneWay {
		return
	}

	after := *before
	after.shape = before.shape.moved(delta)
	if after.depth(&b.shape) > Slop {
		f := b.filter
		f.except[1] = ecs.None
		b.refilter(f)
		pinned = !b.space.escape.free(&b.probe, b.shape.thickness())
	} else if pinned {
		// A fast solid may have gone right through it.
		pinned = before.sweep(&b.shape, delta.Scale(-1), &hit)
	}
	if pinned {
		b.crush(before.entity)
	}
}

// carry moves a rider across, and up any slope that it meets.
func (b *body) carry(dx float64) {
	var hit impact
	delta := geom.V(dx, 0)
	for range maxTurns {
		if !b.advance(delta, &hit) || b.sideOf(&hit) != Floor {
			return
		}
		delta = onSurface(delta.X*(1-hit.time), hit.normal)
	}
}

// shove moves the body by distance in a direction, along whatever turns it aside
// by no more than 60°. It reports whether it got that far.
func (b *body) shove(direction geom.Vec, distance float64) bool {
	if !(distance > 0) {
		return true
	}
	if b.member.role == SolidRole {
		usual := b.filter
		f := usual
		f.pushes = b.member.layers
		b.refilter(f)
		defer b.refilter(usual)
	}
	var hit impact
	delta := direction.Scale(distance)
	for range maxTurns {
		if !b.advance(delta, &hit) {
			return true
		}
		distance *= 1 - hit.time
		aside := along(direction, hit.normal)
		gain := aside.Dot(direction)
		if gain < .25 {
			break
		}
		delta = aside.Scale(distance / gain)
	}
	return false
}
