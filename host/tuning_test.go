package host_test

import (
	"bytes"
	"testing"
	"testing/fstest"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/tuning"
)

var (
	wages  = tuning.New[struct{ Wage int }]("wages")
	earned = ecs.NewResource[int]("earned")
)

func loadWages(t *testing.T, text string) *tuning.File {
	file, err := wages.Load(fstest.MapFS{"wages.toml": {Data: []byte(text)}}, "wages.toml")
	assert.NoError(t, err)
	return file
}

func earning(w *ecs.World) {
	w.Use(earned)
	w.AddSystem("earn", func(w *ecs.World) { *earned.Get(w) += wages.Get(w).Wage })
}

func TestNewNumbersShowInAPauseAndARecordingHasThemAtTheirTick(t *testing.T) {
	file := loadWages(t, "wage = 1")
	r := newRig(t, newGame(file.Plugin, earning), host.Config{})
	var recording bytes.Buffer
	recorder, err := r.game.Record(&recording, engine.RecordConfig{})
	assert.NoError(t, err)
	r.ticks(5)
	r.keys(input.KeyF3)
	assert.NoError(t, file.Replace([]byte("wage = 100")))
	r.frame(0)
	assert.Equal(t, wages.Get(r.World()).Wage, 100)
	r.keys(input.KeyF3)
	r.ticks(2)
	assert.Equal(t, *earned.Get(r.World()), 205)
	assert.NoError(t, recorder.Close())

	later := loadWages(t, "wage = 7")
	viewer := newGame(later.Plugin, earning)
	playback, err := viewer.Replay(&recording)
	assert.NoError(t, err)
	v := newRig(t, viewer, host.Config{Playback: playback})
	v.ticks(2)
	assert.NoError(t, later.Replace([]byte("wage = 1000")))
	v.ticks(5)
	assert.NoError(t, playback.Err())
	assert.Equal(t, *earned.Get(v.World()), 205)
}

func TestARewindShowsTheOldNumbersAndPlaysOnWithTheNew(t *testing.T) {
	file := loadWages(t, "wage = 1")
	r := newRig(t, newGame(file.Plugin, earning), host.Config{})
	r.ticks(5)
	assert.NoError(t, file.Replace([]byte("wage = 100")))
	r.ticks(1)
	r.keys(input.KeyF2)
	r.press("Back")
	r.press("Back")
	assert.Equal(t, wages.Get(r.World()).Wage, 1)
	r.press("Step")
	assert.Equal(t, *earned.Get(r.World()), 104)
}

func TestAMatchTakesNewNumbersAtOneTickOnlyIfItListsThem(t *testing.T) {
	for listed, want := range map[bool]int{true: 100, false: 1} {
		r := &raceRig{network: nettest.New(nettest.Config{Frame: oneTick})}
		file := loadWages(t, "wage = 1")
		r.join(t, func() *engine.Game {
			return newGame(file.Plugin, earning, func(w *ecs.World) {
				netplay.AllowBroadcasts(w, poke, steer)
				if listed {
					netplay.AllowBroadcasts(w, wages.Change)
				}
			})
		}, 60*time.Millisecond)
		r.rig = newRig(t, r.own.Game(), host.Config{Session: r.own})
		r.play(100)
		assert.NoError(t, file.Replace([]byte("wage = 100")))
		r.play(50)

		// What each would lack had the new wage held from the start tells the tick of the change.
		lacks := func(s *netplay.Session) int {
			w := s.Confirmed().World()
			assert.Equal(t, wages.Get(w).Wage, want)
			return int(w.Tick())*want - *earned.Get(w)
		}
		assert.Equal(t, lacks(r.own), lacks(r.rival))
	}
}
