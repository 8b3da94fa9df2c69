package engine_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

// The arena is a small game that keeps state of every kind.

type fighter struct {
	Health int
	items  map[string]int
	Wounds []wound
	Poison systems.Task
}

type wound struct {
	By    ecs.Entity
	Depth float64
}

var (
	fighters = ecs.NewComponent[fighter]("fighter")
	portrait = ecs.NewViewComponent[*strings.Builder]("portrait")
	deaths   = ecs.NewResource[int]("deaths")
	struck   = events.New[wound]("struck")
	enlisted = events.New[int]("enlisted", events.QueuePriority(events.High))
	everyone = ecs.NewQuery1(fighters)

	guard = script.New("guard", func(s *script.Steps[int]) {
		script.Await(s, struck, nil).Timeout(time.Second).OnFail(func(script.Run[int], string) {})
	})
	duel = action.New("duel", 1, func(s *script.Steps[[]int]) {
		s.Forever(func() {
			s.SleepFor(func(r script.Run[[]int]) time.Duration {
				return time.Duration(r.World.Rand().IntN(500)) * time.Millisecond
			})
			script.Call(s, guard, nil)
			s.Do(func(r script.Run[[]int]) {
				*r.Locals = append(*r.Locals, int(r.World.Tick()))
				events.Send(r.World, struck.To(pick(r.World, r.World.Rand().IntN), wound{r.Entity, r.World.Rand().Float64()}))
			})
		})
	})
)

func pick(w *ecs.World, intN func(int) int) (chosen ecs.Entity) {
	skip := intN(everyone.Count(w) + 1)
	for e := range everyone.Entities(w) {
		skip--
		if skip < 0 {
			return e
		}
	}
	return events.Broadcast
}

func arena(w *ecs.World) {
	w.Use(fighters, portrait, deaths, struck, enlisted, duel)
	enlisted.On(w, events.Default, func(w *ecs.World, e *events.Event[int]) {
		recruit := w.Spawn(fighters.With(fighter{Health: e.Data, items: map[string]int{"sword": 1}}))
		fighters.Get(w, recruit).Poison = systems.Every(w, 1700*time.Millisecond, struck.To(recruit, wound{Depth: 0.1}))
		duel.Start(w, recruit, nil)
	})
	events.Handle(w, fighters, struck, events.Default, func(w *ecs.World, e *events.Event[wound], f *fighter) {
		f.Wounds = append(f.Wounds, e.Data)
		f.items[fmt.Sprint("scar", w.Rand().IntN(3))]++
		f.Health--
	})
	w.AddSystem("reap", func(w *ecs.World) {
		everyone.Each(w, func(e ecs.Entity, f *fighter) {
			if f.Health <= 0 {
				w.Despawn(e)
				*deaths.Get(w)++
				systems.After(w, time.Duration(1+w.Rand().IntN(2)*80)*time.Second, enlisted.To(events.Broadcast, 4))
			}
		})
	})
	for range 3 {
		events.Send(w, enlisted.To(events.Broadcast, 5))
	}
}

func newArena() *engine.Game { return engine.New(engine.Config{Seed: 7}, arena) }

// orders returns commands that depend only on the state and the seed.
func orders(w *ecs.World, seed uint64) []events.Command {
	random := rand.New(rand.NewPCG(seed, uint64(w.Tick())))
	switch random.IntN(40) {
	case 0:
		return []events.Command{enlisted.For(events.Broadcast, 3)}
	case 1:
		return []events.Command{struck.For(pick(w, random.IntN), wound{Depth: 2}), struck.For(pick(w, random.IntN), wound{})}
	}
	return nil
}

// play runs ticks and returns the hash after each.
func play(g *engine.Game, ticks int, seed uint64) (hashes []engine.Hash) {
	for range ticks {
		g.Step(orders(g.World(), seed)...)
		hashes = append(hashes, g.Hash())
	}
	return hashes
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func panicOf(f func()) (cause any) {
	defer func() { cause = recover() }()
	f()
	return nil
}

func saved(t testing.TB, g *engine.Game) []byte {
	t.Helper()
	var file bytes.Buffer
	assert.NoError(t, g.Save(&file))
	return file.Bytes()
}

func snapshot(t testing.TB, g *engine.Game) *engine.Snapshot {
	t.Helper()
	s := new(engine.Snapshot)
	assert.NoError(t, g.Snapshot(s))
	return s
}

func using(definitions ...ecs.Definition) func(*ecs.World) {
	return func(w *ecs.World) { w.Use(definitions...) }
}
