package behaviors_test

import (
	"fmt"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func Example_countdown() {
	game := engine.New(engine.Config{}, behaviors.Basics)
	w := game.World()
	bomb := w.Spawn()

	behaviors.Counted.On(w, events.Default, func(_ *ecs.World, e *events.Event[behaviors.Count]) {
		fmt.Println(e.Data.Seconds)
	})
	behaviors.Countdown.Start(w, bomb, behaviors.Span{Duration: 3 * time.Second})

	enginetest.Run(game, 3*time.Second)
	// Output:
	// 3
	// 2
	// 1
}

func Example_construct() {
	game := engine.New(engine.Config{}, behaviors.Construction)
	w := game.World()
	*systems.Grid.Get(w) = *nav.NewGrid(12, 8)

	behaviors.DefineBuilding(w, behaviors.BuildingKind{
		Name: "hut", Width: 2, Height: 2, Cost: behaviors.Goods{"wood": 30}, Time: 3 * time.Second,
	})
	hero := w.Spawn(
		systems.Position.With(systems.At(geom.V(1.5, 1.5))),
		systems.Walker.With(systems.Body{Speed: 4, Radius: 0.3}),
		behaviors.Stock.With(behaviors.Goods{"wood": 100}),
	)
	game.Step(
		behaviors.Build.For(hero, behaviors.Plan{Kind: "hut"}),
		behaviors.Confirm.For(hero, nav.Cell{X: 6, Y: 1}),
	)

	behaviors.Placed.Observe(w, func(e events.Effect[behaviors.Placement]) {
		fmt.Println(e.Data.Kind, "at tick", e.Tick, *behaviors.Stock.Get(w, hero))
	})
	enginetest.Run(game, 5*time.Second)
	// Output: hut at tick 240 map[wood:70]
}
