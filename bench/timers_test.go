package bench

import (
	"container/heap"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

const (
	longestDelay  = 3600
	ticksPerRound = 600
	tickLength    = time.Second / engine.DefaultRate
)

// A schedule is the work of the timer and script benchmarks: each of population
// sleepers, when woken, sleeps again for 1 to longestDelay ticks. The delay is a
// function of the sleeper and the tick, so the order within a tick has no say.
type schedule struct {
	now   int64
	woken int64
}

func (s *schedule) delay(id uint32) int64 {
	mixed := (uint64(id)<<32 ^ uint64(s.now)) * 0x9e3779b97f4a7c15
	mixed = (mixed ^ mixed>>32) * 0xbf58476d1ce4e5b9
	return 1 + int64(mixed>>32*longestDelay>>32)
}

func (s *schedule) wake(id uint32) (delay int64) {
	s.woken++
	return s.delay(id)
}

// measure times tick, which wakes the sleepers that are due at s.now, and checks
// their number against one that is worked out for each sleeper alone.
func (s *schedule) measure(b *testing.B, tick func()) {
	run := func(ticks int) {
		for range ticks {
			s.now++
			tick()
		}
	}
	run(longestDelay)
	before := s.woken
	b.ReportAllocs()
	for b.Loop() {
		run(ticksPerRound)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(s.woken-before), "ns/item")

	var want schedule
	for id := range uint32(population) {
		want.now = 0
		for want.now = want.delay(id); want.now <= s.now; {
			want.now += want.wake(id)
		}
	}
	check(b, "wakes", s.woken, want.woken)
}

var rang = events.New[uint32]("rang")

func BenchmarkTimers(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		var s schedule
		game := engine.New(engine.Config{}, func(w *ecs.World) {
			w.Use(rang)
			rang.On(w, events.Default, func(w *ecs.World, e *events.Event[uint32]) {
				systems.After(w, time.Duration(s.wake(e.Data))*tickLength, rang.To(events.Broadcast, e.Data))
			})
			for id := range uint32(population) {
				systems.After(w, time.Duration(s.delay(id))*tickLength, rang.To(events.Broadcast, id))
			}
		})
		s.measure(b, func() { game.Step() })
	})
	b.Run("impl=heap", func(b *testing.B) {
		var s schedule
		h := newTimerHeap(s.delay)
		s.measure(b, func() { h.fire(s.now, s.wake) })
	})
	b.Run("impl=heap-handles", func(b *testing.B) {
		var s schedule
		h := handleHeap{serial: population}
		for id := range uint32(population) {
			heap.Push(&h, &handleTimer{heapTimer: heapTimer{s.delay(id), id, id}})
		}
		s.measure(b, func() {
			for ; h.timers[0].due <= s.now; h.serial++ {
				first := h.timers[0]
				first.due, first.serial = s.now+s.wake(first.id), h.serial
				heap.Fix(&h, 0)
			}
		})
	})
	b.Run("impl=list", func(b *testing.B) {
		var s schedule
		due := make([]int64, population)
		for id := range due {
			due[id] = s.delay(uint32(id))
		}
		s.measure(b, func() {
			now := s.now
			for id, at := range due {
				if at == now {
					due[id] += s.wake(uint32(id))
				}
			}
		})
	})
}

// A timerHeap is container/heap at its best: values in place, re-armed with one
// Fix and no boxing. Like Tickwork, it keeps ties in the order of scheduling.
// Unlike it, it has no handles, so a timer cannot be cancelled or paused.
type timerHeap struct {
	timers []heapTimer
	serial uint32
}

type heapTimer struct {
	due        int64
	serial, id uint32
}

func newTimerHeap(delay func(id uint32) int64) *timerHeap {
	h := &timerHeap{serial: population}
	for id := range uint32(population) {
		h.timers = append(h.timers, heapTimer{delay(id), id, id})
	}
	heap.Init(h)
	return h
}

func (h *timerHeap) fire(now int64, wake func(id uint32) (delay int64)) {
	for first := &h.timers[0]; first.due <= now; h.serial++ {
		first.due, first.serial = now+wake(first.id), h.serial
		heap.Fix(h, 0)
	}
}

func (h *timerHeap) Len() int           { return len(h.timers) }
func (h *timerHeap) Swap(i, j int)      { h.timers[i], h.timers[j] = h.timers[j], h.timers[i] }
func (h *timerHeap) Push(any)           { panic("the number of timers is fixed") }
func (h *timerHeap) Pop() any           { panic("the number of timers is fixed") }
func (h *timerHeap) Less(i, j int) bool { return h.timers[i].before(&h.timers[j]) }

func (a *heapTimer) before(b *heapTimer) bool {
	return a.due < b.due || a.due == b.due && a.serial < b.serial
}

// A handleHeap is container/heap in its usual form, in which each timer knows its
// place and so can be cancelled.
type handleHeap struct {
	timers []*handleTimer
	serial uint32
}

type handleTimer struct {
	heapTimer
	place int
}

func (h *handleHeap) Len() int           { return len(h.timers) }
func (h *handleHeap) Less(i, j int) bool { return h.timers[i].before(&h.timers[j].heapTimer) }
func (h *handleHeap) Pop() any           { panic("the number of timers is fixed") }
func (h *handleHeap) Push(x any) {
	timer := x.(*handleTimer)
	timer.place, h.timers = len(h.timers), append(h.timers, timer)
}

func (h *handleHeap) Swap(i, j int) {
	h.timers[i], h.timers[j] = h.timers[j], h.timers[i]
	h.timers[i].place, h.timers[j].place = i, j
}
