package physics_test

import (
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

// withBothPlatforms runs a test for a solid and a one-way platform, four cells
// wide, whose top is at y = 0.
func withBothPlatforms(t *testing.T, test func(r *rig, shape physics.Shape, platform ecs.Entity)) {
	for name, role := range map[string]func(physics.Shape) physics.Hitbox{"solid": physics.Solid, "one-way": physics.OneWay} {
		t.Run(name, func(t *testing.T) {
			withBothShapes(t, func(r *rig, shape physics.Shape) { test(r, shape, r.put(role(r.box(4, 1)), 0, .5)) })
		})
	}
}

func TestAPlatformThatOutrunsGravityLeavesNoGap(t *testing.T) {
	withBothPlatforms(t, func(r *rig, shape physics.Shape, platform ecs.Entity) {
		// It has not had a tick in which to land.
		e, m := r.mover(physics.Actor(shape), 1, -.5, physics.Motion{Gravity: gravity})
		for range 100 {
			r.shift(platform, 0, 3.3)
			r.wantAt(e, 1, r.at(platform).Y-1)
			r.step(1)
			r.want(m.OnFloor() && m.Contacts()[0].Entity == platform, "it rides")
		}
	})
}

func TestRidingToAndFroDoesNotDrift(t *testing.T) {
	withBothPlatforms(t, func(r *rig, shape physics.Shape, platform ecs.Entity) {
		e, m := r.stander(shape, 1.3, -1)
		for tick := range 1000 * 6 {
			turn := geom.V(1.7, 0).Rotate(float64(tick%6) + .1)
			systems.MoveTo(r.w, platform, r.v(turn.X, turn.Y))
			r.step(1)
			r.wantAt(e, turn.X+1.3, turn.Y-1)
			r.want(m.OnFloor(), "it rides")
		}
	})
}

func TestAPlatformWithAVelocityCarriesWhicheverMovesFirst(t *testing.T) {
	r := newRig(t, 1)
	early, _ := r.mover(physics.Actor(r.box(1, 1)), -1, -.5, physics.Motion{Gravity: gravity})
	r.mover(physics.Solid(r.box(4, 1)), 0, .5, physics.Motion{Velocity: geom.V(6, 30)})
	late, _ := r.mover(physics.Actor(r.box(1, 1)), 1, -.5, physics.Motion{Gravity: gravity})
	r.step(60)
	r.wantAt(early, 5, 29.5)
	r.wantAt(late, 7, 29.5)
}

func TestALiftOfTwoPartsCarriesOnce(t *testing.T) {
	for _, dy := range []float64{-.7, 0, .7} {
		for first := range 2 {
			r := newRig(t, 1)
			parts := []ecs.Entity{r.put(physics.Solid(r.box(2, 1)), -1, .5), r.put(physics.Solid(r.box(2, 1)), 1, .5)}
			e, _ := r.stander(r.box(1, 1), 0, -1)
			for range 20 {
				r.shift(parts[first], .1, dy)
				r.shift(parts[1-first], .1, dy)
				r.step(1)
			}
			r.wantAt(e, 2, 20*dy-.5)
		}
	}
}

func TestARiderCanJumpAndDropOffAMovingPlatform(t *testing.T) {
	r := newRig(t, 1)
	platform := r.put(physics.OneWay(r.box(4, 1)), 0, .5)
	jumper, jumps := r.stander(r.box(1, 1), -1, -1)
	dropper, drops := r.stander(r.box(1, 1), 1, -1)
	jumps.Velocity.Y = -10
	drops.Drop()
	for range 40 {
		r.step(1)
		r.shift(platform, 0, .05)
	}
	r.wantAt(jumper, -1, 1.5)
	r.want(r.at(dropper).Y > 5, "it fell through")
}

func TestASolidPushesWhatItMeetsAtAnySpeed(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		ram := r.put(physics.Solid(r.box(1, 3)), 0, 0)
		e, m := r.mover(physics.Actor(shape), 5, 0, physics.Motion{})
		beside, _ := r.mover(physics.Actor(shape), 5, 2, physics.Motion{})
		ghost, _ := r.mover(physics.Actor(shape).Against(0), 5, 0, physics.Motion{})
		r.shift(ram, 100, 0)
		r.wantAt(e, 101, 0)
		r.wantAt(beside, 5, 2)
		r.wantAt(ghost, 5, 0)
		assert.Equal(r, m.Velocity, geom.Vec{})
	})
}

func TestASolidPushesUpASlope(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level(hill)
		ram := r.put(physics.Solid(r.box(1, 9)), 0, 3)
		e, m := r.stander(shape, 2, 5)
		for range 65 {
			r.shift(ram, .1, 0)
			r.step(1)
		}
		r.wantAt(e, 7.5, 2.5)
		r.want(!m.Crushed(), "it is not crushed")
	})
}

func TestATeleportedSolidNeitherCarriesNorPushes(t *testing.T) {
	r := newRig(t, 1)
	platform := r.put(physics.Solid(r.box(4, 1)), 0, .5)
	rider, _ := r.stander(r.box(1, 1), 0, -1)
	between, _ := r.mover(physics.Actor(r.box(1, 1)), 5, .5, physics.Motion{})
	systems.Teleport(r.w, platform, geom.V(10, .5))
	r.wantAt(rider, 0, -.5)
	r.wantAt(between, 5, .5)
}

