package systems

import (
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
	"github.com/tickwork/tickwork/nav"
)

// A crowd caches the walkers that have a weight, by place.
type crowd struct {
	table  spatial.Table
	agents []agent // by slot
}

// The groups of the crowd's table, which never meet.
const (
	onTheGround spatial.Groups = 1 << iota
	inTheAir
)

// An agent is all that a walker's neighbours read of it, in one cache line.
type agent struct {
	at             geom.Vec
	radius, weight float32
	// From its choice of a step until it has taken it, one that walks has a heading, the
	// length of that step, and how far its last one took it along the heading.
	headingX, headingY float32
	step, lastStep     float32
	entity             ecs.Entity
	body               *Body
	flies              bool
}

func (a *agent) heading() geom.Vec { return geom.V(float64(a.headingX), float64(a.headingY)) }

func (a *agent) bounds() geom.Rect { return geom.Rect{Min: a.at, Max: a.at}.Grow(float64(a.radius)) }

func (a *agent) group() spatial.Groups {
	if a.flies {
		return inTheAir
	}
	return onTheGround
}

func (a *agent) holds() bool { return a.body.HoldsGround && a.body.State() != Walking }

// file puts a walker in the crowd, or takes it out, as its size says.
func (c *crowd) file(e ecs.Entity, b *Body, at geom.Vec) {
	slot := uint32(e.Slot())
	if !(b.size.weight > 0 && b.size.radius > 0 && b.size.radius <= nav.MaxRadius && inCrowdRange(at)) {
		c.table.Remove(slot)
		return
	}
	spatial.Extend(&c.agents, e.Slot()+1)
	a := &c.agents[slot]
	*a = agent{at: at, radius: b.size.radius, weight: b.size.weight, entity: e, body: b, flies: b.flies}
	c.table.File(slot, a.bounds(), a.group(), b.size.layers)
}

// agentOf returns nil unless e is in the crowd.
func (c *crowd) agentOf(e ecs.Entity) *agent {
	if !c.table.Filed(uint32(e.Slot())) {
		return nil
	}
	return &c.agents[e.Slot()]
}

func inCrowdRange(p geom.Vec) bool { return p.Dot(p) < 1e18 }

// shift follows a move, which may lead out of the crowd's range or back into it.
func (c *crowd) shift(e ecs.Entity, b *Body, to geom.Vec) {
	if a := c.agentOf(e); a != nil && inCrowdRange(to) {
		a.at = to
		c.table.Shift(uint32(e.Slot()), a.bounds())
	} else {
		c.file(e, b, to)
	}
}

// near returns the slots of those that a reacts to and that may be within reach of a
// point, a itself among them, in no fixed order.
func (c *crowd) near(a *agent, at geom.Vec, reach float64, found *[]uint32) []uint32 {
	*found = c.table.Search(geom.Rect{Min: at, Max: at}.Grow(reach), a.group(), spatial.Sieve(a.body.size.mask), (*found)[:0])
	return *found
}

// inTheWay returns the slots of those that a overlaps, or would by going some way
// along a heading, in no fixed order.
func (c *crowd) inTheWay(a *agent, heading geom.Vec, way float64, found *[]uint32) []uint32 {
	area, reach := a.bounds(), heading.Scale(way)
	area.Min, area.Max = area.Min.Add(geom.V(min(reach.X, 0), min(reach.Y, 0))), area.Max.Add(geom.V(max(reach.X, 0), max(reach.Y, 0)))
	*found = c.table.Search(area, a.group(), spatial.Sieve(a.body.size.mask), (*found)[:0])
	near, kept := *found, 0
	for _, slot := range near {
		o := &c.agents[slot]
		apart, both := o.at.Sub(a.at), float64(a.radius)+float64(o.radius)
		// ahead is how far along the way the nearest point to the other lies.
		ahead := apart.Dot(heading)
		ahead = float64((math.Abs(ahead) - math.Abs(ahead-way) + way) / 2)
		off := apart.Sub(heading.Scale(ahead))
		// No branch could be predicted here.
		near[kept] = slot
		kept += int(math.Float64bits(off.Dot(off)-float64(both*both))>>63) & spatial.OneIf(o != a)
	}
	return near[:kept]
}

