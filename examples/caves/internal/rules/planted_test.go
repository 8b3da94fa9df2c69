package rules

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// planted is a search of the first level, in a game that has a fault added.
func planted(t *testing.T, fault func(w *ecs.World)) enginetest.ExploreConfig {
	config := search(t, 1, 150_000)
	sound := config.New
	config.New = func() *engine.Game {
		game := sound()
		fault(game.World())
		return game
	}
	config.Goal = func(w *ecs.World) bool { return scene.CurrentLevel(w) == "depths" }
	return config
}

func playTo(t *testing.T, config enginetest.ExploreConfig, recording []byte) (*ecs.World, error) {
	game := config.New()
	playback, err := game.Replay(bytes.NewReader(recording))
	assert.NoError(t, err)
	for playback.Next() {
	}
	return game.World(), playback.Err()
}

func TestASearchFindsAPanicDeepInALevel(t *testing.T) {
	config := planted(t, func(w *ecs.World) {
		Unlocked.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag]) { Health.Get(w, e.Target).Points = 0 })
	})
	found := enginetest.Explore(config)
	assert.Mentions(t, fmt.Sprint(found.Err), "nil pointer")
	_, err := playTo(t, config, found.Recording)
	assert.Equal(t, errors.As(err, new(*engine.Crash)), true)
}

func TestASearchFindsACounterOutsideTheWorld(t *testing.T) {
	found := enginetest.Explore(planted(t, func(w *ecs.World) {
		jumps := 0
		Jumped.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag]) {
			if jumps++; jumps%3 == 0 {
				physics.Mover.Get(w, e.Target).Velocity.Y *= 1.1
			}
		})
	}))
	assert.Equal(t, errors.As(found.Err, new(*enginetest.Desync)), true)
}

func TestASearchFindsACommandWithNoValidate(t *testing.T) {
	dress := events.New[int]("dress")
	config := planted(t, func(w *ecs.World) {
		netplay.AllowOrders(w, dress)
		events.Handle(w, Hero, dress, events.Default, func(_ *ecs.World, e *events.Event[int], hero *Explorer) {
			hero.Sheet = []string{"hero", "friend"}[e.Data]
		})
	})
	config.OddValues = true
	assert.Mentions(t, fmt.Sprint(enginetest.Explore(config).Err), "index out of range")
}

func TestASearchFindsADoorThatCanBeLockedForGood(t *testing.T) {
	jammed, doors := ecs.NewResource[bool]("jammed"), ecs.NewQuery1(door)
	config := planted(t, func(w *ecs.World) {
		w.Use(jammed)
		w.AddSystem("jam", func(w *ecs.World) { // one who comes near with no key jams it
			at, ok := systems.PointOf(w, doors.First(w))
			if ok && keysLeft(w) > 0 && systems.Nearest(w, at, 1.5, Hero.Has) != ecs.None {
				*jammed.Get(w) = true
			}
		})
		Unlocked.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag]) {
			if *jammed.Get(w) {
				w.Spawn(systems.Position.With(systems.At(place(w, e.Target))), physics.Collider.With(*physics.Collider.Get(w, e.Target)))
			}
		})
	})
	where := config.Place
	config.Place = func(w *ecs.World) string { return fmt.Sprint(*jammed.Get(w), " ", where(w)) }
	config.DeadEnds, config.Ticks = true, 300_000
	found := enginetest.Explore(config)
	assert.NoError(t, found.Err)
	if len(found.DeadEnds) == 0 {
		t.Fatalf("no dead end among %d places; reached: %v", found.Places, found.Reached)
	}
	w, err := playTo(t, config, found.DeadEnds[0].Recording)
	assert.NoError(t, err)
	assert.Equal(t, *jammed.Get(w), true)
}
