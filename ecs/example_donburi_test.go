package ecs_test

import (
	"bytes"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
)

func ExampleAdopt() {
	type tank struct{ Fuel int }
	Tank := donburi.NewComponentType[tank](tank{Fuel: 10})
	burn := func(d donburi.World) {
		Tank.Each(d, func(entry *donburi.Entry) { Tank.Get(entry).Fuel-- })
	}

	Tanks := ecs.Adopt(Tank, "tank")
	rules := func(w *ecs.World) {
		w.Use(Tanks)
		w.AddSystem("burn", func(w *ecs.World) { burn(w.Donburi()) })
	}
	game := engine.New(engine.Config{}, rules)
	truck := game.World().Donburi().Create(Tank)
	game.Step()

	var file bytes.Buffer
	later := engine.New(engine.Config{}, rules)
	fmt.Println(game.Save(&file), later.Load(&file))
	w := later.World()
	fmt.Println(Tank.Get(w.Donburi().Entry(truck)).Fuel, Tanks.Get(w, w.FromDonburi(truck)).Fuel)
	// Output:
	// <nil> <nil>
	// 9 9
}

func ExampleNewLooseComponent() {
	Stunned := ecs.NewLooseComponent[ecs.Tag]("stunned")
	w := engine.New(engine.Config{}, Sickness).World()
	w.Use(Stunned)
	ogre := w.Spawn(Health.With(10))

	Stunned.Add(w, ogre, ecs.Tag{})
	fmt.Println(ecs.NewQuery1(Health).Without(Stunned).Count(w))
	// Output: 0
}