func TestACrusherSaysSoOnceAndPressesNothingThroughTheFloor(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level("......... ......... #########")
		press := r.put(physics.Solid(r.box(7, 4)), 4.5, -2)
		e, m := r.stander(shape, 4.5, 1)
		log := enginetest.Record(r.game, physics.Crushed)
		for tick := range 32 {
			r.shift(press, 0, 1.0/16)
			r.step(1)
			r.want(m.Crushed() == (tick >= 16), "it is crushed once there is no room")
			r.wantAt(e, 4.5, 1.5)
		}
		assert.Equal(r, log.Data(), []ecs.Entity{press})
		assert.Equal(r, log.Events[0].Target, e)
		r.shift(press, 0, -2)
		r.step(1)
		r.want(!m.Crushed() && m.OnFloor(), "it is free again")
	})
}

func TestASolidThatGoesRightThroughAPinnedBodyCrushesIt(t *testing.T) {
	r := newRig(t, 1)
	r.level(".....#")
	ram := r.put(physics.Solid(r.box(1, 1)), 0, .5)
	e, m := r.mover(physics.Actor(r.box(1, 1)), 3, .5, physics.Motion{})
	r.shift(ram, 50, 0)
	r.wantAt(e, 4.5, .5)
	r.want(m.Crushed(), "it is crushed")
}

func TestABodyThatIsOnlyClippedIsSqueezedOut(t *testing.T) {
	r := newRig(t, 1)
	r.level("..... #####")
	door := r.put(physics.Solid(r.box(1, 2)), 2.5, -2)
	e, m := r.stander(r.box(1, 1), 3.3, 0)
	r.shift(door, 0, 2)
	r.wantAt(e, 3.5, .5)
	r.want(!m.Crushed(), "it is not crushed")
}

func TestALiftCrushesOnACeilingButAOneWayOneDoesNot(t *testing.T) {
	withBothPlatforms(t, func(r *rig, shape physics.Shape, platform ecs.Entity) {
		r.put(physics.Solid(r.box(9, 1)), 0, -3)
		e, m := r.stander(shape, 0, -1)
		r.shift(platform, 0, -2)
		r.wantAt(e, 0, -2)
		assert.Equal(r, m.Crushed(), physics.Collider.Get(r.w, platform).Role() == physics.SolidRole)
	})
}

func TestAWallBrushesARiderOff(t *testing.T) {
	r := newRig(t, 1)
	platform := r.put(physics.Solid(r.box(4, 1)), 0, .5)
	r.put(physics.Solid(r.box(1, 1)), 2, -.5)
	e, m := r.stander(r.box(1, 1), 0, -1)
	r.shift(platform, 2, 0)
	r.wantAt(e, 1, -.5)
	r.want(!m.Crushed(), "it is not crushed")
}

func TestAStackOfCratesRidesAndARowIsPushed(t *testing.T) {
	r := newRig(t, 1)
	platform := r.put(physics.Solid(r.box(4, 1)), 0, .5)
	var crates []ecs.Entity
	places := []geom.Vec{{X: 0, Y: -.5}, {X: 1, Y: -.5}, {X: 0, Y: -1.5}, {X: 0, Y: -2.5}}
	for _, p := range places {
		e, _ := r.mover(physics.Solid(r.box(1, 1)), p.X, p.Y, physics.Motion{Gravity: gravity})
		crates = append(crates, e)
	}
	log := enginetest.Record(r.game, physics.Crushed)
	r.step(1)
	for _, d := range []geom.Vec{{X: .5, Y: -.75}, {X: -3}, {X: 1, Y: 2}, {Y: -5}} {
		r.shift(platform, d.X, d.Y)
		r.step(1)
		for i, e := range crates {
			places[i] = places[i].Add(d)
			r.wantAt(e, places[i].X, places[i].Y)
		}
	}
	ram := r.put(physics.Solid(r.box(1, 1)), places[0].X-1, places[0].Y)
	r.shift(ram, .5, 0)
	r.step(1)
	for i, e := range crates {
		r.wantAt(e, places[i].X+.5, places[i].Y)
	}
	assert.Equal(t, len(log.Events), 0)
}

func TestASolidThatFollowsATweenedParentCarries(t *testing.T) {
	// Each plugin hears of moves, in the order in which they were added.
	for _, plugins := range [][]func(*ecs.World){
		{physics.Plugin, scene.Parents, tween.Plugin}, {tween.Plugin, scene.Parents, physics.Plugin},
	} {
		game := engine.New(engine.Config{}, plugins...)
		r := &rig{t, game, game.World(), 1}
		crane, platform := r.put(physics.Solid(r.box(1, 1)), 0, -5), r.put(physics.Solid(r.box(4, 1)), 0, .5)
		scene.SetParent(r.w, platform, crane, geom.V(0, 5.5))
		e, m := r.stander(r.box(1, 1), 1, -1)
		tween.Position.By(r.w, crane, geom.V(9, 30), time.Second, tween.OutBounce, tween.Yoyo())
		r.run(m, 0, 120, func() { r.wantAt(e, r.at(crane).X+1, r.at(crane).Y+4.5) })
		r.wantAt(e, 1, -.5)
	}
}
