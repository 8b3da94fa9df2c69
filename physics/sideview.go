package physics

import (
	"math"

	"github.com/tickwork/tickwork/geom"
)

// steepestFloor bounds Motion.MaxSlope, so that a floor's slope is finite.
const steepestFloor = 16

func (b *body) falling() bool { return b.motion.Velocity.Y*b.down >= 0 }

func (b *body) sideOf(hit *impact) Side {
	up := float64(-hit.normal.Y * b.down)
	across := math.Abs(hit.normal.X) - precision
	switch {
	case b.down == 0:
		return Wall
	case across <= up*b.maxSlope:
		return Floor
	case across <= -up*b.maxSlope:
		return Ceiling
	case across <= up*steepestFloor && b.cornerHeight(hit) > 0 && b.cornerHeight(hit) <= b.stepHeight+Slop:
		return Floor // a circle rolls over the edge of a step
	}
	return Wall
}

// cornerHeight is how far above its lowest point a circle touches a corner.
func (b *body) cornerHeight(hit *impact) float64 {
	if !hit.curved {
		return 0
	}
	return float64(b.shape.radius * (1 + float64(hit.normal.Y*b.down)))
}

// onSurface returns the move along a floor or ceiling that goes dx across.
func onSurface(dx float64, normal geom.Vec) geom.Vec {
	if normal.X == 0 {
		return geom.V(dx, 0)
	}
	return bounded(geom.V(dx, -dx*normal.X/normal.Y))
}

// snapDistance is how far the floor may fall away under a body that walks dx.
func (b *body) snapDistance(dx float64) float64 {
	return float64(math.Abs(dx)*b.maxSlope) + b.stepHeight + 4*Slop
}

// run is the move of a body under gravity. floor is the normal of what it stood
// on, or zero.
func (b *body) run(delta, floor geom.Vec) {
	if floor.Y*b.down < 0 && b.falling() {
		if b.walk(delta.X, floor) {
			return
		}
		delta.X = 0
	}
	b.fly(delta)
}

// drop puts the body just inside the one-way platforms that it stands on, which
// then no longer hold it. It reports false if there is none, or something else
// holds it too.
func (b *body) drop(delta *geom.Vec) bool {
	var platform, other impact
	sink := geom.V(0, 8*Slop)
	if !b.cast(sink, &platform) {
		return false
	}
	usual := b.filter
	f := usual
	f.noOneWays = true
	b.refilter(f)
	held := b.cast(sink, &other)
	b.refilter(usual)
	if held {
		return false
	}
	b.shape.center, b.motion.through = b.shape.center.Add(sink), platform.entity
	// Running downhill would bring it out on top again.
	b.motion.Velocity.Y += max(onSurface(b.motion.Velocity.X, platform.normal).Y, 0)
	delta.Y += max(onSurface(delta.X, platform.normal).Y, 0)
	return true
}

// walk moves dx across along the floor, whatever its slope. It reports whether
// the body is still on a floor.
func (b *body) walk(dx float64, surface geom.Vec) bool {
	var hit impact
	startY, reach, ducked := b.shape.center.Y, b.snapDistance(dx), false
	for range maxTurns {
		if !b.advance(onSurface(dx, surface), &hit) {
			break
		}
		dx = float64(dx * (1 - hit.time))
		side := b.sideOf(&hit)
		if side == Floor || side == Ceiling && !ducked {
			surface, ducked = hit.normal, ducked || side == Ceiling
			continue
		}
		if left, ok := b.stepUp(dx); ok {
			dx, surface = left, geom.V(0, -b.down)
			continue
		}
		b.touch(&hit, side)
		if b.motion.Velocity.X*dx > 0 {
			b.motion.Velocity.X = 0
		}
		break
	}
	// Past the top of a slope it has risen above the floor.
	reach += max(float64((startY-b.shape.center.Y)*b.down), 0)
	from := b.shape.center
	if !b.advance(geom.V(0, reach*b.down), &hit) || b.sideOf(&hit) != Floor {
		b.shape.center = from
		return false
	}
	b.touch(&hit, Floor)
	b.motion.Velocity.Y = 0
	return true
}

// stepUp tries to go dx across by going up, across and down onto a floor. It
// returns what is left of dx.
func (b *body) stepUp(dx float64) (left float64, ok bool) {
	if b.stepHeight == 0 {
		return 0, false
	}
	var hit impact
	from := b.shape.center
	b.advance(geom.V(0, -b.stepHeight*b.down), &hit)
	if b.advance(geom.V(dx, 0), &hit) {
		left = float64(dx * (1 - hit.time))
	}
	ok = math.Abs(dx-left) > 2*Slop
	if ok && b.advance(geom.V(0, (from.Y-b.shape.center.Y)+float64(2*Slop*b.down)), &hit) {
		height := float64((from.Y-b.shape.center.Y)*b.down) + b.cornerHeight(&hit)
		ok = b.sideOf(&hit) == Floor && height <= b.stepHeight+4*Slop
	}
	if !ok {
		b.shape.center = from
	}
	return left, ok
}

// fly moves a body that is in the air, and lands it.
func (b *body) fly(delta geom.Vec) {
	var hit impact
	var last geom.Vec // the wall that it has not moved from
	v := &b.motion.Velocity
	for range maxTurns {
		if !b.advance(delta, &hit) {
			return
		}
		if hit.time*delta.Len() > Slop {
			last = geom.Vec{}
		}
		delta = delta.Scale(1 - hit.time)
		normal, side := hit.normal, b.sideOf(&hit)
		switch {
		case side == Floor && b.falling():
			v.Y = 0
			b.walk(delta.X, normal)
			return
		case side == Floor:
			// A jump goes on, though the slope rises faster.
			delta = onSurface(delta.X, normal)
			continue
		case side == Ceiling:
			delta.Y, v.Y = unlessAgainst(delta.Y, normal.Y), unlessAgainst(v.Y, normal.Y)
		default:
			// Pressing on a steep slope does not climb it.
			delta.X, v.X = unlessAgainst(delta.X, normal.X), unlessAgainst(v.X, normal.X)
		}
		b.touch(&hit, side)
		if last.X*normal.X < 0 && last.Add(normal).Y*b.down < 0 && b.falling() {
			// Wedged between two steep slopes it stands, so that it can jump out.
			b.motion.touch(Contact{hit.entity, geom.V(0, -b.down), Floor})
			v.Y = 0
			return
		}
		delta, last = along(delta, normal), normal
	}
}

func unlessAgainst(speed, normal float64) float64 {
	if speed*normal < 0 {
		return 0
	}
	return speed
}
