package engine_test

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// The words of one version of a game that holds a name of every kind.
type words map[string]string

var firstWords = words{
	"level": "cave", "state": "playing", "freeze": "dialogue", "clip": "run", "marker": "step",
	"building": "hut", "goods": "wood", "tween": "glow", "item": "sword",
}

type chest struct {
	Door  string         `tickwork:"level"`
	Items map[string]int `tickwork:"item"`
	Note  string
	Glow  tween.Handle
}

var (
	chests = ecs.NewComponent[chest]("chest")
	lamps  = ecs.NewComponent[float64]("lamp")
)

func (names words) game(version int, migrations ...engine.Migration) *engine.Game {
	glow := tween.Field(names["tween"], lamps, func(radius *float64) *float64 { return radius })
	g := engine.New(engine.Config{Version: version, Migrations: migrations}, glow.Plugin, using(chests), func(w *ecs.World) {
		w.DefineName("item", names["item"])
		systems.DefineClip(w, systems.Clip{Name: names["clip"], Duration: time.Second, Markers: []systems.Marker{{Name: names["marker"]}}})
		behaviors.DefineBuilding(w, behaviors.BuildingKind{Name: names["building"], Width: 1, Height: 1, Cost: behaviors.Goods{names["goods"]: 1}})
		scene.DefineFreeze(w, names["freeze"])
		scene.DefineState(w, scene.State{Name: names["state"]})
		scene.DefineLevel(w, names["level"], func(w *ecs.World) {
			*systems.Grid.Get(w) = *nav.NewGrid(4, 4)
			e := w.Spawn(lamps.With(0), scene.During.With(names["state"]), behaviors.Stock.With(behaviors.Goods{names["goods"]: 5, "wool": 1}))
			chests.Add(w, e, chest{names["level"], map[string]int{names["item"]: 1}, "cave", glow.To(w, e, 1, time.Second)})
			systems.PlayClip(w, e, names["clip"])
			w.Spawn(behaviors.Building.With(behaviors.Structure{Kind: names["building"], Cost: behaviors.Goods{names["goods"]: 1}}))
			w.Spawn(behaviors.Building.With(behaviors.Structure{Kind: "a ruin that was never defined"}))
			systems.After(w, time.Minute, behaviors.Build.To(e, behaviors.Plan{Kind: names["building"]}))
		})
		scene.Begin(w, func(w *ecs.World) {
			scene.ChangeLevel(w, names["level"])
			scene.ChangeState(w, names["state"])
		})
	})
	g.Step()
	scene.Freeze(g.World(), names["freeze"])
	return g
}

func (names words) with(kind, name string) words {
	changed := maps.Clone(names)
	changed[kind] = name
	return changed
}

func TestARenamedNameIsRefusedAndNoticedUntilOneLineMigratesIt(t *testing.T) {
	old := firstWords.game(1)
	save, recording := saved(t, old), record(t, old, func() {})
	for kind, oldName := range firstWords {
		t.Run(kind, func(t *testing.T) {
			folder, names := t.TempDir(), firstWords.with(kind, "new")
			equal(t, "accepting", checkSchema(t, old, folder, true), "")
			for _, version := range []int{1, 2} {
				g := names.game(version)
				hash := g.Hash()
				assert.Mentions(t, g.Load(bytes.NewReader(save)), kind, oldName, "engine.RenameName")
				_, err := g.Replay(bytes.NewReader(recording))
				assert.Mentions(t, err, oldName)
				equal(t, "the hash", g.Hash(), hash)
				assert.Mentions(t, checkSchema(t, g, folder, true), fmt.Sprintf(`%s %q is gone; add engine.RenameName(2, %[1]q, "...", %[2]q)`, kind, oldName))
			}

			g := names.game(3, engine.RenameName(2, kind, "between", oldName), engine.RenameName(3, kind, "new", "between"))
			want := g.Hash()
			g.Step()
			assert.NoError(t, g.Load(bytes.NewReader(save)))
			equal(t, "the hash, as in a game that always had the name", g.Hash(), want)
			equal(t, "the schema's verdict", checkSchema(t, g, folder, true), "")

			g = names.game(2, engine.DropName(2, kind, oldName))
			assert.NoError(t, g.Load(bytes.NewReader(save)))
			equal(t, "frozen", scene.Frozen(g.World()), kind != "freeze")
			g.Step()
			equal(t, "the tick was frozen", systems.Frozen(g.World(), ecs.None), kind != "freeze")
			assert.NoError(t, g.Load(bytes.NewReader(saved(t, g))))
		})
	}
}

