package engine_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

// holding returns a maker of games whose one resource has a value that no
// narrower type holds.
func holding[T any](extreme T) func(engine.Config) *engine.Game {
	r := ecs.NewResource[T]("value")
	return func(config engine.Config) *engine.Game {
		return engine.New(config, using(r), func(w *ecs.World) { *r.Get(w) = extreme })
	}
}

// schemaOf returns a folder with the schema of a game.
func schemaOf(t *testing.T, g *engine.Game) (folder string) {
	folder = t.TempDir()
	equal(t, "accepting", checkSchema(t, g, folder, true), "")
	return folder
}

func TestTheSchemaCheckAndALoadAgreeOnEveryPairOfTypes(t *testing.T) {
	type forest struct {
		Branches []forest
		Age      int8
	}
	types := []func(engine.Config) *engine.Game{
		holding(true), holding(float32(0.1)), holding(0.1),
		holding([2]int8{-128, 127}), holding([2]int16{-32768, 32767}), holding([2]int64{math.MinInt64, math.MaxInt64}),
		holding([2]uint8{0, 255}), holding([2]uint16{0, 65535}), holding([2]uint64{0, math.MaxUint64}),
		holding([3]int8{-128, 127, 1}), holding([]int8{-128, 127, 1, 1}), holding([]int16{-32768, 32767, 1, 1}),
		holding(map[int8]bool{-128: true}), holding(map[int16]bool{-32768: true}), holding(map[int8]int8{-1: -1}),
		holding(struct{ A int8 }{-1}), holding(struct{ A, B int16 }{-999, 1}), holding(struct{ A string }{"a"}),
		holding(tree{[]tree{{[]tree{{[]tree{}}}}}}), holding(forest{[]forest{{[]forest{{Age: 1}}, 1}}, 1}),
		holding(struct{ Branches []struct{} }{make([]struct{}, 1)}),
	}
	for i, old := range types {
		folder, file := schemaOf(t, old(engine.Config{Version: 1})), saved(t, old(engine.Config{Version: 1}))
		for j, updated := range types {
			g := updated(engine.Config{Version: 2})
			verdict, err := checkSchema(t, g, folder, false), g.Load(bytes.NewReader(file))
			if strings.Contains(verdict, "would not load") != (err != nil) {
				t.Errorf("type %d to type %d: the load says %v, and the check says %s", i, j, err, verdict)
			}
		}
	}
}

func TestTheSchemaCheckNamesEachChangeWithItsRemedy(t *testing.T) {
	type item struct{ Count int16 }
	type before struct {
		Items map[string][]item
		Owner ecs.Entity
	}
	type narrowed struct {
		Items map[string][]struct{ Count int8 }
		Owner systems.Task
	}
	type grown struct {
		Items map[string][]struct{ Count, Worn int32 }
		Owner ecs.Entity
	}
	old, value := holding(before{})(engine.Config{Version: 1}), ecs.NewResource[int]("value")
	folder, two := schemaOf(t, old), engine.Config{Version: 2}
	converting := func(m engine.Migration) *engine.Game {
		return engine.New(engine.Config{Version: 2, Migrations: []engine.Migration{m}}, using(value))
	}
	for _, c := range []struct {
		game *engine.Game
		want []string
	}{
		{engine.New(two), []string{`resource/value is gone; add engine.Rename(2, ..., "value") or engine.Drop(2, "resource/value")`}},
		{holding(narrowed{})(two), []string{"field Items[value][].Count was int16 and is int8; add an engine.Convert for version 2", "Owner was entity and is task"}},
		{holding(struct{ Owner ecs.Entity }{})(two), []string{"field Items is gone; add engine.DropField"}},
		{holding(narrowed{})(engine.Config{Version: 1}), []string{"Raise Config.Version to 2", "delete v1.json"}},
		{holding(before{})(engine.Config{Version: 2, Rate: 30}), []string{"the rate was 60"}},
		{holding(before{})(engine.Config{}), []string{"version 1 of the game, and this is version 0"}},
		{converting(engine.Convert(2, value, func(item) int { return 0 })), []string{"field Items does not fit engine_test.item, which the engine.Convert for version 2 reads"}},
		{converting(engine.Convert(2, value, func(before) string { return "" })), []string{"after its Convert for version 2 was string and is int"}},
		{converting(engine.Convert(2, value, func(before) int { return 0 })), []string{"there is no schema of version 2"}},
		{holding(grown{})(engine.Config{Version: 1}), []string{"load, with these changes", "Count was int16 and is int32", "Worn is new: it starts as zero"}},
	} {
		assert.Mentions(t, checkSchema(t, c.game, folder, false), c.want...)
	}
}

