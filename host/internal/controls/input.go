// Package controls reads the keyboard, mouse, gamepads and touch screen, and tells
// which of a game's controls they work. Package host has its types under the same names.
package controls

import (
	"cmp"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// Input is what the player is doing in one frame, on any device, less what the
// UI has taken. Asking about a control that has never been bound panics.
type Input struct {
	config   Config
	hardware *hardware // nil if config.Devices is set
	bindings

	sources    [1 + maxGamepads]source // the keyboard's, then the gamepads
	fingers    fingers
	stepper    stepper
	lastDevice input.DeviceKind // 0 until one is known

	cursor, moved geom.Vec
	wheel         float64
	covered       bool
	view          ui.Camera // of the view that is pointed at, or nil
}

// Pressed reports whether one of the control's keys has gone down since the
// last frame. It is true in exactly one frame for each press, however short.
func (in *Input) Pressed(c Control) bool { return in.all().Pressed(c) }

// Held reports whether one of the control's keys is down. Losing the focus
// releases them all.
func (in *Input) Held(c Control) bool { return in.all().Held(c) }

// Released reports whether the control was held in the last frame and is not now.
func (in *Input) Released(c Control) bool { return in.all().Released(c) }

// Direction returns the sum of the held [Up], [Down], [Left] and [Right]: each
// of X and Y is -1, 0 or 1. Send it with host.Hold.
func (in *Input) Direction() geom.Vec { return in.all().Direction() }

// Movement is Direction for analog play. A stick gives as much as it is tilted,
// and the length is at most 1, on a diagonal of keys too.
func (in *Input) Movement() geom.Vec { return in.all().Movement() }

// LeftStick returns the tilt of the left stick or of the one on the screen, with y
// down. Its length is 0 within the dead zone, and rises from there to 1.
// It changes in steps of 1/32, so a stick that is held still gives one value.
func (in *Input) LeftStick() geom.Vec { return in.all().LeftStick() }

// RightStick is LeftStick for the right one.
func (in *Input) RightStick() geom.Vec { return in.all().RightStick() }

// Aim returns the direction in which the player aims from a point of the world, with
// length 1: that of the right stick while it is tilted, and else that of the cursor.
// It is zero while a gamepad is in use and its stick is centred. It turns in steps
// of about 2°, so that a hand that is nearly still gives no stream of commands.
func (in *Input) Aim(from geom.Vec) geom.Vec {
	way := in.RightStick()
	if way == (geom.Vec{}) && in.lastDevice != input.GamepadDevice {
		way = in.CursorWorld().Sub(from)
	}
	return rounded(way.Unit().Scale(stickSteps)).Unit()
}

// LastDevice returns the kind of device that was last pressed or touched, by
// which to choose the prompts to show. At first it is the touch screen on a phone,
// and else the keyboard.
func (in *Input) LastDevice() input.DeviceKind { return cmp.Or(in.lastDevice, input.KeyboardDevice) }

// Cursor returns where the mouse is, or the last touch was, in pixels of the
// screen. With several fingers down it is their middle.
func (in *Input) Cursor() geom.Vec { return in.cursor }

// CursorMoved returns the pixels by which the cursor has moved since the last frame.
func (in *Input) CursorMoved() geom.Vec { return in.moved }

// CursorWorld returns the point of the world under the cursor, through the camera of a
// Frame.View that is there. A drag keeps the camera in which it began.
func (in *Input) CursorWorld() geom.Vec { return in.camera().ToWorld(in.cursor) }

func (in *Input) camera() ui.Camera { return cmp.Or(in.view, in.config.Camera) }

// OverUI reports whether the cursor is over a panel, a tool or the game's own UI,
// or outside what the host draws on. Clicks and the wheel are then not reported.
func (in *Input) OverUI() bool { return in.covered }

// Wheel returns the notches turned since the last frame, positive away from the player.
func (in *Input) Wheel() float64 {
	if in.covered {
		return 0
	}
	return in.wheel
}
