package engine_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

type statsV1 struct {
	HP   int16
	Name string
}

var (
	statsOne = ecs.NewComponent[statsV1]("stats")
	goldOne  = ecs.NewResource[statsV1]("gold")
	healOne  = events.New[statsV1]("heal")
	napOne   = script.New("nap", func(s *script.Steps[statsV1]) {
		s.Sleep(time.Second)
		script.Await(s, healOne, nil)
	})
)

// versionOne returns a save with a statsV1 in every place that holds values.
func versionOne(t *testing.T) (file *bytes.Reader, hero ecs.Entity) {
	g := engine.New(engine.Config{Version: 1}, using(statsOne, goldOne, napOne), func(w *ecs.World) {
		hero = w.Spawn(statsOne.With(statsV1{1, "a"}))
		*goldOne.Get(w) = statsV1{2, "b"}
		events.Send(w, healOne.To(hero, statsV1{3, "c"}))
		systems.After(w, 2*time.Second, healOne.To(hero, statsV1{4, "d"}))
		napOne.Start(w, hero, statsV1{5, "e"})
	})
	return bytes.NewReader(saved(t, g)), hero
}

// A release defines the same four things as version one, with values of type T.
type release[T any] struct {
	stats ecs.Component[T]
	gold  ecs.Resource[T]
	heal  events.Type[T]
	nap   script.Script[T]
}

func newRelease[T any](suffix string) (r release[T]) {
	r.stats, r.gold, r.heal = ecs.NewComponent[T]("stats"+suffix), ecs.NewResource[T]("gold"+suffix), events.New[T]("heal"+suffix)
	r.nap = script.New("nap"+suffix, func(s *script.Steps[T]) {
		s.Sleep(time.Second)
		script.Await(s, r.heal, nil)
	})
	return r
}

func (r release[T]) all() []ecs.Definition { return []ecs.Definition{r.nap, r.gold, r.heal, r.stats} }

// load returns the five values of the save from version one, as printed.
func (r release[T]) load(t *testing.T, migrations ...engine.Migration) (string, error) {
	file, hero := versionOne(t)
	g := engine.New(engine.Config{Version: 3, Migrations: migrations}, using(fighters, said, guard), using(r.all()...))
	if err := g.Load(file); err != nil {
		return "", err
	}
	w, log := g.World(), enginetest.Record(g, r.heal)
	run := script.Runs(w, hero)[0]
	locals := *r.nap.Locals(w, run)
	enginetest.Run(g, 2*time.Second)
	equal(t, "the run was woken", run.Running(w), false)
	return fmt.Sprint(*r.stats.Get(w, hero), *r.gold.Get(w), log.Data(), locals), nil
}

func TestAddingReorderingAndWideningNeedNoMigration(t *testing.T) {
	got, err := newRelease[struct {
		Name  string
		Added bool
		HP    int64
	}]("").load(t)
	assert.NoError(t, err)
	equal(t, "the values", got, "{a false 1} {b false 2} [{c false 3} {d false 4}] {e false 5}")
}

func TestAResourceThatASaveLacksGetsItsStartingValue(t *testing.T) {
	file, _ := versionOne(t)
	g := engine.New(engine.Config{Version: 1}, using(statsOne, goldOne, napOne, deaths), func(w *ecs.World) { *deaths.Get(w) = 100 })
	*deaths.Get(g.World()) = 5
	assert.NoError(t, g.Load(file))
	equal(t, "the new resource", *deaths.Get(g.World()), 100)
}

func TestRenamesAndConversionsChainByVersionInEveryKindOfValue(t *testing.T) {
	type statsV2 struct{ Health float64 }
	r := newRelease[string]("2")
	var migrations []engine.Migration
	for _, d := range r.all() {
		migrations = append(migrations,
			engine.Convert(3, d, func(old statsV2) string { return fmt.Sprint("hp", old.Health) }),
			engine.Rename(3, d, d.Name()[:len(d.Name())-1]),
			engine.Convert(2, d, func(old statsV1) statsV2 { return statsV2{float64(old.HP) / 2} }),
			engine.Convert(1, d, func(bool) bool { panic("version one needs no migration to version one") }))
	}
	got, err := r.load(t, migrations...)
	assert.NoError(t, err)
	equal(t, "the values", got, "hp0.5hp1[hp1.5 hp2]hp2.5")
}

