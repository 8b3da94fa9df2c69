package engine_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

// Version 2 of a shipped game renames a field, removes a wait, adds a component
// to old entities and retimes a clip.

const hero = ecs.Entity(1)

func slashClip(hit time.Duration) systems.Clip {
	return systems.Clip{Name: "slash", Duration: time.Second, Markers: []systems.Marker{{Name: "hit", At: hit}}}
}

var (
	hits, laps = ecs.NewResource[int]("hits"), ecs.NewResource[int]("laps")
	attack     = action.New("attack", 1, func(s *script.Steps[int]) {
		action.Play(s, "slash")
		action.AwaitTrigger(s, "hit").Label("windup")
		s.Do(func(r script.Run[int]) { *hits.Get(r.World)++ })
	})
)

func lap(r script.Run[int]) { *laps.Get(r.World) += *r.Locals }

func firstVersion() *engine.Game {
	type stats struct{ Fire, Armour int }
	type unit struct {
		Name  string
		Stats stats
	}
	units := ecs.NewComponent[unit]("unit")
	patrol := script.New("patrol", func(s *script.Steps[int]) {
		s.Forever(func() {
			s.Sleep(time.Second / 4).Label("march")
			s.Do(lap)
			s.Sleep(time.Hour).Label("gossip")
		})
	})
	return engine.New(engine.Config{Version: 1}, func(w *ecs.World) {
		w.Use(units, hits, laps, attack, patrol)
		systems.DefineClip(w, slashClip(600*time.Millisecond))
		w.Spawn(units.With(unit{"Ada", stats{Fire: 7, Armour: 2}}))
		attack.Start(w, hero, 0)
		patrol.Start(w, hero, 10)
	})
}

type Stats struct{ Attack, Armour int }

type Unit struct {
	Name  string
	Stats Stats
}

var (
	Units   = ecs.NewComponent[Unit]("unit")
	Stamina = ecs.NewComponent[int]("stamina")
	Patrol  = script.New("patrol", func(s *script.Steps[int]) {
		s.Forever(func() {
			s.Sleep(time.Second / 4).Label("march")
			s.Do(lap)
		})
	})
)

var migrations = []engine.Migration{
	engine.RenameField[Stats](2, "Attack", "Fire"),
	engine.RestartRuns(2, Patrol, "gossip"),
	engine.Upgrade(2, func(w *ecs.World) error {
		for e := range ecs.NewQuery1(Units).Entities(w) {
			Stamina.Add(w, e, 100)
		}
		return nil
	}),
}

func secondVersion(migrations []engine.Migration) *engine.Game {
	return engine.New(engine.Config{Version: 2, Migrations: migrations}, func(w *ecs.World) {
		w.Use(Units, Stamina, hits, laps, attack, Patrol)
		systems.DefineClip(w, slashClip(300*time.Millisecond))
		w.AddSystem("tire", func(w *ecs.World) {
			ecs.NewQuery2(Units, Stamina).Each(w, func(_ ecs.Entity, _ *Unit, stamina *int) { *stamina-- })
		})
	})
}

func TestEverySaveStillLoads(t *testing.T) {
	enginetest.CheckSchema(t, secondVersion(migrations), "testdata/schema")
}

func TestVersionTwoGoesOnFromAVersionOneSaveOfAnyTick(t *testing.T) {
	for old := firstVersion(); old.World().Tick() < 45; old.Step() {
		g := secondVersion(migrations)
		assert.NoError(t, g.Load(bytes.NewReader(saved(t, old))))
		w, lapsBefore := g.World(), *laps.Get(g.World())
		enginetest.Run(g, time.Second)
		equal(t, "the unit", *Units.Get(w, hero), Unit{"Ada", Stats{Attack: 7, Armour: 2}})
		equal(t, "the stamina", *Stamina.Get(w, hero), 40)
		equal(t, "four more laps", *laps.Get(w)-lapsBefore, 40)
		equal(t, "hits", *hits.Get(w), 1)
		equal(t, "the action", action.Current(w, hero), "")
	}
}

func TestAnUpgradedGameIsExact(t *testing.T) {
	old := firstVersion()
	enginetest.Run(old, 400*time.Millisecond)
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{Duration: 1200 * time.Millisecond, New: func() *engine.Game {
		g := secondVersion(migrations)
		assert.NoError(t, g.Load(bytes.NewReader(saved(t, old))))
		return g
	}}))
}

