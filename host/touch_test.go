package host_test

import (
	"image/color"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// touch plays a frame with a finger at each point. The index is its ID, and the zero point leaves it out.
func (r *rig) touch(points ...geom.Vec) {
	r.devices.Touches = nil
	for id, at := range points {
		if at != (geom.Vec{}) {
			r.devices.Touches = append(r.devices.Touches, host.Touch{ID: id, Pos: at})
		}
	}
	r.frame(0)
}

func (r *rig) tap(at geom.Vec) {
	r.touch(at)
	r.touch()
}

func TestTapMayDriftTenPointsAndTakeAnyTime(t *testing.T) {
	for _, scale := range []float64{1, 3} {
		r := newRig(t, newGame(), host.Config{})
		r.SetScale(scale)
		r.frame(0)
		r.tap(geom.V(10, 10))
		for _, drift := range []float64{9, 11} {
			r.touch(geom.V(100, drift))
			r.touch(geom.V(100+drift*scale, drift))
			r.touch()
		}
		r.ticks(1)
		r.touch(geom.V(30, 30))
		r.frame(time.Second)
		r.touch()
		r.Loop().StepOnce()
		r.wantApplied("1 poke 10,10", "1 poke 100,9", "7 poke 30,30")
	}
}

func TestQuickTapsAreNotLostToEachOther(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.touch(geom.V(10, 10))
	r.touch(geom.Vec{}, geom.V(20, 20))
	r.touch()
	r.touch(geom.V(30, 30), geom.V(30, 30))
	r.touch()
	r.ticks(1)
	r.wantApplied("1 poke 10,10", "1 poke 20,20", "1 poke 30,30")
}

func TestLongTapIsOneOnlyIfBound(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{"look": {input.KeyTouchLongTap}}})
	r.touch(geom.V(30, 30))
	r.frame(600 * time.Millisecond)
	r.touch()
	r.wantControls("+look")
}

func TestFingersDragAndPinchAndThenDoNotTap(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{"pan": {input.KeyTouchDrag}}})
	want := func(drag geom.Vec, pinch float64, controls string) {
		t.Helper()
		wantEqual(t, "drag", r.Input().Drag(), drag)
		wantEqual(t, "pinch", r.Input().Pinch(), pinch)
		r.wantControls(controls)
	}
	r.touch(geom.V(100, 100))
	r.touch(geom.V(105, 100))
	want(geom.Vec{}, 1, "")
	r.touch(geom.V(120, 100))
	want(geom.V(20, 0), 1, "+pan")
	r.touch(geom.V(120, 100), geom.V(220, 100))
	want(geom.Vec{}, 1, "pan")
	r.touch(geom.V(70, 110), geom.V(270, 110))
	want(geom.V(0, 10), 2, "pan")
	wantEqual(t, "cursor", r.Input().Cursor(), geom.V(170, 110))
	r.touch(geom.Vec{}, geom.V(270, 110))
	want(geom.Vec{}, 1, "pan")
	r.touch()
	want(geom.Vec{}, 1, "-pan")
}

func TestFingerThatLandsOnTheUIWorksItAndNeverTheWorld(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Update: idle, Draw: func(f *host.Frame) { f.Panel(geom.R(0, 0, 50, 50), color.NRGBA{}) }})
	r.touch(geom.V(49, 10))
	r.touch(geom.V(300, 10))
	wantEqual(t, "drag", r.Input().Drag(), geom.Vec{})
	r.touch()
	r.wantControls("")

	r.ticks(100)
	r.frame(0, input.KeyF2)
	bar := r.button("bar").Grow(-8)
	r.touch(bar.Center())
	r.wantTick(50)
	r.touch(geom.V(bar.Min.X+bar.Size().X/4, 300))
	r.wantTick(25)
}

