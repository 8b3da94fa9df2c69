package host_test

import (
	"errors"
	"image"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

// runnerGame has an entity that moves 10 cells in each tick, but for a teleport to 100 in the second.
func runnerGame() (game *engine.Game, e ecs.Entity) {
	game = newGame(systems.Space, func(w *ecs.World) {
		e = w.Spawn(systems.Position.With(systems.At(geom.Vec{})))
		w.AddSystem("run", func(w *ecs.World) {
			if at, _ := systems.PointOf(w, e); w.Tick() == 2 {
				systems.Teleport(w, e, geom.V(100, 0))
			} else {
				systems.MoveTo(w, e, at.Add(geom.V(10, 0)))
			}
		})
	})
	return game, e
}

func TestMotionIsInterpolatedAndTeleportsAndRestoresSnap(t *testing.T) {
	game, e := runnerGame()
	var x float64
	var at time.Duration
	r := newRig(t, game, host.Config{Draw: func(f *host.Frame) { x, at = f.Position(e).X, f.Time }})
	want := func(wantX float64, wantAt time.Duration) {
		t.Helper()
		if x != wantX || at != wantAt {
			t.Errorf("drawn at x %g and time %v, want %g and %v", x, at, wantX, wantAt)
		}
	}
	r.frame(oneTick * 3 / 2)
	want(5, oneTick/2)
	var s engine.Snapshot
	assert.NoError(t, game.Snapshot(&s))
	r.frame(oneTick)
	want(100, oneTick*3/2)
	assert.NoError(t, game.Restore(&s))
	r.frame(0)
	want(10, oneTick)
}

func TestCameraGlidesAfterAnEntityAndJumpsAfterARestore(t *testing.T) {
	game, e := runnerGame()
	var start engine.Snapshot
	assert.NoError(t, game.Snapshot(&start))
	r := newRig(t, game, host.Config{})
	r.Follow(e)
	r.frame(0)
	r.frame(oneTick * 3 / 2)
	if x := r.Camera().Center().X; x <= 0 || x >= 5 {
		t.Errorf("the camera is at %g, not on its way to 5", x)
	}
	assert.NoError(t, game.Restore(&start))
	r.frame(0)
	if r.Camera().Center().X != 0 {
		t.Errorf("the camera is at %v after a restore", r.Camera().Center())
	}
}

func TestBeforeTickReachesEachTickOfALongFrame(t *testing.T) {
	var r *rig
	r = newRig(t, newGame(), host.Config{Loop: engine.LoopConfig{BeforeTick: func() {
		if r.World().Tick()+1 == 3 {
			r.Submit(poke.For(events.Broadcast, geom.Vec{}))
			r.Loop().Pause()
		}
	}}})
	r.frame(5 * oneTick)
	r.wantTick(3)
	r.wantApplied("3 poke 0,0")
}

func TestQuitEndsTheGameWithItsError(t *testing.T) {
	failure := errors.New("out of cheese")
	for given, want := range map[error]error{nil: ebiten.Termination, failure: failure} {
		r := newRig(t, newGame(), host.Config{})
		r.Quit(given)
		r.now = r.now.Add(time.Second)
		if err := r.Update(); !errors.Is(err, want) {
			t.Errorf("Update returned %v, want %v", err, want)
		}
		r.wantTick(0)
	}
}

func TestGameGetsTheScreenThatTheToolsLeave(t *testing.T) {
	var size geom.Vec
	r := newRig(t, newGame(), host.Config{Draw: func(f *host.Frame) { size = f.Size }})
	if size != geom.V(800, 600) {
		t.Errorf("with no tool open the size is %v", size)
	}
	r.frame(0, input.KeyF1)
	if view := r.Camera().Viewport(); size != geom.V(460, 552) || view != image.Rect(0, 0, 460, 552) {
		t.Errorf("beside the inspector the size is %v and the viewport %v", size, view)
	}
	for _, side := range []int{1, 30, 100} { // a tiny window must not panic
		r.screen = ebiten.NewImage(side, side)
		r.frame(oneTick)
	}
}
