package host_test

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// Keys become commands. A clock and devices of its own let a test play the game.
func ExampleConfig() {
	jump, steer := events.New[ecs.Tag]("jump"), events.New[geom.Vec]("steer")
	var hero ecs.Entity
	game := engine.New(engine.Config{}, func(w *ecs.World) {
		w.Use(jump, steer)
		hero = w.Spawn()
		jump.Observe(w, func(e events.Effect[ecs.Tag]) { fmt.Println(e.Tick, "jump") })
		steer.Observe(w, func(e events.Effect[geom.Vec]) { fmt.Println(e.Tick, "steer", e.Data.X) })
	})

	config := host.Config{
		Keys: host.Keymap{"jump": {input.KeySpace, input.KeyGamepadA}},
		Update: func(h *host.Host) {
			host.Hold(h, hero, steer, h.Input().Direction())
			if h.Input().Pressed("jump") {
				h.Submit(jump.For(hero, ecs.Tag{}))
			}
		},
	}

	now, devices := time.Now(), host.Devices{}
	config.Now = func() time.Time { return now }
	config.Devices = func() host.Devices { return devices }
	h := host.New(game, config)
	for _, devices = range []host.Devices{{Pressed: []input.Key{input.KeySpace}}, {Held: []input.Key{input.KeyD}}, {}} {
		if err := h.Update(); err != nil {
			fmt.Println(err)
		}
		now = now.Add(17 * time.Millisecond)
	}
	// Output:
	// 1 steer 1
	// 1 jump
	// 2 steer 0
}

func ExampleFrame() {
	h := host.New(engine.New(engine.Config{}), host.Config{
		Draw: func(f *host.Frame) {
			f.Printf("Tick %d", f.World.Tick())
			f.WorldText("The origin", geom.V(0, 0), host.TextStyle{Anchor: geom.V(0.5, 1)})
			f.Text("Game over", f.Size.Scale(0.5), host.TextStyle{Size: 40, Anchor: geom.V(0.5, 0.5)})
			fmt.Println(f.Size.X, "by", f.Size.Y, "points")
		},
	})
	h.Draw(ebiten.NewImage(640, 480))
	// Output: 640 by 480 points
}
