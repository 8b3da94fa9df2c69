package released

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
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

// This game's save has two sets of walls that differ in place and in the size of a cell,
// and buildings on a wall, on one another and beside a reserved site.

func newWalledGame() *engine.Game {
	return engine.New(engine.Config{}, physics.Plugin, func(w *ecs.World) {
		w.Use(name)
		behaviors.DefineBuilding(w, behaviors.BuildingKind{Name: "hut", Width: 2, Height: 1, Time: time.Second})
	})
}

func buildWalls(g *engine.Game) {
	w, grid, cells := g.World(), nav.NewGrid(20, 12), nav.NewGrid(40, 40)
	grid.Fill(nav.Footprint{X: 5, W: 1, H: 8}, true)
	*systems.Grid.Get(w) = *grid
	cells.Fill(nav.Footprint{X: 24, W: 1, H: 16}, true)
	physics.SetWalls(w, level.Walls{Cells: cells}, physics.WallConfig{CellSize: geom.V(.5, .5)})

	spawn := spawner(w)
	for x, called := range []string{"on the wall", "on the first"} {
		spawn(called, 0, 0, behaviors.Building.With(behaviors.Structure{Kind: "hut", Footprint: nav.Footprint{X: 5 + x, Y: 6, W: 2, H: 1}}))
	}
	walker, round := systems.Walker.With(systems.Body{Speed: 4, Radius: .25}), physics.Collider.With(physics.Actor(physics.Circle(.25)))
	systems.Steer(w, spawn("walker", 1, 1, walker), geom.V(1, 0))
	systems.Steer(w, spawn("walker beyond", 8, 2, walker), geom.V(1, 0))
	spawn("body", 1, 3, round, physics.Mover.With(physics.Motion{Velocity: geom.V(4, 0)}))
	spawn("body at the huts", 9, 6.5, round, physics.Mover.With(physics.Motion{Velocity: geom.V(-1, 0)}))
	systems.Travel(w, spawn("both", 8.5, 4.5, walker, round, physics.Mover.With(physics.Motion{})), systems.Order{Goal: nav.To(nav.Cell{X: 16, Y: 4})})
	g.Step(behaviors.Build.For(spawn("builder", 10.5, 10.5, walker), behaviors.Plan{Kind: "hut", Confirmed: true, Corner: nav.Cell{X: 8, Y: 10}}))
	enginetest.Run(g, time.Second/2)
}

func writeWalls(t *testing.T, folder string) {
	g := newWalledGame()
	buildWalls(g)
	assert.NoError(t, g.SaveFile(filepath.Join(folder, "walls.save")))
	assert.NoError(t, os.WriteFile(filepath.Join(folder, "walls.txt"), []byte(describeWalls(g.World())), 0o644))
}

// describeWalls gives where all are, and two rows of cells: B is blocked and taken, #
// blocked, and t taken.
func describeWalls(w *ecs.World) (text string) {
	named.Each(w, func(e ecs.Entity, called *string) {
		at, _ := systems.PointOf(w, e)
		text += fmt.Sprintln(*called, at)
	})
	return text + cellsOfRow(w, 6) + "\n" + cellsOfRow(w, 10) + "\n"
}

func cellsOfRow(w *ecs.World, y int) (row string) {
	for x := 4; x < 11; x++ {
		blocked, taken := systems.Grid.Get(w).Blocked(nav.Cell{X: x, Y: y}), behaviors.Taken(w, nav.Footprint{X: x, Y: y, W: 1, H: 1})
		row += map[[2]bool]string{{true, true}: "B", {true, false}: "#", {false, true}: "t", {}: "."}[[2]bool{blocked, taken}]
	}
	return row
}

func TestEachOfTwoSetsOfWallsStillStopsWhatItStopped(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		loaded := func() *engine.Game {
			g := newWalledGame()
			assert.NoError(t, g.LoadFile(filepath.Join(folder, "walls.save")))
			return g
		}
		g := loaded()
		w, who := g.World(), map[string]ecs.Entity{}
		saved, err := os.ReadFile(filepath.Join(folder, "walls.txt"))
		assert.NoError(t, err)
		assert.Equal(t, describeWalls(w), string(saved))

		named.Each(w, func(e ecs.Entity, called *string) { who[*called] = e })
		enginetest.Run(g, 2*time.Second)
		if at, _ := systems.PointOf(w, who["both"]); at.Y < 6 {
			t.Errorf("the walker with a collider is at %v, and not on its way round the wall for bodies", at)
		}
		enginetest.Run(g, 8*time.Second)
		for called, x := range map[string]float64{"walker": 4.75, "walker beyond": 19.75, "body": 11.75, "body at the huts": 8.25, "both": 16.5} {
			if at, _ := systems.PointOf(w, who[called]); math.Abs(at.X-x) > 1e-6 {
				t.Errorf("the %s is at %v, want x = %v", called, at, x)
			}
		}
		w.Despawn(who["on the wall"])
		assert.Equal(t, []string{cellsOfRow(w, 6), cellsOfRow(w, 10)}, []string{".#BB...", "....BB."})
		w.Despawn(who["on the first"])
		assert.Equal(t, cellsOfRow(w, 6), ".#.....")
		assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: loaded, Duration: 2 * time.Second}))
	})
}
