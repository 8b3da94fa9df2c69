package systems_test

import (
	"fmt"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

var Announce = events.New[string]("announce")

func Announcer(w *ecs.World) {
	w.Use(Announce)
	Announce.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
		fmt.Println(e.Data, "on tick", w.Tick())
	})
}

func ExampleAfter() {
	game := engine.New(engine.Config{}, Announcer)
	w := game.World()
	bomb := w.Spawn()
	systems.After(w, 3*time.Second, Announce.To(bomb, "boom"))
	enginetest.Run(game, 5*time.Second)
	// Output: boom on tick 180
}

func ExampleEvery() {
	game := engine.New(engine.Config{}, Announcer)
	systems.Every(game.World(), 125*time.Millisecond, Announce.To(events.Broadcast, "drip"))
	enginetest.Run(game, 500*time.Millisecond)
	// Output:
	// drip on tick 8
	// drip on tick 15
	// drip on tick 23
	// drip on tick 30
}

func ExampleAfterFunc() {
	game := engine.New(engine.Config{})
	w := game.World()
	systems.AfterFunc(w, 100*time.Millisecond, func() { fmt.Println("tick", w.Tick()) })
	enginetest.Run(game, time.Second)
	// Output: tick 6
}

func ExampleTask_Pause() {
	game := engine.New(engine.Config{}, Announcer)
	w := game.World()
	fuse := systems.After(w, 3*time.Second, Announce.To(events.Broadcast, "boom"))
	enginetest.Run(game, time.Second)
	fuse.Pause(w)
	enginetest.Run(game, time.Minute)
	fmt.Println(fuse.State(w), fuse.Remaining(w))
	// Output: paused 2s
}

func ExamplePlayClip() {
	game := engine.New(engine.Config{})
	w := game.World()
	systems.DefineClip(w, systems.Clip{
		Name: "chop", Duration: time.Second,
		Markers: []systems.Marker{{Name: "thud", At: 400 * time.Millisecond}},
	})
	systems.Marked.On(w, events.Default, func(w *ecs.World, e *events.Event[systems.Mark]) {
		fmt.Println(e.Data.Marker, "on tick", w.Tick())
	})
	hero := w.Spawn()
	systems.PlayClip(w, hero, "chop")
	enginetest.Run(game, 500*time.Millisecond)
	fmt.Println(systems.PlayingClip(w, hero))
	// Output:
	// thud on tick 24
	// chop 500ms
}