// markHolders blocks the cells under the walkers on some layers that hold their ground.
func (c *crowd) markHolders(mask uint32, cells *nav.Grid) {
	for slot := range c.agents {
		if a := &c.agents[slot]; c.table.Filed(uint32(slot)) && a.holds() && !a.flies && a.body.size.layers&mask != 0 {
			cells.Fill(nav.FootprintOf(a.bounds()), true)
		}
	}
}

// How walkers take one another.
const (
	// slack is the part of their two radii by which two may overlap at rest.
	slack = 0.04
	// stiffness is the part of an overlap that two undo in a tick.
	stiffness = 0.7
	// foresight is the gap, in its own radii, at which a walker begins to bear aside.
	foresight = 1.0
)

// A pressure is what a walker's neighbours do to it.
type pressure struct {
	push, wait sum   // to undo overlaps, and not to run into those ahead
	turn       int64 // to the right, in sumUnits
	deep       bool  // an overlap is more than a little
}

// A sum adds vectors as integers, so it does not depend on the order of a search.
type sum struct {
	x, y  int64
	count int
}

const sumUnit = 1 << 30

func (s *sum) add(v geom.Vec) {
	s.x, s.y, s.count = s.x+int64(v.X*sumUnit), s.y+int64(v.Y*sumUnit), s.count+1
}

// total is less than the sum. Many neighbours would overshoot if each had its full effect.
func (s *sum) total() geom.Vec {
	if s.count == 0 {
		return geom.Vec{}
	}
	return geom.V(float64(s.x), float64(s.y)).Scale(1 / (sumUnit * math.Sqrt(float64(s.count))))
}

// feel works out what its neighbours make of a walker's step. It writes only to s and
// found, so any number of strides can be felt at once, in any order.
func (c *crowd) feel(s *stride, found *[]uint32) {
	a := c.agentOf(s.entity)
	if a == nil {
		return
	}
	var p pressure
	radius, heading, step := float64(a.radius), a.heading(), float64(a.step)
	look := 0.0
	if step > 0 {
		look = float64(foresight*radius) + min(step, nav.MaxRadius)
	}
	for _, slot := range c.inTheWay(a, heading, look, found) {
		o := &c.agents[slot]
		apart, both := o.at.Sub(a.at), radius+float64(o.radius)
		squared := apart.Dot(apart)
		distance := math.Sqrt(squared)
		toward := apart.Scale(1 / distance)
		if distance < 1e-6 {
			toward = scatter(o.entity).Sub(scatter(a.entity)).Unit()
		}
		m := meeting{o, toward, distance - both, both, float64(o.weight) / (float64(o.weight) + float64(a.weight))}
		if step > 0 {
			s.meetWalking(&p, a, heading, look, &m)
		} else {
			s.meetStanding(&p, &m)
		}
	}
	// One that gets nowhere heeds the others less and less, until it squeezes through.
	heed := 1 / (1 + float64(6*float64(s.body.stalled)))
	if p.turn != 0 {
		turn := min(max(float64(p.turn)/sumUnit, -2), 2)
		s.delta = heading.Add(rightOf(heading).Scale(turn * heed)).Unit().Scale(s.delta.Len())
	}
	if p.wait.count > 0 {
		wait := geom.Vec{}.Toward(p.wait.total(), step)
		s.delta, s.queueing = s.delta.Add(wait), wait.Dot(heading) < -step/4 && !s.nearHolder
	}
	if p.push.count > 0 {
		push := p.push.total().Scale(heed * stiffness)
		if l := s.location; p.deep && p.push.count > 1 && l.moved >= s.tick-1 {
			// In a crush it keeps some of its last move, or room would be slow to reach the middle.
			push = push.Add(l.point.Sub(l.previous).Scale(0.8))
		}
		s.delta = s.delta.Add(geom.Vec{}.Toward(push, radius/2))
	}
	// A long step that has been turned may lead into one that was not in its way.
	if s.nearHolder || s.delta.Dot(s.delta) > radius*radius {
		c.keepOffHolders(s, a, c.near(a, a.at, radius+min(s.delta.Len(), 2*nav.MaxRadius), found))
	}
}

// scatter is a fixed random point for each slot, which stands in for its place.
func scatter(e ecs.Entity) geom.Vec {
	random := ecs.Rand(e.Slot())
	return geom.V(random.Float64(), random.Float64())
}

