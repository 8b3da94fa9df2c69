package host_test

import (
	"bytes"
	"testing"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestTimelinePausesStepsAndChangesSpeed(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.ticks(10)
	r.frame(oneTick, input.KeyF3)
	r.ticks(5)
	r.wantTick(10)
	r.frame(oneTick, input.KeyF4, input.KeyMouseLeft)
	r.wantApplied("11 poke 0,0")
	r.press("Step")
	r.wantTick(12)
	r.press("Back")
	r.wantTick(11)
	r.press("+")
	r.frame(0, input.KeyPageUp)
	r.press("Play")
	r.ticks(1)
	r.wantTick(15)
	r.press("4×")
	r.press("−")
	r.ticks(4)
	r.wantTick(17)
}

// dragBar holds the button down on the bar, a part of the way along it.
func (r *rig) dragBar(part float64) {
	bar := r.button("bar").Grow(-8)
	r.devices.Cursor = geom.V(bar.Min.X+part*bar.Size().X, bar.Center().Y)
	if len(r.devices.Held) == 0 {
		r.hold(input.KeyMouseLeft)
		r.frame(oneTick, input.KeyMouseLeft)
	} else {
		r.frame(oneTick)
	}
}

func TestDraggingTheBarRewindsBothWaysAndPlaysOn(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	hashes := []engine.Hash{r.game.Hash()}
	for i := range 100 {
		switch i {
		case 10:
			r.hold(input.KeyD)
		case 60:
			r.hold()
		}
		r.ticks(1)
		hashes = append(hashes, r.game.Hash())
	}
	r.frame(0, input.KeyF2)
	for _, drag := range []struct {
		part float64
		tick int64
	}{{.05, 5}, {.9, 90}, {-1, 0}, {2, 100}, {.3, 30}} {
		r.dragBar(drag.part)
		r.wantTick(drag.tick)
		if r.game.Hash() != hashes[drag.tick] {
			t.Errorf("tick %d is not as it was", drag.tick)
		}
	}
	r.hold()
	r.ticks(2)
	r.press("Play")
	r.ticks(1)
	r.wantApplied("11 steer 1,0", "61 steer 0,0", "31 steer 0,0")
}

// replayed returns a game at the start of a ten-tick recording of another.
func replayed(t *testing.T) (game, recorded *engine.Game, playback *engine.Playback) {
	var file bytes.Buffer
	recorded = newGame()
	recorder, err := recorded.Record(&file, engine.RecordConfig{})
	assert.NoError(t, err)
	recorded.Step(steer.For(events.Broadcast, geom.V(0, 1)))
	for range 9 {
		recorded.Step()
	}
	assert.NoError(t, recorder.Close())

	game = newGame()
	playback, err = game.Replay(&file)
	assert.NoError(t, err)
	return game, recorded, playback
}

func TestRestoreDuringAPlaybackGoesLive(t *testing.T) {
	game, recorded, playback := replayed(t)
	var end engine.Snapshot
	assert.NoError(t, recorded.Snapshot(&end))
	r := newRig(t, game, host.Config{Playback: playback, Update: func(h *host.Host) {
		if h.Input().Pressed(host.Click) {
			assert.NoError(t, game.Restore(&end))
		}
	}})
	r.clickAt(geom.Vec{})
	r.ticks(20)
	r.wantTick(30)
	assert.NoError(t, playback.Err())
}

func TestPlaybackSeeksIgnoresThePlayerAndThenGoesLive(t *testing.T) {
	game, recorded, playback := replayed(t)
	r := newRig(t, game, host.Config{Playback: playback})
	r.frame(0, input.KeyF2, input.KeyMouseLeft, input.KeyA)
	r.ticks(15)
	r.dragBar(.5)
	r.wantTick(5)
	r.hold()
	r.frame(0)
	r.press("Play")
	r.frame(3 * oneTick)
	r.frame(3 * oneTick)
	if game.Hash() != recorded.Hash() || !r.Loop().Paused() || playback.Err() != nil {
		t.Fatalf("the playback did not pause on its last state: %v", playback.Err())
	}
	r.press("Play")
	r.ticks(3)
	r.wantApplied("1 steer 0,1", "11 steer 0,0")
}

func TestNoToolsLeavesTheirKeysToTheGame(t *testing.T) {
	r := newRig(t, newGame(), host.Config{NoTools: true, Keys: host.Keymap{host.Click: {input.KeyF3}}})
	r.frame(oneTick, input.KeyF1, input.KeyF2, input.KeyF3)
	r.wantApplied("1 poke 0,0")
	if _, shown := r.Button(""); shown {
		t.Error("a tool is drawn")
	}
}
