package physics_test

import (
	"math"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// withParents runs a test with physics hearing of a move before the parents do, and after.
func withParents(t *testing.T, test func(r *rig)) {
	for name, plugins := range map[string][]func(*ecs.World){
		"physics first": {physics.Plugin, scene.Plugin, tween.Plugin}, "parents first": {tween.Plugin, scene.Plugin, physics.Plugin},
	} {
		t.Run(name, func(t *testing.T) {
			game := engine.New(engine.Config{}, plugins...)
			test(&rig{t, game, game.World(), 1})
		})
	}
}

// adopt makes child one of parent's, where it is.
func (r *rig) adopt(child, parent ecs.Entity) ecs.Entity {
	scene.SetParent(r.w, child, parent, r.at(child).Sub(r.at(parent)))
	return child
}

// tiles returns a lift of nine, whose top is at y = 0.
func (r *rig) tiles() ecs.Entity {
	lift := r.w.Spawn(at(0, .5))
	for x := range 9 {
		r.adopt(r.put(physics.Solid(r.box(1, 1)), float64(x-4), .5), lift)
	}
	return lift
}

func TestWhatAHeroHoldsIsNotInItsWayUntilItIsPutDown(t *testing.T) {
	withParents(t, func(r *rig) {
		r.put(physics.Solid(r.box(99, 1)), 0, .5)
		hero, m := r.stander(r.box(1, 1), 0, -1)
		crate := r.adopt(r.put(physics.Solid(r.box(1, .8)), .75, -.5), hero)
		r.run(m, 0, 10, nil)
		r.run(m, 6, 30, nil)
		r.wantAt(hero, 3, -.5)
		r.run(m, 0, 10, nil)
		scene.ClearParent(r.w, crate)
		r.step(1)
		r.wantAt(hero, 2.75, -.5)
	})
}

func TestSiblingsPassThroughEachOtherAndAParentIsStillAWall(t *testing.T) {
	withParents(t, func(r *rig) {
		ship := r.put(physics.Solid(r.box(1, 9)), 9, 0)
		r.adopt(r.put(physics.Solid(r.box(1, 9)), 3, 0), ship)
		drone, _ := r.mover(physics.Actor(r.box(1, 1)), 0, 0, physics.Motion{Velocity: geom.V(12, 0)})
		r.adopt(drone, ship)
		r.step(60)
		r.wantAt(drone, 8, 0)
	})
}

func TestSolidsUnderOneParentCarryAsOnePiece(t *testing.T) {
	for _, way := range []geom.Vec{{X: 3, Y: -3}, {X: -3, Y: 3}, {X: 20, Y: -40}, {Y: 30}} {
		for _, speed := range []float64{-3, 0, 3} {
			withParents(t, func(r *rig) {
				lift := r.tiles()
				rider, m := r.stander(r.box(.6, 1), .5, -1)
				tween.Position.By(r.w, lift, way, time.Second)
				r.run(m, speed, 60, nil)
				r.wantAt(rider, .5+way.X+speed, way.Y-.5)
			})
		}
	}
}

func TestARiderThatIsAlsoAChildMovesOnce(t *testing.T) {
	withParents(t, func(r *rig) {
		tiles, slab := r.tiles(), r.put(physics.Solid(r.box(9, 1)), 50, .5)
		onTiles, _ := r.stander(r.box(1, 1), 0, -1)
		onSlab, _ := r.stander(r.box(1, 1), 50, -1)
		pet, _ := r.stander(r.box(1, 1), 47, -1)
		owner, _ := r.stander(r.box(1, 1), 53, -1)
		r.adopt(onTiles, tiles)
		r.adopt(onSlab, slab)
		r.adopt(pet, owner)
		for _, d := range []geom.Vec{{X: .3, Y: -.2}, {X: .3}, {X: -.1, Y: .7}} {
			r.shift(tiles, d.X, d.Y)
			r.shift(slab, d.X, d.Y)
			r.step(1)
		}
		for e, x := range map[ecs.Entity]float64{onTiles: .5, onSlab: 50.5, pet: 47.5, owner: 53.5} {
			r.wantAt(e, x, 0)
		}
	})
}

func TestAWallOfCratesMovesEachOnceWithItsLift(t *testing.T) {
	r, moves := newRig(t, 1), 0
	lift := r.put(physics.Solid(r.box(30, 1)), 0, .5)
	var top ecs.Entity
	for i := range 90 {
		top, _ = r.mover(physics.Solid(r.box(1, 1)), float64(i%3)+.5*float64(i/3%2), -.5-float64(i/3), physics.Motion{Gravity: gravity})
	}
	r.step(3)
	systems.OnMove(r.w, func(*ecs.World, systems.Move) { moves++ })
	for _, d := range []geom.Vec{{Y: -.1}, {Y: .1}, {X: .2, Y: -.25}, {X: -.2, Y: .25}, {X: 1}} {
		moves = 0
		r.shift(lift, d.X, d.Y)
		r.step(1)
		assert.Equal(t, moves, 91)
	}
	r.wantAt(top, 3.5, -29.5)
}

func TestASwordTurnsWithItsOwnerWhoStillMovesUpright(t *testing.T) {
	withParents(t, func(r *rig) {
		r.put(physics.Solid(r.box(1, 99)), -1.5, 0)
		hero, m := r.mover(physics.Actor(r.box(1, 1)), 0, 0, physics.Motion{})
		r.adopt(r.put(physics.Trigger(physics.Capsule(geom.Vec{}, geom.V(2, 0), .1)).Against(Enemies), 1, 0), hero)
		r.put(physics.Actor(r.circle(.2)).On(Enemies), 2, 0.5)
		slime := r.put(physics.Actor(r.circle(.2)).On(Enemies), 2, 2)
		hits := enginetest.Record(r.game, physics.Entered)
		r.step(1)
		scene.SetAngle(r.w, hero, math.Pi/4)
		r.step(1)
		r.want(len(hits.Events) == 1 && hits.Data()[0].Other == slime, "it hits only what it has come to lie on")
		r.run(m, -6, 10, nil)
		r.wantAt(hero, -.5, 0)
	})
}

func TestOnlyAnUnfrozenBodyMovesInAFreezeAndTriggersHearOfIt(t *testing.T) {
	withParents(t, func(r *rig) {
		frozen, _ := r.mover(physics.Actor(r.box(1, 1)), 0, 0, physics.Motion{Velocity: geom.V(6, 0)})
		free, _ := r.mover(physics.Actor(r.box(1, 1)), 0, 5, physics.Motion{Velocity: geom.V(6, 0)})
		coin := r.put(physics.Trigger(r.circle(1)), 6, 5)
		systems.Unfrozen.Add(r.w, free, ecs.Tag{})
		scene.Freeze(r.w, "time stop")
		r.step(60)
		r.wantAt(frozen, 0, 0)
		r.wantAt(free, 6, 5)
		assert.Equal(r, physics.Inside(r.w, coin, nil), []ecs.Entity{free})
	})
}
