package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

// migrated loads a value that a version saved into version 3, and returns it.
func migrated[T, Old any](t *testing.T, version int, old Old, migrate func(ecs.Definition) []engine.Migration) (T, error) {
	r := ecs.NewResource[T]("value")
	g := engine.New(engine.Config{Version: 3, Migrations: migrate(r)}, using(r))
	err := g.Load(bytes.NewReader(saved(t, holding(old)(engine.Config{Version: version}))))
	return *r.Get(g.World()), err
}

func just(migrations ...engine.Migration) func(ecs.Definition) []engine.Migration {
	return func(ecs.Definition) []engine.Migration { return migrations }
}

func TestAFieldIsRenamedInEveryKindOfValue(t *testing.T) {
	type renamed struct{ Vitality int }
	got, err := newRelease[renamed]("").load(t, engine.RenameField[renamed](2, "Vitality", "HP"), engine.DropField[renamed](3, "Name"))
	assert.NoError(t, err)
	equal(t, "the values", got, "{1} {2} [{3} {4}] {5}")
}

func TestAFieldIsRenamedAtAnyDepthAndOnlyInItsOwnStruct(t *testing.T) {
	type other struct{ Fire int }
	type oldNode struct {
		Fire int
		Kids map[string][]oldNode
		Also other
	}
	type node struct {
		Attack int
		Kids   map[string][]node
		Also   other
	}
	got, err := migrated[node](t, 0, oldNode{1, map[string][]oldNode{"Fire": {{Fire: 2}}}, other{3}}, just(engine.RenameField[node](1, "Attack", "Fire")))
	assert.NoError(t, err)
	assert.Equal(t, got, node{1, map[string][]node{"Fire": {{Attack: 2}}}, other{3}})
}

func TestFieldRenamesChainSwapAndFreeTheirOldNames(t *testing.T) {
	type pair struct{ A, B int }
	type triple struct{ A, B, C int }
	swap := just(engine.RenameField[pair](2, "A", "B"), engine.RenameField[pair](2, "B", "A"))
	for version, want := range []pair{{2, 1}, {2, 1}, {1, 2}} {
		got, err := migrated[pair](t, version, pair{1, 2}, swap)
		assert.NoError(t, err)
		equal(t, "swapped", got, want)
	}
	got, err := migrated[triple](t, 0, pair{1, 2}, just(engine.RenameField[triple](3, "C", "Z"), engine.RenameField[triple](1, "Z", "A")))
	assert.NoError(t, err)
	equal(t, "chained", got, triple{0, 2, 1})
	_, err = migrated[pair](t, 0, pair{1, 2}, just(engine.RenameField[pair](1, "B", "A")))
	assert.Mentions(t, err, `no field "B"`)
}

func TestAFieldIsRenamedOnceAroundAConversion(t *testing.T) {
	type pair struct{ A, B int }
	type box struct{ In pair }
	swap := []engine.Migration{engine.RenameField[pair](3, "A", "B"), engine.RenameField[pair](3, "B", "A")}
	got, err := migrated[box](t, 0, pair{1, 2}, func(d ecs.Definition) []engine.Migration {
		return append(swap, engine.Convert(2, d, func(p pair) box { return box{p} }))
	})
	assert.NoError(t, err)
	equal(t, "with today's type", got, box{pair{2, 1}})

	type pairV2 struct{ A, B int }
	got, err = migrated[box](t, 0, pair{1, 2}, func(d ecs.Definition) []engine.Migration {
		return append(swap, engine.Convert(2, d, func(p pairV2) struct{ In pairV2 } { return struct{ In pairV2 }{p} }))
	})
	assert.NoError(t, err)
	equal(t, "with the type of that time", got, box{pair{2, 1}})
}

