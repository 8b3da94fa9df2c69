package scene_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

func TestATimedStateWaitsOutOtherFreezesAndYieldsToOtherChanges(t *testing.T) {
	for name, c := range map[string]struct {
		orders map[int64][]string
		ends   int64
		next   string
	}{
		"left alone":      {nil, 31, "over"},
		"a reason":        {map[int64][]string{10: {"freeze menu"}, 20: {"thaw menu"}}, 41, "over"},
		"a hit-stop":      {map[int64][]string{10: {"hit 1234567890"}}, 41, "over"},
		"asked for again": {map[int64][]string{10: {"state timed"}, 31: {"state timed"}}, 31, "over"},
		"entered again":   {map[int64][]string{10: {"state playing"}, 11: {"state timed"}}, 41, "over"},
		"another state":   {map[int64][]string{31: {"state paused"}}, 31, "paused"},
		"a restart":       {map[int64][]string{31: {"restart"}}, 31, "playing"},
	} {
		for _, freezes := range []bool{false, true} {
			t.Run(fmt.Sprint(name, freezes), func(t *testing.T) {
				s := newStage(t, func(w *ecs.World) {
					scene.DefineState(w, scene.State{Name: "timed", Freezes: freezes, Lasts: time.Second / 2, Next: "over"})
				})
				s.do("state timed")
				for s.w.Tick() < c.ends-1 {
					s.do(c.orders[s.w.Tick()+1]...)
					s.loadFrom(s)
				}
				assert.Equal(t, scene.Remaining(s.w), systems.Duration(s.w, 1))
				s.do(c.orders[c.ends]...)
				assert.Equal(t, []any{scene.CurrentState(s.w), scene.Remaining(s.w)}, []any{c.next, time.Duration(0)})
			})
		}
	}
}

func TestTimedStatesStayInSync(t *testing.T) {
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{
		New: func() *engine.Game { return engine.New(engine.Config{}, Rounds) }, Duration: 4 * time.Second,
	}))
}

func TestATimeLimitNeedsBothItsFields(t *testing.T) {
	for _, state := range []scene.State{{Lasts: 1}, {Next: "b"}, {Lasts: -1, Next: "b"}, {Lasts: 1, Next: "a"}} {
		func() {
			defer func() { assert.Equal(t, strings.Contains(fmt.Sprint(recover()), "positive Lasts"), true) }()
			state.Name = "a"
			engine.New(engine.Config{}, func(w *ecs.World) { scene.DefineState(w, state) })
		}()
	}
}