func TestARenameMustLeadToANameOfItsOwn(t *testing.T) {
	save := saved(t, firstWords.game(1))
	misspelt := firstWords.with("level", "cavern").game(2, engine.RenameName(2, "level", "carven", "cave"))
	assert.Mentions(t, misspelt.Load(bytes.NewReader(save)), `level "carven"`)
	merged := firstWords.with("goods", "wool").game(2, engine.RenameName(2, "goods", "wool", "wood"))
	assert.Mentions(t, merged.Load(bytes.NewReader(save)), "two keys")
	assert.Panics(t, "DropName", func() { engine.RenameName(2, "level", "", "cave") })
}

func TestCheckSchemaAsksToAcceptANewName(t *testing.T) {
	folder, g := t.TempDir(), firstWords.game(1)
	checkSchema(t, g, folder, true)
	equal(t, "with no change", checkSchema(t, g, folder, false), "")
	scene.DefineLevel(g.World(), "attic", func(*ecs.World) {})
	assert.Mentions(t, checkSchema(t, g, folder, false), `level "attic" is new`)
}

// withoutNames returns a save as release 7d4dd88 wrote it.
func withoutNames(t *testing.T, save []byte) io.Reader {
	const head = len("\x84\x6dtickwork-save\x01")
	var body map[string]cbor.RawMessage
	assert.NoError(t, cbor.Unmarshal(unsealed(save)[head:], &body))
	delete(body, "Names")
	mode, _ := cbor.CoreDetEncOptions().EncMode()
	data, err := mode.Marshal(body)
	assert.NoError(t, err)
	return seal(append(save[:head:head], data...))
}

func TestASaveThatListsNoNamesIsRefusedOnlyForItsLevelOrState(t *testing.T) {
	save := saved(t, firstWords.game(1))
	upgrade := engine.Upgrade(2, func(*ecs.World) error { return nil })
	for _, kind := range []string{"level", "state", "clip", "marker", "building", "goods"} {
		names := firstWords.with(kind, "new")
		equal(t, "a new "+kind+" refuses it", names.game(2).Load(withoutNames(t, save)) != nil, kind == "level" || kind == "state")
		assert.NoError(t, names.game(2, upgrade).Load(withoutNames(t, save)))
		assert.NoError(t, names.game(2, engine.RenameName(2, kind, "new", firstWords[kind])).Load(withoutNames(t, save)))
	}
}

func TestAScriptsNameInARequestFollowsItsRename(t *testing.T) {
	game := func(name string, migrate func(ecs.Definition) []engine.Migration) *engine.Game {
		s := script.New(name, func(s *script.Steps[int]) { s.Sleep(time.Second) })
		g := engine.New(engine.Config{Version: len(name), Migrations: migrate(s)})
		assert.NoError(t, script.Register(g.World(), s, nil))
		return g
	}
	none := func(ecs.Definition) []engine.Migration { return nil }
	old := game("a", none)
	systems.After(old.World(), 0, script.Start.To(ecs.None, script.Request{Name: "a"}))
	assert.Mentions(t, game("bb", none).Load(bytes.NewReader(saved(t, old))), `script "a"`, "engine.Rename or")
	g := game("bb", func(s ecs.Definition) []engine.Migration { return []engine.Migration{engine.Rename(2, s, "a")} })
	assert.NoError(t, g.Load(bytes.NewReader(saved(t, old))))
	g.Step()
	equal(t, "runs", len(script.Runs(g.World(), ecs.None)), 1)
}

