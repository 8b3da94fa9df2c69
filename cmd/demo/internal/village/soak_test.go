package village_test

import (
	"bytes"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/internal/assert"
)

func soakSize(tiny, full int) int {
	if os.Getenv("TICKWORK_SOAK") == "1" {
		return full
	}
	return tiny
}

// heapWatch compares the live heap at the end of a run with that a fifth of the
// way in, when the buffers have grown.
type heapWatch struct {
	settled uint64
	// prepare, if set, puts the game into a comparable state before each measure.
	prepare func()
}

func (h *heapWatch) live() uint64 {
	if h.prepare != nil {
		h.prepare()
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func (h *heapWatch) at(t *testing.T, step, steps int) {
	t.Helper()
	const slack = 1 << 20 // the hero goes on building until the map is full
	switch step {
	case steps / 5:
		h.settled = h.live()
	case steps:
		end := h.live()
		t.Logf("the live heap went from %d kB to %d kB", h.settled>>10, end>>10)
		if end > h.settled+h.settled/10+slack {
			t.Error("the heap is not flat")
		}
	}
}

func TestSoakOfRandomCommandsSavesAndRewinds(t *testing.T) {
	g, random, heap := newVillage(t, embedded(t), 1, 20), ecs.Rand(1), heapWatch{}
	w, history := g.World(), g.KeepHistory(engine.HistoryConfig{Span: 10 * time.Second})
	heap.prepare = func() { enginetest.Run(g.Game, 20*time.Second) } // a load empties the history, so fill it
	var seed uint64
	var mark struct { // a moment to rewind to
		tick int64
		hash engine.Hash
	}
	for step, steps := 1, soakSize(15_000, 5_000_000); step <= steps; step++ {
		g.Step(village.RandomCommands(w, seed)...)
		assert.NoError(t, village.CheckUnits(w))
		if step%20 == 0 {
			assert.NoError(t, village.Check(w))
		}
		switch first, _, _ := history.Range(); random.IntN(3000) {
		case 0:
			before := g.Hash()
			assert.NoError(t, g.Load(bytes.NewReader(save(t, g))))
			mark.tick = 0
			if g.Hash() != before {
				t.Fatalf("tick %d: a save and load changed the hash", w.Tick())
			}
		case 1, 2, 3, 4, 5, 6:
			mark.tick, mark.hash = w.Tick(), g.Hash()
		case 7, 8:
			if mark.tick > first {
				assert.NoError(t, history.Rewind(mark.tick))
				seed++
				if g.Hash() != mark.hash { // and go on differently
					t.Fatalf("a rewind to tick %d gave another hash", mark.tick)
				}
			}
		}
		heap.at(t, step, steps)
	}
	assert.NoError(t, village.Check(w))
	t.Logf("%d rewinds, %d buildings at tick %d", seed, buildings.Count(w), w.Tick())
}

func TestSoakOfWorldsMadeAndDropped(t *testing.T) {
	l, heap := embedded(t), heapWatch{}
	for step, steps := 1, soakSize(200, 100_000); step <= steps; step++ {
		g := newVillage(t, l, uint64(step), 3)
		playRandomly(g, uint64(step), 60)
		assert.NoError(t, village.Check(g.World()))
		heap.at(t, step, steps)
	}
}
