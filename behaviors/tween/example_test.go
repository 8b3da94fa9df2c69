package tween_test

import (
	"fmt"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

func Example() {
	game := engine.New(engine.Config{}, tween.Plugin)
	w := game.World()
	door := w.Spawn(systems.Position.With(systems.At(geom.V(5, 8))))
	lift := w.Spawn(systems.Position.With(systems.At(geom.V(0, 0))))

	tween.Position.By(w, door, geom.V(0, -3), time.Second, tween.OutQuad)
	tween.Position.To(w, lift, geom.V(4, 0), 2*time.Second, tween.InOutCubic, tween.Yoyo(), tween.Forever())

	enginetest.Run(game, time.Second)
	fmt.Println(systems.Position.Get(w, door).Point(), systems.Position.Get(w, lift).Point())
	// Output: {5 5} {2 0}
}

type Light struct{ Radius float64 }

var (
	Lamp = ecs.NewComponent[Light]("lamp")
	Glow = tween.Field("glow", Lamp, func(l *Light) *float64 { return &l.Radius })
)

func ExampleField() {
	game := engine.New(engine.Config{}, Glow.Plugin)
	w := game.World()
	torch := w.Spawn(Lamp.With(Light{Radius: 2}))
	Glow.To(w, torch, 6, time.Second)

	enginetest.Run(game, time.Second/4)
	fmt.Println(Lamp.Get(w, torch).Radius)
	// Output: 3
}

func ExamplePlay() {
	lunge := script.New("lunge", func(s *script.Steps[geom.Vec]) {
		tween.Play(s, func(r script.Run[geom.Vec]) tween.Handle {
			return tween.Position.To(r.World, r.Entity, *r.Locals, time.Second/2, tween.InBack)
		}).Label("lunging")
		s.Do(func(r script.Run[geom.Vec]) { fmt.Println("strikes on tick", r.World.Tick()) })
	})

	game := engine.New(engine.Config{}, tween.Plugin, func(w *ecs.World) {
		w.Use(lunge)
		lunge.Start(w, w.Spawn(systems.Position.With(systems.At(geom.V(0, 0)))), geom.V(6, 0))
	})
	enginetest.Run(game, time.Second)
	// Output: strikes on tick 30
}
