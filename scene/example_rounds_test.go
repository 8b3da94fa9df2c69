package scene_test

import (
	"fmt"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/scene"
)

func Rounds(w *ecs.World) {
	scene.DefineLevel(w, "arena", func(w *ecs.World) { w.Spawn() })
	scene.DefineState(w, scene.State{Name: "ready", Freezes: true, Lasts: 3 * time.Second, Next: "fight",
		Enter: func(w *ecs.World) { scene.ChangeLevel(w, "arena") }})
	scene.DefineState(w, scene.State{Name: "fight", Lasts: time.Minute, Next: "scores"})
	scene.DefineState(w, scene.State{Name: "scores", Freezes: true, Lasts: 3 * time.Second, Next: "ready"})
	scene.Begin(w, func(w *ecs.World) { scene.ChangeState(w, "ready") })
}

func ExampleRemaining() {
	game := engine.New(engine.Config{}, Rounds)
	for _, seconds := range []time.Duration{1, 2, 61, 2} {
		enginetest.Run(game, seconds*time.Second)
		fmt.Println(scene.CurrentState(game.World()), scene.Remaining(game.World()))
	}
	// Output:
	// ready 2s
	// fight 1m0s
	// scores 2s
	// ready 3s
}
