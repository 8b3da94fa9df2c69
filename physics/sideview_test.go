package physics_test

import (
	"math"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

const hill = `
	................
	................
	................
	....../#\.......
	...../###\......
	..../#####\.....
	################`

func TestStandingOnASlopeDoesNotCreep(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level(hill)
		e, m := r.stander(shape, 5.2, 1)
		r.step(1)
		start := r.at(e)
		assert.Equal(r, start.X, 5.2)
		r.run(m, 0, 3600, func() { r.want(m.OnFloor(), "it is on the floor") })
		r.wantAt(e, start.X, start.Y)
	})
}

func TestRunningOverAHillNeverLeavesTheGround(t *testing.T) {
	for _, speed := range []float64{1, 7, 15, 60, -9} {
		withBothShapes(t, func(r *rig, shape physics.Shape) {
			r.level(hill)
			x := 7.5 - math.Copysign(6, speed)
			e, m := r.stander(shape, x, 5)
			top := 9.0
			r.run(m, speed, int(12*60/math.Abs(speed)), func() {
				x += speed / 60
				r.wantNear("x", r.at(e).X, x)
				r.want(m.OnFloor() && !m.OnWall(), "it is on the floor")
				top = min(top, r.at(e).Y)
			})
			r.wantNear("the top", top, 2.5)
			r.wantNear("y", r.at(e).Y, 5.5)
		})
	}
}

func TestASteepSlopeIsAWallThatABodySlidesDown(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level(hill)
		e, m := r.mover(physics.Actor(shape), 5.5, 1, physics.Motion{Gravity: gravity, MaxSlope: .5, StepHeight: .25})
		r.run(m, 3, 120, nil)
		r.want(m.OnFloor() && m.OnWall(), "it stands at the foot")
		r.wantNear("y", r.at(e).Y, 5.5)
	})
}

func TestABodyWedgedBetweenSteepSlopesStands(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level(".", polygon(0, 0, 2, 6, 0, 6), polygon(4, 0, 4, 6, 2, 6))
		e, m := r.stander(shape, 1.5, 0)
		r.run(m, 0, 60, func() { r.want(m.OnFloor() && m.Velocity.Y == 0, "it stands") })
		r.wantNear("x", r.at(e).X, 2)
	})
}

func TestSmallStepsAreWalkedAndHighOnesAreWalls(t *testing.T) {
	for _, speed := range []float64{.5, 6, 40} {
		withBothShapes(t, func(r *rig, shape physics.Shape) {
			r.level("............ ############", polygon(3, .75, 5, .75, 5, 1, 3, 1), polygon(8, .7, 9, .7, 9, 1, 8, 1))
			e, m := r.stander(shape, 1, 0)
			m.StepHeight = .25 * r.unit
			top := 9.0
			r.run(m, speed, int(9*60/speed), func() {
				r.want(m.OnFloor(), "it is on the floor")
				top = min(top, r.at(e).Y)
			})
			r.wantNear("the top", top, .25)
			r.wantNear("y", r.at(e).Y, .5)
			r.want(m.OnWall() && r.at(e).X > 7.49 && r.at(e).X < 7.6, "it has stopped at the high step")
		})
	}
}

func TestRunningOffALedgeFalls(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level("........ ##...... ........ ........ ########")
		e, m := r.stander(shape, 1, 0)
		airborne := 0
		r.run(m, 5, 60, func() {
			if !m.OnFloor() {
				airborne++
			}
		})
		r.want(airborne > 15, "it fell")
		r.wantNear("y", r.at(e).Y, 3.5)
	})
}

func TestContactsNameWhatWasTouched(t *testing.T) {
	inBothUnits(t, func(r *rig) {
		r.level("..... ..... ..... #####")
		roof, door := r.put(physics.Solid(r.box(5, 1)), 2.5, .5), r.put(physics.Solid(r.box(1, 2)), 4.5, 2)
		_, m := r.stander(r.box(1, 1), 3, 2)
		r.run(m, 60, 1, nil)
		assert.Equal(r, m.Contacts(), []physics.Contact{{door, geom.V(-1, 0), physics.Wall}, {ecs.None, geom.V(0, -1), physics.Floor}})
		m.Velocity = r.v(0, -100)
		r.step(1)
		assert.Equal(r, m.Contacts(), []physics.Contact{{roof, geom.V(0, 1), physics.Ceiling}})
		r.want(m.OnCeiling() && m.Velocity.Y == 0, "the jump has ended")
	})
}

