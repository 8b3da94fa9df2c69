package tuning_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/tuning"
)

type element uint8

func (e *element) UnmarshalText(text []byte) error {
	i := slices.Index([]string{"earth", "fire"}, string(text))
	if i < 0 {
		return fmt.Errorf("there is no element %q", text)
	}
	*e = element(i)
	return nil
}

type unit struct {
	Cost    int16
	Element element
}

type numbers struct {
	RunSpeed float64
	Lives    uint8
	Hard     bool
	Title    string
	Reload   time.Duration
	Wind     geom.Vec
	Range    [2]float32
	Waves    []unit
	Units    map[string]unit
	Bonus    map[int]int
	Resists  map[element]float64
}

func (n numbers) Validate() error {
	if n.RunSpeed < 0 {
		return errors.New("no one runs backwards")
	}
	return nil
}

var (
	table    = tuning.New[numbers]("numbers")
	distance = ecs.NewResource[float64]("distance")
)

func load(text string) (*tuning.File, error) {
	return table.Load(fstest.MapFS{"n.toml": {Data: []byte(text)}}, "n.toml")
}

func mustLoad(t *testing.T, text string) *tuning.File {
	t.Helper()
	file, err := load(text)
	assert.NoError(t, err)
	return file
}

func newGame(file *tuning.File) *engine.Game {
	return engine.New(engine.Config{}, scene.Plugin, file.Plugin, func(w *ecs.World) {
		w.Use(distance)
		w.AddSystem("run", func(w *ecs.World) { *distance.Get(w) += table.Get(w).RunSpeed })
		scene.Begin(w, func(*ecs.World) {})
	})
}

const whole = `# a comment
run_speed = 7
LIVES = 3.0
hard = true
title = "Öl"
reload = "1.5 s"
wind = {x = 1.5, y = -2}
range = [1, 2.5]
bonus = {-1 = 5, 10 = 6}
resists.fire = 0.5

[[waves]]
cost = 4

[units.Archer]
cost = 25
element = "fire"
`

func TestEveryKindOfValueIsReadHoweverTheFileWasSaved(t *testing.T) {
	want := numbers{
		RunSpeed: 7, Lives: 3, Hard: true, Title: "Öl", Reload: 1500 * time.Millisecond, Wind: geom.V(1.5, -2), Range: [2]float32{1, 2.5},
		Waves: []unit{{Cost: 4}}, Units: map[string]unit{"Archer": {25, 1}}, Bonus: map[int]int{-1: 5, 10: 6}, Resists: map[element]float64{1: .5},
	}
	for _, text := range []string{whole, "\ufeff" + strings.ReplaceAll(whole, "\n", "\r\n\r\n"), strings.ReplaceAll(whole, "run_speed", "\tRun-Speed")} {
		assert.Equal(t, *table.Get(newGame(mustLoad(t, text)).World()), want)
	}
}

func TestABadFileIsRefusedWithItsCauseAndLeavesTheOldNumbers(t *testing.T) {
	file := mustLoad(t, "run_speed = 2")
	for text, cause := range map[string]string{
		"":                            "empty",
		"lives = 1\nrun_speed = 1,5":  "line 2",
		"run_sped = 1":                "run_sped is no field of tuning_test.numbers, which has RunSpeed, Lives",
		"run_speed = 1\nRunSpeed = 2": "RunSpeed and run_speed are the same field",
		"run_speed = nan":             "run_speed must be a number",
		`run_speed = "7"`:             `is the text "7"`,
		"run_speed = -1":              "no one runs backwards",
		"lives = 256":                 "fits uint8",
		"lives = -1":                  "fits uint8",
		"hard = 1":                    "true or false",
		"title = 1":                   "in quotes",
		"reload = 2":                  `"1.5s"`,
		"wind = 2":                    "a table",
		"waves = 2":                   "a list",
		"range = [1]":                 "range must have 2 values",
		"range = [1, 1e40]":           "range[1] must be a number",
		"bonus.ten = 1":               "a key of bonus must be a whole number",
		"resists = {1 = 1, fire = 2}": "resists.fire is given twice",
		"units.a.cost = 1.5":          "units.a.cost must be a whole number",
		`units.a.element = "air"`:     `units.a.element: there is no element "air"`,

		strings.Repeat("#", 1<<20+1): "limit",
	} {
		_, err := load(text)
		assert.Mentions(t, err, "n.toml: ", cause)
		assert.Mentions(t, file.Replace([]byte(text)), cause)
	}
	assert.Equal(t, table.Get(newGame(file).World()).RunSpeed, 2)
	_, err := table.Load(fstest.MapFS{}, "n.toml")
	assert.Equal(t, errors.Is(err, fs.ErrNotExist), true)
}

