package scene_test

import (
	"fmt"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

var (
	Name    = ecs.NewComponent[string]("name")
	Steps   = ecs.NewResource[int]("steps")
	Pressed = events.New[string]("pressed")
)

func Rules(w *ecs.World) {
	w.Use(Name, Steps, Pressed)
	scene.DefineLevel(w, "forest", func(w *ecs.World) { w.Spawn(Name.With("wolf")) })
	scene.DefineLevel(w, "cave", func(w *ecs.World) { w.Spawn(Name.With("bat")) })
	scene.DefineState(w, scene.State{Name: "title", Freezes: true})
	scene.DefineState(w, scene.State{Name: "playing"})

	w.Schedule(ecs.System{Name: "walk", If: scene.In("playing"), Run: func(w *ecs.World) { *Steps.Get(w)++ }})
	Pressed.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
		switch e.Data {
		case "start":
			scene.ChangeState(w, "playing")
		case "door":
			scene.ChangeLevel(w, "cave")
		case "quit":
			scene.Restart(w)
		}
	})

	scene.Begin(w, func(w *ecs.World) {
		w.Spawn(Name.With("hero"))
		scene.ChangeLevel(w, "forest")
		scene.ChangeState(w, "title")
	})
}

func Example() {
	game := engine.New(engine.Config{}, Rules)
	w := game.World()
	for _, key := range []string{"jump", "start", "door", "quit"} {
		game.Step(Pressed.For(events.Broadcast, key))
		fmt.Print(scene.CurrentState(w), " in the ", scene.CurrentLevel(w), ", steps: ", *Steps.Get(w))
		ecs.NewQuery1(Name).Each(w, func(_ ecs.Entity, name *string) { fmt.Print(", ", *name) })
		fmt.Println()
	}
	// Output:
	// title in the forest, steps: 0, hero, wolf
	// playing in the forest, steps: 0, hero, wolf
	// playing in the cave, steps: 1, hero, bat
	// title in the forest, steps: 0, wolf, hero
}

var Blink = events.New[ecs.Tag]("blink")

func ExampleState() {
	game := engine.New(engine.Config{}, func(w *ecs.World) {
		w.Use(Blink)
		Blink.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) {
			fmt.Println("blink on tick", w.Tick(), "at game time", systems.Clock(w))
		})
		scene.DefineState(w, scene.State{Name: "paused", Freezes: true, Enter: func(w *ecs.World) {
			cursor := w.Spawn(scene.During.With("paused"), systems.Unfrozen.With(ecs.Tag{}))
			systems.Every(w, time.Second/2, Blink.To(cursor, ecs.Tag{}))
		}})
		scene.Begin(w, func(w *ecs.World) { scene.ChangeState(w, "paused") })
	})
	enginetest.Run(game, time.Second)
	// Output:
	// blink on tick 30 at game time 0
	// blink on tick 60 at game time 0
}

func ExampleFreezeFor() {
	game := engine.New(engine.Config{}, scene.Plugin)
	w := game.World()
	scene.FreezeFor(w, 100*time.Millisecond)
	enginetest.Run(game, time.Second)
	fmt.Println(w.Tick(), systems.Clock(w))
	// Output: 60 54
}
