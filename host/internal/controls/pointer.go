package controls

import (
	"image"
	"slices"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// Two presses make a double one if they are this close, in time and in points.
const (
	doublePressTime = 400 * time.Millisecond
	doubleClickSlop = 10
	doubleTapSlop   = 40
)

// StickRadius is that of the stick on the screen, in points.
const StickRadius = 52

// uiClicks work the buttons, whatever [Click] is bound to.
var uiClicks = []input.Key{input.KeyMouseLeft, input.KeyTouchTap}

// A pointerPress is a click or the landing of a finger.
type pointerPress struct {
	at     geom.Vec
	age    time.Duration
	target ui.Target
	open   bool // a second may follow it
}

// isRepeatOnNewTarget notes a new press, and reports whether it is the second half of a double
// one whose target has been replaced. The player never aimed at what is there now.
func (p *pointerPress) isRepeatOnNewTarget(at geom.Vec, slop float64, shown *ui.Areas) bool {
	second := p.open && p.age < doublePressTime && shown.Point(at).Dist(shown.Point(p.at)) <= slop
	if second && shown.Target(p.at) != p.target {
		// In a menu a third is ignored too, and so on. In the game it counts.
		p.at, p.age, p.open = at, 0, shown.Menu != nil
		return true
	}
	*p = pointerPress{at: at, target: shown.Target(at), open: true}
	return false
}

// Pointer returns the mouse or the finger, for the menus and tools.
func (in *Reader) Pointer() ui.Pointer { return in.pointer }

// Camera returns the one through which the player points.
func (in *Reader) Camera() ui.Camera { return in.camera() }

// TouchTilt returns the tilt of the stick on the screen.
func (in *Reader) TouchTilt() geom.Vec { return in.sources[0].sticks[0] }

// readClick returns what the button that was clicked does, or nil.
func (in *Reader) readClick(at geom.Vec, shown *ui.Areas) (press func()) {
	s := &in.sources[0]
	if !anyOf(uiClicks, s.pressed) {
		return nil
	}
	if !in.lastPress.isRepeatOnNewTarget(at, doubleClickSlop, shown) {
		return shown.Button(at).Press
	}
	for _, key := range uiClicks {
		s.pressed, s.keys.taken = without(s.pressed, key), with(s.keys.taken, key)
	}
	return nil
}

func (in *Reader) readCursor(d Devices, shown *ui.Areas) {
	before := in.cursor
	if in.fingers.pointing {
		in.cursor = in.fingers.cursor
	} else if d.Cursor != in.mouse || slices.ContainsFunc(d.Pressed, isPointer) {
		in.cursor = d.Cursor
	}
	if in.seen {
		in.moved = in.cursor.Sub(before)
	}
	hovers := len(in.fingers.down) == 0 && !in.fingers.pointing && (in.pointer.Hovers || in.seen && d.Cursor != in.mouse)
	in.mouse, in.wheel, in.seen = d.Cursor, d.Wheel, true
	in.covered = in.covers(shown, in.cursor)
	in.pointer = ui.Pointer{
		At: shown.Point(in.cursor), Down: slices.Contains(in.sources[0].held, input.KeyMouseLeft) || in.fingers.onUI,
		Wheel: d.Wheel, Hovers: hovers, Scroll: in.fingers.scroll,
	}
	landed := slices.Contains(in.sources[0].pressed, input.KeyMouseLeft)
	for _, f := range in.fingers.down {
		landed = landed || f.landed && (f.role == onWorld || f.role == onView)
		if f.rests(shown) {
			in.pointer.At, in.pointer.Rests = shown.Point(f.Pos), true
		}
	}
	if landed || !in.gripped {
		in.view = shown.Top(in.cursor).Camera
	}
	in.gripped = slices.Contains(in.sources[0].held, input.KeyMouseLeft) || len(in.fingers.down) > 0
}

func (in *Reader) covers(shown *ui.Areas, pixel geom.Vec) bool {
	return shown.Cover(pixel) || in.config.OverUI != nil && in.config.OverUI(image.Pt(int(pixel.X), int(pixel.Y)))
}

// showControls works the controls that the last frame drew.
func (in *Reader) showControls(shown *ui.Areas) {
	s := &in.sources[0]
	var heldRoom, pressedRoom [8]Control
	held, pressed := heldRoom[:0], pressedRoom[:0]
	hold := func(c Control, landed bool) {
		if c == "" {
			return
		}
		held = with(held, c)
		if landed || !slices.Contains(s.controls.held, c) && !slices.Contains(s.controls.taken, c) {
			pressed = with(pressed, c)
		}
	}

	click := anyOf(uiClicks, s.pressed)
	if click {
		in.clicked = Control(shown.Button(in.cursor).Control)
	} else if !anyOf(uiClicks, s.held) {
		in.clicked = ""
	}
	hold(in.clicked, click)

	s.sticks[0] = geom.Vec{}
	for i := range in.fingers.down {
		switch f := &in.fingers.down[i]; {
		case f.role == onButtons:
			// A thumb may roll from one button to the next, but none may slide beneath a thumb that rests.
			under := Control(shown.Button(f.Pos).Control)
			if f.landed || shown.Point(f.Pos).Dist(shown.Point(f.start)) > tapSlop || shown.Target(f.start) == f.target {
				hold(under, f.landed)
			}
		case f.role == onView:
			hold(f.control, f.landed)
		case f.role == onStick && !shown.Stick().Empty():
			tilt := shown.Point(f.Pos).Sub(shown.Stick().Center()).Scale(1 / (StickRadius * .7))
			s.sticks[0] = pastDeadZone(tilt, in.config.DeadZone)
			for _, way := range ways {
				if isPushed(tilt, way.unit, slices.Contains(s.controls.held, way.control)) {
					hold(way.control, false)
				}
			}
		}
	}
	s.controls.update(pressed, held)
}
