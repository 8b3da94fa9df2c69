package physics_test

import (
	"math"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

func TestAFastBoxStopsTouchingAThinWall(t *testing.T) {
	for _, g := range []float64{0, 1e-9} {
		inBothUnits(t, func(r *rig) {
			r.level(strings.Repeat(".", 100) + "#....")
			e, m := r.mover(physics.Actor(r.box(.5, .5)), .3, .5, physics.Motion{Velocity: geom.V(10000, 0), Gravity: g})
			r.step(1)
			assert.Equal(r, r.at(e).X, 99.75)
			assert.Equal(r, m.Contacts(), []physics.Contact{{Normal: geom.V(-1, 0), Side: physics.Wall}})
			assert.Equal(r, m.Velocity.X, 0)
		})
	}
}

func TestNoSpeedTunnelsThroughALine(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		line := polygon(50, -10, 50, 10)
		line.Shape = level.Polyline
		r.level(".", line)
		for _, speed := range []float64{3100, 1e6, 1e12, 1e300} {
			e, _ := r.mover(physics.Actor(shape), 0, 0, physics.Motion{Velocity: geom.V(speed, 0)})
			r.step(1)
			r.wantAt(e, 49.5, 0)
		}
	})
}

func TestRunningAlongSeparateTilesKeepsTheFloorAndTheSpeed(t *testing.T) {
	floors := map[string]func(r *rig){
		"cells":   func(r *rig) { r.level(strings.Repeat(".", 1010) + " " + strings.Repeat("#", 1010)) },
		"one-way": func(r *rig) { r.level(strings.Repeat(".", 1010) + " " + strings.Repeat("-", 1010)) },
		"entities": func(r *rig) {
			for x := range 1010 {
				r.put(physics.Solid(r.box(1, 1)), float64(x)+.5, 1.5)
			}
		},
	}
	for name, build := range floors {
		t.Run(name, func(t *testing.T) {
			withBothShapes(t, func(r *rig, shape physics.Shape) {
				build(r)
				e, m := r.stander(shape, 1.5, 0)
				x := r.at(e).X
				r.run(m, 15, 4000, func() {
					x += .25
					r.wantAt(e, x, .5)
					r.want(m.OnFloor() && !m.OnWall() && m.Velocity == r.v(15, 0), "it runs on the floor")
				})
			})
		})
	}
}

func TestSlidingAlongAWallOfTilesNeverSnags(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level(strings.Repeat("..# ", 60))
		e, m := r.mover(physics.Actor(shape), 1.5, .5, physics.Motion{})
		for tick := range 200 {
			m.Velocity = r.v(float64(1+tick%50), 15)
			r.step(1)
			r.wantAt(e, 1.5, .5+.25*float64(tick+1))
			r.want(m.OnWall() && !m.OnFloor(), "it is on the wall")
		}
	})
}

func TestACornerThatLandsExactlyOnASeamSlidesOn(t *testing.T) {
	for _, unit := range []float64{1, .1, 16, 37} {
		for _, heading := range []float64{-1, 1} {
			for i := range 20 {
				r, away := newRig(t, unit), float64(i)*.07
				r.level("........ ........ ........ ########")
				e, m := r.mover(physics.Actor(r.box(1, 1)), 4-heading*(.5+away), 2.5-away, physics.Motion{Velocity: geom.V(heading*120, 120)})
				r.step(1)
				r.wantAt(e, 4+heading*(1.5-away), 2.5)
				assert.Equal(t, m.Contacts(), []physics.Contact{{Normal: up}})
			}
		}
	}
}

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

func TestFromAboveABodySlidesAlongADiagonalAndRestsInACorner(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level("#######", polygon(0, 8, 7, 1, 7, 8))
		e, m := r.mover(physics.Actor(shape), 1, 5, physics.Motion{})
		var last geom.Vec
		for range 300 {
			last, m.Velocity = r.at(e), r.v(6, 0)
			r.step(1)
		}
		r.wantAt(e, last.X, 1.5)
		r.want(last.X > 5.4 && last.X < 6 && m.OnWall() && !m.OnCeiling() && len(m.Contacts()) == 2, "it is in the corner")
	})
}