func TestAScriptThatAwaitsADroppedTweenGoesOn(t *testing.T) {
	glow := tween.Field("glow", lamps, func(radius *float64) *float64 { return radius })
	shine := script.New("shine", func(s *script.Steps[int]) {
		tween.Play(s, func(r script.Run[int]) tween.Handle { return glow.To(r.World, r.Entity, 1, time.Hour) })
	})
	old := engine.New(engine.Config{}, glow.Plugin, using(shine))
	shine.Start(old.World(), old.World().Spawn(lamps.With(0)), 0)
	dropped := []engine.Migration{engine.Drop(1, "component/tickwork.tween.glow")}
	g := engine.New(engine.Config{Version: 1, Migrations: dropped}, tween.Plugin, using(shine, lamps))
	ended := enginetest.Record(g, script.Ended)
	assert.NoError(t, g.Load(bytes.NewReader(saved(t, old))))
	g.Step()
	equal(t, "the reason", ended.Data()[0].Reason, tween.ReasonStopped)
}

func TestALoadedGameFreezesAsItsStateNowSays(t *testing.T) {
	game := func(version int, freezes bool) *engine.Game {
		return engine.New(engine.Config{Version: version}, func(w *ecs.World) {
			scene.DefineState(w, scene.State{Name: "map", Freezes: freezes})
			scene.Begin(w, func(w *ecs.World) { scene.ChangeState(w, "map") })
		})
	}
	for _, freezes := range []bool{false, true} {
		g := game(2, freezes)
		assert.NoError(t, g.Load(bytes.NewReader(saved(t, game(1, !freezes)))))
		g.Step()
		equal(t, "frozen", systems.Frozen(g.World(), ecs.None), freezes)
	}
	assert.Panics(t, `"dialogue"`, func() { scene.Freeze(firstWords.game(1).World(), "dialog") })
}

func walkersGame(version int, kind nav.Kind, migrations ...engine.Migration) (*engine.Game, ecs.Entity) {
	g := engine.New(engine.Config{Version: version, Migrations: migrations}, func(w *ecs.World) { systems.DefineWalkerKind(w, kind) })
	systems.SetMap(g.World(), nav.NewMap(4, 4, func(nav.Cell) nav.Terrain { return nav.Terrain{Name: "mud of the " + kind.Name} }))
	return g, g.World().Spawn(systems.Walker.With(systems.Body{Kind: kind.Name}))
}

func TestATerrainAndAKindOfWalkerFollowTheirRenames(t *testing.T) {
	kind := func(name string) nav.Kind {
		return nav.Kind{Name: name, Costs: map[string]float64{"mud of the " + name: 2}}
	}
	folder := t.TempDir()
	old, e := walkersGame(1, kind("ox"))
	checkSchema(t, old, folder, true)
	g, _ := walkersGame(2, kind("cow"))
	assert.Mentions(t, checkSchema(t, g, folder, true), `walker "ox" is gone`, `terrain "mud of the ox" is gone`)
	assert.Mentions(t, g.Load(bytes.NewReader(saved(t, old))), "engine.RenameName")

	g, _ = walkersGame(2, kind("cow"), engine.RenameName(2, "walker", "cow", "ox"), engine.RenameName(2, "terrain", "mud of the cow", "mud of the ox"))
	equal(t, "the schema's verdict", checkSchema(t, g, folder, true), "")
	assert.NoError(t, g.Load(bytes.NewReader(saved(t, old))))
	equal(t, "the kind", systems.Walker.Get(g.World(), e).Kind, "cow")
	equal(t, "the terrain", systems.MapOf(g.World()).At(nav.Cell{}).Name, "mud of the cow")
}

func TestPlainGroundAndWalkersOfNoKindNeedNoMigration(t *testing.T) {
	costs := func(w *ecs.World) { systems.DefineWalkerKind(w, nav.Kind{Costs: map[string]float64{"": 2}}) }
	folder := t.TempDir()
	checkSchema(t, engine.New(engine.Config{}, systems.Movement), folder, true)
	equal(t, "with costs", checkSchema(t, engine.New(engine.Config{}, costs), folder, false), "")
	checkSchema(t, engine.New(engine.Config{}, costs), folder, true)
	equal(t, "without them again", checkSchema(t, engine.New(engine.Config{}, systems.Movement), folder, false), "")
}
