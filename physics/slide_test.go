package physics_test

import (
	"math"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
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