// A verdict collects what a check reports.
type verdict struct {
	testing.TB
	errors strings.Builder
}

func (v *verdict) Errorf(format string, args ...any) { fmt.Fprintf(&v.errors, format+"\n", args...) }
func (v *verdict) Logf(string, ...any)               {}

func checkSchema(t *testing.T, g *engine.Game, folder string, accept bool) string {
	t.Setenv("TICKWORK_ACCEPT", map[bool]string{true: "1"}[accept])
	v := &verdict{TB: t}
	enginetest.CheckSchema(v, g, folder)
	return strings.ReplaceAll(v.errors.String(), folder+string(filepath.Separator), "")
}

func TestTheSchemaCheckDemandsTwoMigrationsAndListsTheOtherChanges(t *testing.T) {
	folder := t.TempDir()
	assert.Mentions(t, checkSchema(t, firstVersion(), folder, false), "no schema of version 1", "TICKWORK_ACCEPT=1")
	equal(t, "accepting version 1", checkSchema(t, firstVersion(), folder, true), "")

	for missing, want := range []string{
		`component/unit, field Stats.Fire is gone; add engine.RenameField[engine_test.Stats](2, "Attack", "Fire")`,
		`script/patrol, wait "gossip": it has no wait labelled "gossip" any more; add an engine.RenameLabel, engine.RestartRuns`,
	} {
		got := checkSchema(t, secondVersion(slices.Delete(slices.Clone(migrations), missing, missing+1)), folder, true)
		assert.Mentions(t, got, "some saves of version 1 would not load", want)
		equal(t, "faults", strings.Count(got, "\n  - "), 1)
	}

	equal(t, "the changes to accept", checkSchema(t, secondVersion(migrations), folder, false), `enginetest: saves of version 1 load, with these changes:
  - component/stamina is new: old entities lack it, unless an engine.Upgrade adds it
  - clip "slash" was (1s, hit at 600ms) and is (1s, hit at 300ms)
To accept that, run this test with TICKWORK_ACCEPT=1, and commit v2.json
`)
	equal(t, "accepting version 2", checkSchema(t, secondVersion(migrations), folder, true), "")
	equal(t, "afterwards", checkSchema(t, secondVersion(migrations), folder, false), "")
}

func TestTheSchemaCheckPointsToAMigrationThatIsSwappedOrHasTheOldVersion(t *testing.T) {
	folder := schemaOf(t, firstVersion())
	for want, changed := range map[string][]engine.Migration{
		`takes the new one first: (2, "Attack", "Fire")`: {engine.RenameField[Stats](2, "Fire", "Attack"), migrations[1]},
		`put the new one first: "march", "gossip"`:       {migrations[0], engine.RenameLabel(2, Patrol, "gossip", "march")},
		"for version 1 does not run on saves of version 1": {
			migrations[0], migrations[1], engine.Upgrade(1, func(*ecs.World) error { return nil }),
		},
	} {
		assert.Mentions(t, checkSchema(t, secondVersion(changed), folder, false), want)
	}
}

func TestTheEnginesNewDefinitionsFailNoSchemaCheckAndAreNotedOnRequest(t *testing.T) {
	folder, before, after := t.TempDir(), engine.New(engine.Config{}), engine.New(engine.Config{}, systems.Space)
	equal(t, "accepting", checkSchema(t, before, folder, true), "")
	equal(t, "with a plugin more", checkSchema(t, after, folder, false), "")
	equal(t, "accepting that", checkSchema(t, after, folder, true), "")
	assert.Mentions(t, checkSchema(t, before, folder, false), "component/tickwork.position is gone")
}

// FuzzOldSave gives each input a valid checksum. It is refused, or it is migrated
// into a game that plays and saves.
func FuzzOldSave(f *testing.F) {
	for old := firstVersion(); old.World().Tick() < 60; enginetest.Run(old, time.Second/3) {
		f.Add(unsealed(savedWith(f, old, engine.SaveConfig{Meta: engine.Meta{Title: "a", Extra: map[string]string{"b": "c"}}})))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		g := secondVersion(migrations)
		before := g.Hash()
		info, infoErr := engine.ReadSaveInfo(seal(body))
		if g.Load(seal(body)) != nil {
			equal(t, "the hash after a refusal", g.Hash(), before)
			return
		}
		assert.NoError(t, infoErr)
		equal(t, "the tick", g.World().Tick(), info.Tick)
		enginetest.Run(g, time.Second)
		saved(t, g)
	})
}
