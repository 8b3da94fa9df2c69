package systems_test

import (
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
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
	systems.SetMap(w, nav.NewMap(12, 8, nil))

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

func ExampleSetMap() {
	marsh, err := level.Load(fstest.MapFS{"marsh.map": {Data: []byte("type octile\nheight 3\nwidth 5\nmap\n.SSS.\n.....\nWWWWW\n")}}, "marsh.map")
	if err != nil {
		log.Fatal(err)
	}
	const swamp, water = "S", "W"
	game := engine.New(engine.Config{}, func(w *ecs.World) {
		systems.SetMap(w, marsh.Map(nav.Terrain{Name: swamp}, nav.Terrain{Name: water, Stops: nav.Walkers}))

		systems.DefineWalkerKind(w, nav.Kind{Costs: map[string]float64{swamp: 3}})
		systems.DefineWalkerKind(w, nav.Kind{Name: "boat", Costs: map[string]float64{water: 1}, Only: true})
		systems.DefineWalkerKind(w, nav.Kind{Name: "bird", Flies: true})
	})
	w := game.World()
	systems.PathFound.On(w, events.Default, func(_ *ecs.World, e *events.Event[systems.Path]) { fmt.Printf("%.1f\n", e.Data.Cost) })
	for _, kind := range []string{"", "bird"} {
		unit := w.Spawn(systems.Position.With(systems.At(geom.V(.5, .5))), systems.Walker.With(systems.Body{Speed: 4, Kind: kind}))
		systems.Travel(w, unit, systems.Order{Goal: nav.To(nav.Cell{X: 4})})
	}
	game.Step()
	// Output:
	// 4.8
	// 4.0
}

func ExampleTravelGroup() {
	game := engine.New(engine.Config{}, systems.Movement, systems.Fog)
	w := game.World()
	systems.SetMap(w, nav.NewMap(40, 20, nil))

	var army []ecs.Entity
	for i := range 10 {
		army = append(army, w.Spawn(
			systems.Position.With(systems.At(geom.V(2.5, 5.5+float64(i)))),
			systems.Walker.With(systems.Body{Speed: 4, Radius: 0.4, Weight: 1}),
			systems.Viewer.With(systems.Vision{Team: 1, Range: 6}),
		))
	}
	systems.TravelGroup(w, systems.GroupOrder{Units: army, Goal: nav.To(nav.Cell{X: 30, Y: 10})})

	enginetest.Run(game, 10*time.Second)
	home, goal := geom.V(2, 10), geom.V(30, 10)
	fmt.Println(len(systems.Near(w, goal, 6, nil)), systems.Sees(w, 1, goal), systems.Sees(w, 1, home), systems.Explored(w, 1, home))
	// Output: 10 true false true
}
