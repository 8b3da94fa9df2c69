package physics

import (
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
)

// farthest bounds the length of one move or cast, so that its arithmetic stays finite.
const farthest = 1e12

// A probe is a shape that is tested against the world. It keeps the obstacles
// near it from one test to the next, so nothing else may move while it is in use.
type probe struct {
	space *space
	shape Shape
	filter

	// point is where the last cast touched, if the filter locates.
	point geom.Vec

	area geom.Rect // near has all that meets it
	near []obstacle
}

// A filter chooses a probe's obstacles.
type filter struct {
	groups spatial.Groups
	mask   Layers
	except [2]ecs.Entity
	// noOneWays leaves out the one-way platforms.
	noOneWays bool
	// pushes leaves out the bodies that react to these layers: they will give way.
	pushes Layers
	// locates asks for the point of each impact, which a body has no use for.
	locates bool
	// rays chooses the cells that stop rays, in place of those that stop bodies.
	rays bool
	// body is set for the probe of a body, whose family is hardly in its way. falls says
	// that it needs floors.
	body, falls bool
	// piece, unless it is zero, leaves out the solids that are just moving by it.
	piece geom.Vec
}

func (p *probe) begin(shape Shape, f filter) {
	p.shape = shape
	p.refilter(f)
}

func (p *probe) refilter(f filter) {
	p.filter, p.area = f, nowhere
}

var nowhere = geom.Rect{Min: geom.V(1, 1)}

// gather makes sure that near holds all that meets area, in a fixed order.
func (p *probe) gather(area geom.Rect) {
	if p.area.Min.X <= area.Min.X && p.area.Min.Y <= area.Min.Y && area.Max.X <= p.area.Max.X && area.Max.Y <= p.area.Max.Y {
		return
	}
	s := p.space
	p.area, p.near = area, p.near[:0]
	area = area.Grow(Slop)
	if p.mask&Solids != 0 {
		p.near = s.walls.gather(area, p.rays, p.near)
		for _, e := range s.walls.obstaclesIn(area) {
			p.meet(obstacle{shape: s.walls.shapeOf(e), entity: e})
		}
	}
	found := s.search(area, p.groups, spatial.Sieve(p.mask))
	slices.Sort(found)
	for _, slot := range found {
		m := &s.members[slot]
		givesWay := m.mask&p.pushes != 0 && m.role == SolidRole && s.carrying.mayPush(m) && s.motions.Get(m.entity) != nil
		if !givesWay && (p.piece == geom.Vec{} || !s.movesBy(m, p.piece)) {
			p.meet(m.obstacle())
		}
	}
	if p.noOneWays {
		p.near = slices.DeleteFunc(p.near, func(o obstacle) bool { return o.oneWay })
	}
}

// meet adds an entity's obstacle to near, unless the filter leaves it out.
func (p *probe) meet(o obstacle) {
	if o.entity != p.except[0] && o.entity != p.except[1] && (!p.body || p.space.hinders(&o, p.except[0], p.falls)) {
		p.near = append(p.near, o)
	}
}

// deepest returns the obstacle that s lies deepest in, or nil. One-way platforms
// do not count. It is valid until the probe's next test.
func (p *probe) deepest(s *Shape) (in *obstacle) {
	bounds, most := s.bounds(), s.give()
	p.gather(bounds)
	bounds = bounds.Grow(-most / 2)
	for i := range p.near {
		o := &p.near[i]
		if o.oneWay || !spatial.Meets(bounds, o.shape.bounds()) {
			continue
		}
		if depth := o.depth(s); depth > most {
			in, most = o, depth
		}
	}
	return in
}

// missed is the time of no impact.
const missed = math.MaxFloat32

// cast finds the first obstacle in the way of the shape, as it moves by delta.
func (p *probe) cast(delta geom.Vec, first *impact) bool {
	first.time, first.order = missed, missed
	p.castSpan(delta, 0, 1, first)
	return first.order < missed
}

// castSpan looks among what lies along a part of the move. It halves a long one,
// so that it neither looks at all that is in the box around a diagonal, nor far
// beyond the first hit.
func (p *probe) castSpan(delta geom.Vec, from, to float64, first *impact) {
	part := delta.Scale(to - from)
	area := swept(p.shape.boundsAt(p.shape.center.Add(delta.Scale(from))), part)
	if math.Abs(part.X)+math.Abs(part.Y) > shortSpan && p.isLong(area, part, to-from) {
		middle := float64((from + to) * .5)
		p.castSpan(delta, from, middle, first)
		if first.order >= middle {
			p.castSpan(delta, middle, to, first)
		}
		return
	}
	p.gather(area)
	give := p.shape.give()
	area = area.Grow(-give / 2)
	for i := range p.near {
		o := &p.near[i]
		if !spatial.Meets(area, o.shape.bounds()) {
			continue
		}
		var hit impact
		if !o.sweep(&p.shape, delta, &hit) {
			continue
		}
		hit.tip = give > 0 && o.isTip(&p.shape, p.shape.center.Add(delta.Scale(hit.time)), hit.normal)
		if (give < 0 || o.oneWay && o.sides != nil) && p.isSeam(o, delta, &hit) {
			if o.oneWay {
				continue
			}
			hit.order += precision
		}
		if hit.before(first, delta) {
			first.plane, first.time, first.order, first.tip, first.entity = hit.plane, hit.time, hit.order, hit.tip, o.entity
			if p.locates {
				p.point = o.contact(p.shape.moved(delta.Scale(hit.time)), hit.normal)
			}
		}
	}
}

// shortSpan is how many units, cells or sizes of the shape are never worth halving.
const shortSpan = 4

// isLong reports whether to halve a span, which is a share of the whole move.
func (p *probe) isLong(area geom.Rect, span geom.Vec, share float64) bool {
	const (
		finest    = 1.0 / 32 // of the move, away from the cells
		mostCells = 64
	)
	walls := &p.space.walls
	unit := walls.cellSize.X + walls.cellSize.Y + extent(p.shape.bounds())
	if math.Abs(span.X)+math.Abs(span.Y) <= shortSpan*unit || share < 1e-14 {
		return false
	}
	first, end := walls.cellsIn(area)
	return share > finest || (end.X-first.X)*(end.Y-first.Y) > mostCells
}

// isSeam reports whether a hit is with a side that a neighbour hides. Only two
// kinds get so far: that of a ray which runs exactly into the joint of two tiles,
// and that of a body which is passing through a one-way slope of several pieces.
func (p *probe) isSeam(o *obstacle, delta geom.Vec, hit *impact) bool {
	there := p.shape.moved(delta.Scale(hit.time))
	point := Point(o.contact(there, hit.normal))
	if !o.oneWay {
		there = point.moved(hit.normal.Scale(4 * Slop))
	}
	for i := range p.near {
		other := &p.near[i]
		if other == o || other.oneWay != o.oneWay || o.oneWay && other.sides == nil {
			continue
		}
		if other.depth(&point) > -Slop && other.depth(&there) > there.give() {
			return true
		}
	}
	return false
}

// bounded returns delta, cut to the longest move. One that is not finite is zero.
func bounded(delta geom.Vec) geom.Vec {
	if delta.Dot(delta) <= farthest*farthest {
		return delta
	}
	return delta.Unit().Scale(farthest)
}
