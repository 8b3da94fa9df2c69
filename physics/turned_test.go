package physics_test

import (
	"math"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/physics"
)

// A sample is a shape, and the distance of any point from it, worked out another way.
type sample struct {
	shape    physics.Shape
	distance func(p geom.Vec) float64
}

func (d *dice) sample() sample {
	center, size, angle, radius := d.vec(-2, 2), d.vec(.1, 3), d.between(-4, 4), 0.0
	if d.oneIn(4) {
		angle = 0
	}
	shape := physics.Box(size.X, size.Y).At(center).Turned(angle)
	switch d.IntN(4) {
	case 0:
		reach := geom.V(size.X/2, 0).Rotate(angle)
		radius, size.Y = size.Y/4, 0
		shape = physics.Capsule(center.Sub(reach), center.Add(reach), radius)
	case 1:
		radius, size = size.X/2, geom.Vec{}
		shape = physics.Circle(radius).At(center).Turned(angle)
	}
	return sample{shape, func(p geom.Vec) float64 {
		p = p.Sub(center).Rotate(-angle)
		return geom.V(max(math.Abs(p.X)-size.X/2, 0), max(math.Abs(p.Y)-size.Y/2, 0)).Len() - radius
	}}
}

// apart returns, to within a grain, how far the two are from sharing a point, with a moved.
func apart(a, b sample, moved geom.Vec, grain float64) float64 {
	least, area := math.Inf(1), b.shape.Bounds()
	for x := area.Min.X; x < area.Max.X+grain; x += grain {
		for y := area.Min.Y; y < area.Max.Y+grain; y += grain {
			least = min(least, max(a.distance(geom.V(x, y).Sub(moved)), b.distance(geom.V(x, y))))
		}
	}
	return least
}

func TestTurnedBoxesAndCapsulesAgreeWithSampling(t *testing.T) {
	const grain = .04
	d, r := &dice{3}, newRig(t, 1)
	for range sized(150, 3000) {
		a, b, way := d.sample(), d.sample(), d.vec(-4, 4)
		e := r.put(physics.Actor(b.shape), 0, 0)
		gap, overlaps := apart(a, b, geom.Vec{}, grain), len(physics.Overlapping(r.w, a.shape, physics.All, nil)) == 1
		r.want(overlaps && gap < grain || !overlaps && gap > -1e-5, "they overlap if they share a point")
		hit, ok := physics.Cast(r.w, a.shape, way, physics.All, ecs.None)
		if ok && !overlaps {
			moved := way.Scale(hit.Fraction)
			r.want(math.Abs(a.distance(hit.Point.Sub(moved))) < 1e-4 && math.Abs(b.distance(hit.Point)) < 1e-4, "the point is on both")
			r.want(apart(a, b, moved, grain) > -1e-5, "they only touch there")
		}
		r.want(ok || apart(a, b, way, grain) > -1e-5 && apart(a, b, way.Scale(.5), grain) > -1e-5, "a miss passes clear")
		r.w.Despawn(e)
	}
}

func TestACapsuleMeetsASlopeAndABodySlidesDownATurnedSolid(t *testing.T) {
	r := newRig(t, 1)
	r.level(`.. ./`)
	r.want(!physics.Blocked(r.w, physics.Capsule(geom.V(.9, 1.9), geom.V(1.9, .9), .1), physics.All), "it lies along the slope")
	r.want(physics.Blocked(r.w, physics.Capsule(geom.V(.9, 1.9), geom.V(1.9, .9), .2), physics.All), "a thicker one is in it")

	r.put(physics.Solid(r.box(20, 1).Turned(math.Pi/4)), 20, 0)
	e, _ := r.mover(physics.Actor(r.circle(.5)), 20, -3, physics.Motion{Velocity: geom.V(0, 6)})
	r.step(60)
	r.want(math.Abs(r.at(e).X-20-r.at(e).Y-math.Sqrt2) < 1e-5 && r.at(e).Y > 0, "it has gone along the side")
}

func TestDragSlowsABodyToAStopAndLeavesAFallAlone(t *testing.T) {
	r := newRig(t, 1)
	puck, m := r.mover(physics.Actor(r.box(1, 1)), 0, 0, physics.Motion{Velocity: geom.V(6, 8), Drag: 4})
	_, falling := r.mover(physics.Actor(r.box(1, 1)), 9, 0, physics.Motion{Velocity: geom.V(6, 0), Gravity: 1, Drag: 4})
	r.step(180)
	r.want(r.at(puck).Dist(geom.V(1.5, 2)) < 1e-3 && m.Velocity == geom.Vec{}, "it has stopped after speed over drag")
	r.want(falling.Velocity.Dist(geom.V(0, 3)) < 1e-9, "it falls as ever")
}

func TestAKnockFadesWhateverTheControlsDo(t *testing.T) {
	r := newRig(t, 1)
	e, m := r.mover(physics.Actor(r.box(1, 1)), 0, 0, physics.Motion{})
	r.step(5)
	m.Knock(geom.V(-12, 4), 250*time.Millisecond)
	r.run(m, 1, 60, nil)
	r.wantAt(e, 1-1.5, .5)

	_, jumper := r.mover(physics.Actor(r.box(1, 1)), 9, 0, physics.Motion{Gravity: gravity})
	jumper.Knock(geom.V(3, -5), time.Second)
	r.want(jumper.Velocity == geom.V(0, -5), "gravity has the way up")
}

func TestAnActorPushesACrateEvenlyUntilThatMeetsAWall(t *testing.T) {
	for _, g := range []float64{0, gravity} {
		r := newRig(t, 1)
		r.level("........# #########")
		crate, _ := r.mover(physics.Solid(r.box(1, 1)), 2.5, .5, physics.Motion{Gravity: g, Pushable: .5})
		hero, m := r.mover(physics.Actor(r.box(1, 1)), 1.5, .5, physics.Motion{Gravity: g})
		r.run(m, 6, 61, nil)
		r.wantAt(crate, 5.5, .5)
		r.run(m, 6, 120, nil)
		r.run(m, 0, 5, nil)
		r.wantAt(crate, 7.5, .5)
		r.wantAt(hero, 6.5, .5)
	}
}
