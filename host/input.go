package host

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
)

// Input is what the player is doing in one frame, less what the UI has taken.
// Asking about a control that has never been bound panics.
type Input struct {
	keys     Keymap
	devices  func() Devices
	hardware *hardware // nil if devices is set
	overUI   func(image.Point) bool
	camera   *Camera

	pressed, held []input.Key
	taken         []input.Key // went down on the UI, and are still down
	unfocused     []input.Key // went down without the focus, and are still down
	cursor, moved geom.Vec
	seen          bool
	wheel         float64
	covered       bool

	// For the tools:
	point             geom.Vec // the cursor, in points
	clickedUI, button bool
}

func (in *Input) init(config Config, camera *Camera) {
	*in = Input{keys: Keymap{}, devices: config.Devices, overUI: config.OverUI, camera: camera}
	if in.devices == nil {
		in.hardware = newHardware()
	}
	keys := DefaultKeys()
	maps.Copy(keys, config.Keys)
	for control, bound := range keys {
		in.Bind(control, bound...)
	}
}

// Bind replaces a control's keys, or adds a control.
func (in *Input) Bind(c Control, keys ...input.Key) {
	in.keys[c] = slices.Clone(keys)
	if in.hardware != nil {
		in.hardware.watch(keys)
	}
}

// Keys returns a copy of a control's keys.
func (in *Input) Keys(c Control) []input.Key { return slices.Clone(in.bound(c)) }

// Pressed reports whether one of the control's keys has gone down since the
// last frame. It is true in exactly one frame for each press, however short.
func (in *Input) Pressed(c Control) bool { return anyOf(in.bound(c), in.pressed) }

// Held reports whether one of the control's keys is down. Losing the focus
// releases them all.
func (in *Input) Held(c Control) bool { return anyOf(in.bound(c), in.held) }

// Direction returns the sum of the held [Up], [Down], [Left] and [Right]: each
// of X and Y is -1, 0 or 1. Send it with [Hold].
func (in *Input) Direction() geom.Vec {
	held := func(c Control) float64 {
		if in.Held(c) {
			return 1
		}
		return 0
	}
	return geom.V(held(Right)-held(Left), held(Down)-held(Up))
}

// Cursor returns where the mouse is, or the last touch was, in pixels of the screen.
func (in *Input) Cursor() geom.Vec { return in.cursor }

// CursorMoved returns the pixels by which the cursor has moved since the last frame.
func (in *Input) CursorMoved() geom.Vec { return in.moved }

// CursorWorld returns the point of the world under the cursor.
func (in *Input) CursorWorld() geom.Vec { return in.camera.ToWorld(in.cursor) }

// OverUI reports whether the cursor is over a panel, a tool or [Config.OverUI],
// or outside what the host draws on. Clicks and the wheel are then not reported.
func (in *Input) OverUI() bool { return in.covered }

// Wheel returns the notches turned since the last frame, positive away from the player.
func (in *Input) Wheel() float64 {
	if in.covered {
		return 0
	}
	return in.wheel
}

func (in *Input) bound(c Control) []input.Key {
	keys, known := in.keys[c]
	if !known {
		panic(fmt.Sprintf("host: the control %q is unknown; give it keys in Config.Keys", c))
	}
	return keys
}

func anyOf(keys, among []input.Key) bool {
	return slices.ContainsFunc(keys, func(key input.Key) bool { return slices.Contains(among, key) })
}

// take is Pressed, and hides the press from the game.
func (in *Input) take(c Control) bool {
	pressed := in.Pressed(c)
	in.pressed = slices.DeleteFunc(in.pressed, func(key input.Key) bool { return slices.Contains(in.keys[c], key) })
	return pressed
}

// read takes a frame's input. shown is the last frame, which is what the player aimed at.
func (in *Input) read(elapsed time.Duration, shown *Frame) {
	var d Devices
	if in.hardware != nil {
		d = in.hardware.read(elapsed)
	} else {
		d = in.devices()
	}
	d.Held = in.heldInFocus(d)
	if in.seen {
		in.moved = d.Cursor.Sub(in.cursor)
	}
	in.cursor, in.wheel, in.seen = d.Cursor, d.Wheel, true
	in.point = shown.point(d.Cursor)
	pixel := image.Pt(int(d.Cursor.X), int(d.Cursor.Y))
	in.covered = shown.covers(pixel) || in.overUI != nil && in.overUI(pixel)
	in.clickedUI = in.covered && anyOf(toolClicks[:], d.Pressed)
	in.button = anyOf(toolClicks[:], d.Held)

	in.taken = slices.DeleteFunc(in.taken, func(key input.Key) bool {
		return slices.Contains(d.Pressed, key) || !slices.Contains(d.Held, key)
	})
	in.pressed, in.held = in.pressed[:0], in.held[:0]
	for _, key := range d.Pressed {
		if in.covered && isPointer(key) {
			in.taken = append(in.taken, key)
		} else {
			in.pressed, in.held = append(in.pressed, key), append(in.held, key)
		}
	}
	for _, key := range d.Held {
		if !slices.Contains(in.taken, key) {
			in.held = append(in.held, key)
		}
	}
}

// heldInFocus drops the keys that were down when the focus left. Later presses
// count, since an X server with no window manager sends keys without the focus.
func (in *Input) heldInFocus(d Devices) []input.Key {
	if !d.Unfocused {
		in.unfocused = in.unfocused[:0]
		return d.Held
	}
	in.unfocused = slices.DeleteFunc(append(in.unfocused, d.Pressed...), func(key input.Key) bool { return !slices.Contains(d.Held, key) })
	return in.unfocused
}