func TestOneWayPlatformsHoldFromAboveAndDropOneAtATime(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		// The lower platform is nearer to the upper one than the body is tall.
		r.level(".... .... .... ---- .... ####", oneWay(polygon(0, 3.5, 4, 3.5, 4, 3.6, 0, 3.6)))
		e, m := r.stander(shape, 2, 4.5)
		m.Velocity = r.v(0, -15)
		r.run(m, 0, 60, func() { r.want(!m.OnCeiling(), "it passes") })
		for _, y := range []float64{2.5, 3, 4.5, 4.5} {
			r.wantAt(e, 2, y)
			r.want(m.OnFloor(), "it stands")
			m.Drop()
			r.step(60)
		}
	})
}

func TestALadderLeadsDownAndUpThroughAOneWayPlatform(t *testing.T) {
	withBothPlatforms(t, func(r *rig, shape physics.Shape, platform ecs.Entity) {
		e, m := r.stander(shape, 0, -1)
		m.Gravity, m.Velocity = 0, r.v(0, 3)
		m.Drop()
		r.step(60)
		assert.Equal(r, r.at(e).Y > 2, physics.Collider.Get(r.w, platform).Role() == physics.OneWayRole)
		m.Velocity = r.v(0, -4)
		r.step(60)
		m.Gravity = gravity * r.unit
		r.step(60)
		r.wantAt(e, 0, -.5)
	})
}

func TestDroppingWhileRunningDownAOneWaySlope(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level(".", oneWay(polygon(0, 0, 90, 90, 89, 90)))
		e, m := r.stander(shape, 5, 0)
		r.run(m, 9, 5, nil)
		m.Drop()
		r.run(m, 9, 30, func() { r.want(!m.OnFloor(), "it falls") })
		r.want(r.at(e).Y > r.at(e).X+2, "it is below the slope")
	})
}

func TestAOneWayPlatformDoesNotStopFromTheSide(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level("........ ########")
		r.put(physics.OneWay(r.box(2, .5)), 4, .25)
		e, m := r.stander(shape, 1, .5)
		r.run(m, 6, 60, nil)
		r.wantAt(e, 7, .5)
	})
}

func TestAOneWaySlopeOfManyPiecesIsOneSurface(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		ramp := oneWay(polygon(2, 8, 3, 7, 4, 6, 5, 5, 6, 4, 7, 3, 8, 2))
		ramp.Shape = level.Polyline
		r.level(strings.Repeat("............ ", 8)+"############", ramp)
		e, m := r.stander(shape, 1, 7)
		r.run(m, 6, 55, func() { r.want(m.OnFloor(), "it climbs") })
		r.want(r.at(e).Y < 3, "it is high up")
		m.Drop()
		r.run(m, -3, 2, nil)
		r.run(m, 0, 60, nil)
		r.wantNear("y", r.at(e).Y, 7.5)
		// A jump that does not clear it finds no ledge at a joint.
		systems.Teleport(r.w, e, r.v(5, 4.45))
		r.step(60)
		r.wantAt(e, 5, 7.5)
	})
}

func TestAJumpIntoASlopeGoesOn(t *testing.T) {
	inBothUnits(t, func(r *rig) {
		r.level(hill)
		_, m := r.stander(r.box(1, 1), 3.5, 5)
		m.Velocity.Y = -6 * r.unit
		r.run(m, 9, 2, nil)
		r.want(m.Velocity.Y < 0 && !m.OnFloor(), "it still rises")
	})
}

func TestGravityMayPointUpAndTheFallIsLimited(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level("###")
		e, m := r.mover(physics.Actor(shape), 1, 9, physics.Motion{Gravity: -gravity, MaxFall: 5})
		r.step(30)
		assert.Equal(r, m.Velocity, r.v(0, -5))
		r.step(90)
		r.wantAt(e, 1, 1.5)
		r.want(m.OnFloor(), "it stands upside down")
	})
}
