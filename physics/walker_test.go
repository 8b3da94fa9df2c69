package physics_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

// newCrowd has twelve walkers, which may have a weight, go round a wall to one cell.
func newCrowd(weight float64) *engine.Game {
	return engine.New(engine.Config{}, systems.Movement, physics.Plugin, func(w *ecs.World) {
		walls := wallsOf("......#....... ......#....... ......#....... ......#....... .............. ..............")
		physics.SetWalls(w, walls, physics.WallConfig{Enclosed: true})
		*systems.Grid.Get(w) = *walls.Cells.Clone()
		for i := range 12 {
			e := w.Spawn(systems.Position.With(systems.At(nav.Cell{X: i % 4, Y: i / 4}.Center())), systems.Walker.With(systems.Body{Speed: 4, Radius: .4, Tolerance: 1}),
				physics.Collider.With(physics.Actor(physics.Circle(.4))), physics.Mover.With(physics.Motion{Weight: weight}))
			systems.Travel(w, e, systems.Order{Goal: nav.To(nav.Cell{X: 10, Y: 2})})
		}
	})
}

func TestWalkersWithAWeightFindTheirWayAndDoNotStack(t *testing.T) {
	spread := func(weight float64) (farthest float64) {
		game := newCrowd(weight)
		w, crowd := game.World(), ecs.NewQuery1(systems.Position)
		arrivals := enginetest.Record(game, systems.RouteEnded)
		for range 600 {
			game.Step()
			crowd.Each(w, func(e ecs.Entity, at *systems.Location) {
				if physics.Blocked(w, physics.Circle(.3).At(at.Point()), physics.Solids) {
					t.Fatalf("tick %d: %v is in a wall, at %v", w.Tick(), e, at.Point())
				}
			})
		}
		crowd.Each(w, func(_ ecs.Entity, at *systems.Location) { farthest = max(farthest, at.Point().Dist(geom.V(10.5, 2.5))) })
		assert.Equal(t, len(arrivals.Events), 12)
		return farthest
	}
	assert.Equal(t, spread(0), 0)
	if got := spread(1); got < .5 || got > 3 {
		t.Errorf("the farthest of the crowd is %.2f from the goal", got)
	}
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: func() *engine.Game { return newCrowd(1) }, Duration: 4 * time.Second}))
}

// newYard has walkers and physics on a map of 30 by 20 cells.
func newYard(t *testing.T) *rig {
	game := engine.New(engine.Config{}, physics.Plugin, systems.Movement, tween.Plugin)
	systems.SetMap(game.World(), nav.NewMap(30, 20, nil))
	return &rig{t, game, game.World(), 1}
}

func (r *rig) walker(x, y, speed float64, more ...ecs.Value) ecs.Entity {
	return r.w.Spawn(append(more, at(x, y), systems.Walker.With(systems.Body{Speed: speed}), physics.Collider.With(physics.Actor(physics.Circle(.4))))...)
}

// walk returns how an order ends, and after how many ticks.
func (r *rig) walk(e ecs.Entity, x, y int) (end systems.RouteEnd, ticks int) {
	r.Helper()
	ends := enginetest.Record(r.game, systems.RouteEnded)
	systems.Travel(r.w, e, systems.Order{Goal: nav.To(nav.Cell{X: x, Y: y})})
	for ; len(ends.Events) == 0; ticks++ {
		r.step(1)
		shape, _ := physics.ShapeOf(r.w, e)
		r.want(ticks < 1200 && (systems.Walker.Get(r.w, e).Flies() || !physics.Blocked(r.w, shape, physics.Solids)), "it keeps out of walls, and its order ends")
	}
	return ends.Data()[0], ticks
}

