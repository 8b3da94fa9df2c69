package ecs_test

import (
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

// sized returns the first in a quick run, and the second in a full one.
func sized(quick, full int) int {
	if os.Getenv("TICKWORK_FULL") != "" {
		return full
	}
	return quick
}

// heapOf returns the bytes that a game keeps once play is done with it.
func heapOf(play func(g *engine.Game, w *ecs.World)) int {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := heap()
	g := engine.New(engine.Config{})
	play(g, g.World())
	defer runtime.KeepAlive(g)
	return heap() - before
}

func atMost(t *testing.T, what string, got, limit int) {
	t.Helper()
	t.Logf("%s: %d", what, got)
	if got > limit {
		t.Errorf("%s: got %d, want at most %d", what, got, limit)
	}
}

func defineMany[T any](w *ecs.World, n int) []ecs.Component[T] {
	components := make([]ecs.Component[T], n)
	for i := range components {
		components[i] = ecs.NewComponent[T](fmt.Sprint("kind", i))
		w.Use(components[i])
	}
	return components
}

func TestBuffsThatComeAndGoLeaveNoArchetypesBehind(t *testing.T) {
	most := 0
	bytes := heapOf(func(g *engine.Game, w *ecs.World) {
		buffs, units := defineMany[float64](w, 32), make([]ecs.Entity, 1000)
		for i := range units {
			units[i] = w.Spawn()
		}
		for range sized(200, 7200) {
			for range 100 {
				e, buff := units[w.Rand().IntN(len(units))], buffs[w.Rand().IntN(len(buffs))]
				if !buff.Remove(w, e) {
					buff.Add(w, e, 1)
				}
			}
			g.Step()
			most = max(most, len(w.Donburi().Archetypes()))
		}
	})
	atMost(t, "archetypes", most, 4200)
	atMost(t, "bytes", bytes, 16<<20)
}

func TestKindsThatAreSpawnedMixedTakeLittleMoreThanGrouped(t *testing.T) {
	n := sized(30_000, 100_000)
	for _, kinds := range []int{3, 100} {
		spawn := func(kindOf func(i int) int) int {
			return heapOf(func(_ *engine.Game, w *ecs.World) {
				components := defineMany[[150]byte](w, kinds)
				for i := range n {
					w.Spawn(components[kindOf(i)].With([150]byte{}))
				}
			})
		}
		grouped := spawn(func(i int) int { return i * kinds / n })
		atMost(t, "grouped", grouped, 2*150*n)
		atMost(t, "mixed", spawn(func(i int) int { return i % kinds }), 2*grouped)
	}
}

func TestRareLargeValuesTakeTheirOwnSize(t *testing.T) {
	const size, every = 64 << 10, 100
	n := sized(5000, 20_000)
	var snapshotted int
	bytes := heapOf(func(g *engine.Game, w *ecs.World) {
		chunk := defineMany[[size]byte](w, 1)[0]
		entities := make([]ecs.Entity, n)
		for i := range entities {
			entities[i] = w.Spawn()
		}
		for shift := range 3 {
			for i := 0; i < n; i += every {
				chunk.Remove(w, entities[max(i+(shift-1)*40, 0)])
				chunk.Add(w, entities[i+shift*40], [size]byte{})
			}
		}
		snapshotted = snapshot(t, g).Size()
	})
	atMost(t, "bytes", bytes, n/every*size*5/4)
	atMost(t, "the snapshot", snapshotted, n/every*size*11/10)
}

func TestTheMemoryOfAWaveThatIsGoneIsLetGoOf(t *testing.T) {
	const n, size = 5000, 1000
	bytes := heapOf(func(g *engine.Game, w *ecs.World) {
		for _, kind := range defineMany[[size]byte](w, 4) {
			for range n {
				w.Spawn(kind.With([size]byte{}))
			}
			for e := range ecs.NewQuery1(kind).Entities(w) {
				w.Despawn(e)
			}
		}
		for range 3 * engine.DefaultRate {
			g.Step()
		}
	})
	atMost(t, "bytes", bytes, n*size/10)
}

func TestASnapshotLeavesOutThePayloadsOfTasksThatHaveEnded(t *testing.T) {
	letter := events.New[[1000]byte]("letter")
	g := engine.New(engine.Config{}, func(w *ecs.World) {
		w.Use(letter)
		for range 2000 {
			systems.After(w, 0, letter.To(events.Broadcast, [1000]byte{}))
		}
		systems.After(w, time.Hour, letter.To(events.Broadcast, [1000]byte{}))
	})
	s := snapshot(t, g)
	g.Step()
	if err := g.Snapshot(s); err != nil {
		t.Fatal(err)
	}
	atMost(t, "the snapshot", s.Size(), 300_000)
}
