package exactness

import (
	"testing"

	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

func TestACallWithoutItsPluginSaysWhichToAdd(t *testing.T) {
	for plugin, call := range map[string]func(w *ecs.World){
		"plugin of package physics": func(w *ecs.World) { physics.SetWalls(w, level.Walls{Cells: nav.NewGrid(1, 1)}, physics.WallConfig{}) },
		"scene.Plugin":              func(w *ecs.World) { scene.Freeze(w, "menu") },
		"scene.Parents":             func(w *ecs.World) { scene.SetParent(w, w.Spawn(), w.Spawn(), geom.Vec{}) },
		"tween.Plugin": func(w *ecs.World) {
			tween.Position.To(w, w.Spawn(systems.Position.With(systems.At(geom.Vec{}))), geom.V(1, 1), 0)
		},
		"plugin of package netplay": func(w *ecs.World) { netplay.Players(w) },
	} {
		assert.Panics(t, plugin, func() { call(engine.New(engine.Config{}, systems.Space).World()) })
	}
}