func TestTheSchemaCheckFollowsWaits(t *testing.T) {
	type steps = *script.Steps[int]
	game := func(version int, build func(steps), migrate func(ecs.Definition) engine.Migration) *engine.Game {
		s, config := script.New("quest", build), engine.Config{Version: version}
		if migrate != nil {
			config.Migrations = []engine.Migration{migrate(s)}
		}
		return engine.New(config, using(s, said))
	}
	folder := schemaOf(t, game(1, func(s steps) { s.Sleep(1); script.Await(s, said, nil).Label("ask") }, nil))

	longer := func(s steps) { s.Sleep(1); s.Sleep(1).Label("rest"); script.Await(s, said, nil).Label("ask") }
	assert.Mentions(t, checkSchema(t, game(2, longer, nil), folder, false), "would not load", "the unlabelled wait at step 0")
	end := func(s ecs.Definition) engine.Migration { return engine.EndRuns(2, s, "") }
	assert.Mentions(t, checkSchema(t, game(2, longer, end), folder, false), "with these changes", `wait "rest" is new`)

	timed := func(s steps) { s.Sleep(1); script.Await(s, said, nil).Timeout(time.Second).Label("beg") }
	rename := func(s ecs.Definition) engine.Migration { return engine.RenameLabel(2, s, "beg", "ask") }
	assert.Mentions(t, checkSchema(t, game(2, timed, rename), folder, false), `wait "beg" was (await, timeout none) and is (await, timeout 1s)`)
}

func TestEveryEarlierSchemaIsChecked(t *testing.T) {
	folder := schemaOf(t, engine.New(engine.Config{Version: 9}, using(deaths)))
	drop := []engine.Migration{engine.Drop(10, "resource/deaths")}
	equal(t, "accepting", checkSchema(t, engine.New(engine.Config{Version: 10, Migrations: drop}), folder, true), "")
	assert.Mentions(t, checkSchema(t, engine.New(engine.Config{Version: 10}), folder, false), "saves of version 9 would not load")
}

func TestASchemaMayBeReformattedAndABadOneIsNamed(t *testing.T) {
	g := secondVersion(migrations)
	folder := schemaOf(t, g)
	path := filepath.Join(folder, "v2.json")
	good, err := os.ReadFile(path)
	assert.NoError(t, err)
	check := func(content string) string {
		assert.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		return checkSchema(t, g, folder, false)
	}
	equal(t, "as Notepad saves it", check("\ufeff"+strings.ReplaceAll(string(good), "\n", "\r\n\r\n")), "")
	for _, bad := range []string{"", "{}", "null", string(good[:100]), "<<<<<<< HEAD\n" + string(good)} {
		assert.Mentions(t, check(bad), "v2.json is not a schema")
	}
	assert.Mentions(t, check(strings.Replace(string(good), `"version": 2`, `"version": 1`, 1)), "name it v1.json")
}

func FuzzSchema(f *testing.F) {
	for _, name := range []string{"v1.json", "v2.json"} {
		data, err := os.ReadFile(filepath.Join("testdata", "schema", name))
		assert.NoError(f, err)
		f.Add(bytes.Replace(data, []byte(`"version": 2`), []byte(`"version": 1`), 1))
	}
	f.Add([]byte(`{"format":"tickwork-schema 1","version":1,"rate":60,"definitions":{"":null,"script/patrol":null,"component/unit":{"Stats":"as $","[-1]":null}}}`))
	folder, g := f.TempDir(), secondVersion(migrations)
	f.Fuzz(func(t *testing.T, data []byte) {
		assert.NoError(t, os.WriteFile(filepath.Join(folder, "v1.json"), data, 0o600))
		assert.Mentions(t, checkSchema(t, g, folder, false), "enginetest: ") // version 2 is not accepted
	})
}
