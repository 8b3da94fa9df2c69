package systems_test

import (
	"fmt"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func ExampleSpace() {
	game := engine.New(engine.Config{}, systems.Space)
	w := game.World()

	bullet := w.Spawn(systems.Position.With(systems.At(geom.V(0, 0))))
	systems.MoveTo(w, bullet, geom.V(10, 0))
	drawn := systems.Position.Get(w, bullet).Interpolated(w, 0.5)
	hits := systems.Near(w, geom.V(9, 0), 2, nil)

	fmt.Println(drawn, len(hits))
	// Output: {5 0} 1
}

func ExampleTravel() {
	game := engine.New(engine.Config{}, systems.Movement)
	w := game.World()
	*systems.Grid.Get(w) = *nav.NewGrid(12, 8)

	unit := w.Spawn(
		systems.Position.With(systems.At(geom.V(1.5, 1.5))),
		systems.Walker.With(systems.Body{Speed: 4, Radius: 0.3}),
	)
	systems.Travel(w, unit, systems.Order{Goal: nav.To(nav.Cell{X: 9, Y: 1})})
	systems.RouteEnded.On(w, events.Default, func(w *ecs.World, e *events.Event[systems.RouteEnd]) {
		fmt.Println(e.Data, "at tick", w.Tick())
	})

	for range 200 {
		game.Step()
	}
	// Output: arrived at tick 120
}
