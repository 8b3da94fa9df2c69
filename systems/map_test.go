package systems_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// bothWays runs a test for a walker with no weight, and for one of a crowd.
func bothWays(t *testing.T, test func(t *testing.T, b systems.Body)) {
	t.Run("alone", func(t *testing.T) { test(t, systems.Body{Speed: 4, Radius: 0.4}) })
	t.Run("in a crowd", func(t *testing.T) { test(t, soldier) })
}

func TestTheCostOfATerrainSetsBothTheRouteAndTheSpeed(t *testing.T) {
	bothWays(t, func(t *testing.T, b systems.Body) {
		s := newScene(t, 30, 9)
		s.fill(swamp, area(5, 0, 20, 5))
		s.fill(road, area(0, 6, 30, 1))
		paths, ends := enginetest.Record(s.game, systems.PathFound), enginetest.Record(s.game, systems.RouteEnded)
		s.send(goal(28, 2), s.spawn(b, geom.V(1.5, 2.5)))
		s.run(2500 * time.Millisecond)
		assert.Equal(t, nav.CellAt(s.at(s.units[0])).Y, 6)
		s.finish(4 * time.Second)
		s.wantBelow("the time over the path's cost", float64(ends.Ticks()[0])/60/(paths.Data()[0].Cost/4), 1.02)

		systems.Teleport(s.w, s.units[0], geom.V(6, 2))
		systems.Steer(s.w, s.units[0], geom.V(1, 0))
		s.run(3 * time.Second)
		s.wantBelow("the error of 4 cells in 3 s of swamp", s.at(s.units[0]).Dist(geom.V(10, 2)), 1e-9)
	})
}

func TestBoatsKeepToWaterAndBirdsCrossAll(t *testing.T) {
	bothWays(t, func(t *testing.T, b systems.Body) {
		s := newScene(t, 20, 9, area(15, 0, 1, 9))
		s.fill(water, area(5, 0, 3, 9))
		s.w.Spawn(systems.Obstacle.With(area(5, 4, 3, 1)))
		spawn := func(kind string, x float64) ecs.Entity {
			b.Kind = kind
			return s.spawn(b, geom.V(x, 0.5))
		}
		foot, boat, bird := spawn("", 0.5), spawn("boat", 5.5), spawn("bird", 1.5)
		to := goal(18, 8)
		assert.Equal(t, []bool{systems.CanReach(s.w, foot, to), systems.CanReach(s.w, boat, to), systems.CanReach(s.w, bird, to)}, []bool{false, false, true})
		s.send(to.OrNearest(), s.units...)
		s.finish(6 * time.Second)
		assert.Equal(t, []geom.Vec{s.at(foot), s.at(boat), s.at(bird)}, []geom.Vec{{X: 4.5, Y: 8.5}, {X: 7.5, Y: 3.5}, {X: 18.5, Y: 8.5}})
	})
}

func TestAWideWalkerTakesTheGapThatItFitsAndStandsOnItsGoal(t *testing.T) {
	bothWays(t, func(t *testing.T, b systems.Body) {
		for _, b.Radius = range []float64{0.7, 1, 1.5, 2.9, 4} {
			s, across := newScene(t, 50, 40, area(24, 0, 2, 40)), nav.CellsAcross(b.Radius)
			s.fill(nav.Terrain{}, area(24, 5, 2, across-1), area(24, 28, 2, across))
			e := s.spawn(b, geom.V(8, 8))
			s.send(goal(42, 8), e)
			s.finish(18 * time.Second)
			assert.Equal(t, []any{s.at(e), s.paths}, []any{geom.V(42.5, 8.5), 1})
			assert.Equal(t, systems.WalkersIn(s.w, geom.R(42.4+b.Radius, 8, 50, 9), nil), []ecs.Entity{e})
			assert.Equal(t, len(systems.WalkersIn(s.w, geom.R(42.5+b.Radius, 8, 50, 9), nil)), 0)
		}
	})
}

func TestAnObstacleOutlastsChangesOfTheMapBeneathIt(t *testing.T) {
	s := newScene(t, 6, 1, area(0, 0, 1, 1))
	row := func() (cells string) {
		for x := range 6 {
			cells += map[bool]string{true: "#", false: "."}[systems.Grid.Get(s.w).Blocked(nav.Cell{X: x})]
		}
		return cells
	}
	first, second := s.w.Spawn(systems.Obstacle.With(area(0, 0, 3, 1))), s.w.Spawn(systems.Obstacle.With(area(2, 0, 2, 1)))
	s.fill(road, area(0, 0, 1, 1))
	s.fill(wall, area(1, 0, 1, 1))
	assert.Equal(t, []any{row(), systems.ObstaclesIn(s.w, geom.R(2, 0, 3, 1), nil)}, []any{"####..", []ecs.Entity{first, second}})
	s.w.Despawn(first)
	assert.Equal(t, row(), ".###..")
	systems.Obstacle.Get(s.w, second).X = 4
	s.step()
	assert.Equal(t, row(), ".#..##")
	systems.SetMap(s.w, nav.NewMap(6, 1, nil))
	assert.Equal(t, row(), "....##")
}

func TestAPushKeepsAWalkerOutOfWallsAndAnythingElseGoesOn(t *testing.T) {
	s := newScene(t, 10, 3, area(5, 0, 1, 3))
	walker, ball := s.spawn(soldier, geom.V(1, 1)), s.w.Spawn(systems.Position.With(systems.At(geom.V(1, 1))))
	assert.Equal(t, []geom.Vec{systems.Slide(s.w, walker, geom.V(7, 0)), systems.Slide(s.w, ball, geom.V(7, 0))}, []geom.Vec{{X: 4.6, Y: 1}, {X: 8, Y: 1}})
}

func TestKindsAreCheckedWhenDefinedUsedAndLoaded(t *testing.T) {
	s := newScene(t, 4, 4)
	assert.Panics(t, `"tank"`, func() { s.spawn(systems.Body{Kind: "tank"}, geom.Vec{}) })
	assert.Panics(t, `"mud"`, func() { systems.DefineWalkerKind(s.w, nav.Kind{Costs: map[string]float64{"mud": 0}}) })

	s = newScene(t, 4, 4)
	s.fill(water, area(0, 0, 4, 4))
	boat := s.spawn(systems.Body{Kind: "boat", Speed: 9}, geom.V(1, 1))
	var file bytes.Buffer
	assert.NoError(t, s.game.Save(&file))
	update := func(migrations ...engine.Migration) *engine.Game {
		return engine.New(engine.Config{Version: 1, Migrations: migrations}, func(w *ecs.World) {
			systems.DefineWalkerKind(w, nav.Kind{Name: "ship", Costs: map[string]float64{"sea": 1}, Only: true})
		})
	}
	assert.Mentions(t, update(engine.RenameName(1, "terrain", "sea", "water")).Load(bytes.NewReader(file.Bytes())), "boat")
	renamed := update(engine.RenameName(1, "walker", "ship", "boat"), engine.RenameName(1, "terrain", "sea", "water"))
	assert.NoError(t, renamed.Load(&file))
	assert.Equal(t, systems.CanReach(renamed.World(), boat, goal(3, 3)), true)
}