func TestAMistakenFieldOrWaitMigrationPanics(t *testing.T) {
	assert.Panics(t, "saved struct", func() { engine.RenameField[int](1, "A", "B") })
	assert.Panics(t, "DropField", func() { engine.RenameField[wound](1, "", "B") })
	assert.Panics(t, "no waits", func() { engine.EndRuns(1, deaths, "a") })
	assert.Panics(t, "both labels", func() { engine.RenameLabel(1, guard, "a", "") })
}

func TestANewResourceStartsWithoutHandles(t *testing.T) {
	type market struct {
		Gold    int
		Trader  ecs.Entity
		Restock []systems.Task
		Stalls  map[string]struct{ Run script.Handle }
		Debts   map[ecs.Entity]int
	}
	markets := ecs.NewResource[market]("market")
	g := engine.New(engine.Config{}, arena, using(markets), func(w *ecs.World) {
		trader := w.Spawn()
		*markets.Get(w) = market{
			5, trader, []systems.Task{systems.After(w, time.Hour, enlisted.To(0, 1))},
			map[string]struct{ Run script.Handle }{"fish": {guard.Start(w, trader, 0)}}, map[ecs.Entity]int{trader: 1, ecs.None: 2},
		}
	})
	equal(t, "the trader of a new game", g.World().Alive(markets.Get(g.World()).Trader), true)
	old := newArena()
	play(old, 10, 1)
	assert.NoError(t, g.Load(bytes.NewReader(saved(t, old))))
	assert.Equal(t, *markets.Get(g.World()), market{5, 0, []systems.Task{0}, map[string]struct{ Run script.Handle }{"fish": {}}, map[ecs.Entity]int{0: 2}})
}

func TestUpgradesRunInOrderOnOlderFilesWithTheGamesWiring(t *testing.T) {
	note := func(version int) engine.Migration {
		return engine.Upgrade(version, func(w *ecs.World) error {
			w.Spawn(systems.Position.With(systems.At(geom.V(1, 1))))
			_, err := events.Propagate(w, said.To(0, fmt.Sprint(version)))
			return err
		})
	}
	story := ecs.NewResource[string]("story")
	rules := func(w *ecs.World) {
		w.Use(story, said)
		systems.Space(w)
		said.On(w, 0, func(w *ecs.World, e *events.Event[string]) {
			*story.Get(w) += fmt.Sprintf("v%s finds %d. ", e.Data, len(systems.Near(w, geom.V(1, 1), 1, nil)))
		})
	}
	for version, want := range []string{"v1 finds 1. v2 finds 2. ", "v2 finds 1. ", ""} {
		old := engine.New(engine.Config{Version: version}, rules)
		g := engine.New(engine.Config{Version: 2, Migrations: []engine.Migration{note(2), note(1)}}, rules)
		log := enginetest.Record(g, said)
		assert.NoError(t, g.Load(bytes.NewReader(saved(t, old))))
		g.Step()
		equal(t, "after a load", *story.Get(g.World()), want)
		equal(t, "effects", len(log.Events), 0)
		replay(t, g, record(t, old, func() {}))
		equal(t, "after a replay", *story.Get(g.World()), want)
	}
}

