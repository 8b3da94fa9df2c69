package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

func TestRestoringAnyTickInAnyOrderGoesOnAsTheUnbrokenRun(t *testing.T) {
	g := newArena()
	var snapshots []*engine.Snapshot
	var hashes []engine.Hash
	for range 400 {
		snapshots = append(snapshots, snapshot(t, g))
		hashes = append(hashes, play(g, 1, 1)...)
	}
	if *deaths.Get(g.World()) == 0 {
		t.Fatal("nobody died, so no slot was reused")
	}
	for i := range 390 {
		at := i * 157 % 390
		assert.NoError(t, g.Restore(snapshots[at]))
		equal(t, "the tick", g.World().Tick(), snapshots[at].Tick())
		equal(t, "the same hashes", slices.Equal(play(g, 10, 1), hashes[at:at+10]), true)
		w, rows := g.World(), []ecs.Entity(nil)
		for entry := range donburi.NewQuery(filter.Contains(fighters.Donburi(w))).Iter(w.Donburi()) {
			rows = append(rows, w.FromDonburi(entry.Entity()))
		}
		slices.Sort(rows)
		assert.Equal(t, rows, slices.Collect(everyone.Entities(w)))
	}
}

func TestHandlesMeanTheSameAfterARestoreAndTheSameAreIssuedNext(t *testing.T) {
	g := engine.New(engine.Config{}, using(fighters))
	w := g.World()
	kept, gone := w.Spawn(fighters.With(fighter{Health: 1})), w.Spawn()
	w.Despawn(gone)
	s := snapshot(t, g)
	next := [2]ecs.Entity{w.Spawn(), w.Spawn()}
	w.Despawn(kept)
	assert.NoError(t, g.Restore(s))
	equal(t, "the kept entity's health", fighters.Get(w, kept).Health, 1)
	equal(t, "any later entity is alive", w.Alive(gone) || w.Alive(next[0]) || w.Alive(next[1]), false)
	equal(t, "the next handles", [2]ecs.Entity{w.Spawn(), w.Spawn()}, next)
}

func TestASnapshotSharesNoSliceOrMapWithTheGame(t *testing.T) {
	g := engine.New(engine.Config{}, using(fighters))
	w := g.World()
	e := w.Spawn(fighters.With(fighter{items: map[string]int{"a": 1}, Wounds: []wound{{Depth: 1}}}))
	s, want := snapshot(t, g), g.Hash()
	table := []wound{{Depth: 9}}
	for range 2 {
		f := fighters.Get(w, e)
		f.items["a"], f.Wounds[0].Depth = 2, 2
		f.Wounds = table
		assert.NoError(t, g.Restore(s))
		equal(t, "the hash", g.Hash(), want)
	}
	equal(t, "a table that the component pointed at", table[0].Depth, 9)
}

func TestTakingASnapshotAgainReusesItsMemory(t *testing.T) {
	trail := ecs.NewComponent[[]int]("trail")
	g := engine.New(engine.Config{}, using(trail, said), func(w *ecs.World) {
		for range 200 {
			systems.After(w, time.Second, said.To(w.Spawn(trail.With(make([]int, 100))), ""))
		}
	})
	s := snapshot(t, g)
	equal(t, "allocations", testing.AllocsPerRun(5, func() { assert.NoError(t, g.Snapshot(s)) }), 0)
	if s.Size() < 200*100*4 || s.Size() > 400_000 {
		t.Errorf("the size is %d", s.Size())
	}
}

func TestAPendingClosureIsAnErrorThatNamesItsLine(t *testing.T) {
	g := newArena()
	before := snapshot(t, g)
	called := false
	systems.AfterFunc(g.World(), time.Second, func() { called = true })
	_, _, next, _ := runtime.Caller(0)
	_, recordErr := g.Record(io.Discard, engine.RecordConfig{})
	var file bytes.Buffer
	for _, err := range []error{g.Snapshot(before), g.Save(&file), recordErr} {
		equal(t, "is ErrClosure", errors.Is(err, engine.ErrClosure), true)
		assert.Mentions(t, err, fmt.Sprint("snapshot_test.go:", next-1))
	}
	equal(t, "bytes written", file.Len(), 0)
	assert.NoError(t, g.Restore(before))
	play(g, 100, 1)
	equal(t, "the dropped closure ran", called, false)
}

