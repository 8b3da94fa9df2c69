package engine_test

import (
	"bytes"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestALoadedGameHasTheChecksumsOfTheUnbrokenOne(t *testing.T) {
	g, loaded := newArena(), newArena()
	play(g, 100, 1)
	play(loaded, 30, 1)
	assert.NoError(t, loaded.Load(bytes.NewReader(saved(t, g))))
	seen := map[uint64]bool{}
	for range 100 {
		assert.Equal(t, loaded.Checksum(), g.Checksum())
		seen[g.Checksum()] = true
		assert.Equal(t, play(loaded, 1, 1), play(g, 1, 1))
	}
	assert.Equal(t, len(seen), 100)
}

func TestEveryKindOfStateChangesTheChecksum(t *testing.T) {
	for name, change := range map[string]func(w *ecs.World, e ecs.Entity){
		"a field":    func(w *ecs.World, e ecs.Entity) { fighters.Get(w, e).Health++ },
		"a map":      func(w *ecs.World, e ecs.Entity) { fighters.Get(w, e).items["sword"]++ },
		"a resource": func(w *ecs.World, _ ecs.Entity) { *deaths.Get(w)++ },
		"chance":     func(w *ecs.World, _ ecs.Entity) { w.Rand().Uint64() },
		"an entity":  func(w *ecs.World, _ ecs.Entity) { w.Spawn() },
		"an event":   func(w *ecs.World, _ ecs.Entity) { events.Send(w, enlisted.To(0, 1)) },
		"a task":     func(w *ecs.World, e ecs.Entity) { fighters.Get(w, e).Poison.Pause(w) },
		"locals":     func(w *ecs.World, e ecs.Entity) { *duel.Locals(w, e) = []int{1} },
	} {
		g := newArena()
		g.Step()
		before := g.Checksum()
		change(g.World(), pick(g.World(), func(int) int { return 0 }))
		if g.Checksum() == before {
			t.Errorf("it misses %s", name)
		}
	}
}

// A release may change this value, but no platform may.
func TestTheChecksumIsTheSameOnEveryPlatform(t *testing.T) {
	type purse struct {
		Debt  int
		Share float32
		Coins map[string]int
	}
	purses := ecs.NewComponent[purse]("purse")
	g := engine.New(engine.Config{Seed: 1}, using(purses))
	g.World().Spawn(purses.With(purse{-3, 0.1, map[string]int{"gold": -1, "tin": 2}}))
	assert.Equal(t, g.Checksum(), 9840136281004357498)
}
