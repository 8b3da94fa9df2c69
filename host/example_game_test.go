package host_test

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"math"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/slots"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

func play(game *engine.Game, config host.Config) {
	if err := host.Run(game, config); err != nil {
		log.Fatal(err)
	}
}

// A title and a pause menu, with save slots and keys that the player can change.
func ExampleMenu() {
	game := engine.New(engine.Config{})
	store, err := slots.Open("caves")
	if err != nil {
		log.Fatal(err)
	}
	saves := host.SaveSlots{Store: store}
	keys := host.Submenu("Keys", host.Menu{Title: "Keys", Items: []host.MenuItem{host.KeyItem("Jump", "jump")}})
	play(game, host.Config{
		Keys: host.Keymap{"jump": {input.KeySpace, input.KeyGamepadA}}, KeyStore: store,
		Start: func(h *host.Host) {
			h.ShowMenu(host.Menu{Title: "Caves", Items: []host.MenuItem{host.Item("Play", nil), h.LoadItem("Load", saves), keys}})
		},
		PauseMenu: func(h *host.Host) host.Menu {
			quit := host.Item("Quit", func() error { h.Quit(nil); return nil }).Ask("Lose all that is not saved?")
			return host.Menu{Back: "Resume", Items: []host.MenuItem{h.SaveItem("Save", saves, "The cellar"), keys, quit}}
		},
	})
}

// An event of the game shakes the camera and throws sparks.
func ExampleBurst() {
	exploded := events.New[ecs.Tag]("exploded")
	game := engine.New(engine.Config{}, systems.Space, func(w *ecs.World) { w.Use(exploded) })
	sparks := host.Burst{Count: 40, Speed: 9, Gravity: geom.V(0, 20), Color: color.NRGBA{R: 255, G: 200, A: 255}, Blend: ebiten.BlendLighter}
	play(game, host.Config{Start: func(h *host.Host) {
		host.EmitOn(h, exploded, sparks)
		exploded.Observe(h.World(), func(events.Effect[ecs.Tag]) { h.Camera().Shake(0.3, 250*time.Millisecond) })
	}})
}

// One file gives the simulation its clips and the view its pictures.
func ExampleArt() {
	sheet, err := sprite.Load(os.DirFS("art"), "hero.json")
	if err != nil {
		log.Fatal(err)
	}
	game := engine.New(engine.Config{}, systems.Space, sheet.DefineClips)
	hero := game.World().Spawn(systems.Position.With(systems.At(geom.Vec{})))
	systems.PlayClip(game.World(), hero, "hero/run")

	art, err := host.NewArt(host.ArtConfig{Anchor: geom.V(0.5, 1)}, sheet)
	if err != nil {
		log.Fatal(err)
	}
	play(game, host.Config{Draw: func(f *host.Frame) {
		f.Add(art.Playing(f, hero, "hero/idle"), host.Placement{Pos: f.Position(hero), Scale: host.Scale(1.2, 0.8)})
	}})
}

// Two players share a screen, and two fingers or the wheel move the view.
func ExampleInput_Gamepad() {
	steer := events.New[geom.Vec]("steer")
	var heroes [2]ecs.Entity
	game := engine.New(engine.Config{}, func(w *ecs.World) {
		w.Use(steer)
		heroes = [2]ecs.Entity{w.Spawn(), w.Spawn()}
		steer.Observe(w, func(e events.Effect[geom.Vec]) { fmt.Println(e.Target, e.Data.X) })
	})
	h := host.New(game, host.Config{
		Devices: func() host.Devices {
			return host.Devices{Held: []input.Key{input.KeyA}, Gamepads: []host.Gamepad{{LeftStick: geom.V(0.58, 0)}}}
		},
		Update: func(h *host.Host) {
			in := h.Input()
			host.Hold(h, heroes[0], steer, in.Keyboard().Movement())
			host.Hold(h, heroes[1], steer, in.Gamepad(0).Movement())

			h.Camera().Pan(in.Drag().Scale(-1))
			h.Camera().ZoomAt(in.Cursor(), in.Pinch()*math.Pow(1.25, in.Wheel()))
		},
	})
	if err := h.Update(); err != nil {
		log.Fatal(err)
	}
	h.Loop().StepOnce()
	// Output:
	// 0v1 -1
	// 1v1 0.5
}

// A platformer's view, which is played by touch too.
func ExampleFrame_TouchButtons() {
	play(engine.New(engine.Config{}), host.Config{
		Camera: host.CameraConfig{CellSize: image.Pt(16, 16), FitSize: geom.V(14, 11), PixelPerfect: true, DeadZone: geom.V(2, 3)},
		Keys:   host.Keymap{"jump": {input.KeySpace}, "attack": {input.KeyX}},
		Draw: func(f *host.Frame) {
			f.TouchStick()
			f.TouchButtons("jump", "attack")
		},
	})
}
