package bench

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// century is longer than any benchmark's ticks.
const century = 100 * 365 * 24 * time.Hour

func measureIdle(b *testing.B, game *engine.Game) {
	const ticks = 1000
	rounds := measure(b, ticks, func() {
		for range ticks {
			game.Step()
		}
	})
	check(b, "the tick", game.World().Tick(), int64(ticks*rounds))
}

func BenchmarkIdleTimers(b *testing.B) {
	for _, n := range []int{1000, 1_000_000} {
		b.Run(fmt.Sprintf("timers=%d/impl=tickwork", n), func(b *testing.B) {
			game := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(rang) })
			var last systems.Task
			for id := range uint32(n) {
				last = systems.After(game.World(), century, rang.To(events.Broadcast, id))
			}
			measureIdle(b, game)
			check(b, "the last task", last.State(game.World()), systems.TaskPending)
		})
	}
}

// BenchmarkIdleScripts has all the built-in systems running, over units that could walk.
func BenchmarkIdleScripts(b *testing.B) {
	for _, n := range []int{1000, 100_000} {
		b.Run(fmt.Sprintf("scripts=%d/impl=tickwork", n), func(b *testing.B) {
			game := engine.New(engine.Config{}, behaviors.Basics, behaviors.Construction)
			w := game.World()
			var last script.Handle
			for range n {
				unit := w.Spawn(systems.Position.With(systems.At(geom.Vec{})), systems.Walker.With(systems.Body{Speed: 4, Radius: 0.3}))
				last = behaviors.Wait.Start(w, unit, behaviors.Span{Duration: century})
			}
			measureIdle(b, game)
			check(b, "the last run is running", last.Running(w), true)
		})
	}
}

// measureMemory reports the bytes that build keeps for each of population items.
func measureMemory[T any](b *testing.B, build func() T, count func(T) int) {
	var each float64
	for b.Loop() {
		before := memoryInUse()
		built := build()
		each = (memoryInUse() - before) / population
		check(b, "the items", count(built), population)
		runtime.KeepAlive(built)
	}
	b.ReportMetric(each, "B/item")
}

// BenchmarkEntityMemory counts an entity with two components of 16 bytes each.
func BenchmarkEntityMemory(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		measureMemory(b, func() *ecs.World { return newTickwork(population, 0).World }, movers.Count)
	})
	b.Run("impl=ark", func(b *testing.B) {
		measureMemory(b, func() arkWorld { return arkWorld{World: newArk(population, 0).World} },
			func(a arkWorld) int { return arkCount[velocity](a)() })
	})
	b.Run("impl=donburi", func(b *testing.B) {
		measureMemory(b, func() donburi.World { return newDonburi(population, 0).World }, donburi.World.Len)
	})
}

func BenchmarkTimerMemory(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		measureMemory(b, func() *engine.Game {
			return engine.New(engine.Config{}, func(w *ecs.World) {
				w.Use(rang)
				for id := range uint32(population) {
					systems.After(w, time.Second, rang.To(events.Broadcast, id))
				}
			})
		}, func(game *engine.Game) int {
			log := enginetest.Record(game, rang)
			enginetest.Run(game, time.Second)
			return len(log.Events)
		})
	})
}
