package systems_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

func TestSwitchClipRestartsOnlyAnotherClip(t *testing.T) {
	game := engine.New(engine.Config{})
	w := game.World()
	systems.DefineClip(w, systems.Clip{Name: "run", Duration: time.Second, Loop: true})
	systems.DefineClip(w, systems.Clip{Name: "jump", Duration: time.Second})
	e := w.Spawn()
	play := func(clip string, ticks int) time.Duration {
		for range ticks {
			systems.SwitchClip(w, e, clip)
			game.Step()
		}
		name, elapsed := systems.PlayingClip(w, e)
		assert.Equal(t, name, clip)
		return elapsed
	}
	assert.Equal(t, play("run", 30), time.Second/2)
	assert.Equal(t, play("jump", 15), time.Second/4)
}