func TestBulletsStopAndBallsBounce(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level(strings.Repeat("....# ", 9))
		bullet, stops := r.mover(physics.Actor(shape), .5, .5, physics.Motion{Velocity: geom.V(600, 600), OnHit: physics.Stop})
		ball, bounces := r.mover(physics.Actor(shape), .5, .5, physics.Motion{Velocity: geom.V(600, 600), OnHit: physics.Bounce})
		r.step(1)
		r.wantAt(bullet, 3.5, 3.5)
		r.wantAt(ball, 3.5, 3.5)
		assert.Equal(r, stops.Velocity, geom.Vec{})
		assert.Equal(r, bounces.Velocity, r.v(-600, 600))
		r.want(stops.OnWall() && bounces.OnWall(), "both tell of the wall")
	})
}

func TestStartingInsideASolidGetsOutByTheShortestWay(t *testing.T) {
	const cave = "######.. ######.. ##....## ##....## ######## ########"
	for _, c := range []struct{ from, to geom.Vec }{
		{geom.V(4, 3.7), geom.V(4, 3.5)},     // in the floor, on a seam
		{geom.V(2.2, 3.9), geom.V(2.5, 3.5)}, // in a corner
		{geom.V(3.5, 4.8), geom.V(3.5, 3.5)}, // deep, and nearer to the cave
		{geom.V(3.5, 5.2), geom.V(3.5, 6.5)}, // deep, and nearer to the outside
		{geom.V(1.3, 4.3), geom.V(2.5, 3.5)}, // diagonally
	} {
		withBothShapes(t, func(r *rig, shape physics.Shape) {
			r.level(cave)
			e, m := r.mover(physics.Actor(shape), c.from.X, c.from.Y, physics.Motion{})
			r.step(1)
			r.wantAt(e, c.to.X, c.to.Y)
			r.step(10)
			r.wantAt(e, c.to.X, c.to.Y)
			r.want(m.Velocity == geom.Vec{} && !m.Crushed(), "it is not flung")
		})
	}
}

func TestGettingOutOfAMountainASlopeAndAnEntity(t *testing.T) {
	inBothUnits(t, func(r *rig) {
		r.level(strings.Repeat(strings.Repeat("#", 100)+" ", 100), polygon(200, 10, 210, 0, 210, 10))
		r.put(physics.Solid(r.circle(2)), 300, 0)
		buried, _ := r.mover(physics.Actor(r.box(1, 1)), 60, 50, physics.Motion{})
		sunk, _ := r.mover(physics.Actor(r.box(1, 1)), 205, 5, physics.Motion{})
		within, _ := r.mover(physics.Actor(r.circle(.5)), 300.3, .4, physics.Motion{})
		r.step(1)
		r.wantAt(buried, 100.5, 50)
		r.wantAt(sunk, 204.5, 4.5)
		r.wantAt(within, 301.5, 2)
	})
}

func TestANaNMovesNothing(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1)} {
		r := newRig(t, 1)
		lift := r.put(physics.Solid(r.box(4, 1)), 0, 1)
		rider, _ := r.stander(r.box(1, 1), 0, 0)
		for _, m := range []physics.Motion{
			{Velocity: geom.V(bad, 1)}, {Velocity: geom.V(1, bad), Gravity: 1}, {Gravity: bad},
			{Weight: bad, StepHeight: bad, MaxSlope: bad, MaxFall: bad},
		} {
			e, motion := r.mover(physics.Actor(r.box(1, 1)), 9, 9, m)
			r.step(1)
			r.wantAt(e, 9, 9)
			assert.Equal(t, motion.Velocity, geom.Vec{})
			r.w.Despawn(e)
		}
		systems.MoveTo(r.w, lift, geom.V(bad, 1))
		assert.Equal(t, physics.Overlapping(r.w, r.box(99, 99), physics.Solids, nil), nil)
		systems.MoveTo(r.w, lift, geom.V(1, 1))
		r.step(1)
		r.wantAt(rider, 0, 0)

		assert.Equal(t, physics.Overlapping(r.w, physics.Circle(bad), physics.All, nil), nil)
		r.want(!physics.Blocked(r.w, physics.Point(geom.V(bad, 1)), physics.All), "nothing blocks it")
		_, hit := physics.Raycast(r.w, geom.V(0, -5), geom.V(0, bad), physics.All, ecs.None)
		r.want(!hit, "the ray hits nothing")
	}
}