func TestViewComponentsSurviveARestoreButNotALoadAndNeverCount(t *testing.T) {
	g := newArena()
	g.Step()
	w, hash, s, file := g.World(), g.Hash(), snapshot(t, g), saved(t, g)
	e := pick(w, func(int) int { return 0 })
	portrait.Add(w, e, new(strings.Builder))
	equal(t, "the hash", g.Hash(), hash)
	later := w.Spawn(portrait.With(nil))
	assert.NoError(t, g.Restore(s))
	equal(t, "kept", portrait.Has(w, e), true)
	equal(t, "the slot's next entity", w.Spawn(), later)
	equal(t, "inherited", portrait.Has(w, later), false)
	assert.NoError(t, g.Load(bytes.NewReader(file)))
	equal(t, "kept through a load", portrait.Has(w, e), false)
}

func TestASnapshotMovesOnlyBetweenGamesThatAreSetUpAlike(t *testing.T) {
	g := newArena()
	play(g, 50, 1)
	s := snapshot(t, g)
	twin := engine.New(engine.Config{}, using(ecs.NewViewResource[func()]("window")), arena, using(said))
	assert.NoError(t, twin.Restore(s))
	equal(t, "the twin's hash", twin.Hash(), g.Hash())

	assert.Mentions(t, g.Restore(new(engine.Snapshot)), "empty")
	assert.Mentions(t, engine.New(engine.Config{Rate: 30}, arena).Restore(s), "60", "30")
	other := engine.New(engine.Config{}, using(ecs.NewComponent[int]("fighter")))
	before := other.Hash()
	assert.Mentions(t, other.Restore(s), "component/fighter", "Save and Load")
	equal(t, "the other game's hash", other.Hash(), before)
}

func TestTheHashIgnoresTheOrderOfUseAndTheBitsOfNaN(t *testing.T) {
	number := ecs.NewComponent[float64]("number")
	hashOf := func(value float64, definitions ...ecs.Definition) engine.Hash {
		g := engine.New(engine.Config{}, using(definitions...))
		events.Send(g.World(), said.To(g.World().Spawn(number.With(value)), "hello"))
		return g.Hash()
	}
	equal(t, "another order", hashOf(1, struck, said, fighters, number, guard), hashOf(1, number, said))
	equal(t, "NaN", hashOf(math.Copysign(math.NaN(), -1), number, said), hashOf(math.NaN(), number, said))
	equal(t, "-0 is 0", hashOf(math.Copysign(0, -1), number, said) == hashOf(0, number, said), false)
}

