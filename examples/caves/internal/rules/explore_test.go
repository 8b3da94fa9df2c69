package rules

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

func search(t testing.TB, seed uint64, ticks int64) enginetest.ExploreConfig {
	return enginetest.ExploreConfig{
		New: gameMaker(t), Seed: seed, Ticks: ticks,
		Play: func(w *ecs.World, r *ecs.Rand) []events.Command {
			input := Input{Run: float64(r.IntN(3) - 1), Jump: r.IntN(2) == 0, Drop: r.IntN(8) == 0, Fire: true}
			return []events.Command{Play.For(events.Broadcast, ecs.Tag{}), Steer.For(Heroes.First(w), input)}
		},
		Place: func(w *ecs.World) string {
			at, _ := systems.PointOf(w, Heroes.First(w))
			queen := cmp.Or(Health.Get(w, bosses.First(w)), new(Life))
			return fmt.Sprint(scene.CurrentLevel(w), " ", keysLeft(w), int(at.X/2), int(at.Y/2), queen.Points)
		},
		Score: func(w *ecs.World) float64 { return float64(Health.Get(w, Heroes.First(w)).Points) },
		Goal:  func(w *ecs.World) bool { return scene.CurrentState(w) == Won },
		Check: func(w *ecs.World) error {
			if body, _ := physics.ShapeOf(w, Heroes.First(w)); physics.Blocked(w, physics.Point(body.Center()), physics.Solids) {
				return fmt.Errorf("the hero is in a wall, at %v", body.Center())
			}
			return nil
		},
	}
}

var bosses, pickups = ecs.NewQuery1(Boss), ecs.NewQuery1(pickup)

func keysLeft(w *ecs.World) (n int) {
	for e := range pickups.Entities(w) {
		if *pickup.Get(w, e) == "key" {
			n++
		}
	}
	return n
}

func TestASearchBeatsTheGame(t *testing.T) {
	found := enginetest.Explore(search(t, 4, 1_000_000))
	assert.NoError(t, found.Err)
	assert.Equal(t, found.Reached, true)
}

func TestNoValueThatAMatchAllowsBreaksTheGame(t *testing.T) {
	config := search(t, 1, 20_000)
	config.OddValues = true
	assert.NoError(t, enginetest.Explore(config).Err)
}

// Run it with -cpu 1 for the time in CPU.
func BenchmarkSearchToTheEnd(b *testing.B) {
	for seed := range uint64(5) {
		b.Run(fmt.Sprint("seed=", seed+1), func(b *testing.B) {
			for b.Loop() {
				found := enginetest.Explore(search(b, seed+1, 1_000_000))
				assert.NoError(b, found.Err)
				assert.Equal(b, found.Reached, true)
				b.ReportMetric(float64(found.Ticks), "ticks")
			}
		})
	}
}
