package engine_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

type (
	pack struct {
		Steps  []int
		Goods  map[string]int
		Rows   [][]int
		Shelf  [1][]int
		Prices map[int]int
	}
	branches struct{ More []branches }
)

var (
	packs    = ecs.NewComponent[pack]("pack")
	loads    = ecs.NewComponent[int]("weight")
	storage  = ecs.NewResource[pack]("storage")
	thicket  = ecs.NewResource[branches]("thicket")
	unpacked = events.New[[]int]("unpacked")
)

func fullPack() pack {
	return pack{[]int{1, 2}, map[string]int{"wood": 1}, [][]int{{3}}, [1][]int{{4}}, map[int]int{5: 6}}
}

func (p *pack) spoil() {
	p.Steps[0]++
	p.Goods["wood"]++
	p.Rows[0][0]++
	p.Shelf[0][0]++
	p.Prices[5]++
}

func newPackers(n int) (g *engine.Game, all []ecs.Entity) {
	g = engine.New(engine.Config{}, func(w *ecs.World) {
		w.Use(packs, loads, storage, thicket, unpacked)
		unpacked.On(w, events.Default, func(w *ecs.World, e *events.Event[[]int]) { storage.Get(w).Steps[1] += e.Data[0] })
		*storage.Get(w) = fullPack()
		for i := range n {
			all = append(all, w.Spawn(packs.With(fullPack()), loads.With(i)))
		}
	})
	return g, all
}

func TestACopyGoesOnAsItsSourceAndSharesNothing(t *testing.T) {
	from, all := newPackers(100)
	to, _ := newPackers(3)
	events.Send(from.World(), unpacked.To(events.Broadcast, []int{10}))
	systems.After(from.World(), time.Millisecond, unpacked.To(events.Broadcast, []int{100}))
	engine.NewLoop(from, engine.LoopConfig{}).Submit(unpacked.For(events.Broadcast, []int{1000}))
	want := from.Hash()
	for range 3 {
		assert.NoError(t, to.CopyFrom(from))
		assert.NoError(t, to.CopyFrom(from))
		assert.NoError(t, to.CopyFrom(to))
		assert.Equal(t, to.Hash(), want)
		to.Step()
		assert.Equal(t, storage.Get(to.World()).Steps[1], 1112)
		packs.Get(to.World(), all[70]).spoil()
		storage.Get(to.World()).spoil()
		assert.Equal(t, from.Hash(), want)
	}
}

func TestAFailedCopyChangesNothing(t *testing.T) {
	to, _ := newPackers(3)
	endless, _ := newPackers(5)
	ring := make([]branches, 1)
	ring[0].More, thicket.Get(endless.World()).More = ring, ring
	closure, _ := newPackers(5)
	systems.AfterFunc(closure.World(), time.Second, func() {})
	want := to.Hash()
	assert.Mentions(t, to.CopyFrom(endless), "thicket")
	assert.Mentions(t, to.CopyFrom(closure), "copy_test.go")
	assert.Mentions(t, to.CopyFrom(engine.New(engine.Config{Rate: 30})), "30 ticks")
	assert.Mentions(t, to.CopyFrom(engine.New(engine.Config{}, systems.Space)), "set up differently")
	assert.Equal(t, to.Hash(), want)
}

func TestARestoreKeepsNoEqualSliceOrMapThatTheGameHasShared(t *testing.T) {
	g, all := newPackers(3)
	w, s, table := g.World(), new(engine.Snapshot), fullPack()
	assert.NoError(t, g.Snapshot(s))
	assert.NoError(t, g.Restore(s))
	*packs.Get(w, all[0]), *packs.Get(w, all[1]) = table, *packs.Get(w, all[2])
	assert.NoError(t, g.Restore(s))
	packs.Get(w, all[0]).spoil()
	packs.Get(w, all[1]).spoil()
	assert.Equal(t, []pack{table, *packs.Get(w, all[2])}, []pack{fullPack(), fullPack()})
}

func TestCopyingWhatIsEqualAllocatesNothing(t *testing.T) {
	newGame := func() *engine.Game {
		g, all := newPackers(100)
		*storage.Get(g.World()) = pack{}
		for _, e := range all {
			packs.Replace(g.World(), e, pack{Steps: []int{1, 2}, Goods: map[string]int{"wood": 1, "stone": 2}})
		}
		return g
	}
	from, to := newGame(), newGame()
	assert.Equal(t, testing.AllocsPerRun(5, func() { _ = to.CopyFrom(from) }), 0)
	assert.Equal(t, to.Hash(), from.Hash())
}

func TestAReplacementNamesExactlyTheSlotsThatChanged(t *testing.T) {
	from, all := newPackers(200)
	g, _ := newPackers(200)
	w, s := g.World(), new(engine.Snapshot)
	var changed map[int]ecs.Entity
	loads.OnStore(w, func(*ecs.World, ecs.Entity, *int) {})
	w.OnReplace(func(_ *ecs.World, r ecs.Replacement) { changed = maps.Collect(r.Changed(loads)) })
	w.AddSystem("fail", func(*ecs.World) { panic("fail") })
	assert.NoError(t, from.Snapshot(s))
	for _, restore := range []func() error{func() error { return g.Restore(s) }, func() error { return g.CopyFrom(from) }} {
		*loads.Get(w, all[3]) = -1
		packs.Get(w, all[4]).spoil()
		loads.Remove(w, all[70])
		w.Despawn(all[130])
		w.Spawn(loads.With(130)) // the same value, of another entity
		w.Spawn(loads.With(200))
		assert.NoError(t, restore())
		assert.Equal(t, changed, map[int]ecs.Entity{3: all[3], 70: all[70], 130: all[130], 200: ecs.None})

		assert.Panics(t, "fail", func() { g.Step() })
		assert.NoError(t, restore())
		assert.Equal(t, slices.Sorted(maps.Values(changed)), all)
		assert.NoError(t, restore())
		assert.Equal(t, len(changed), 0)
	}
}
