package systems_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

func TestACooldownRoundsUpAndStandsStillInAFreeze(t *testing.T) {
	g := engine.New(engine.Config{Rate: 10})
	w := g.World()
	var c systems.Cooldown
	assert.Equal(t, c.Ready(w), true)
	c.Start(w, 250*time.Millisecond)
	g.Step()
	systems.SetFrozen(w, true)
	enginetest.Run(g, time.Second)
	assert.Equal(t, c.Remaining(w), 200*time.Millisecond)
	systems.SetFrozen(w, false)
	g.Step()
	assert.Equal(t, c.Ready(w), false)
	g.Step()
	assert.Equal(t, c.Ready(w), true)
	g.Step()
	assert.Equal(t, c.Remaining(w), 0)
}

func TestDespawnAfterEndsAnEntityUnlessItIsCancelled(t *testing.T) {
	g := engine.New(engine.Config{Rate: 10}, systems.Space)
	w := g.World()
	doomed, spared := w.Spawn(), w.Spawn()
	systems.DespawnAfter(w, doomed, 200*time.Millisecond)
	systems.DespawnAfter(w, spared, 200*time.Millisecond).Cancel(w)
	systems.DespawnAfter(w, ecs.None, 0)
	g.Step()
	assert.Equal(t, w.Len(), 2)
	g.Step()
	assert.Equal(t, [...]bool{w.Alive(doomed), w.Alive(spared)}, [...]bool{false, true})
}

func TestALocatorFindsATargetThatItsTickDespawned(t *testing.T) {
	taken := events.New[ecs.Tag]("taken")
	g := engine.New(engine.Config{}, systems.Space, func(w *ecs.World) {
		w.Use(taken)
		taken.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag]) {
			w.Despawn(e.Target)
			w.Spawn(systems.Position.With(systems.At(geom.V(9, 9)))) // in the same slot
		})
	})
	w := g.World()
	locate, found := systems.Locator(w), []geom.Vec(nil)
	taken.Observe(w, func(e events.Effect[ecs.Tag]) {
		if at, ok := locate(e.Target); ok {
			found = append(found, at)
		}
	})
	coin, nowhere := w.Spawn(systems.Position.With(systems.At(geom.V(3, 4)))), w.Spawn()
	g.Step(taken.For(coin, ecs.Tag{}), taken.For(nowhere, ecs.Tag{}), taken.For(events.Broadcast, ecs.Tag{}))
	assert.Equal(t, found, []geom.Vec{geom.V(3, 4)})
}
