package recipes_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/recipes"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

func newGunner() (g *engine.Game, fire events.Command) {
	g = engine.New(engine.Config{}, physics.Plugin, scene.Plugin, recipes.Shooting, recipes.Reloading)
	return g, recipes.Fire.For(g.World().Spawn(at(0, 0), recipes.Reload.With(systems.Cooldown{})), geom.V(1, 0))
}

func TestACooldownAllowsTwoShotsASecondAndWaitsInAFreeze(t *testing.T) {
	g, fire := newGunner()
	var shots []int64
	recipes.Bullet.OnAttach(g.World(), func(w *ecs.World, _ ecs.Entity, _ *int) { shots = append(shots, w.Tick()) })
	for tick := range 120 {
		if tick == 70 {
			scene.FreezeFor(g.World(), time.Second/4)
		}
		g.Step(fire)
	}
	if want := []int64{1, 31, 61, 106}; !slices.Equal(shots, want) {
		t.Errorf("shots on ticks %v, want %v", shots, want)
	}
}

func TestACooldownStaysInSync(t *testing.T) {
	_, fire := newGunner()
	checkSync(t, func() *engine.Game {
		g, _ := newGunner()
		return g
	}, map[int64]events.Command{50: fire, 65: fire, 80: fire})
}
