package rules

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

func newGame(t *testing.T) *engine.Game {
	data, err := Load(os.DirFS("../.."))
	if err != nil {
		t.Fatal(err)
	}
	return New(data)
}

func TestTheHeroJumpsAndLands(t *testing.T) {
	game := newGame(t)
	hero := Heroes.First(game.World())
	onFloor := func(w *ecs.World) bool { return physics.Mover.Get(w, hero).OnFloor() }
	enginetest.RunUntil(t, game, 5*time.Second, onFloor)

	game.Step(Steer.For(hero, Input{Jump: true}))
	if onFloor(game.World()) {
		t.Fatal("the hero is still on the floor")
	}
	enginetest.RunUntil(t, game, 5*time.Second, onFloor)
}

func TestTheLastStarWinsTheGame(t *testing.T) {
	game := newGame(t)
	w := game.World()
	all := Stars.Count(w)
	for range all {
		at, _ := systems.PointOf(w, Stars.First(w))
		systems.Teleport(w, Heroes.First(w), at)
		game.Step()
	}
	if state, got := scene.CurrentState(w), Score.Get(w).Stars; state != Won || got != all {
		t.Fatalf("the game is %s, with %d of %d stars", state, got, all)
	}

	game.Step(Again.For(events.Broadcast, ecs.Tag{}))
	if left := Stars.Count(w); left != all {
		t.Errorf("a new game has %d of %d stars", left, all)
	}
}

// Sync rolls back and saves as it plays, and names any state that would be lost.
func TestAllStateIsInTheWorld(t *testing.T) {
	err := enginetest.Sync(enginetest.SyncConfig{
		New:      func() *engine.Game { return newGame(t) },
		Duration: 10 * time.Second,
		Commands: func(w *ecs.World) []events.Command {
			return []events.Command{Steer.For(Heroes.First(w), Input{Run: 1, Jump: w.Tick()%50 < 30})}
		},
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Explore plays on at random from each new place. It finds panics, and here shows that the game can be won.
func TestTheGameCanBeWon(t *testing.T) {
	found := enginetest.Explore(enginetest.ExploreConfig{
		New: func() *engine.Game { return newGame(t) },
		Play: func(w *ecs.World, r *ecs.Rand) []events.Command {
			return []events.Command{Steer.For(Heroes.First(w), Input{Run: float64(r.IntN(3) - 1), Jump: r.IntN(2) == 0})}
		},
		Place: func(w *ecs.World) string {
			at, _ := systems.PointOf(w, Heroes.First(w))
			return fmt.Sprint(int(at.X/2), int(at.Y/2), Score.Get(w).Stars)
		},
		Goal:  func(w *ecs.World) bool { return scene.CurrentState(w) == Won },
		Ticks: 2_000_000,
	})
	if found.Err != nil || !found.Reached {
		t.Fatalf("no win in %d places, the latest %q: %v", found.Places, found.Latest, found.Err)
	}
}

// CheckSchema names each change of a type that would break a player's save, and its remedy.
// Before your first release no one has a save: delete testdata/schema, and accept it anew.
func TestEverySaveStillLoads(t *testing.T) {
	enginetest.CheckSchema(t, newGame(t), "testdata/schema")
}
