package physics_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/physics"
)

func (r *rig) swarm(n int, shape physics.Shape, x, y float64, m physics.Motion) (all []ecs.Entity) {
	m.Weight = 1
	for range n {
		e, _ := r.mover(physics.Actor(shape), x, y, m)
		all = append(all, e)
	}
	return all
}

// closest returns the least distance between two centres, and the greatest from
// the first.
func (r *rig) closest(all []ecs.Entity) (least, span float64) {
	least = 1e9
	for i, a := range all {
		p := r.at(a)
		r.want(p.Finite(), "it is finite")
		span = max(span, p.Dist(r.at(all[0])))
		for _, b := range all[:i] {
			least = min(least, p.Dist(r.at(b)))
		}
	}
	return least, span
}

func TestFiveHundredCirclesOnOnePointSpreadOutAlikeOnEveryPlatform(t *testing.T) {
	r := newRig(t, 1)
	all := r.swarm(500, r.circle(.5), 3, 3, physics.Motion{})
	r.step(300)
	least, span := r.closest(all)
	if least < .95 || span > 32 {
		t.Errorf("the closest are %v apart, and the farthest %v", least, span)
	}
	enginetest.CheckHash(t, r.game, "0305adf6e7ac095d")
}

func TestASwarmThatChasesOnePointDoesNotStackUp(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		all := r.swarm(sized(100, 2000), shape, 20, 0, physics.Motion{})
		for range sized(400, 600) {
			for _, e := range all {
				physics.Mover.Get(r.w, e).Velocity = r.at(e).Unit().Scale(-4 * r.unit)
			}
			r.step(1)
		}
		least, _ := r.closest(all)
		r.want(least > .5, fmt.Sprint("no centre is inside another body, but two are ", least, " apart"))
		r.want(len(physics.Overlapping(r.w, r.circle(1), physics.All, nil)) > 2, "it has reached the point")
	})
}

func TestPushingApartNeverPushesIntoAWall(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level("##### " + strings.Repeat("#...# ", 2) + `#\./# #####`)
		all := r.swarm(40, shape, 2.5, 2, physics.Motion{})
		for range 60 {
			r.step(1)
			for _, e := range all {
				placed, _ := physics.ShapeOf(r.w, e)
				r.want(!physics.Blocked(r.w, placed, physics.All) && geom.R(1, 1, 4, 4).Contains(r.at(e)), "it is in the room")
			}
		}
	})
}

func TestTheLighterGivesWayAndOnlyThoseThatOptIn(t *testing.T) {
	r := newRig(t, 1)
	heavy, _ := r.mover(physics.Actor(r.circle(.5)), 0, 0, physics.Motion{Weight: 3})
	light, m := r.mover(physics.Actor(r.circle(.5)), .6, 0, physics.Motion{Weight: 1})
	plain, _ := r.mover(physics.Actor(r.circle(.5)), .3, .1, physics.Motion{})
	masked, _ := r.mover(physics.Actor(r.circle(.5)).On(0).Against(physics.Solids), .3, .1, physics.Motion{Weight: 1})
	r.step(10)
	r.want(r.at(heavy).Dist(geom.V(-.1, 0)) < 1e-6 && r.at(light).Dist(geom.V(.9, 0)) < 1e-6, "they share it by weight")
	r.wantAt(plain, .3, .1)
	r.wantAt(masked, .3, .1)
	r.want(m.Velocity == geom.Vec{}, "it gains no speed")
}

func TestUnderGravityBodiesPartSideways(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level(strings.Repeat(".", 20) + " " + strings.Repeat("#", 20))
		all := r.swarm(6, shape, 10, .5, physics.Motion{Gravity: gravity})
		r.step(120)
		least, _ := r.closest(all)
		r.want(least > .99, "they stand side by side")
		for _, e := range all {
			r.wantNear("y", r.at(e).Y, .5)
		}
	})
}
