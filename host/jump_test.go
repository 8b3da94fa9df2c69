package host_test

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

func idle(*host.Host) {}

// moverGame has an entity that move is given in each tick.
func moverGame(move func(w *ecs.World, e ecs.Entity, at geom.Vec)) (game *engine.Game, e ecs.Entity) {
	game = newGame(systems.Space, func(w *ecs.World) {
		e = w.Spawn(systems.Position.With(systems.At(geom.Vec{})))
		w.AddSystem("move", func(w *ecs.World) {
			at, _ := systems.PointOf(w, e)
			move(w, e, at)
		})
	})
	return game, e
}

func TestLoadDropsEarlierCommandsAndKeepsLaterOnes(t *testing.T) {
	game := newGame()
	var file bytes.Buffer
	assert.NoError(t, game.Save(&file))
	r := newRig(t, game, host.Config{Update: idle})
	r.Submit(poke.For(events.Broadcast, geom.V(1, 0)))
	assert.NoError(t, game.Load(&file))
	r.Submit(poke.For(events.Broadcast, geom.V(2, 0)))
	r.ticks(1)
	r.wantApplied("1 poke 2,0")
}

func TestAnOrderGivenInAPauseIsSavedAndFollowsTheHeldKeysAfterALoad(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.keys(input.KeyF3)
	r.clickAt(geom.V(5, 5))
	var file bytes.Buffer
	assert.NoError(t, r.game.Save(&file))

	r = newRig(t, newGame(), host.Config{})
	r.hold(input.KeyD)
	r.clickAt(geom.V(9, 9))
	assert.NoError(t, r.game.Load(&file))
	r.ticks(2)
	r.wantApplied("1 steer 1,0", "1 poke 5,5")
}

func TestRewindDropsAClickThatWaits(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.ticks(3)
	r.frame(0, input.KeyF3)
	r.clickAt(geom.V(5, 5))
	r.press("Back")
	r.press("Step")
	r.wantApplied("3 steer 0,0")
}

func TestHoldDoesNotSteerWhoeverHasItsTargetsHandleAfterALoad(t *testing.T) {
	var hero ecs.Entity
	game := newGame(func(w *ecs.World) { hero = w.Spawn() })
	var file bytes.Buffer
	assert.NoError(t, game.Save(&file))
	r := newRig(t, game, host.Config{Update: idle})
	host.Hold(r.Host, hero, steer, geom.V(1, 0))
	assert.NoError(t, game.Load(&file))
	r.ticks(2)
	r.wantApplied()
}

func TestLoadClearsTheInspectorsEvents(t *testing.T) {
	later := newGame(town)
	for range 50 {
		later.Step()
	}
	var file bytes.Buffer
	assert.NoError(t, later.Save(&file))
	r := newRig(t, newGame(town), host.Config{})
	r.frame(0, input.KeyF1)
	r.ticks(7)
	r.press("Events")
	r.press("Back")
	r.wantShown("chime")
	assert.NoError(t, r.game.Load(&file))
	r.frame(0)
	if strings.Contains(r.MenuAndToolText(), "chime") {
		t.Errorf("the loaded game shows another's events:\n%s", r.MenuAndToolText())
	}
}

func TestResumingNeverDrawsBackwards(t *testing.T) {
	game, e := moverGame(func(w *ecs.World, e ecs.Entity, at geom.Vec) { systems.MoveTo(w, e, at.Add(geom.V(1, 0))) })
	var x float64
	r := newRig(t, game, host.Config{Draw: func(f *host.Frame) {
		if f.Position(e).X < x {
			t.Errorf("it was drawn at %g after %g", f.Position(e).X, x)
		}
		x = f.Position(e).X
	}})
	for i := range 60 {
		switch i % 7 {
		case 3:
			r.Loop().Pause()
		case 5:
			r.Loop().Resume()
		}
		r.frame(3 * time.Millisecond)
	}
	if x < 5 {
		t.Errorf("it got only to %g", x)
	}
}

func TestCameraJumpsWithALongTeleportAndGlidesAfterAShortOne(t *testing.T) {
	for distance, jumps := range map[float64]bool{2: false, 20: true, 300: true} {
		for _, frame := range []time.Duration{oneTick, 3 * oneTick} { // the teleport may be in the middle of a frame
			game, e := moverGame(func(w *ecs.World, e ecs.Entity, at geom.Vec) {
				if w.Tick() == 5 {
					systems.Teleport(w, e, at.Add(geom.V(distance, 0)))
				} else {
					systems.MoveTo(w, e, at.Add(geom.V(.001, 0)))
				}
			})
			r := newRig(t, game, host.Config{})
			r.Follow(e)
			for r.World().Tick() < 5 {
				r.frame(frame)
			}
			if x := r.Camera().Center().X; (x > distance-.1) != jumps || x <= 0 {
				t.Errorf("after a teleport of %g in a frame of %v the camera is at %g", distance, frame, x)
			}
		}
	}
}

