package controls

import (
	"slices"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// A Grip is what the left button, or one finger alone, does on the world in a frame.
// If one that was Down is neither that nor Lifted in the next, it was called off.
type Grip struct {
	Landed, Down, Lifted bool
	// Moved is set once it has gone too far for a click or a tap.
	Moved  bool
	Finger bool
}

// A mousePress is the left button's grip, and the point at which that landed.
type mousePress struct {
	Grip
	start geom.Vec
}

const clickSlop = 5

func (in *Reader) readMouseGrip(shown *ui.Areas) {
	p, s, at := &in.press, &in.sources[0], shown.Point(in.cursor)
	if slices.Contains(s.pressed, input.KeyMouseLeft) && !in.covered {
		*p = mousePress{Grip{Landed: true, Down: true}, at}
		return
	}
	held := slices.Contains(s.held, input.KeyMouseLeft)
	p.Grip = Grip{Down: p.Down && held, Lifted: p.Down && !held, Moved: p.Down && (p.Moved || at.Dist(p.start) > clickSlop)}
}

// Grip returns the finger's, or else the mouse's. Fingers have one only with [Reader.Selects].
func (in *Reader) Grip() Grip {
	if in.fingers.grip != (Grip{}) {
		return in.fingers.grip
	}
	return in.press.Grip
}

// TakeTap hides this frame's tap from the game.
func (in *Reader) TakeTap() {
	in.sources[0].keys.hide(input.KeyTouchTap)
	in.sources[0].keys.hide(input.KeyTouchLongTap)
}

// Shift reports whether that key is down.
func (in *Reader) Shift() bool { return slices.Contains(in.sources[0].held, input.KeyShift) }
