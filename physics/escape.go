package physics

import (
	"math"

	"github.com/tickwork/tickwork/geom"
)

// maxAttempts bounds the exact search, which so reaches about ten cells deep.
const maxAttempts = 1024

var axes = [...]geom.Vec{{Y: -1}, {X: -1}, {X: 1}, {Y: 1}}

// An escape finds the shortest way out of all the solids that a shape is in.
//
// To be outside an obstacle is to be outside one of its planes. Each attempt adds
// such a plane to those of its parent, and takes the shortest move that satisfies
// them all. The shortest attempt is tried first, so the first free one is best.
type escape struct{ attempts []attempt }

type attempt struct {
	move   geom.Vec
	plane  plane // relative to the start
	parent int
	tried  bool
}

// free moves the probe out, if that is no farther than limit.
func (x *escape) free(p *probe, limit float64) bool {
	x.attempts = append(x.attempts[:0], attempt{})
	for len(x.attempts) < maxAttempts {
		i := x.shortest()
		if i < 0 || x.attempts[i].move.Len() > limit {
			return false
		}
		x.attempts[i].tried = true
		shape := p.shape.moved(x.attempts[i].move)
		in := p.deepest(&shape)
		if in == nil {
			p.shape = shape
			return true
		}
		for _, axis := range axes {
			x.branch(i, in.facing(&shape, axis), p.shape.center)
		}
		for j := range in.sides {
			x.branch(i, in.sides[j].clearOf(&shape), p.shape.center)
		}
		x.branch(i, in.nearest(&shape), p.shape.center)
	}
	return freeAlongAnAxis(p, limit)
}

func (x *escape) shortest() int {
	best, least := -1, math.Inf(1)
	for i := range x.attempts {
		if a := &x.attempts[i]; !a.tried && a.move.Dot(a.move) < least {
			best, least = i, a.move.Dot(a.move)
		}
	}
	return best
}

// branch adds the attempt that is also outside p, unless there is none or it is known.
func (x *escape) branch(parent int, p plane, start geom.Vec) {
	p.offset = -p.gap(start)
	// The parent's move is behind p, so the new one lies on p: at foot + k*tangent.
	foot, tangent := p.normal.Scale(p.offset), geom.V(-p.normal.Y, p.normal.X)
	low, high := math.Inf(-1), math.Inf(1)
	for i := parent; i > 0; i = x.attempts[i].parent {
		earlier := x.attempts[i].plane
		switch gap, rate := earlier.gap(foot), earlier.normal.Dot(tangent); {
		case rate > precision:
			low = max(low, -gap/rate)
		case rate < -precision:
			high = min(high, -gap/rate)
		case gap < -precision:
			return
		}
	}
	if low > high+precision {
		return
	}
	move := foot.Add(tangent.Scale(max(low, min(high, 0))))
	for i := range x.attempts {
		if x.attempts[i].move == move {
			return
		}
	}
	x.attempts = append(x.attempts, attempt{move: move, plane: p, parent: parent})
}

// freeAlongAnAxis is for a shape that is too deep for the exact search. It goes a
// step in whichever direction has come least far.
func freeAlongAnAxis(p *probe, limit float64) bool {
	var gone [len(axes)]float64
	for range 1 << 16 {
		best := 0
		for i := range gone {
			if gone[i] < gone[best] {
				best = i
			}
		}
		if gone[best] > limit {
			break
		}
		shape := p.shape.moved(axes[best].Scale(gone[best]))
		in := p.deepest(&shape)
		if in == nil {
			p.shape = shape
			return true
		}
		gone[best] -= in.facing(&shape, axes[best]).gap(shape.center)
	}
	return false
}
