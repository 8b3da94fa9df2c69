package engine_test

import (
	"bytes"
	"iter"
	"maps"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

type purse struct {
	Coins int
	Gems  map[string]int
}

var (
	purses     = ecs.NewComponent[purse]("purse")
	treasury   = ecs.NewResource[[]int64]("treasury")
	score      = ecs.NewResource[int]("score")
	weightType = donburi.NewComponentType[int]()
	weights    = ecs.Adopt(weightType, "weight")
	hoard      = script.New("hoard", func(s *script.Steps[int]) { s.Sleep(time.Hour) })
)

// A bank has stores that are too large to be watched from the start, and small ones.
type bank struct {
	*engine.Game
	w    *ecs.World
	last ecs.Entity
	run  script.Handle
}

func newBank() bank {
	b := bank{Game: engine.New(engine.Config{}, systems.Space, physics.Plugin, using(purses, treasury, score, weights, lamps, hoard))}
	b.w = b.World()
	for range 1200 {
		b.last = b.w.Spawn(purses.With(purse{Gems: map[string]int{}}), weights.With(0), systems.Position.With(systems.At(geom.Vec{})))
	}
	lamps.Add(b.w, b.last, 0)
	*treasury.Get(b.w), b.run = make([]int64, 1000), hoard.Start(b.w, b.last, 0)
	physics.SetWalls(b.w, level.Walls{Cells: nav.NewGrid(256, 256)}, physics.WallConfig{})
	return b
}

// Each way gets what it keeps before any tick, and later adds change to some value.
var waysToWrite = map[string]func(b bank) func(change int){
	"Get":   func(b bank) func(int) { return func(n int) { purses.Get(b.w, b.last).Coins += n } },
	"a map": func(b bank) func(int) { return func(n int) { maps.Insert(purses.Get(b.w, b.last).Gems, gems(n)) } },
	"a lookup": func(b bank) func(int) {
		lookup := purses.In(b.w)
		return func(n int) { lookup.Get(b.last).Coins += n }
	},
	"a query": func(b bank) func(int) {
		return func(n int) {
			ecs.NewQuery2(lamps, purses).Each(b.w, func(_ ecs.Entity, _ *float64, p *purse) { p.Coins += n })
		}
	},
	"a resource": func(b bank) func(int) { return func(n int) { (*treasury.Get(b.w))[999] += int64(n) } },
	"locals":     func(b bank) func(int) { return func(n int) { *hoard.Locals(b.w, b.run) += n } },
	"an entry":   func(b bank) func(int) { return func(n int) { *weightType.Get(b.w.DonburiEntry(b.last)) += n } },
	"a wall":     func(b bank) func(int) { return func(n int) { physics.SetCell(b.w, nav.Cell{}, n > 0) } },
	"a position": func(b bank) func(int) {
		return func(n int) { *systems.Position.Get(b.w, b.last) = systems.At(geom.V(float64(n), 0)) }
	},
	"a kept resource": func(b bank) func(int) {
		kept := score.Get(b.w)
		return func(n int) { *kept += n }
	},
	"a kept component": func(b bank) func(int) {
		kept := lamps.Get(b.w, b.last)
		return func(n int) { *kept += float64(n) }
	},
	"NoteEdit": func(b bank) func(int) {
		kept := purses.Get(b.w, b.last)
		return func(n int) {
			if kept.Coins += n; n != 0 {
				b.w.NoteEdit()
			}
		}
	},
}

func gems(n int) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) { _ = n != 0 && yield("ruby", n) }
}

func TestAWriteThroughAPointerIsAnEditAndAReadIsNone(t *testing.T) {
	for name, way := range waysToWrite {
		t.Run(name, func(t *testing.T) {
			b := newBank()
			write, history := way(b), b.KeepHistory(engine.HistoryConfig{})
			var want engine.Hash
			file := record(t, b.Game, func() {
				for _, change := range []int{0, 0, 5} {
					b.Step()
					write(change)
				}
				b.Step()
				want = b.Hash()
				b.Step()
			})
			equal(t, "starting states", bytes.Count(file, []byte("\x65world")), 2)
			assert.NoError(t, playOut(replay(t, newBank().Game, file)))
			assert.NoError(t, history.Rewind(4))
			equal(t, "the hash after a rewind", b.Hash(), want)
		})
	}
}

func TestASeekDoesNotGoOnFromAStateThatWasWrittenTo(t *testing.T) {
	b := newBank()
	file := record(t, b.Game, func() { enginetest.Run(b.Game, 100*time.Millisecond) })
	p := replay(t, b.Game, file)
	p.Next()
	purses.Get(b.w, b.last).Coins++
	assert.NoError(t, p.SeekTo(p.Info().Ticks))
}

func TestWatchingForWritesAllocatesNothing(t *testing.T) {
	b := newBank()
	b.KeepHistory(engine.HistoryConfig{Interval: time.Hour})
	equal(t, "allocations", testing.AllocsPerRun(20, func() {
		b.Step()
		_, _, _ = purses.Get(b.w, b.last), treasury.Get(b.w), systems.Position.Get(b.w, b.last)
	}), 0)
}
