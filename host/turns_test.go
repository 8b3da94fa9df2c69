package host_test

import (
	"fmt"
	"testing"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func TestAGridStepComesWithAPressAndRepeatsTheLastKey(t *testing.T) {
	var steps []nav.Cell
	r := newRig(t, newGame(), host.Config{Update: func(h *host.Host) {
		if step := h.Input().GridStep(); step != (nav.Cell{}) {
			steps = append(steps, step)
		}
	}})
	want := func(taken string) {
		t.Helper()
		assert.Equal(t, fmt.Sprint(steps), taken)
		steps = nil
	}
	r.keys(input.KeyUp, input.KeyUp)
	r.ticks(30)
	want("[{0 -1} {0 -1}]")

	r.hold(input.KeyRight)
	r.keys(input.KeyRight)
	r.ticks(12)
	want("[{1 0}]")
	r.ticks(13)
	want("[{1 0} {1 0} {1 0}]")
	r.frame(time.Minute)
	r.ticks(2)
	want("[{1 0}]")

	r.hold(input.KeyRight, input.KeyDown)
	r.keys(input.KeyDown)
	r.ticks(13)
	want("[{0 1} {0 1}]")
	r.hold(input.KeyRight)
	r.ticks(14)
	want("[{1 0}]")

	r.ShowMenu(host.Menu{Items: []host.MenuItem{host.Item("Play", nil)}})
	r.keys(input.KeyDown)
	r.ticks(30)
	want("[]")
}

func TestGlideFollowsAStepAndJumpsAfterALongMoveOrARestore(t *testing.T) {
	game := newGame(systems.Space)
	w := game.World()
	e := w.Spawn(systems.Position.With(systems.At(geom.Vec{})))
	var start engine.Snapshot
	assert.NoError(t, game.Snapshot(&start))
	var drawn geom.Vec
	hidden := false
	r := newRig(t, game, host.Config{Draw: func(f *host.Frame) {
		if !hidden {
			drawn = f.Glide(e, 8)
			assert.Equal(t, f.Glide(e, 8), drawn)
		}
	}})
	wantAfterAFrame := func(x float64) {
		t.Helper()
		r.frame(time.Second / 16)
		assert.Equal(t, drawn, geom.V(x, 0))
	}
	systems.MoveTo(w, e, geom.V(1, 0))
	wantAfterAFrame(.5)
	wantAfterAFrame(1)
	wantAfterAFrame(1)

	assert.NoError(t, game.Restore(&start))
	wantAfterAFrame(0)
	systems.MoveTo(w, e, geom.V(3, 0))
	wantAfterAFrame(3)

	hidden = true
	systems.MoveTo(w, e, geom.V(4, 0))
	r.ticks(1)
	hidden = false
	wantAfterAFrame(4)
}
