package village_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

// search explores a village to which the plugins are added.
func search(t *testing.T, plugins ...func(w *ecs.World)) enginetest.ExploreConfig {
	l := embedded(t)
	return enginetest.ExploreConfig{
		New: func() *engine.Game {
			g := newVillage(t, l, 1, 8)
			for _, plugin := range plugins {
				plugin(g.World())
			}
			return g.Game
		},
		Play: func(w *ecs.World, r *ecs.Rand) []events.Command { return village.RandomOrder(w, village.Hero(w), r) },
		Place: func(w *ecs.World) string {
			at := pointOf(w, village.Hero(w))
			return fmt.Sprint(int(at.X/8), int(at.Y/8), village.Wood(w, village.Hero(w))/10, buildings.Count(w))
		},
		Check: village.Check, Hold: time.Second, Ticks: int64(sized(30_000, 3_000_000)),
	}
}

func TestASearchFindsNoFault(t *testing.T) {
	config := search(t)
	config.OddValues = true
	assert.NoError(t, enginetest.Explore(config).Err)
}

func TestASearchFindsWoodThatComesFromNowhere(t *testing.T) {
	found := enginetest.Explore(search(t, func(w *ecs.World) {
		behaviors.Cancel.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag]) {
			if site := behaviors.Ghost.Get(w, behaviors.GhostOf(w, e.Target)); site != nil && site.Progress(w) > 0 {
				(*behaviors.Stock.Get(w, e.Target))["wood"] += site.Cost["wood"] // a second refund
			}
		})
	}))
	assert.Mentions(t, fmt.Sprint(found.Err), "a rule is broken", "wood")
}

func TestASearchFindsAClosureThatStopsASave(t *testing.T) {
	found := enginetest.Explore(search(t, func(w *ecs.World) {
		behaviors.Placed.On(w, events.Default, func(w *ecs.World, _ *events.Event[behaviors.Placement]) {
			systems.AfterFunc(w, time.Second/10, func() {})
		})
	}))
	assert.Equal(t, errors.Is(found.Err, engine.ErrClosure), true)
}
