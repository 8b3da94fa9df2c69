package script_test

import (
	"bytes"
	"fmt"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
)

type Batch struct{ Loaves int }

var Bake = script.New("bake", func(s *script.Steps[Batch]) {
	s.Defer(func(r script.Run[Batch]) { fmt.Println("oven off on tick", r.World.Tick()) })
	s.While(func(r script.Run[Batch]) bool { return r.Locals.Loaves > 0 }, func() {
		s.Sleep(time.Second).Label("baking")
		s.Do(func(r script.Run[Batch]) { r.Locals.Loaves-- })
	})
})

func Bakery(w *ecs.World) { w.Use(Bake) }

func Example() {
	game := engine.New(engine.Config{}, Bakery)
	w := game.World()
	Bake.Start(w, w.Spawn(), Batch{Loaves: 3})
	enginetest.Run(game, 5*time.Second)
	// Output: oven off on tick 180
}

func Example_save() {
	game := engine.New(engine.Config{}, Bakery)
	Bake.Start(game.World(), game.World().Spawn(), Batch{Loaves: 3})
	enginetest.Run(game, 1500*time.Millisecond)

	var file bytes.Buffer
	fresh := engine.New(engine.Config{}, Bakery)
	fmt.Println(game.Save(&file), fresh.Load(&file))
	enginetest.Run(fresh, 5*time.Second)
	// Output:
	// <nil> <nil>
	// oven off on tick 180
}

func ExampleHandle_Cancel() {
	game := engine.New(engine.Config{}, Bakery)
	w := game.World()
	script.Ended.On(w, events.Default, func(_ *ecs.World, e *events.Event[script.Result]) {
		fmt.Println(e.Data.Script, e.Data.Outcome, e.Data.Reason)
	})
	Bake.Start(w, w.Spawn(), Batch{Loaves: 3}).Cancel(w)
	game.Step()
	// Output:
	// oven off on tick 0
	// bake interrupted cancelled
}

func ExampleAwait() {
	Knock := events.New[string]("knock")
	answer := script.New("answer", func(s *script.Steps[string]) {
		script.Await(s, Knock, func(r script.Run[string], visitor string) bool {
			*r.Locals = visitor
			return visitor != "wolf"
		}).Timeout(5 * time.Second).OnFail(func(r script.Run[string], _ string) { *r.Locals = "nobody" })
		s.Do(func(r script.Run[string]) { fmt.Println("let in", *r.Locals) })
	})
	game := engine.New(engine.Config{})
	w := game.World()
	w.Use(answer)
	door := w.Spawn()
	answer.Start(w, door, "")
	game.Step(Knock.For(door, "wolf"), Knock.For(door, "granny"))
	answer.Start(w, door, "")
	enginetest.Run(game, 5*time.Second)
	// Output:
	// let in granny
	// let in nobody
}

func ExampleCall() {
	morning := script.New("morning", func(s *script.Steps[int]) {
		script.Call(s, Bake, func(r script.Run[int]) Batch { return Batch{Loaves: *r.Locals} })
		s.Do(func(script.Run[int]) { fmt.Println("shop open") })
	})
	game := engine.New(engine.Config{})
	w := game.World()
	w.Use(morning)
	morning.Start(w, w.Spawn(), 2)
	enginetest.Run(game, 5*time.Second)
	// Output:
	// oven off on tick 120
	// shop open
}

func ExampleSteps_If() {
	greet := script.New("greet", func(s *script.Steps[bool]) {
		s.If(func(r script.Run[bool]) bool { return *r.Locals }, func() {
			s.Do(func(script.Run[bool]) { fmt.Println("welcome") })
		}).Else(func() {
			s.Do(func(script.Run[bool]) { fmt.Println("halt") })
		})
	})
	w := engine.New(engine.Config{}).World()
	w.Use(greet)
	greet.Start(w, w.Spawn(), false)
	// Output: halt
}

func ExampleRegister() {
	game := engine.New(engine.Config{})
	w := game.World()
	err := script.Register(w, Bake, func(r script.Request) Batch { return Batch{Loaves: int(r.Duration / time.Second)} })
	fmt.Println(err)

	baker := w.Spawn()
	game.Step(script.Start.For(baker, script.Request{Name: "bake", Duration: 2 * time.Second}))
	enginetest.Run(game, 5*time.Second)
	_, err = script.StartByName(w, baker, script.Request{Name: "brew"})
	fmt.Println(err)
	// Output:
	// <nil>
	// oven off on tick 121
	// script: no behaviour is named "brew" (known: bake)
}
