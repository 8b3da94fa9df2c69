package script_test

import (
	"fmt"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
)

var Hurt = events.New[int]("hurt")

func say(what string) func(script.Run[ecs.Tag]) {
	return func(r script.Run[ecs.Tag]) { fmt.Println(what, "on tick", r.World.Tick()) }
}

var Boss = script.New("boss", func(s *script.Steps[ecs.Tag]) {
	s.First(func() {
		s.Defer(say("shield down"))
		s.Sleep(5 * time.Second).Label("charging")
	}, func() {
		s.Forever(func() {
			s.Sleep(time.Second).Label("reloading")
			s.Do(say("fire"))
		})
	}, func() {
		script.Await(s, Hurt, nil).Label("exposed")
	}).Label("attacking")
	s.Do(say("retreat"))
})

func ExampleSteps_First() {
	game := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(Boss) })
	boss := game.World().Spawn()
	Boss.Start(game.World(), boss, ecs.Tag{})
	enginetest.Run(game, 2*time.Second)
	game.Step(Hurt.For(boss, 1))
	// Output:
	// fire on tick 60
	// fire on tick 120
	// shield down on tick 121
	// retreat on tick 121
}

func ExampleSteps_All() {
	cutscene := script.New("cutscene", func(s *script.Steps[ecs.Tag]) {
		s.All(
			func() { s.Sleep(2 * time.Second).Label("panning") },
			func() { s.Sleep(time.Second).Label("walking") },
		).Label("arriving")
		s.Do(say("talk"))
	})
	game := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(cutscene) })
	cutscene.Start(game.World(), ecs.None, ecs.Tag{})
	enginetest.Run(game, 3*time.Second)
	// Output: talk on tick 120
}

var Patrol = script.New("patrol", func(s *script.Steps[ecs.Tag]) {
	s.Sleep(time.Second).Label("looking")
	s.Do(func(r script.Run[ecs.Tag]) { Chase.Start(r.World, r.Entity, ecs.Tag{}) })
})

var Chase = script.New("chase", func(s *script.Steps[ecs.Tag]) {
	s.Do(say("chase"))
	s.Sleep(time.Second).Label("chasing")
	s.Do(func(r script.Run[ecs.Tag]) {
		script.Named[ecs.Tag](r.World, "patrol").Start(r.World, r.Entity, ecs.Tag{})
	})
})

func ExampleNamed() {
	game := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(Patrol, Chase) })
	Patrol.Start(game.World(), game.World().Spawn(), ecs.Tag{})
	enginetest.Run(game, 4*time.Second)
	// Output:
	// chase on tick 60
	// chase on tick 180
}