func TestAnUpgradeThatFailsLeavesTheGameUntouched(t *testing.T) {
	errBad, evens := errors.New("bad"), ecs.NewComponent[even]("even")
	var g *engine.Game
	for want, fail := range map[string]func(w *ecs.World) error{
		"upgrade to version 1 failed: bad": func(*ecs.World) error { return errBad },
		"panicked in tick 10: bug": func(w *ecs.World) error {
			everyone.Each(w, func(ecs.Entity, *fighter) { panic("bug") })
			return nil
		},
		"closure task":          func(w *ecs.World) error { systems.AfterFunc(w, 0, func() {}); return nil },
		"it is odd":             func(w *ecs.World) error { w.Spawn(evens.With(1)); return nil },
		"inside the simulation": func(*ecs.World) error { g.Step(); return nil },
	} {
		g = engine.New(engine.Config{Seed: 7, Version: 1, Migrations: []engine.Migration{engine.Upgrade(1, func(w *ecs.World) error {
			w.Despawn(everyone.First(w))
			portrait.Add(w, everyone.First(w), nil)
			return fail(w)
		})}}, arena, using(evens))
		w, old, twin := g.World(), newArena(), newArena()
		play(old, 10, 2)
		h, loop := g.KeepHistory(engine.HistoryConfig{}), engine.NewLoop(g, engine.LoopConfig{})
		play(g, 100, 1)
		play(twin, 100, 1)
		face, rang := new(strings.Builder), false
		portrait.Add(w, everyone.First(w), face)
		portrait.OnDrop(w, func(_ *ecs.World, _ ecs.Entity, dropped **strings.Builder) {
			equal(t, "dropped", *dropped == face, false)
		})
		systems.AfterFunc(w, 0, func() { rang = true })
		systems.AfterFunc(twin.World(), 0, func() {})
		loop.Submit(enlisted.For(0, 9))

		assert.Mentions(t, g.Load(bytes.NewReader(saved(t, old))), want)
		equal(t, "the hash", g.Hash(), twin.Hash())
		equal(t, "the portrait", *portrait.Get(w, everyone.First(w)), face)
		equal(t, "portraits", ecs.NewQuery1(portrait).Count(w), 1)
		loop.StepOnce()
		twin.Step(enlisted.For(0, 9))
		equal(t, "the next hash", g.Hash(), twin.Hash())
		equal(t, "the closure ran", rang, true)
		equal(t, "the history", rangeOf(h), "0 101 true")
	}
}

func TestAGameCanRefuseASaveByItsInfoOrItsMigratedState(t *testing.T) {
	errTooMany := errors.New("too many")
	var asked engine.SaveInfo
	g := engine.New(engine.Config{
		Version:    2,
		Migrations: []engine.Migration{engine.Upgrade(2, func(w *ecs.World) error { w.Spawn(fighters.With(fighter{})); return nil })},
		CheckSave: func(w *ecs.World, info engine.SaveInfo) error {
			asked, *deaths.Get(w) = info, 99
			if everyone.Count(w) > 3 {
				return errTooMany
			}
			return nil
		},
	}, arena)
	old := engine.New(engine.Config{Version: 1}, arena)
	assert.NoError(t, g.Load(bytes.NewReader(saved(t, old))))
	equal(t, "what the check wrote", *deaths.Get(g.World()), 0)

	old.Step()
	var file bytes.Buffer
	assert.NoError(t, old.SaveWith(&file, engine.SaveConfig{Meta: engine.Meta{Title: "three"}}))
	before := g.Hash()
	equal(t, "the load's error", errors.Is(g.Load(&file), errTooMany), true)
	assert.Equal(t, asked, engine.SaveInfo{Version: 1, Tick: 1, Rate: 60, Meta: engine.Meta{Title: "three"}})
	_, err := g.Replay(bytes.NewReader(record(t, old, func() {})))
	equal(t, "the replay's error", errors.Is(err, errTooMany), true)
	equal(t, "the hash", g.Hash(), before)
}

type shop struct{ Keeper ecs.Entity }

func (s shop) Validate() error {
	if s.Keeper == ecs.None {
		return errors.New("it has no keeper")
	}
	return nil
}

func TestANewResourceThatIsInvalidWithoutItsHandlesNeedsAnUpgrade(t *testing.T) {
	shops, file := ecs.NewResource[shop]("shop"), saved(t, engine.New(engine.Config{}))
	open := func(w *ecs.World) { shops.Get(w).Keeper = w.Spawn() }
	assert.Mentions(t, engine.New(engine.Config{}, using(shops), open).Load(bytes.NewReader(file)), "resource/shop", "no keeper")
	mend := engine.Upgrade(1, func(w *ecs.World) error { open(w); return nil })
	assert.NoError(t, engine.New(engine.Config{Version: 1, Migrations: []engine.Migration{mend}}, using(shops), open).Load(bytes.NewReader(file)))
}