func TestCameraJumpsToTheEntityThatReplacesItsOwn(t *testing.T) {
	game, e := moverGame(func(*ecs.World, ecs.Entity, geom.Vec) {})
	r := newRig(t, game, host.Config{})
	r.Follow(e)
	r.ticks(2)
	r.World().Despawn(e)
	r.Follow(r.World().Spawn(systems.Position.With(systems.At(geom.V(90, 0)))))
	r.ticks(1)
	wantEqual(t, "centre", r.Camera().Center(), geom.V(90, 0))
}

func TestFollowedSpriteStaysOnOnePixelAndTheGroundNeverGoesBack(t *testing.T) {
	for _, config := range []host.CameraConfig{{Zoom: 3}, {Zoom: 1.3}, {Zoom: 3, PixelPerfect: true}, {Zoom: 2, DeadZone: geom.V(2, 2)}} {
		for _, speed := range []float64{.013, .0737, .21} {
			game, e := moverGame(func(w *ecs.World, e ecs.Entity, at geom.Vec) { systems.MoveTo(w, e, at.Add(geom.V(speed, -speed/3))) })
			s := testSheet().Sprite(0)
			s.Origin = geom.V(.47, .9)
			frame, hops, ground := 0, 0, math.Inf(1)
			var last [2]float32
			r := newRig(t, game, host.Config{Camera: config, NoTools: true, Draw: func(f *host.Frame) {
				f.Add(s, host.Placement{Pos: f.Position(e)})
				corner := drawn(&f.Batch).quads[0][0]
				if frame > 400 && last != [2]float32{corner.DstX, corner.DstY} {
					hops++
				}
				if x := f.Camera.ToScreen(geom.Vec{}).X; frame > 1 && x > ground {
					t.Fatalf("%+v: the ground went back from %g to %g", config, ground, x)
				}
				last, ground = [2]float32{corner.DstX, corner.DstY}, f.Camera.ToScreen(geom.Vec{}).X
			}})
			r.Follow(e)
			for ; frame < 700; frame++ {
				r.frame(time.Second/60 + time.Duration(frame%3)*100*time.Microsecond)
			}
			if hops > 0 {
				t.Errorf("%+v at %g cells a tick: it hopped in %d of 300 frames", config, speed, hops)
			}
		}
	}
}

func TestCameraMovedInDrawCullsByItsNewView(t *testing.T) {
	newRig(t, newGame(), host.Config{Draw: func(f *host.Frame) {
		f.Camera.MoveTo(geom.V(500, 0))
		f.Add(testSheet().Sprite(0), host.Placement{Pos: geom.V(500, 0)})
		f.Add(testSheet().Sprite(0), host.Placement{})
		wantEqual(t, "quads", drawn(&f.Batch).String(), "[400,300 416,316: 0,0 16,0]")
	}})
}

type soundLog struct {
	paused bool
	view   geom.Rect
}

func (s *soundLog) Follow(_ *ecs.World, paused bool, view geom.Rect) { s.paused, s.view = paused, view }

func TestSoundHearsOfThePauseAMenuAndTheView(t *testing.T) {
	var sound soundLog
	r := newRig(t, newGame(), host.Config{Sound: &sound})
	r.ticks(1)
	wantEqual(t, "running", sound, soundLog{false, r.Camera().Visible()})
	r.ShowMenu(host.Menu{})
	r.ticks(1)
	wantEqual(t, "paused in a menu", sound.paused, true)
	r.CloseMenu()
	r.ticks(1)
	wantEqual(t, "paused after it", sound.paused, false)
	r.frame(0, input.KeyF3)
	wantEqual(t, "paused", sound.paused, true)
}

func TestTheGamesTimeStandsInAFreezeAndRealTimeRuns(t *testing.T) {
	game := newGame(scene.Plugin, func(w *ecs.World) {
		w.AddSystem("hit", func(w *ecs.World) {
			if w.Tick() == 10 {
				scene.FreezeFor(w, 20*oneTick)
			}
		})
	})
	var at, realTime time.Duration
	r := newRig(t, game, host.Config{Draw: func(f *host.Frame) { at, realTime = f.Time, f.RealTime }})
	r.frame(oneTick / 2)
	r.ticks(11)
	var file bytes.Buffer
	assert.NoError(t, game.Save(&file))
	for range 19 {
		wantEqual(t, "the time in the freeze", at, 10*oneTick)
		r.ticks(1)
	}
	r.ticks(5)
	wantEqual(t, "the time after it", at, 14*oneTick+oneTick/2)
	r.keys(input.KeyF3)
	r.press("Back")
	wantEqual(t, "the time after a rewind", at, 14*oneTick)
	assert.NoError(t, game.Load(&file))
	r.ShowMenu(host.Menu{})
	r.ticks(5)
	wantEqual(t, "the time after a load", at, 10*oneTick)
	wantEqual(t, "the real time", realTime, 40*oneTick+oneTick/2)
}
