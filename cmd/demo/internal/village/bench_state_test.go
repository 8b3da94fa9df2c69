package village_test

import (
	"bytes"
	"runtime"
	"testing"
	"time"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// In these benchmarks an item is the whole state of 1,000 villagers, a minute in.

// rollbackTicks is how far a match usually predicts.
const rollbackTicks = 8

func settledVillage(b *testing.B) (*engine.Game, *engine.Snapshot) {
	g, err := village.New(village.Config{Level: plains(b), Seed: 1, Villagers: 1000})
	assert.NoError(b, err)
	enginetest.Run(g.Game, time.Minute)
	s := new(engine.Snapshot)
	assert.NoError(b, g.Snapshot(s))
	return g.Game, s
}

// measureBetweenTicks times only work, which it calls after every few ticks.
func measureBetweenTicks(b *testing.B, g *engine.Game, work func()) {
	timed := func() time.Duration {
		for range rollbackTicks {
			g.Step()
		}
		start := time.Now()
		work()
		return time.Since(start)
	}
	runtime.GC()
	var spent time.Duration
	for b.Loop() {
		spent += timed()
	}
	b.ReportMetric(float64(spent)/float64(b.N), "ns/item")
	b.ReportMetric(testing.AllocsPerRun(5, work), "allocs/item")
}

// benchmarkCopy copies as many bytes as the snapshot holds, in pieces, because on
// some processors Go copies a large block past the cache, which is slower.
func benchmarkCopy(b *testing.B) {
	const piece = 16 << 10
	g, s := settledVillage(b)
	from, to := bytes.Repeat([]byte{7}, s.Size()), make([]byte, s.Size())
	measureBetweenTicks(b, g, func() {
		for at := 0; at < len(from); at += piece {
			copy(to[at:], from[at:min(at+piece, len(from))])
		}
	})
	b.ReportMetric(float64(s.Size()), "B/item")
	assert.Equal(b, bytes.Equal(to, from), true)
}

func BenchmarkSnapshotVillage(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		g, s := settledVillage(b)
		measureBetweenTicks(b, g, func() { assert.NoError(b, g.Snapshot(s)) })
		want := g.Hash()
		g.Step()
		assert.NoError(b, g.Restore(s))
		assert.Equal(b, g.Hash(), want)
	})
	b.Run("impl=copy", benchmarkCopy)
}

func BenchmarkRestoreVillage(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		g, s := settledVillage(b)
		want := g.Hash()
		measureBetweenTicks(b, g, func() { assert.NoError(b, g.Restore(s)) })
		assert.Equal(b, g.Hash(), want)
	})
	b.Run("impl=copy", benchmarkCopy)
}

func BenchmarkChecksum(b *testing.B) {
	run := func(b *testing.B, digest func(g *engine.Game) uint64) {
		g, s := settledVillage(b)
		first, last := digest(g), uint64(0)
		measureBetweenTicks(b, g, func() { last = digest(g) })
		assert.NoError(b, g.Restore(s))
		assert.Equal(b, []bool{digest(g) == first, last == first}, []bool{true, false})
	}
	b.Run("impl=tickwork", func(b *testing.B) { run(b, (*engine.Game).Checksum) })
	b.Run("impl=hash", func(b *testing.B) { run(b, func(g *engine.Game) uint64 { return uint64(g.Hash()) }) })
}
