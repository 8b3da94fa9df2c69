package script_test

import (
	"fmt"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
)

func ExampleHandle_Remaining() {
	reload := script.New("reload", func(s *script.Steps[ecs.Tag]) {
		s.Sleep(2 * time.Second)
		s.Until(func(script.Run[ecs.Tag]) bool { return false }).Timeout(time.Second)
	})
	game := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(reload) })
	w := game.World()
	run := reload.Start(w, w.Spawn(), ecs.Tag{})
	for range 4 {
		fmt.Println(run.Remaining(w), run.Running(w))
		enginetest.Run(game, 1250*time.Millisecond)
	}
	// Output:
	// 2s true
	// 750ms true
	// 0s true
	// 0s false
}
