package engine_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

var (
	Gold = ecs.NewResource[int]("gold")
	Earn = events.New[int]("earn")
)

// Mine pays one gold a second, and whatever a command asks for.
func Mine(w *ecs.World) {
	w.Use(Gold, Earn)
	Earn.On(w, events.Default, func(w *ecs.World, e *events.Event[int]) { *Gold.Get(w) += e.Data })
	systems.Every(w, time.Second, Earn.To(events.Broadcast, 1))
}

func Example() {
	game := engine.New(engine.Config{Seed: 1}, Mine)
	game.Step(Earn.For(events.Broadcast, 10))
	for range 119 {
		game.Step()
	}
	fmt.Println(game.World().Seconds(), *Gold.Get(game.World()))
	// Output: 2 12
}

func ExampleLoop() {
	game := engine.New(engine.Config{}, Mine)
	loop := engine.NewLoop(game, engine.LoopConfig{})
	loop.Submit(Earn.For(events.Broadcast, 10))
	ticks := loop.Advance(25 * time.Millisecond)
	fmt.Println(ticks, loop.Fraction(), *Gold.Get(game.World()))
	// Output: 1 0.5 10
}

func ExampleGame_Snapshot() {
	game := engine.New(engine.Config{}, Mine)
	var before engine.Snapshot
	if err := game.Snapshot(&before); err != nil {
		log.Fatal(err)
	}
	game.Step(Earn.For(events.Broadcast, 10))
	if err := game.Restore(&before); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.World().Tick(), *Gold.Get(game.World()))
	// Output: 0 0
}

func ExampleGame_Save() {
	game := engine.New(engine.Config{}, Mine)
	game.Step(Earn.For(events.Broadcast, 10))

	var file bytes.Buffer
	if err := game.Save(&file); err != nil {
		log.Fatal(err)
	}

	later := engine.New(engine.Config{}, Mine)
	if err := later.Load(&file); err != nil {
		log.Fatal(err)
	}
	fmt.Println(*Gold.Get(later.World()), later.Hash() == game.Hash())
	// Output: 10 true
}

func ExampleDiff() {
	var states [2]engine.Snapshot
	for i := range states {
		game := engine.New(engine.Config{}, Mine)
		game.Step(Earn.For(events.Broadcast, 10+i))
		if err := game.Snapshot(&states[i]); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(engine.Diff(&states[0], &states[1]))
	// Output: resource/gold: 10 against 11 true
}

func ExampleConvert() {
	old := engine.New(engine.Config{}, Mine)
	old.Step(Earn.For(events.Broadcast, 10))
	var file bytes.Buffer
	if err := old.Save(&file); err != nil {
		log.Fatal(err)
	}

	// In version 1 the resource "gold", an int, became "purse", a struct.
	type Coins struct{ Gold, Silver int }
	purse := ecs.NewResource[Coins]("purse")
	config := engine.Config{Version: 1, Migrations: []engine.Migration{
		engine.Rename(1, purse, "gold"),
		engine.Convert(1, purse, func(gold int) Coins { return Coins{Gold: gold} }),
	}}

	game := engine.New(config, func(w *ecs.World) { w.Use(purse, Earn) })
	if err := game.Load(&file); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", *purse.Get(game.World()))
	// Output: {Gold:10 Silver:0}
}

func ExampleGame_Record() {
	game := engine.New(engine.Config{}, Mine)
	var file bytes.Buffer
	recorder, err := game.Record(&file, engine.RecordConfig{})
	if err != nil {
		log.Fatal(err)
	}
	game.Step(Earn.For(events.Broadcast, 10))
	game.Step()
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}

	viewer := engine.New(engine.Config{}, Mine)
	playback, err := viewer.Replay(&file)
	if err != nil {
		log.Fatal(err)
	}
	for playback.Next() {
		fmt.Println(playback.Position(), *Gold.Get(viewer.World()))
	}
	fmt.Println(playback.Err())
	// Output:
	// 1 10
	// 2 10
	// <nil>
}

func ExampleGame_KeepHistory() {
	game := engine.New(engine.Config{}, Mine)
	history := game.KeepHistory(engine.HistoryConfig{Span: time.Minute, Budget: 64 << 20})
	for range 100 {
		game.Step(Earn.For(events.Broadcast, 10))
	}
	if err := history.Rewind(3); err != nil {
		log.Fatal(err)
	}
	game.Step(Earn.For(events.Broadcast, 5))
	fmt.Println(game.World().Tick(), *Gold.Get(game.World()))
	// Output: 4 35
}

func ExampleRenameName() {
	type Door struct {
		LeadsTo string `tickwork:"level"`
	}
	doors := ecs.NewResource[Door]("door")
	withLevel := func(name string) func(*ecs.World) {
		return func(w *ecs.World) {
			w.Use(doors)
			scene.DefineLevel(w, name, func(*ecs.World) {})
			doors.Get(w).LeadsTo = name
		}
	}
	var file bytes.Buffer
	if err := engine.New(engine.Config{Version: 1}, withLevel("cave")).Save(&file); err != nil {
		log.Fatal(err)
	}

	renamed := engine.RenameName(2, "level", "cavern", "cave")
	game := engine.New(engine.Config{Version: 2, Migrations: []engine.Migration{renamed}}, withLevel("cavern"))
	fmt.Println(game.Load(&file), doors.Get(game.World()).LeadsTo)
	// Output: <nil> cavern
}