func TestAFieldWithNoKeyIsLogged(t *testing.T) {
	var said strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&said)
	mustLoad(t, whole)
	assert.Equal(t, said.String(), "")
	mustLoad(t, strings.Replace(whole, "hard = true", "", 1))
	assert.Mentions(t, &said, "n.toml has no key for Hard")
	mustLoad(t, strings.Replace(whole, ", y = -2", "", 1))
	assert.Mentions(t, &said, "n.toml has no key for Wind.Y")
}

func TestGamesThatShareAFileShareNoMemory(t *testing.T) {
	file := mustLoad(t, whole)
	first := table.Get(newGame(file).World())
	first.Waves[0].Cost, first.Units["Archer"] = 99, unit{}
	second := table.Get(newGame(file).World())
	assert.Equal(t, []int16{second.Waves[0].Cost, second.Units["Archer"].Cost}, []int16{4, 25})
}

func TestAnOldSaveTakesNewNumbersButAnEditOutlastsTheSameOnes(t *testing.T) {
	old := newGame(mustLoad(t, "run_speed = 2"))
	table.Get(old.World()).RunSpeed = 3
	var save bytes.Buffer
	assert.NoError(t, old.Save(&save))
	for text, want := range map[string]float64{"# the same\nRunSpeed = 2.0": 3, "run_speed = 5": 5} {
		file := mustLoad(t, text)
		game := newGame(file)
		assert.NoError(t, game.Load(bytes.NewReader(save.Bytes())))
		file.Apply(game.World())
		assert.Equal(t, table.Get(game.World()).RunSpeed, want)
	}
}

type withGravity struct{ RunSpeed, Gravity float64 }

func (n withGravity) Validate() error {
	if n.Gravity <= 0 {
		return errors.New("things must fall")
	}
	return nil
}

func TestAnOldSaveLoadsThoughValidateRefusesTheZeroOfANewField(t *testing.T) {
	files := fstest.MapFS{"1": {Data: []byte("run_speed = 2")}, "2": {Data: []byte("run_speed = 3\ngravity = 9")}}
	first, err := tuning.New[struct{ RunSpeed float64 }]("numbers").Load(files, "1")
	assert.NoError(t, err)
	var save bytes.Buffer
	assert.NoError(t, engine.New(engine.Config{Version: 1}, first.Plugin).Save(&save))

	updated := tuning.New[withGravity]("numbers")
	second, err := updated.Load(files, "2")
	assert.NoError(t, err)
	sameVersion := engine.New(engine.Config{Version: 1}, second.Plugin)
	assert.Mentions(t, sameVersion.Load(bytes.NewReader(save.Bytes())), "things must fall")
	game := engine.New(engine.Config{Version: 2}, second.Plugin)
	assert.NoError(t, game.Load(&save))
	assert.Equal(t, *updated.Get(game.World()), withGravity{3, 9})
}

func TestAChangeOutlastsARestart(t *testing.T) {
	game := newGame(mustLoad(t, "run_speed = 2"))
	game.Step(table.Change.For(events.Broadcast, numbers{RunSpeed: 9}))
	scene.Restart(game.World())
	game.Step()
	game.Step()
	assert.Equal(t, *distance.Get(game.World()), 9)
}

func TestChangesAreState(t *testing.T) {
	file := mustLoad(t, whole)
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{
		New:      func() *engine.Game { return newGame(file) },
		Duration: 2 * time.Second,
		Commands: func(w *ecs.World) []events.Command {
			return []events.Command{table.Change.For(events.Broadcast, numbers{RunSpeed: float64(w.Tick()), Waves: make([]unit, w.Tick()%3)})}
		},
	}))
}

func FuzzAFileIsRefusedOrCanBeSaved(f *testing.F) {
	f.Add(whole)
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := load(text); err == nil {
			assert.NoError(t, newGame(file).Save(new(bytes.Buffer)))
		}
	})
}
