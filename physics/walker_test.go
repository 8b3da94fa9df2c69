package physics_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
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
