package host_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestPressGoesToTheFirstOfTheNextTicks(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.clickAt(geom.V(3, 4))
	r.frame(time.Millisecond)
	r.frame(3 * oneTick)
	r.wantApplied("1 poke 3,4")
}

func TestNoPressIsLostOrDoubledAtAnyRateSpeedOrPause(t *testing.T) {
	for seed := range uint64(10) {
		rng, r := rand.New(rand.NewPCG(seed, 0)), newRig(t, newGame(), host.Config{})
		var want []string
		for i := range 300 {
			switch rng.IntN(12) {
			case 0:
				r.Loop().Pause()
			case 1, 2:
				r.Loop().Resume()
			case 3:
				r.Loop().SetSpeed([]float64{.125, 1, 16}[rng.IntN(3)])
			case 4:
				r.Loop().StepOnce()
			}
			var pressed []input.Key
			switch rng.IntN(3) {
			case 0:
				pressed, want = []input.Key{input.KeyMouseLeft}, append(want, fmt.Sprintf("poke %d,0", i))
				r.hold(pressed[:rng.IntN(2)]...)
			case 1:
				r.hold()
			}
			r.devices.Cursor.X = float64(i)
			r.frame([]time.Duration{0, time.Second / 240, time.Second / 30, time.Second}[rng.IntN(4)], pressed...)
		}
		r.Loop().StepOnce()
		for i, command := range r.applied {
			_, r.applied[i], _ = strings.Cut(command, " ")
		}
		r.wantApplied(want...)
	}
}

func TestHeldDirectionIsSentOnlyWhenItChanges(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.ticks(2)
	r.hold(input.KeyD)
	r.ticks(3)
	r.hold(input.KeyD, input.KeyGamepadUp, input.KeyRight)
	r.ticks(3)
	r.hold()
	r.ticks(3)
	r.wantApplied("3 steer 1,0", "6 steer 1,-1", "9 steer 0,0")
}

func TestTapBetweenTwoTicksIsHeldForOne(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.frame(0, input.KeyA)
	r.frame(0)
	r.frame(4 * oneTick)
	r.wantApplied("1 steer -1,0", "2 steer 0,0")
}

func TestReleaseComesBeforeAClickOfTheSameTick(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.hold(input.KeyS)
	r.ticks(1)
	r.hold()
	r.frame(oneTick, input.KeyMouseLeft)
	r.wantApplied("1 steer 0,1", "2 steer 0,0", "2 poke 0,0")
}

func TestLosingFocusReleasesHeldKeys(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.hold(input.KeyW)
	r.ticks(2)
	r.devices.Unfocused = true
	r.ticks(2)
	r.hold(input.KeyW, input.KeyA)
	r.frame(oneTick, input.KeyA) // a key that arrives all the same
	r.ticks(2)
	r.wantApplied("1 steer 0,-1", "3 steer 0,0", "5 steer -1,0")
}

func TestHeldDirectionIsThePlayersAfterARestore(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	var still, steering engine.Snapshot
	assert.NoError(t, r.game.Snapshot(&still))
	r.hold(input.KeyD)
	r.ticks(2)
	assert.NoError(t, r.game.Snapshot(&steering))

	wantHeading := func(r *rig, from *engine.Snapshot, want geom.Vec) {
		t.Helper()
		if from != nil {
			assert.NoError(t, r.game.Restore(from))
		}
		r.ticks(1)
		if *heading.Get(r.World()) != want {
			t.Errorf("the heading is %v, want %v", *heading.Get(r.World()), want)
		}
	}
	wantHeading(r, &still, geom.V(1, 0))
	r.hold()
	r.ticks(1)
	wantHeading(r, &steering, geom.Vec{})

	loadedEarlier := newGame()
	assert.NoError(t, loadedEarlier.Restore(&steering))
	wantHeading(newRig(t, loadedEarlier, host.Config{}), nil, geom.Vec{})
}

func TestClicksOnTheUIDoNotReachTheWorld(t *testing.T) {
	r := newRig(t, newGame(), host.Config{
		OverUI: func(p image.Point) bool { return p.Y < 10 },
		Draw:   func(f *host.Frame) { f.Panel(geom.R(100, 100, 200, 200), color.NRGBA{}) },
	})
	r.frame(0, input.KeyF1)
	for _, at := range []geom.Vec{{X: 50, Y: 5}, {X: 150, Y: 150}, {X: 700, Y: 400}, {X: 2, Y: 598}, {X: 50, Y: 50}} {
		r.clickAt(at)
	}
	r.ticks(1)
	r.wantApplied("1 poke 50,50")
}

func TestUITakesAButtonUntilItsReleaseAndLeavesKeys(t *testing.T) {
	r := newRig(t, newGame(), host.Config{
		Keys:   host.Keymap{host.Click: {input.KeyMouseLeft, input.KeySpace}},
		OverUI: func(p image.Point) bool { return p.X < 10 },
	})
	r.hold(input.KeyMouseLeft)
	r.devices.Wheel = 1
	r.clickAt(geom.V(5, 5))
	if r.Input().Wheel() != 0 {
		t.Error("the wheel reached the world through the UI")
	}
	r.devices.Cursor.X = 50
	r.frame(0)
	if r.Input().Held(host.Click) || r.Input().Wheel() != 1 || r.Input().CursorMoved() != geom.V(45, 0) {
		t.Error("a drag that began on the UI holds a button in the world, or the cursor or wheel is lost")
	}
	r.devices.Cursor.X = 5
	r.frame(oneTick, input.KeySpace)
	r.wantApplied("1 poke 5,5")
}

func TestEmbeddedHostIgnoresClicksOutsideItsPart(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.screen = r.screen.SubImage(image.Rect(200, 100, 600, 500)).(*ebiten.Image)
	r.frame(0)
	r.clickAt(geom.V(100, 300))
	r.clickAt(geom.V(416, 300))
	r.ticks(1)
	r.wantApplied("1 poke 416,300")
	if got := r.Input().CursorWorld(); got != geom.V(1, 0) {
		t.Errorf("a cell right of the middle is %v", got)
	}
}

func TestBindingsCanBeChangedAtStartAndInPlay(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{host.Right: {input.KeyL}, host.Left: nil}})
	r.frame(oneTick, input.KeyD, input.KeyA)
	r.frame(oneTick, input.KeyL)
	r.Input().Bind(host.Right, input.KeyK)
	r.frame(oneTick, input.KeyL)
	r.frame(oneTick, input.KeyK)
	r.wantApplied("2 steer 1,0", "3 steer 0,0", "4 steer 1,0")
	if got := r.Input().Keys(host.Right); !slices.Equal(got, []input.Key{input.KeyK}) {
		t.Errorf("the keys are %v", got)
	}
}

func TestUnknownControlPanicsWithItsName(t *testing.T) {
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, `"jmup"`) {
			t.Errorf("the panic was %q", message)
		}
	}()
	newRig(t, newGame(), host.Config{}).Input().Pressed("jmup")
}
