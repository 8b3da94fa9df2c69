package host_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

type temper uint8

func (m *temper) String() string { return []string{"calm", "cross"}[*m] }

type knight struct {
	Name   string
	Temper temper
	Rest   time.Duration
	Aim    geom.Vec
	Armed  bool
	Gear   map[string]purse
	wounds []int8
	Squire ecs.Entity
}

func (k knight) Validate() error {
	if k.Rest < 0 {
		return errors.New("no rest is negative")
	}
	return nil
}

var (
	knights = ecs.NewComponent[knight]("knight")
	tithe   = ecs.NewResource[int]("tithe")
	coffers = ecs.NewResource[int]("coffers")
)

func firstKnight(w *ecs.World) ecs.Entity { return ecs.NewQuery1(knights).First(w) }

func court(w *ecs.World) {
	systems.Space(w)
	w.Use(knights, tithe, coffers)
	first := w.Spawn(knights.With(knight{Name: "Kay", Gear: map[string]purse{"belt": {3}}, wounds: []int8{4}}), systems.Position.With(systems.At(geom.V(1, 1))))
	knights.Get(w, first).Squire = w.Spawn(knights.With(knight{Name: "Wart"}))
	*tithe.Get(w) = 1
	w.AddSystem("collect", func(w *ecs.World) { *coffers.Get(w) += *tithe.Get(w) })
}

func (r *rig) edit(row, text string, end input.Key) {
	r.t.Helper()
	r.press(row)
	r.devices.Typed = []rune(text)
	r.frame(0)
	r.devices.Typed = nil
	r.frame(0, end)
}

func TestTheInspectorEditsEachKindOfValue(t *testing.T) {
	r := newRig(t, newGame(court), host.Config{})
	r.keys(input.KeyF1)
	r.wantShown("Temper:calm", "Squire:1v1 Wart")
	for row, text := range map[string]string{
		"Name:": "Sir Kay", "Temper:": "Cross", "Rest:": "1.5s", "Aim:": "2, -3.5", "Coins:": " 12", "[0]:": "-7", "point:": "8 9",
	} {
		r.edit(row, text, input.KeyEnter)
	}
	r.press("Armed:")
	w, e := r.World(), firstKnight(r.World())
	assert.Equal(t, *knights.Get(w, e), knight{
		"Sir Kay", 1, 1500 * time.Millisecond, geom.V(2, -3.5), true, map[string]purse{"belt": {12}}, []int8{-7}, knights.Get(w, e).Squire,
	})
	assert.Equal(t, systems.Nearest(w, geom.V(8, 9), .1, nil), e)
}

func TestAnEditThatIsRefusedCancelledOrOvertakenChangesNothing(t *testing.T) {
	r := newRig(t, newGame(court), host.Config{})
	r.keys(input.KeyF1)
	before := r.game.Hash()
	for _, c := range [][3]string{
		{"[0]:", "200", "fits int8"}, {"Rest:", "-1s", "no rest is negative"}, {"Aim:", "5 NaN", "a number"}, {"Aim:", "5", "two numbers"},
		{"Temper:", "merry", "whole number"}, {"Coins:", "1.5", "whole number"},
	} {
		r.edit(c[0], c[1], input.KeyEnter)
		r.wantShown(c[2])
	}
	r.edit("Name:", "Bors", input.KeyEscape)
	r.edit("Name:", "", input.KeyEnter)

	var state engine.Snapshot
	assert.NoError(t, r.game.Snapshot(&state))
	r.edit("Name:", "Bors", input.KeyS)
	r.wantShown("Name:Bors_")
	assert.NoError(t, r.game.Restore(&state))
	r.keys(input.KeyEnter)
	assert.Equal(t, r.game.Hash(), before)
}

func TestTheRewindARecordingAndTheLastMinuteKeepAnEdit(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t, newGame(court), host.Config{})
	var recording bytes.Buffer
	recorder, err := r.game.Record(&recording, engine.RecordConfig{})
	assert.NoError(t, err)
	r.ticks(5)
	r.keys(input.KeyF1)
	r.press("Data")
	r.edit("  1", "100", input.KeyEnter)
	r.ticks(3)
	assert.NoError(t, recorder.Close())
	r.keys(input.KeyF6)
	r.wantShown("Saved recording-")
	r.press("Back")
	assert.Equal(t, *coffers.Get(r.World()), 205)

	saved, err := filepath.Glob("*.rec")
	assert.NoError(t, err)
	lastMinute, err := os.ReadFile(saved[0])
	assert.NoError(t, err)
	for _, file := range [][]byte{recording.Bytes(), lastMinute} {
		viewer := newGame(court)
		playback, err := viewer.Replay(bytes.NewReader(file))
		assert.NoError(t, err)
		assert.NoError(t, playback.SeekTo(8))
		assert.Equal(t, *coffers.Get(viewer.World()), 305)
	}
}

func TestAMatchCannotBeEdited(t *testing.T) {
	r := newRaceRig(t)
	r.play(1, input.KeyF1)
	r.wantShown("point:")
	if _, offered := r.Button("point:"); offered {
		t.Error("the position takes a click")
	}
}
