package village_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestCrowdKeepsEveryInvariant(t *testing.T) {
	g := newVillage(t, bigMap(t), 1, sized(500, 10_000))
	for tick := range sized(3000, 20_000) {
		g.Step()
		if tick%sized(10, 1) == 0 {
			assert.NoError(t, village.CheckUnits(g.World()))
		}
		if tick%100 == 99 {
			assert.NoError(t, village.Check(g.World()))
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

// BenchmarkCrowd times each of the first 20,000 ticks, building included, of
// villages of 1,000 and of 10,000. They take turns, so that a busy machine slows
// both alike, and a turn is long enough for each to have the cache to itself.
func BenchmarkCrowd(b *testing.B) {
	const ticks, turn = 20_000, 500
	crowds := []struct {
		name      string
		villagers int
		game      *village.Game
		times     []time.Duration
		total     time.Duration
	}{{name: "1k", villagers: 1000}, {name: "10k", villagers: 10_000}}
	for b.Loop() {
		for i := range crowds {
			crowds[i].game = newVillage(b, bigMap(b), 1, crowds[i].villagers)
		}
		for round := range len(crowds) * ticks / turn {
			c := &crowds[round%len(crowds)]
			for range turn {
				start := time.Now()
				c.game.Step()
				took := time.Since(start)
				c.times, c.total = append(c.times, took), c.total+took
			}
			assert.NoError(b, village.Check(c.game.World()))
		}
	}
	for _, c := range crowds {
		slices.Sort(c.times)
		mean, p99 := float64(c.total)/float64(len(c.times)), float64(c.times[len(c.times)*99/100])
		b.ReportMetric(mean, c.name+"-mean-ns")
		b.ReportMetric(p99, c.name+"-p99-ns")
		b.ReportMetric(p99/mean, c.name+"-p99/mean")
	}
	b.ReportMetric(float64(crowds[1].total)/float64(crowds[0].total), "10k/1k")
}