func TestTheMaskChoosesWhatStopsABody(t *testing.T) {
	const glass = physics.Custom
	r := newRig(t, 1)
	r.level("......#")
	r.put(physics.Solid(r.box(1, 1)).On(glass), 3.5, .5)
	r.put(physics.Actor(r.box(1, 1)), 2, .5)
	for mask, x := range map[physics.Layers]float64{physics.All: 2.5, physics.Solids: 5.5, 0: 10.5} {
		e, _ := r.mover(physics.Actor(r.box(1, 1)).Against(mask), .5, .5, physics.Motion{Velocity: geom.V(600, 0)})
		r.step(1)
		r.wantAt(e, x, .5)
	}
}

func TestAColliderLiesAtItsOffset(t *testing.T) {
	inBothUnits(t, func(r *rig) {
		r.level("...# ...# ####")
		e, m := r.stander(r.box(.6, .9).At(r.v(.1, -.45)), .7, 1)
		r.wantAt(e, .7, 2)
		r.run(m, 5, 60, nil)
		r.wantAt(e, 2.6, 2)
	})
}

func TestAMoverWithoutAColliderFlies(t *testing.T) {
	r := newRig(t, 1)
	r.level(".#")
	e := r.w.Spawn(systems.Position.With(systems.At(geom.V(0, .5))), physics.Mover.With(physics.Motion{Velocity: geom.V(6, 0)}))
	r.step(60)
	r.wantAt(e, 6, .5)
}

func TestAPointDoesNotSlipBetweenTiles(t *testing.T) {
	r := newRig(t, 1)
	r.level(".. ##")
	e, _ := r.stander(physics.Point(geom.Vec{}), 1, 0)
	r.want(math.Abs(r.at(e).Y-1) < 4*physics.Slop, "it lies on the floor")
}

func TestABrokenCellNoLongerHolds(t *testing.T) {
	r := newRig(t, 1)
	r.level(". # . #")
	e, _ := r.stander(r.box(1, 1), .5, 0)
	physics.SetCell(r.w, nav.Cell{Y: 1}, false)
	r.step(60)
	r.wantAt(e, .5, 2.5)
}

func TestAnEnclosedMapCannotBeLeft(t *testing.T) {
	r := newRig(t, 1)
	physics.SetWalls(r.w, wallsOf("... ..."), physics.WallConfig{Enclosed: true})
	a, _ := r.mover(physics.Actor(r.box(1, 1)), 1, 1, physics.Motion{Velocity: geom.V(900, 700)})
	b, _ := r.mover(physics.Actor(r.box(1, 1)), 1, 1, physics.Motion{Velocity: geom.V(-900, -700)})
	r.step(1)
	r.wantAt(a, 2.5, 1.5)
	r.wantAt(b, .5, .5)
}

func TestFarFromTheOriginAHillIsStillSmooth(t *testing.T) {
	const far = 1e7
	r := newRig(t, 1)
	walls := wallsOf(hill)
	walls.Shapes = append(walls.Shapes, polygon(0, 6, 16, 6, 16, 7, 0, 7), polygon(7, 3, 8, 3, 8, 4, 7, 4))
	for _, wall := range walls.Shapes {
		for i := range wall.Points {
			wall.Points[i] = wall.Points[i].Add(geom.V(far, far))
		}
	}
	r.walls(walls)
	_, m := r.stander(r.box(.7, .9), far+1, far+5)
	r.run(m, 3.3, 240, func() { r.want(m.OnFloor() && !m.OnWall(), "it is on the floor") })
}
