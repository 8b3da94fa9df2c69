package enginetest

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

// Run steps the game for d of game time, rounded up to whole ticks.
func Run(g *engine.Game, d time.Duration) {
	for range systems.Ticks(g.World(), d) {
		g.Step()
	}
}

// RunUntil steps the game until done holds, which it asks before each tick, and
// returns the number of ticks. It fails the test if limit, in game time, passes.
func RunUntil(t testing.TB, g *engine.Game, limit time.Duration, done func(w *ecs.World) bool) (ticks int64) {
	t.Helper()
	for w := g.World(); !done(w); ticks++ {
		if ticks >= systems.Ticks(w, limit) {
			t.Fatalf("enginetest: the condition does not hold after %v, at tick %d", limit, w.Tick())
			break
		}
		g.Step()
	}
	return ticks
}

// A Log collects the events of one type.
type Log[T any] struct {
	// Events grows at the end of each tick, stopped events included.
	Events []events.Effect[T]
}

// Record logs the events of a type from now on, without changing the game.
func Record[T any](g *engine.Game, event events.Type[T]) *Log[T] {
	log := new(Log[T])
	event.Observe(g.World(), func(e events.Effect[T]) { log.Events = append(log.Events, e) })
	return log
}

// Ticks returns the tick of each logged event.
func (l *Log[T]) Ticks() (ticks []int64) {
	for _, e := range l.Events {
		ticks = append(ticks, e.Tick)
	}
	return ticks
}

// Data returns the payload of each logged event.
func (l *Log[T]) Data() (data []T) {
	for _, e := range l.Events {
		data = append(data, e.Data)
	}
	return data
}

// CheckHash marks the test as failed unless the game's hash prints as golden.
// The message gives the new value, for when the change was intended.
func CheckHash(t testing.TB, g *engine.Game, golden string) {
	t.Helper()
	if got := g.Hash().String(); got != golden {
		t.Errorf("enginetest: the hash at tick %d is %q, and the golden one is %q", g.World().Tick(), got, golden)
	}
}
