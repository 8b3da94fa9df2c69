package action_test

import (
	"fmt"
	"time"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

var Attack = action.New("attack", 1, func(s *script.Steps[int]) {
	action.Play(s, "slash")
	action.AwaitTrigger(s, "hit").Label("winding up")
	s.Do(func(r script.Run[int]) { fmt.Println(*r.Locals, "damage on tick", r.World.Tick()) })
})

var Stagger = action.New("stagger", 2, func(s *script.Steps[ecs.Tag]) {
	s.Sleep(time.Second).Label("reeling")
})

func Duel(w *ecs.World) {
	w.Use(Attack, Stagger)
	systems.DefineClip(w, systems.Clip{
		Name: "slash", Duration: time.Second,
		Markers: []systems.Marker{{Name: "hit", At: 250 * time.Millisecond}},
	})
}

func Example() {
	game := engine.New(engine.Config{}, Duel)
	w := game.World()
	Attack.Start(w, w.Spawn(), 5)
	enginetest.Run(game, time.Second)
	// Output: 5 damage on tick 15
}

func ExampleAction_Start() {
	game := engine.New(engine.Config{}, Duel)
	w := game.World()
	action.Refused.On(w, events.Default, func(_ *ecs.World, e *events.Event[action.Report]) {
		fmt.Println(e.Data.Action, "refused:", e.Data.Reason)
	})
	hero := w.Spawn()
	fmt.Println(Attack.Start(w, hero, 5), Stagger.Start(w, hero, ecs.Tag{}), Attack.Start(w, hero, 5))
	fmt.Println(action.Current(w, hero))
	game.Step()
	// Output:
	// true true false
	// stagger
	// attack refused: outranked
}

func ExampleAction_Restart() {
	game := engine.New(engine.Config{}, Duel)
	w := game.World()
	hero := w.Spawn()
	Attack.Start(w, hero, 5)
	game.Step()
	Attack.Restart(w, hero, 8)
	enginetest.Run(game, time.Second)
	// Output: 8 damage on tick 16
}

func ExampleSetTrigger() {
	game := engine.New(engine.Config{}, Duel)
	w := game.World()
	hero := w.Spawn()
	Attack.Start(w, hero, 5)
	action.SetTrigger(w, hero, "hit")
	game.Step()
	// Output: 5 damage on tick 1
}