func TestEachCellSaysWhatItStops(t *testing.T) {
	for _, stops := range []nav.Stops{0, nav.Walkers, nav.Bodies, nav.Rays, nav.Bodies | nav.Rays, nav.Sight, nav.Everything} {
		r := newYard(t)
		systems.SetTerrain(r.w, nav.Footprint{X: 5, W: 1, H: 20}, nav.Terrain{Stops: stops})
		arrow, _ := r.mover(physics.Actor(r.circle(.1)), 1, 1, physics.Motion{Velocity: geom.V(60, 0)})
		walker := r.w.Spawn(at(1, 5), systems.Walker.With(systems.Body{Speed: 60, Radius: .3}))
		systems.Steer(r.w, walker, geom.V(1, 0))
		r.step(10)
		_, hit := physics.Raycast(r.w, geom.V(1, 9), geom.V(9, 9), physics.Solids, ecs.None)
		blind := !slices.Contains(systems.MapOf(r.w).Visible(nav.Cell{X: 1, Y: 9}, 9, nil), nav.Cell{X: 7, Y: 9})
		assert.Equal(t, []bool{r.at(walker).X < 5, r.at(arrow).X < 5, hit, blind},
			[]bool{stops&nav.Walkers != 0, stops&nav.Bodies != 0, stops&nav.Rays != 0, stops&nav.Sight != 0})
	}
}

func TestACellOfTheGridStopsAWalkerWhateverPushesItAndNoOtherBody(t *testing.T) {
	r := newYard(t)
	systems.Grid.Get(r.w).Fill(nav.Footprint{X: 8, W: 1, H: 20}, true)
	fast := physics.Motion{Velocity: geom.V(90, 0)}
	thrown, rammed := r.walker(2, 2, 0, physics.Mover.With(fast)), r.walker(4, 6, 0, physics.Mover.With(physics.Motion{}))
	shapeless := r.w.Spawn(at(2, 9), systems.Walker.With(systems.Body{Radius: .4}), physics.Mover.With(fast))
	body, _ := r.mover(physics.Actor(r.circle(.4)), 2, 12, fast)
	r.shift(r.put(physics.Solid(r.box(1, 1)), 2, 6), 5.5, 0)
	r.step(10)
	for _, e := range []ecs.Entity{thrown, rammed, shapeless} {
		r.want(r.at(e).X < 7.61 && r.at(e).X > 6, fmt.Sprint("it is before the wall, not at ", r.at(e)))
	}
	r.wantAt(body, 17, 12)
	r.want(physics.Mover.Get(r.w, thrown).Velocity == geom.Vec{}, "it has lost its speed")
}

func TestAnObstacleStopsBodiesAndRaysAsItsEntity(t *testing.T) {
	r := newYard(t)
	hut := r.w.Spawn(systems.Obstacle.With(nav.Footprint{X: 5, Y: 5, W: 2, H: 2}))
	e, m := r.mover(physics.Actor(r.box(1, 1)), 6, 1, physics.Motion{Gravity: gravity})
	r.step(60)
	r.wantAt(e, 6, 4.5)
	hit, _ := physics.Raycast(r.w, geom.V(0, 6), geom.V(9, 6), physics.Solids, ecs.None)
	_, fromInside := physics.Raycast(r.w, geom.V(6, 6), geom.V(9, 6), physics.Solids, hut)
	assert.Equal(t, []any{m.Contacts()[0].Entity, hit.Entity, fromInside}, []any{hut, hut, false})
	r.w.Despawn(hut)
	r.step(1)
	r.want(!m.OnFloor(), "it falls")
}

func TestAPathGoesRoundWhateverWouldStopTheWalkersCollider(t *testing.T) {
	cells := nav.NewGrid(60, 40)
	cells.Fill(nav.Footprint{X: 21, W: 1, H: 30}, true)
	for name, build := range map[string]func(r *rig){
		"a solid": func(r *rig) { r.put(physics.Solid(r.box(.1, 15)), 10.9, 7.5) },
		"small cells": func(r *rig) {
			physics.SetWalls(r.w, level.Walls{Cells: cells}, physics.WallConfig{CellSize: geom.V(.5, .5)})
		},
		"a line": func(r *rig) {
			r.walls(level.Walls{Shapes: []level.Wall{{Shape: level.Polyline, Points: []geom.Vec{{X: 11}, {X: 11, Y: 9}, {X: 13, Y: 15}}}}})
		},
	} {
		for _, x := range []float64{2.5, 10.05} { // the second shares a cell with it
			t.Run(fmt.Sprint(name, " from ", x), func(t *testing.T) {
				r := newYard(t)
				build(r)
				paths := enginetest.Record(r.game, systems.PathFound)
				end, _ := r.walk(r.walker(x, 2.5, 8), 20, 2)
				assert.Equal(t, []any{end, len(paths.Events)}, []any{systems.Arrived, 1})

				ghost := r.walker(2.5, 2.5, 9)
				physics.Collider.Replace(r.w, ghost, physics.Actor(r.circle(.4)).Against(0))
				systems.Travel(r.w, ghost, systems.Order{Goal: nav.To(nav.Cell{X: 20, Y: 2})})
				r.step(120)
				r.wantAt(ghost, 20.5, 2.5)
			})
		}
	}
}

