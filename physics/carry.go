package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
)

// carrying has solids carry their riders, and push the bodies that were in their way.
// That goes in waves. The first is all that one move has moved, such as the tiles of a
// lift. Each next one is the solids that the last has moved, such as crates. So the
// work is in proportion to the bodies.
type carrying struct {
	wave  uint64 // counts them, from 1
	moves []solidMove
	met   []meeting
	begun int // the moves before this are in the running wave or an earlier one
}

type solidMove struct {
	slot  uint32
	from  geom.Vec
	delta geom.Vec // zero until its wave begins, and after it
	// origin is where the solid was before the first wave. turns counts its moves since.
	origin geom.Vec
	turns  int
}

// maxPushes is how often one move may have a solid pushed. What the move itself has
// moved is never pushed.
const maxPushes = 64

// A meeting is a body that a move may affect.
type meeting struct {
	body, move uint32
	depth      int // of the body in its family
}

func (c *carrying) note(solid *member, from geom.Vec) {
	if int(solid.move) > c.begun {
		return
	}
	move := solidMove{slot: solid.slot(), from: from, origin: from, turns: 1}
	if c.begun == 0 {
		move.turns = maxPushes
	} else if solid.move != 0 {
		move.origin, move.turns = c.moves[solid.move-1].origin, c.moves[solid.move-1].turns+1
	}
	c.moves = append(c.moves, move)
	solid.move = uint32(len(c.moves))
}

// mayPush reports whether a body may be pushed any further.
func (c *carrying) mayPush(m *member) bool { return m.move == 0 || c.moves[m.move-1].turns < maxPushes }

// Settle is for systems.Collision.
func (s *space) Settle() {
	c := &s.carrying
	c.wave++
	if len(c.moves) == 0 {
		return
	}
	defer func() {
		for _, move := range c.moves {
			s.members[move.slot].move = 0
		}
		c.moves, c.begun = c.moves[:0], 0
	}()
	s.noticeWalls()
	for first := 0; first < len(c.moves); c.wave++ {
		c.begun = len(c.moves)
		s.findMeetings(first)
		for met := c.met; len(met) > 0; {
			n := 1
			for n < len(met) && met[n].body == met[0].body {
				n++
			}
			s.yieldTo(met[:n])
			met = met[n:]
		}
		for ; first < c.begun; first++ {
			c.moves[first].delta = geom.Vec{}
		}
	}
}

// findMeetings lists the bodies near the ways of a wave's solids. Parents come before
// their children, and those in front go first, to make room for the rest.
func (s *space) findMeetings(first int) {
	c := &s.carrying
	c.met = c.met[:0]
	var ahead geom.Vec
	for i := first; i < c.begun; i++ {
		move := &c.moves[i]
		move.delta = bounded(s.members[move.slot].at.Sub(move.from))
		ahead = cmp.Or(ahead, move.delta)
	}
	for i := first; i < c.begun; i++ {
		move, solid := &c.moves[i], &s.members[c.moves[i].slot]
		before := solid.shape.moved(move.from)
		for _, slot := range s.search(swept(before.bounds(), move.delta).Grow(8*Slop), spatial.EveryGroup, spatial.AnyLayers) {
			m := &s.members[slot]
			m.resting = false
			if move.delta == (geom.Vec{}) || m == solid || !c.mayPush(m) || m.mask&solid.layers == 0 || s.motions.Get(m.entity) == nil {
				continue
			}
			// Of two solids that have both moved, only the one behind may push, if it moved otherwise.
			if m.move != 0 && (s.movesBy(m, move.delta) && !m.overlaps(solid) || c.moves[m.move-1].origin.Sub(move.origin).Dot(move.delta) <= 0) {
				continue
			}
			root, depth := s.rootOf(m.entity)
			if solidRoot, _ := s.rootOf(solid.entity); root != solidRoot || m.wave != solid.wave {
				c.met = append(c.met, meeting{slot, uint32(i), depth})
			}
		}
	}
	slices.SortFunc(c.met, func(a, b meeting) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(s.members[b.body].at.Dot(ahead), s.members[a.body].at.Dot(ahead)),
			cmp.Compare(a.body, b.body), cmp.Compare(c.moves[a.move].slot, c.moves[b.move].slot))
	})
}

// movesBy reports whether a solid is in the running wave, and moves by about delta.
func (s *space) movesBy(solid *member, delta geom.Vec) bool {
	if solid.move == 0 {
		return false
	}
	own := s.carrying.moves[solid.move-1].delta
	return own != geom.Vec{} && own.Dist(delta) < Slop
}

// yieldTo moves one body for all the solids of a wave that it meets. Those that move
// alike are one piece, and if it rides on one of them, the rest leave it alone.
func (s *space) yieldTo(met []meeting) {
	c, m := &s.carrying, &s.members[met[0].body]
	if m.wave == c.wave {
		return // it has followed its parent
	}
	motion := s.motions.Get(m.entity)
	if floor := motion.contact(Floor); floor != nil {
		if i := slices.IndexFunc(met, func(x meeting) bool { return s.members[c.moves[x.move].slot].entity == floor.Entity }); i > 0 {
			met[0], met[i] = met[i], met[0]
		}
	}
	b := s.beginBody(m, motion, ecs.None)
	var ridden geom.Vec
	for _, x := range met {
		move := c.moves[x.move]
		solid := &s.members[move.slot]
		before := solid.obstacle()
		before.shape = solid.shape.moved(move.from)
		if motion.through == solid.entity || b.mask == 0 || s.movesBy(solid, ridden) || !s.hinders(&before, m.entity, b.falls) {
			continue
		}
		f := b.filter
		f.piece = move.delta
		b.refilter(f)
		if b.yield(&before, move.delta) {
			ridden = move.delta
		}
	}
	b.commit()
}

// yield moves the body as a solid, which was at before, moves by delta. It reports
// whether the body rides on it.
func (b *body) yield(before *obstacle, delta geom.Vec) (rides bool) {
	hit := impact{plane: before.nearest(&b.shape)}
	gap := hit.gap(b.shape.center)
	if gap < -Slop {
		return false // it is passing through, or will get out by itself
	}
	floor := b.motion.contact(Floor)
	onTop := gap <= 4*Slop && b.sideOf(&hit) == Floor && b.falling() && before.stops(hit.plane)
	rides = onTop && floor == nil || floor != nil && floor.Entity == before.entity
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
		return rides
	}

	after := *before
	after.shape = before.shape.moved(delta)
	if after.depth(&b.shape) > Slop {
		f := b.filter
		f.piece = geom.Vec{}
		b.refilter(f)
		pinned = !b.space.escape.free(&b.probe, b.shape.thickness())
	} else if pinned {
		// A fast solid may have gone right through it.
		pinned = before.sweep(&b.shape, delta.Scale(-1), &hit)
	}
	if pinned {
		b.crush(before.entity)
	}
	return rides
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
