package events_test

import (
	"fmt"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func ExampleAddHandler() {
	health, hit := ecs.NewComponent[int]("health"), events.New[int]("hit")
	game := engine.New(engine.Config{}, func(w *ecs.World) {
		w.Use(health, hit)
		events.Handle(w, health, hit, events.Default, func(_ *ecs.World, e *events.Event[int], left *int) { *left -= e.Data })
	}, func(w *ecs.World) {
		events.AddHandler(w, health, hit, events.Last, func(_ *ecs.World, _ *events.Event[int], left *int) { fmt.Println(*left, "left") })
	})
	game.Step(hit.For(game.World().Spawn(health.With(10)), 3))
	// Output: 7 left
}

func TestHandleReplacesOnlyWhatHandleAdded(t *testing.T) {
	r := newRig(t)
	says := func(name string) func(*ecs.World, *event, *int) {
		return func(*ecs.World, *event, *int) { r.note(name) }
	}
	events.Handle(r.w, armour, ping, events.Default, says("old"))
	added := events.AddHandler(r.w, armour, ping, events.Default, says("added"))
	events.Handle(r.w, armour, ping, events.Default, says("new"))
	e := r.w.Spawn(armour.With(1))
	r.propagate(ping.To(e, 0))
	r.heard("added new")
	added.Cancel()
	r.propagate(ping.To(e, 0))
	r.heard("new")
}

// BenchmarkSubscribe adds listeners in falling priority, sends one event and
// cancels them. An item is a listener, and should cost the same at each size.
func BenchmarkSubscribe(b *testing.B) {
	for _, n := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint("listeners=", n), func(b *testing.B) {
			g := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(ping) })
			subscriptions, heard := make([]events.Subscription, n), 0
			for b.Loop() {
				for i := range subscriptions {
					subscriptions[i] = ping.On(g.World(), events.Priority(-i), func(*ecs.World, *event) { heard++ })
				}
				g.Step(ping.For(events.Broadcast, 0))
				for _, s := range subscriptions {
					s.Cancel()
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/item")
			assert.Equal(b, heard, b.N*n)
		})
	}
}