func TestOnScreenControlsAppearWithATouchAndWorkTogether(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{"jump": {input.KeySpace}, "fire": nil}, Draw: func(f *host.Frame) {
		f.TouchStick()
		f.TouchButtons("jump", "fire")
	}})
	stick, jump, fire := geom.V(80, 520), geom.V(752, 538), geom.V(672, 498)
	r.clickAt(jump)
	r.wantControls("+click")
	r.tap(geom.V(400, 100))
	r.frame(0)

	r.touch(stick.Add(geom.V(14, 0)), jump)
	r.wantControls("+jump")
	wantEqual(t, "movement", r.Input().Movement(), geom.V(.25, 0))
	r.touch(stick.Add(geom.V(300, 0)), jump)
	r.wantControls("jump +right")
	wantEqual(t, "full movement", r.Input().Movement(), geom.V(1, 0))
	r.touch(stick.Add(geom.V(300, 0)), fire)
	r.wantControls("+fire -jump right")
	r.touch()
	r.wantControls("-fire -right")
}

func TestButtonHoldsItsControlForTheMouseToo(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Draw: func(f *host.Frame) { f.Button(host.Left, "Left", geom.R(0, 0, 50, 50)) }})
	r.devices.Cursor = geom.V(20, 20)
	r.down(input.KeyMouseLeft)
	r.wantControls("+left")
	r.frame(0)
	wantEqual(t, "movement", r.Input().Movement(), geom.V(-1, 0))
	r.up(input.KeyMouseLeft)
	r.wantControls("-left")
}

func TestACancelledTouchIsNoTapAndPressesNoButton(t *testing.T) {
	var chosen []string
	r := menuRig(t, nil, &chosen)
	cancel := func(at geom.Vec, seenBefore bool) {
		if seenBefore {
			r.touch(at)
		}
		r.devices.Touches = []host.Touch{{Pos: at, Cancelled: true}}
		r.frame(0)
		r.touch()
	}
	cancel(geom.V(10, 10), true)
	cancel(geom.V(10, 10), false)
	r.ticks(1)
	r.wantApplied()
	r.keys(input.KeyEscape)
	cancel(r.button("Save").Center(), true)
	r.touch(r.button("Save").Center())
	r.touch(r.button("Load").Center()) // a finger that slides off chooses neither
	r.touch()
	assert.Equal(t, chosen, nil)
}

func TestAPhoneShowsItsControlsBeforeTheFirstTouch(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.devices.Phone = true
	r.frame(0)
	wantEqual(t, "device", r.Input().LastDevice(), input.TouchDevice)
	r.keys(input.KeyW)
	r.frame(0)
	wantEqual(t, "device after a key", r.Input().LastDevice(), input.KeyboardDevice)
}

func TestAButtonThatComesUnderAFingerIsNotPressed(t *testing.T) {
	shown, presses := host.Control("build"), map[host.Control]int{}
	r := newRig(t, newGame(), host.Config{
		Keys: host.Keymap{"build": nil, "stop": nil},
		Draw: func(f *host.Frame) { f.Button(shown, "", geom.R(0, 0, 100, 50)) },
		Update: func(h *host.Host) {
			if h.Input().Pressed(shown) {
				presses[shown]++
				shown = "stop"
			}
		},
	})
	r.touch(geom.V(50, 25))
	r.frame(time.Second)
	r.touch()
	r.tap(geom.V(60, 30))
	wantEqual(t, "stops by a finger that rests, and by a double tap", presses["stop"], 0)
	r.frame(time.Second)
	r.tap(geom.V(50, 25))
	r.tap(geom.V(50, 25))
	wantEqual(t, "stops by two taps on a button that stays", presses["stop"], 2)
}

func TestAPauseButtonStaysPutAndTheTimelineClosesByTouch(t *testing.T) {
	var height float64
	r := newRig(t, newGame(), host.Config{Draw: func(f *host.Frame) {
		height = f.Size.Y
		f.Button(host.TogglePause, "Pause", geom.R(200, height-60, 260, height))
		f.Button(host.ToggleTimeline, "Rewind", geom.R(60, height-60, 120, height))
	}})
	r.screen = ebiten.NewImage(390, 844)
	r.frame(0)
	for _, paused := range []bool{true, false} {
		r.tap(geom.V(230, 800))
		wantEqual(t, "paused", r.Loop().Paused(), paused)
	}
	r.ticks(5)
	r.tap(geom.V(90, 790))
	r.tap(geom.V(90, 790)) // where Back now is
	r.wantTick(5)
	r.tap(r.button("Hide").Center())
	wantEqual(t, "the game's height", height, 844)
}
