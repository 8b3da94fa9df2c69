package bench

import (
	"testing"

	kelindar "github.com/kelindar/event"
	"github.com/yohamta/donburi"
	donburievents "github.com/yohamta/donburi/features/events"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
)

type hit struct{ Damage, Source int }

func (hit) Type() uint32 { return 1 }

var (
	hits        = events.New[hit]("hit")
	donburiHits = donburievents.NewEventType[hit]()
)

// Each listener's sum has a cache line to itself, for the peer that runs them on
// goroutines.
type listenerSums [4]struct {
	damage int
	_      [120]byte
}

// burst is large so that the peer that flushes on a timer waits for it seldom.
const burst = 40_000

func (sums *listenerSums) measure(b *testing.B, round func()) {
	rounds := measure(b, burst, round)
	for i := range sums {
		check(b, "the damage that a listener heard of", sums[i].damage, 3*burst*rounds)
	}
}

func BenchmarkEvents(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		var sums listenerSums
		game := engine.New(engine.Config{}, func(w *ecs.World) {
			w.Use(hits)
			for i := range sums {
				sum := &sums[i].damage
				hits.On(w, events.Default, func(_ *ecs.World, e *events.Event[hit]) { *sum += e.Data.Damage })
			}
		})
		w := game.World()
		sums.measure(b, func() {
			for i := range burst {
				events.Send(w, hits.To(events.Broadcast, hit{3, i}))
			}
			game.Step()
		})
	})
	b.Run("impl=donburi", func(b *testing.B) {
		var sums listenerSums
		w := donburi.NewWorld()
		for i := range sums {
			sum := &sums[i].damage
			donburiHits.Subscribe(w, func(_ donburi.World, h hit) { *sum += h.Damage })
		}
		sums.measure(b, func() {
			for i := range burst {
				donburiHits.Publish(w, hit{3, i})
			}
			donburiHits.ProcessEvents(w)
		})
	})
	b.Run("impl=kelindar", func(b *testing.B) {
		var sums listenerSums
		dispatcher, done := kelindar.NewDispatcher(), make(chan struct{}, len(sums))
		b.Cleanup(func() { _ = dispatcher.Close() })
		for i := range sums {
			sum := &sums[i].damage
			b.Cleanup(kelindar.Subscribe(dispatcher, func(h hit) {
				*sum += h.Damage
				if h.Source == burst-1 {
					done <- struct{}{}
				}
			}))
		}
		sums.measure(b, func() {
			for i := range burst {
				kelindar.Publish(dispatcher, hit{3, i})
			}
			for range sums {
				<-done
			}
		})
	})
}