func TestWhatCannotBeMatchedIsAnErrorThatNamesIt(t *testing.T) {
	_, err := newRelease[statsV1]("2").load(t)
	assert.Mentions(t, err, `"component/stats"`, "engine.Rename", "engine.Drop")
	_, err = newRelease[struct{ HP int }]("").load(t)
	assert.Mentions(t, err, `event "heal"`, `no field "Name"`, "engine.Convert", "which is 1")
	_, err = newRelease[struct{ HP, Name int }]("").load(t)
	assert.Mentions(t, err, "field Name", "a string does not fit int")
	r := newRelease[statsV1]("")
	_, err = r.load(t, engine.Convert(2, r.stats, func(int) statsV1 { return statsV1{} }))
	assert.Mentions(t, err, "component/stats", "entity 0v1", "migrating to version 2")
	_, err = r.load(t, engine.Convert(2, r.stats, func(statsV1) int { return 1 }))
	assert.Mentions(t, err, "Convert for version 2 return engine_test.statsV1")
}

func TestDropDiscardsOnlyWhatItNames(t *testing.T) {
	all := []string{"component/stats", "resource/gold", "event/heal", "script/nap"}
	for skip := range len(all) + 1 {
		var drops []engine.Migration
		for i, key := range all {
			if i != skip {
				drops = append(drops, engine.Drop(2, key))
			}
		}
		file, hero := versionOne(t)
		g := engine.New(engine.Config{Version: 2, Migrations: drops})
		if err := g.Load(file); skip < len(all) {
			assert.Mentions(t, err, all[skip])
			continue
		}
		assert.NoError(t, g.Load(bytes.NewReader(saved(t, g))))
		enginetest.Run(g, 3*time.Second)
		equal(t, "the entity remains", g.World().Despawn(hero), true)
	}
}

func TestAMistakenMigrationPanicsAtStart(t *testing.T) {
	assert.Mentions(t, panicOf(func() { engine.Drop(1, "stats") }), "component/")
	assert.Mentions(t, panicOf(func() {
		engine.New(engine.Config{Version: 1, Migrations: []engine.Migration{engine.Rename(2, statsOne, "old")}})
	}), "raise Config.Version")
	assert.Mentions(t, panicOf(func() { engine.Convert(1, statsOne, func(*int) int { return 0 }) }), "pointer")
}

// loadEdited saves a run at its first wait, and loads it into an edited script.
func loadEdited(t *testing.T, before, after func(s *script.Steps[int])) (*engine.Game, error) {
	old := script.New("quest", before)
	file := saved(t, engine.New(engine.Config{}, using(old), func(w *ecs.World) { old.Start(w, w.Spawn(), 0) }))
	g := engine.New(engine.Config{}, using(said, struck, guard, script.New("quest", after)))
	return g, g.Load(bytes.NewReader(file))
}

func TestARunResumesAtItsLabelInAnEditedScript(t *testing.T) {
	say := func(text string) func(script.Run[int]) {
		return func(r script.Run[int]) { events.Send(r.World, said.To(0, text)) }
	}
	g, err := loadEdited(t, func(s *script.Steps[int]) { s.Sleep(time.Second).Label("rest") }, func(s *script.Steps[int]) {
		s.Do(say("skipped"))
		s.Sleep(time.Hour)
		s.Defer(say("clean-up"))
		s.Sleep(time.Hour).Label("rest")
		s.Do(say("next"))
	})
	assert.NoError(t, err)
	log := enginetest.Record(g, said)
	enginetest.Run(g, 2*time.Second)
	equal(t, "what ran", fmt.Sprint(log.Data()), "[next clean-up]")
	equal(t, "after the saved delay", slices.Max(log.Ticks()), 60)
}

func TestARunThatFitsNowhereIsAnErrorThatNamesIt(t *testing.T) {
	type steps = *script.Steps[int]
	other := script.New("other", func(s steps) { s.Sleep(0) })
	for want, pair := range map[string][2]func(steps){
		"had no Label":         {func(s steps) { s.Sleep(1) }, func(s steps) { s.Sleep(1); s.Sleep(1) }},
		`no wait labelled "a"`: {func(s steps) { s.Sleep(1).Label("a") }, func(s steps) { s.Sleep(1).Label("b") }},
		`that is now "await"`:  {func(s steps) { s.Sleep(1).Label("a") }, func(s steps) { script.Await(s, said, nil).Label("a") }},
		`now awaits "struck"`:  {func(s steps) { script.Await(s, said, nil) }, func(s steps) { script.Await(s, struck, nil) }},
		"no longer calls it":   {func(s steps) { script.Call(s, guard, nil) }, func(s steps) { script.Call(s, other, nil) }},
	} {
		_, err := loadEdited(t, pair[0], pair[1])
		assert.Mentions(t, err, `"quest"`, "entity 0v1", want)
	}
}
