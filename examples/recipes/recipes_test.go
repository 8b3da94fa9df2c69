package recipes_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

func at(x, y float64) ecs.Value { return systems.Position.With(systems.At(geom.V(x, y))) }

func pointOf(g *engine.Game, e ecs.Entity) geom.Vec {
	p, _ := systems.PointOf(g.World(), e)
	return p
}

// checkSync runs the sync test for three seconds, with a command after each tick that has one.
func checkSync(t *testing.T, newGame func() *engine.Game, commands map[int64]events.Command) {
	t.Helper()
	err := enginetest.Sync(enginetest.SyncConfig{
		New:      newGame,
		Duration: 3 * time.Second,
		Commands: func(w *ecs.World) []events.Command {
			if c, ok := commands[w.Tick()]; ok {
				return []events.Command{c}
			}
			return nil
		},
	})
	if err != nil {
		t.Error(err)
	}
}
