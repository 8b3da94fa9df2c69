package village_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/demo/village"
)

func TestCrowdKeepsEveryInvariant(t *testing.T) {
	g := newVillage(t, bigMap(t), 1, sized(500, 10_000))
	for tick := range sized(3000, 20_000) {
		g.Step()
		if tick%sized(10, 1) == 0 {
			must(t, village.CheckUnits(g.World()))
		}
		if tick%100 == 99 {
			must(t, village.Check(g.World()))
		}
	}
	if village.StateOf(g.World()).Sites == 0 {
		t.Error("no villager built")
	}
}

// settle runs a village until its villagers have reached their cap of buildings.
func settle(t testing.TB, g *village.Game) {
	t.Helper()
	for range 60_000 {
		if s := village.StateOf(g.World()); s.Sites == s.MaxSites && ghosts.Count(g.World()) == 0 {
			return
		}
		g.Step()
	}
	t.Fatalf("the villagers did not reach their cap: %+v", village.StateOf(g.World()))
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	g := newVillage(t, meadow(t), 1, 50)
	settle(t, g)
	for range 20_000 { // until every buffer has grown
		g.Step()
	}
	const ticks = 100
	if n := testing.AllocsPerRun(20, func() {
		for range ticks {
			g.Step()
		}
	}); n != 0 {
		t.Errorf("%v allocations in %d ticks", n, ticks)
	}
}

// BenchmarkCrowd times each tick of a village from its start, building included.
// For 20,000 ticks, pass -benchtime 20000x.
func BenchmarkCrowd(b *testing.B) {
	for _, villagers := range []int{1000, 10_000} {
		b.Run(fmt.Sprintf("villagers=%d", villagers), func(b *testing.B) {
			g := newVillage(b, bigMap(b), 1, villagers)
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				g.Step()
				times = append(times, time.Since(start))
			}
			must(b, village.Check(g.World()))
			slices.Sort(times)
			mean, p99 := b.Elapsed()/time.Duration(len(times)), times[len(times)*99/100]
			b.ReportMetric(float64(mean.Nanoseconds()), "mean-ns/tick")
			b.ReportMetric(float64(p99.Nanoseconds()), "p99-ns/tick")
			b.ReportMetric(float64(p99)/float64(mean), "p99/mean")
		})
	}
}

// BenchmarkSteadyVillage times a village that has finished building.
func BenchmarkSteadyVillage(b *testing.B) {
	for _, villagers := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprintf("villagers=%d", villagers), func(b *testing.B) {
			g := newVillage(b, bigMap(b), 1, villagers)
			settle(b, g)
			b.ReportAllocs()
			for b.Loop() {
				g.Step()
			}
			must(b, village.Check(g.World()))
			b.ReportMetric(float64(b.N)*g.World().Delta()/b.Elapsed().Seconds(), "x-real-time")
		})
	}
}