// A meeting is a neighbour, as one walker finds it.
type meeting struct {
	other  *agent
	toward geom.Vec // of length 1
	gap    float64  // negative if they overlap
	both   float64  // their two radii
	share  float64  // of the giving way that falls to this walker, by weight
}

func (s *stride) meetStanding(p *pressure, m *meeting) {
	depth, away := -m.gap, m.toward.Scale(-1)
	if o := m.other; o.step > 0 {
		// It steps out of the other's line, and not ahead of it.
		side := rightOf(o.heading())
		away = away.Add(side.Scale(bearing(side.Dot(away)) * -max(away.Dot(o.heading()), 0)))
		s.restless = math.MaxUint16
	} else {
		depth -= float64(slack * m.both)
		if depth <= 0 {
			return
		}
		s.restless, s.wakes = max(s.restless, o.body.restless), s.wakes || o.body.restless == 0
		p.deep = p.deep || depth > 0.05*m.both
		if o.holds() {
			m.share, s.nearHolder = 1, true
		}
	}
	p.push.add(away.Scale(depth * m.share))
}

// bearing returns 1 if a walker passes another by bearing right, and -1 if left, given how
// far to its right the other is, from -1 to 1. Two that meet head-on both bear right.
func bearing(right float64) float64 {
	if right > 0.15 {
		return -1
	}
	return 1
}

func (s *stride) meetWalking(p *pressure, a *agent, heading geom.Vec, look float64, m *meeting) {
	o, ahead, share := m.other, m.toward.Dot(heading), m.share
	bears := share
	switch theirs := o.heading(); {
	case o.step == 0 && o.holds():
		share, bears, s.nearHolder = 1, 1, true
	case o.step == 0:
		s.wakes = s.wakes || m.gap < 0 && o.body.restless == 0
	case heading.Dot(theirs) > 0.2 && float64(o.step) > 0.8*float64(a.step):
		// Of two that go the same way, the one behind waits.
		bears = 0
		if lead := m.toward.Dot(heading.Add(theirs)); lead > 0 || lead == 0 && o.entity < a.entity {
			room := m.gap + float64(0.05*m.both) + float64(float64(o.lastStep)*m.toward.Dot(theirs))
			if excess := min(float64(float64(a.step)*ahead)-room, float64(float64(a.step)*ahead)); excess > 0 {
				p.wait.add(m.toward.Scale(-excess * min(2*share, 1)))
			}
			share = min(1.5*share, 1)
		} else {
			share = max(float64(1.5*share)-0.5, 0)
		}
	}
	if o.step == 0 && m.gap < 0.1*m.both {
		s.meetStander(m)
	}
	// It bears aside only for one that is in its way, and not beyond its goal.
	if right := m.toward.Dot(rightOf(heading)); bears > 0 && ahead > 0 && m.gap < s.left {
		p.turn += int64(bearing(right) * bears * 2 * ahead * within(1-m.gap/look, 0, 1) * sumUnit)
	}
	if m.gap < 0 {
		s.touched = true
		p.push.add(m.toward.Scale(m.gap * share))
	}
}

// keepOffHolders takes from a step all that would lead into a walker that holds its ground.
func (c *crowd) keepOffHolders(s *stride, a *agent, near []uint32) {
	slices.Sort(near)
	for pass := range 3 {
		for _, slot := range near {
			o := &c.agents[slot]
			if o == a || o.step > 0 || !o.holds() {
				continue
			}
			toward, room := o.at.Sub(a.at).Unit(), max(o.at.Dist(a.at)-float64(a.radius)-float64(o.radius), 0)
			if excess := s.delta.Dot(toward) - room; excess > 1e-9 {
				s.delta = s.delta.Sub(toward.Scale(excess))
				if pass == 2 { // it is wedged between two
					s.delta = geom.Vec{}
				}
			}
		}
	}
}

// entersHolder reports whether going to a point takes e deeper into one that holds its ground.
func (c *crowd) entersHolder(e ecs.Entity, to geom.Vec, found *[]uint32) bool {
	a := c.agentOf(e)
	return a != nil && slices.ContainsFunc(c.near(a, to, float64(a.radius), found), func(slot uint32) bool {
		o := &c.agents[slot]
		return o != a && o.holds() && o.at.Dist(to) < min(o.at.Dist(a.at), float64(a.radius)+float64(o.radius))-1e-9
	})
}
