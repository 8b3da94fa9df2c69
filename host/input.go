package host

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// Input is what the player is doing in one frame, on any device, less what the
// UI has taken. Asking about a control that has never been bound panics.
type Input struct {
	keys     Keymap
	chords   []input.Key // those in keys, the ones with two modifiers first
	devices  func() Devices
	hardware *hardware // read unless devices is set
	overUI   func(image.Point) bool
	camera   *Camera
	deadZone float64

	sources    [1 + maxGamepads]source // the keyboard's, then the gamepads
	unfocused  []input.Key             // went down without the focus, and are still down
	chorded    []input.Key             // went down as part of a chord, and are still down
	fingers    fingers
	lastDevice input.DeviceKind
	rebinding  Control
	typing     *string // the text of the menu's item that is being edited
	store      KeyStore
	stored     Keymap // the controls that the player has changed

	mouse         geom.Vec
	cursor, moved geom.Vec
	seen          bool
	wheel         float64
	covered       bool
	clicked       Control // on the screen, by a mouse button that is still down

	// For the tools and menus:
	pointer   ui.Pointer
	clickedUI bool
}

// configure replaces all that a Config gives, and keeps the state of the devices.
func (in *Input) configure(config Config, camera *Camera) {
	in.keys, in.rebinding, in.typing = Keymap{}, "", nil
	in.devices, in.overUI, in.camera = config.Devices, config.OverUI, camera
	in.deadZone, in.lastDevice = cmp.Or(config.StickDeadZone, .2), cmp.Or(in.lastDevice, input.KeyboardDevice)
	if valid := in.deadZone > 0 && in.deadZone < 1; !valid {
		panic(fmt.Sprintf("host: a StickDeadZone of %v is out of range; use more than 0 and less than 1", in.deadZone))
	}
	in.sources[0].connected = true
	if in.devices == nil && in.hardware == nil {
		in.hardware = newHardware()
	}
	in.bindAll(DefaultKeys())
	in.bindAll(config.Keys)
	in.loadKeys(config.KeyStore)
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
// of X and Y is -1, 0 or 1. Send it with [Hold].
func (in *Input) Direction() geom.Vec { return in.all().Direction() }

// Movement is Direction for analog play. A stick gives as much as it is tilted,
// and the length is at most 1, on a diagonal of keys too.
func (in *Input) Movement() geom.Vec { return in.all().Movement() }

// LeftStick returns the tilt of the left stick or of [Frame.TouchStick], with y
// down. Its length is 0 within [Config.StickDeadZone], and rises from there to 1.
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
	return wholeVec(way.Unit().Scale(stickSteps)).Unit()
}

// LastDevice returns the kind of device that was last pressed or touched, by
// which to choose the prompts to show. It is the keyboard at first.
func (in *Input) LastDevice() input.DeviceKind { return in.lastDevice }

// Cursor returns where the mouse is, or the last touch was, in pixels of the
// screen. With several fingers down it is their middle.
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

// take is Pressed, and hides the press from the game.
func (in *Input) take(c Control) bool {
	pressed := in.Pressed(c)
	for i := range in.sources {
		s := &in.sources[i]
		s.keys.pressed = slices.DeleteFunc(s.keys.pressed, func(key input.Key) bool { return slices.Contains(in.keys[c], key) })
		s.controls.pressed = without(s.controls.pressed, c)
	}
	return pressed
}

// mute hides this frame's input from the game.
func (in *Input) mute() {
	for i := range in.sources {
		s := &in.sources[i]
		s.keys.pressed, s.keys.held, s.sticks = s.keys.pressed[:0], s.keys.held[:0], [2]geom.Vec{}
		s.controls.hideAll()
	}
	in.wheel, in.fingers.drag, in.fingers.pinch = 0, geom.Vec{}, 0
}

// takeAll is mute, and goes on hiding this frame's presses while they are held.
func (in *Input) takeAll() {
	for i := range in.sources {
		keys := &in.sources[i].keys
		keys.taken = append(keys.taken, keys.pressed...)
	}
	in.mute()
}

// read takes a frame's input. shown is the last frame, which is what the player aimed at.
func (in *Input) read(elapsed time.Duration, shown *Frame) {
	var d Devices
	if in.devices == nil {
		d = in.hardware.read(elapsed)
	} else {
		d = in.devices()
	}
	in.readKeys(d)
	in.readTouches(d.Touches, elapsed, shown)
	in.readCursor(d, shown)
	in.showKeys()
	in.showControls(shown)
	for number := range maxGamepads {
		pad := Gamepad{Unplugged: true}
		if number < len(d.Gamepads) {
			pad = d.Gamepads[number]
		}
		if d.Unfocused || pad.Unplugged { // a gamepad goes on reporting to a window that has lost the focus
			pad = Gamepad{Unplugged: pad.Unplugged}
		}
		in.sources[1+number].readGamepad(pad, in.deadZone)
	}
	if key, ok := in.firstPress(); ok {
		in.lastDevice = kindOf(key).device
	}
	in.finishRebinding()
	in.edit(d.Typed)
}

// toolClicks work the tools and menus, whatever [Click] is bound to.
var toolClicks = [...]input.Key{input.KeyMouseLeft, input.KeyTouchTap}

func (in *Input) readCursor(d Devices, shown *Frame) {
	before := in.cursor
	if in.fingers.pointing {
		in.cursor = in.fingers.cursor
	} else if d.Cursor != in.mouse || slices.ContainsFunc(d.Pressed, isPointer) {
		in.cursor = d.Cursor
	}
	if in.seen {
		in.moved = in.cursor.Sub(before)
	}
	in.mouse, in.wheel, in.seen = d.Cursor, d.Wheel, true
	in.covered = in.covers(shown, in.cursor)
	in.clickedUI = in.covered && anyOf(toolClicks[:], d.Pressed) || in.fingers.landedOnUI
	in.pointer = ui.Pointer{At: shown.point(in.cursor), Down: anyOf(toolClicks[:], in.sources[0].held) || in.fingers.onUI, Wheel: d.Wheel}
}

func (in *Input) covers(shown *Frame, at geom.Vec) bool {
	pixel := image.Pt(int(at.X), int(at.Y))
	return shown.covers(pixel) || in.overUI != nil && in.overUI(pixel)
}
