package village_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/check/soak"
)

func TestSoakOfRandomCommandsSavesAndRewinds(t *testing.T) {
	g, random, heap := newVillage(t, embedded(t), 1, 20), ecs.Rand(1), soak.Heap{}
	w, history := g.World(), g.KeepHistory(engine.HistoryConfig{Span: 10 * time.Second})
	heap.Prepare = func() { enginetest.Run(g.Game, 20*time.Second) } // a load empties the history, so fill it
	var seed uint64
	var mark struct { // a moment to rewind to
		tick int64
		hash engine.Hash
	}
	for step, steps := 1, soak.Size(15_000, 5_000_000); step <= steps; step++ {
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
		heap.At(t, step, steps)
	}
	assert.NoError(t, village.Check(w))
	t.Logf("%d rewinds, %d buildings at tick %d", seed, buildings.Count(w), w.Tick())
}

func TestSoakOfWorldsMadeAndDropped(t *testing.T) {
	l, heap := embedded(t), soak.Heap{}
	for step, steps := 1, soak.Size(200, 100_000); step <= steps; step++ {
		g := newVillage(t, l, uint64(step), 3)
		playRandomly(g, uint64(step), 60)
		assert.NoError(t, village.Check(g.World()))
		heap.At(t, step, steps)
	}
}