func TestAWalkerWaitsForADoorThatOpensAndGivesUpAtOneThatDoesNot(t *testing.T) {
	for _, speed := range []float64{4, 40, 400} {
		r := newYard(t)
		door, e := r.put(physics.Solid(r.box(.125, 20)), 5.5, 10), r.walker(1.5, 2.5, speed)
		r.want(len(physics.Mover.Get(r.w, e).Contacts()) == 0, "it has no contacts")
		end, ticks := r.walk(e, 9, 2)
		assert.Equal(t, []any{end, ticks < 420, physics.Mover.Has(r.w, e)}, []any{systems.Blocked, true, true})
		systems.Steer(r.w, e, geom.V(1, 0))
		r.step(1)
		assert.Equal(t, physics.Mover.Get(r.w, e).Contacts(), []physics.Contact{{Entity: door, Normal: geom.V(-1, 0)}})

		tween.Position.By(r.w, door, geom.V(0, 5), time.Second, tween.Delay(2*time.Second))
		end, _ = r.walk(e, 9, 2)
		assert.Equal(t, end, systems.Arrived)
	}
}

func TestAWalkerWithAVelocityMovesOnceInATickInEitherOrderOfPlugins(t *testing.T) {
	for _, plugins := range [][]func(*ecs.World){{physics.Plugin, systems.Movement}, {systems.Movement, physics.Plugin}} {
		game := engine.New(engine.Config{}, plugins...)
		r, moves := &rig{t, game, game.World(), 1}, 0
		systems.SetMap(r.w, nav.NewMap(30, 20, nil))
		e := r.walker(2, 2, 6, physics.Mover.With(physics.Motion{Velocity: geom.V(0, 3)}))
		r.step(20)
		systems.OnMove(r.w, func(*ecs.World, systems.Move) { moves++ })
		systems.Steer(r.w, e, geom.V(1, 0))
		r.step(60)
		r.wantAt(e, 8, 6)
		assert.Equal(t, []any{moves, systems.Walker.Get(r.w, e).Radius}, []any{60, .4})
	}
}

func TestAWalkerThatFliesKeepsItsColliderAndCrossesWalls(t *testing.T) {
	r := newYard(t)
	systems.DefineWalkerKind(r.w, nav.Kind{Name: "bird", Flies: true})
	systems.SetTerrain(r.w, nav.Footprint{X: 5, W: 3, H: 20}, nav.Terrain{Stops: nav.Everything})
	e := r.walker(1.5, 2.5, 5, physics.Mover.With(physics.Motion{}))
	systems.Walker.Get(r.w, e).Kind = "bird"
	_, ticks := r.walk(e, 6, 2)
	r.step(5)
	r.wantAt(e, 6.5, 2.5)
	assert.Equal(t, ticks, 60)
}

func TestAWalkerAndABodyWithWeightsMakeRoom(t *testing.T) {
	r := newYard(t)
	walker := r.walker(5, 5, 0, physics.Mover.With(physics.Motion{Weight: 1}))
	body, _ := r.mover(physics.Actor(r.circle(.4)), 5.4, 5, physics.Motion{Weight: 1})
	r.step(30)
	r.want(r.at(walker).Dist(geom.V(4.8, 5))+r.at(body).Dist(geom.V(5.6, 5)) < 1e-4, "each has given way")
}
