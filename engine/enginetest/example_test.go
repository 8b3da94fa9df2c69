package enginetest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

var (
	Chime  = events.New[string]("chime")
	Chimes = ecs.NewResource[int]("chimes")
)

func Clock(w *ecs.World) {
	w.Use(Chime, Chimes)
	Chime.On(w, events.Default, func(w *ecs.World, _ *events.Event[string]) { *Chimes.Get(w)++ })
	systems.Every(w, time.Second, Chime.To(events.Broadcast, "dong"))
}

func TestTheClockChimesThreeTimesInThreeSeconds(t *testing.T) {
	game := engine.New(engine.Config{Seed: 1}, Clock)
	ticks := enginetest.RunUntil(t, game, time.Minute, func(w *ecs.World) bool { return *Chimes.Get(w) == 3 })
	if ticks != 180 {
		t.Errorf("the third chime came after %d ticks", ticks)
	}
	enginetest.CheckHash(t, game, "e5ea97e9bf594769")
}

func ExampleRecord() {
	game := engine.New(engine.Config{}, Clock)
	chimes := enginetest.Record(game, Chime)
	enginetest.Run(game, 2*time.Second)
	fmt.Println(chimes.Ticks(), chimes.Data())
	// Output: [60 120] [dong dong]
}

func ExampleSync() {
	faulty := func(w *ecs.World) {
		count := 0 // wrong: this belongs in a resource
		w.AddSystem("count", func(w *ecs.World) {
			count++
			*Chimes.Get(w) = count
		})
	}
	err := enginetest.Sync(enginetest.SyncConfig{
		New:      func() *engine.Game { return engine.New(engine.Config{}, Clock, faulty) },
		Duration: 10 * time.Second,
	})
	fmt.Println(err)
	// Output: enginetest: tick 1 differs when it is rolled back and run again: resource/chimes: 1 against 2
}
