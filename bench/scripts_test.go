package bench

import (
	"iter"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
)

type sleeper struct {
	ID    uint32
	Delay int32
}

// BenchmarkScripts also reports the memory of one sleeping script, with its timer.
func BenchmarkScripts(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		var s schedule
		loop := script.New("loop", func(steps *script.Steps[sleeper]) {
			steps.Forever(func() {
				steps.SleepFor(func(r script.Run[sleeper]) time.Duration { return time.Duration(r.Locals.Delay) * tickLength })
				steps.Do(func(r script.Run[sleeper]) { r.Locals.Delay = int32(s.wake(r.Locals.ID)) })
			})
		})
		game := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(loop) })
		entities := populate(population, 0, func() ecs.Entity { return game.World().Spawn() }, nil)
		before := memoryInUse()
		for i, e := range entities {
			loop.Start(game.World(), e, sleeper{uint32(i), int32(s.delay(uint32(i)))})
		}
		each := (memoryInUse() - before) / float64(len(entities))
		s.measure(b, func() { game.Step() })
		b.ReportMetric(each, "B/item")
		check(b, "runs on the last entity", len(script.Runs(game.World(), entities[population-1])), 1)
	})
	b.Run("impl=pull", func(b *testing.B) {
		var s schedule
		before := memoryInUse()
		resume := make([]func() (int64, bool), population)
		wake := func(id uint32) int64 {
			delay, _ := resume[id]()
			return delay
		}
		for id := range uint32(population) {
			next, stop := iter.Pull(func(sleep func(int64) bool) {
				for delay := s.delay(id); sleep(delay); {
					delay = s.wake(id)
				}
			})
			resume[id] = next
			b.Cleanup(stop)
		}
		h := newTimerHeap(wake)
		each := (memoryInUse() - before) / population
		s.measure(b, func() { h.fire(s.now, wake) })
		b.ReportMetric(each, "B/item")
	})
}
