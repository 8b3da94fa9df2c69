package controls

import (
	"slices"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

const (
	tapSlop = 10 // the points that a finger may drift and still tap
	longTap = 500 * time.Millisecond
)

// A role is what a finger works. Where it lands decides that, until it is lifted.
type role int

const (
	onWorld role = iota
	onUI
	onButtons
	onStick
	onView  // one that holds a control
	ignored // the second half of a double tap, whose target has changed
)

type finger struct {
	Touch
	role     role
	target   ui.Target // on which it landed
	control  Control   // of its view
	start    geom.Vec
	reported geom.Vec // where it was at the last drag
	age      time.Duration
	dragging bool
	shared   bool // another has been on the world with it
	landed   bool // in this frame
}

// rests reports whether a finger has stayed on a button for long enough to ask what that does.
func (f *finger) rests(shown *ui.Areas) bool {
	return (f.role == onUI || f.role == onButtons) && f.age >= longTap && shown.Button(f.Pos).Explains
}

// fingers turns touches into gestures.
type fingers struct {
	down []finger

	// In this frame:
	drag             geom.Vec
	scroll           geom.Vec // in points
	grip             Grip
	pinch            float64 // 0 if there is none
	cursor           geom.Vec
	pointing         bool   // cursor is set
	press            func() // of the button that was tapped
	onUI, landedOnUI bool
}

// Drag returns the pixels by which fingers have dragged the world since the last
// frame. A finger drags once it has moved 10 points, or a second has joined it.
// While the game calls Host.Select, it takes two.
func (in *Input) Drag() geom.Vec { return in.fingers.drag }

// Pinch returns the factor by which two fingers have spread since the last
// frame, or else 1. To zoom, pass it and the [Input.Cursor] to Camera.ZoomAt.
func (in *Input) Pinch() float64 {
	if in.fingers.pinch == 0 {
		return 1
	}
	return in.fingers.pinch
}

func (in *Reader) readTouches(touches []Touch, elapsed time.Duration, shown *ui.Areas) {
	fs := &in.fingers
	previous := fs.down
	*fs = fingers{down: previous[:0]}
	for _, f := range previous {
		i := slices.IndexFunc(touches, func(t Touch) bool { return t.ID == f.ID })
		if i < 0 {
			in.lift(f, shown)
		} else if !touches[i].Cancelled {
			f.Pos, f.age, f.landed = touches[i].Pos, f.age+elapsed, false
			fs.down = append(fs.down, f)
		}
	}
	for _, t := range touches {
		if t.Pos.Finite() && !t.Cancelled && !slices.ContainsFunc(fs.down, func(f finger) bool { return f.ID == t.ID }) {
			fs.down = append(fs.down, in.land(t, shown))
		}
	}
	tapped, tap := fs.pointing, fs.cursor
	in.readGesture(shown)
	for i := range fs.down {
		switch f := &fs.down[i]; {
		case f.role == onView:
			fs.cursor, fs.pointing = f.Pos, true
		case f.role == onUI && !fs.landedOnUI:
			fs.onUI, fs.landedOnUI, fs.cursor, fs.pointing = true, f.landed, f.Pos, true
			if f.dragging = f.dragging || shown.Point(f.Pos).Dist(shown.Point(f.start)) > tapSlop; f.dragging {
				fs.scroll, f.reported = shown.Point(f.Pos).Sub(shown.Point(f.reported)), f.Pos
			}
		}
	}
	if tapped && !fs.landedOnUI {
		fs.cursor = tap
	}
}

func (in *Reader) land(t Touch, shown *ui.Areas) finger {
	in.lastDevice = input.TouchDevice
	f := finger{Touch: t, target: shown.Target(t.Pos), start: t.Pos, reported: t.Pos, landed: true}
	switch button, covered := shown.Button(t.Pos), in.covers(shown, t.Pos); {
	case !covered && shown.Stick().Contains(shown.Point(t.Pos)):
		f.role = onStick
	case in.lastPress.isRepeatOnNewTarget(t.Pos, doubleTapSlop, shown):
		f.role = ignored
	case button.Control != "" && button.Camera != nil:
		f.role, f.control = onView, Control(button.Control)
	case button.Control != "":
		f.role = onButtons
	case covered:
		f.role = onUI
		if button.Drags {
			in.fingers.press = button.Press
		}
	}
	return f
}

// lift makes a tap, however long it took, unless the game has a use for long ones.
func (in *Reader) lift(f finger, shown *ui.Areas) {
	if f.start == in.lastPress.at {
		in.lastPress.age = 0
	}
	meantElse := f.rests(shown) || f.dragging && shown.Scrolls
	if button := shown.Button(f.Pos); f.role == onUI && !button.Drags && !meantElse && shown.Target(f.Pos) == f.target {
		in.fingers.press = button.Press
	}
	if f.role == onWorld && !f.shared && in.Selects {
		in.fingers.grip, in.fingers.cursor, in.fingers.pointing = Grip{Lifted: true, Finger: true, Moved: f.dragging}, f.Pos, true
	}
	if f.role != onWorld || f.dragging {
		return
	}
	in.fingers.cursor, in.fingers.pointing = f.start, true
	if f.age >= longTap && in.isBound(input.KeyTouchLongTap) {
		in.sources[0].press(input.KeyTouchLongTap)
	} else {
		in.sources[0].press(input.KeyTouchTap)
	}
}

// readGesture follows the first two fingers on the world.
func (in *Reader) readGesture(shown *ui.Areas) {
	fs := &in.fingers
	var first, second *finger
	for i := range fs.down {
		switch f := &fs.down[i]; {
		case f.role != onWorld:
		case first == nil:
			first = f
		case second == nil:
			second = f
		default:
			f.dragging, f.shared, f.reported = true, true, f.Pos
		}
	}
	if first == nil {
		return
	}
	wasDragging := first.dragging
	if second == nil {
		second = first
	}
	fs.cursor, fs.pointing = first.Pos.Lerp(second.Pos, .5), true
	if in.Selects && first == second && !first.shared {
		first.dragging = first.dragging || shown.Point(first.Pos).Dist(shown.Point(first.start)) > tapSlop
		fs.grip, first.reported = Grip{Landed: first.landed, Down: true, Finger: true, Moved: first.dragging}, first.Pos
		return
	}
	if first != second {
		first.shared, second.shared = true, true
	}
	// Two that land in one frame may be two quick taps.
	mayTap := first.landed || first == second && shown.Point(first.Pos).Dist(shown.Point(first.start)) <= tapSlop
	if mayTap && !wasDragging {
		return
	}
	fs.drag = fs.cursor.Sub(first.reported.Lerp(second.reported, .5))
	if before := first.reported.Dist(second.reported); before > 0 {
		fs.pinch = first.Pos.Dist(second.Pos) / before
	}
	first.dragging, first.reported = true, first.Pos
	second.dragging, second.reported = true, second.Pos
	if wasDragging {
		in.sources[0].hold(input.KeyTouchDrag)
	} else {
		in.sources[0].press(input.KeyTouchDrag)
	}
}
