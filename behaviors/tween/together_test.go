package tween_test

import (
	"math"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// The lift's move carries the rider, whose move brings the sword: three packages
// inside one another's calls.
func TestALiftCarriesARiderWhoSwingsASword(t *testing.T) {
	offset := tween.New("offset", scene.OffsetOf, scene.SetOffset)
	var lift, deck, rider, sword ecs.Entity
	newGame := func() *engine.Game {
		return engine.New(engine.Config{}, offset.Plugin, physics.Plugin, scene.Parents, func(w *ecs.World) {
			lift, sword = w.Spawn(systems.Position.With(systems.At(geom.V(0, 0)))), w.Spawn()
			deck = w.Spawn(physics.Collider.With(physics.Solid(physics.Box(4, 1))))
			rider = w.Spawn(systems.Position.With(systems.At(geom.V(0, 0))),
				physics.Collider.With(physics.Actor(physics.Box(1, 1))), physics.Mover.With(physics.Motion{Gravity: 40}))
			scene.SetParent(w, deck, lift, geom.V(0, 1))
			scene.SetParent(w, sword, rider, geom.V(1, 0))
			tween.Position.By(w, lift, geom.V(9, 5), time.Second, tween.InOutSine, tween.Delay(time.Second/10), tween.Yoyo(), tween.Forever())
			offset.To(w, sword, geom.V(2, 0), time.Second/3, tween.Yoyo(), tween.Forever())
		})
	}
	g := newGame()
	drawn := func(e ecs.Entity) geom.Vec { return systems.Position.Get(g.World(), e).Interpolated(g.World(), 0.5) }
	for tick := 1; tick <= 240; tick++ {
		g.Step()
		reach := 2 - math.Abs(math.Mod(float64(tick)-0.5, 40)-20)/20
		if drawn(rider).Dist(drawn(lift)) > 1e-4 || drawn(sword).Dist(drawn(rider).Add(geom.V(reach, 0))) > 1e-9 {
			t.Fatalf("tick %d: the lift is at %v, the rider at %v and the sword at %v", tick, drawn(lift), drawn(rider), drawn(sword))
		}
	}
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: newGame, Duration: 3 * time.Second}))
}
