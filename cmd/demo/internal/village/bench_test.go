package village_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
)

// plains returns a level of 512 by 512 cells, a sixth of them in scattered rocks.
func plains(b *testing.B) *level.Level {
	const side, rock = 512, 6
	rows, random := make([][]byte, side), rand.New(rand.NewPCG(1, 2))
	for y := range rows {
		rows[y] = bytes.Repeat([]byte("."), side)
	}
	for range 1300 {
		x, y := random.IntN(side-rock), random.IntN(side-rock)
		for _, row := range rows[y : y+rock] {
			copy(row[x:], bytes.Repeat([]byte("@"), rock))
		}
	}
	text := fmt.Appendf(nil, "type octile\nheight %d\nwidth %d\nmap\n%s", side, side, bytes.Join(rows, []byte("\n")))
	l, err := level.Load(fstest.MapFS{"plains.map": {Data: text}}, "plains.map")
	assert.NoError(b, err)
	return l
}

// BenchmarkVillage runs the demo's whole game once it has settled. An item is a
// tick, and x-realtime is the game seconds in a real second.
func BenchmarkVillage(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprintf("villagers=%d/impl=tickwork", n), func(b *testing.B) {
			g, err := village.New(village.Config{Level: plains(b), Seed: 1, Villagers: n})
			assert.NoError(b, err)
			enginetest.Run(g.Game, time.Minute)
			const seconds = 5
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			for b.Loop() {
				enginetest.Run(g.Game, seconds*time.Second)
			}
			runtime.ReadMemStats(&after)
			ticks := float64(b.N * seconds * engine.DefaultRate)
			b.ReportMetric(float64(b.Elapsed())/ticks, "ns/item")
			b.ReportMetric(float64(after.Mallocs-before.Mallocs)/ticks, "allocs/item")
			b.ReportMetric(seconds*float64(b.N)/b.Elapsed().Seconds(), "x-realtime")
			assert.NoError(b, village.Check(g.World()))
			if village.StateOf(g.World()).Sites == 0 {
				b.Fatal("the villagers have built nothing")
			}
		})
	}
}
