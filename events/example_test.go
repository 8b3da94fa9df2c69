package events_test

import (
	"fmt"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
)

type Hit struct{ Damage int }

var (
	Struck = events.New[Hit]("struck")
	Health = ecs.NewComponent[int]("health")
	Shield = ecs.NewComponent[ecs.Tag]("shield")
)

func Combat(w *ecs.World) {
	w.Use(Struck, Health, Shield)
	events.Handle(w, Shield, Struck, events.High, func(w *ecs.World, e *events.Event[Hit], _ *ecs.Tag) {
		Shield.Remove(w, e.Target)
		e.Stop()
	})
	events.Handle(w, Health, Struck, events.Default, func(_ *ecs.World, e *events.Event[Hit], health *int) {
		*health -= e.Data.Damage
	})
}

func Example() {
	game := engine.New(engine.Config{}, Combat)
	w := game.World()
	hero := w.Spawn(Health.With(10), Shield.With(ecs.Tag{}))
	events.Send(w, Struck.To(hero, Hit{5})) // breaks the shield
	events.Send(w, Struck.To(hero, Hit{3}))
	game.Step()
	fmt.Println(*Health.Get(w, hero))
	// Output: 7
}

func ExampleType_On() {
	game := engine.New(engine.Config{}, Combat)
	w := game.World()
	subscription := Struck.On(w, events.Default, func(_ *ecs.World, e *events.Event[Hit]) {
		fmt.Println("damage", e.Data.Damage)
	})
	events.Send(w, Struck.To(events.Broadcast, Hit{1}))
	events.Send(w, Struck.To(events.Broadcast, Hit{2}).WithPriority(events.Super))
	game.Step()
	subscription.Cancel()
	// Output:
	// damage 2
	// damage 1
}

func ExamplePropagate() {
	w := engine.New(engine.Config{}, Combat).World()
	hero := w.Spawn(Shield.With(ecs.Tag{}))
	for range 2 {
		result, err := events.Propagate(w, Struck.To(hero, Hit{5}))
		fmt.Printf("%+v %v\n", result, err)
	}
	// Output:
	// {Handled:true Stopped:true} <nil>
	// {Handled:false Stopped:false} <nil>
}

func ExampleType_For() {
	game := engine.New(engine.Config{}, Combat)
	hero := game.World().Spawn(Health.With(10))
	game.Step(Struck.For(hero, Hit{4}))
	fmt.Println(*Health.Get(game.World(), hero))
	// Output: 6
}

func ExampleType_Observe() {
	game := engine.New(engine.Config{}, Combat)
	w := game.World()
	hero := w.Spawn(Shield.With(ecs.Tag{}))
	Struck.Observe(w, func(e events.Effect[Hit]) {
		if e.Stopped {
			fmt.Println("clang on tick", e.Tick)
		}
	})
	game.Step(Struck.For(hero, Hit{4}))
	// Output: clang on tick 1
}

func ExampleType_Disable() {
	w := engine.New(engine.Config{}, Combat).World()
	Struck.Disable(w) // a cutscene
	Struck.Disable(w) // a menu on top of it
	Struck.Enable(w)
	fmt.Println(Struck.Enabled(w))
	// Output: false
}

func ExampleConfigure() {
	w := engine.New(engine.Config{}).World()
	if _, err := events.Configure[string](w, "door-opened"); err != nil {
		fmt.Println(err)
	}
	opened, err := events.Find[string](w, "door-opened")
	fmt.Println(opened.Name(), err)
	_, err = events.Find[int](w, "door-opened")
	fmt.Println(err)
	// Output:
	// door-opened <nil>
	// events: event "door-opened" carries string, not int
}

func ExampleOnUnhandled() {
	game := engine.New(engine.Config{}, Combat)
	events.OnUnhandled(game.World(), func(_ *ecs.World, event string, target ecs.Entity) {
		fmt.Println("nothing handled", event, "for", target)
	})
	game.Step(Struck.For(game.World().Spawn(), Hit{1}))
	// Output: nothing handled struck for 0v1
}