func TestEveryKindOfStateChangesTheHashAndDiffNamesIt(t *testing.T) {
	first := func(w *ecs.World) ecs.Entity { return pick(w, func(int) int { return 0 }) }
	for want, change := range map[string]func(w *ecs.World){
		"entity 0v1, component/fighter, field Health: 5 against 6": func(w *ecs.World) { fighters.Get(w, first(w)).Health++ },
		"component/fighter, field items.sword: 1 against 2":        func(w *ecs.World) { fighters.Get(w, first(w)).items["sword"]++ },
		"field Wounds[0].Depth: zero or absent against 0.5":        func(w *ecs.World) { fighters.Get(w, first(w)).Wounds = []wound{{Depth: 0.5}} },
		"field Wounds: zero or absent against []":                  func(w *ecs.World) { fighters.Get(w, first(w)).Wounds = []wound{} },
		"against absent":                        func(w *ecs.World) { fighters.Remove(w, first(w)) },
		"resource/deaths: 0 against 1":          func(w *ecs.World) { *deaths.Get(w)++ },
		"world, field Rand":                     func(w *ecs.World) { w.Rand().Uint64() },
		"world, field Entities.Generations[3]":  func(w *ecs.World) { w.Spawn() },
		"engine/events, field Disabled.struck":  func(w *ecs.World) { struck.Disable(w) },
		"engine/events, field Queue[0]":         func(w *ecs.World) { events.Send(w, enlisted.To(0, 1)) },
		"engine/timers":                         func(w *ecs.World) { fighters.Get(w, first(w)).Poison.Pause(w) },
		"entity 0v1, script/duel, field Locals": func(w *ecs.World) { *duel.Locals(w, first(w)) = []int{1} },
		"component/tickwork.action, field Run":  func(w *ecs.World) { script.StopByName(w, first(w), "duel") },
	} {
		g := newArena()
		g.Step()
		before, hash := snapshot(t, g), g.Hash()
		_, differ := engine.Diff(before, snapshot(t, g))
		equal(t, "equal states differ", differ, false)
		change(g.World())
		equal(t, want+": the hash is the same", g.Hash() == hash, false)
		d, _ := engine.Diff(before, snapshot(t, g))
		assert.Mentions(t, d, want)
	}
}

func TestDiffNamesTheEventOfADelayTask(t *testing.T) {
	with := func(depth float64) *engine.Snapshot {
		return snapshot(t, engine.New(engine.Config{}, using(struck), func(w *ecs.World) {
			systems.After(w, time.Second, struck.To(w.Spawn(), wound{Depth: depth}))
		}))
	}
	d, _ := engine.Diff(with(1), with(2))
	equal(t, "the difference", d.String(), "entity 0v1, event/struck, field Data.Depth: 1.0 against 2.0")
	assert.Mentions(t, panicOf(func() { engine.Diff(with(1), new(engine.Snapshot)) }), "empty")
}

func TestASnapshotsSizeIsCloseToItsMemoryEvenWithManySmallMaps(t *testing.T) {
	g := engine.New(engine.Config{}, using(fighters), func(w *ecs.World) {
		for range 5000 {
			w.Spawn(fighters.With(fighter{items: map[string]int{"sword": 1}}))
		}
	})
	liveHeap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := liveHeap()
	s := snapshot(t, g)
	if ratio := (liveHeap() - before) / float64(s.Size()); ratio < 0.7 || ratio > 1.3 {
		t.Errorf("it holds %.2f times its size", ratio)
	}
	runtime.KeepAlive(g)
}

func TestEachReplacementOfTheStateIsToldOnceWithItsCause(t *testing.T) {
	upgrade := engine.Upgrade(1, func(*ecs.World) error { return errors.New("no") })
	g := engine.New(engine.Config{Version: 1, Migrations: []engine.Migration{upgrade}})
	var causes []ecs.Cause
	jumps := 0
	g.World().OnReplace(func(_ *ecs.World, r ecs.Replacement) {
		if causes = append(causes, r.Why); r.Jump() {
			jumps++
		}
	})
	file, history := record(t, g, func() { g.Step() }), g.KeepHistory(engine.HistoryConfig{})
	assert.NoError(t, history.Rewind(1))
	assert.NoError(t, g.Restore(snapshot(t, g)))
	assert.NoError(t, g.Load(bytes.NewReader(saved(t, g))))
	assert.Mentions(t, g.Load(bytes.NewReader(saved(t, engine.New(engine.Config{})))), "upgrade")
	p := replay(t, g, file)
	assert.NoError(t, p.SeekTo(1))
	assert.Equal(t, causes, []ecs.Cause{ecs.Rewound, ecs.Restored, ecs.Loaded, ecs.Tried, ecs.Tried, ecs.Loaded, ecs.Rewound})
	assert.Equal(t, []int{jumps, int(g.World().Epoch())}, []int{5, 7})
}
