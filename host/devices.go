package host

import (
	"runtime"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
)

// Devices is the state of the keyboard, mouse, gamepads and touch screen in one frame.
type Devices struct {
	// Pressed are the keys that went down since the last frame, and Held are
	// those that are down now. A pressed key counts as held for its frame.
	Pressed, Held []input.Key
	// Cursor is in pixels of the screen.
	Cursor geom.Vec
	// Wheel is the notches turned since the last frame, positive away from the player.
	Wheel float64
	// Unfocused is set while another window has the keyboard.
	Unfocused bool
	// Gamepads are by number; see [Input.Gamepad].
	Gamepads []Gamepad
	// Touches are the fingers that are down, or have been since the last frame.
	Touches []Touch
	// Typed are the characters that the keyboard has given since the last frame.
	Typed []rune
}

// Gamepad is the state of one gamepad in one frame.
type Gamepad struct {
	// Unplugged is set for a number that no gamepad has.
	Unplugged bool
	// Held are the buttons that are down.
	Held []input.Key
	// LeftStick and RightStick go from -1 to 1 on each axis, with y down, and have no dead zone.
	LeftStick, RightStick geom.Vec
}

// A Touch is a finger on the screen.
type Touch struct {
	// ID stays the same until the finger is lifted.
	ID int
	// Pos is in pixels of the screen.
	Pos geom.Vec
}

// maxGamepads is as many as ebitengine-input can read.
const maxGamepads = 8

var gamepadButtons = [...]input.Key{
	ebiten.StandardGamepadButtonRightBottom: input.KeyGamepadA, ebiten.StandardGamepadButtonRightRight: input.KeyGamepadB,
	ebiten.StandardGamepadButtonRightLeft: input.KeyGamepadX, ebiten.StandardGamepadButtonRightTop: input.KeyGamepadY,
	ebiten.StandardGamepadButtonFrontTopLeft: input.KeyGamepadL1, ebiten.StandardGamepadButtonFrontTopRight: input.KeyGamepadR1,
	ebiten.StandardGamepadButtonFrontBottomLeft: input.KeyGamepadL2, ebiten.StandardGamepadButtonFrontBottomRight: input.KeyGamepadR2,
	ebiten.StandardGamepadButtonCenterLeft: input.KeyGamepadBack, ebiten.StandardGamepadButtonCenterRight: input.KeyGamepadStart,
	ebiten.StandardGamepadButtonLeftStick: input.KeyGamepadLStick, ebiten.StandardGamepadButtonRightStick: input.KeyGamepadRStick,
	ebiten.StandardGamepadButtonLeftTop: input.KeyGamepadUp, ebiten.StandardGamepadButtonLeftBottom: input.KeyGamepadDown,
	ebiten.StandardGamepadButtonLeftLeft: input.KeyGamepadLeft, ebiten.StandardGamepadButtonLeftRight: input.KeyGamepadRight,
	ebiten.StandardGamepadButtonCenterCenter: input.KeyGamepadHome,
}

// hardware reads the real devices. Each key is an action of its own.
type hardware struct {
	system input.System
	desk   *input.Handler
	pads   [maxGamepads]*input.Handler
	padIDs []ebiten.GamepadID
	screen *touchScreen
	state  Devices
}

func newHardware() *hardware {
	d := &hardware{screen: newTouchScreen()}
	d.system.Init(input.SystemConfig{DevicesEnabled: input.AnyDevice &^ input.TouchDevice})
	d.desk = d.system.NewHandler(0, actionEach(deskKeys()))
	buttons := actionEach(slices.Concat(gamepadButtons[:], []input.Key{input.KeyGamepadLStickMotion, input.KeyGamepadRStickMotion}))
	for id := range d.pads {
		d.pads[id] = d.system.NewHandler(uint8(id), buttons)
	}
	leaveBrowserItsKeys()
	return d
}

func actionEach(keys []input.Key) input.Keymap {
	keymap := input.Keymap{}
	for action, key := range keys {
		keymap[input.Action(action)] = []input.Key{key}
	}
	return keymap
}

func (d *hardware) read(elapsed time.Duration) Devices {
	d.system.UpdateWithDelta(elapsed.Seconds())
	s := &d.state
	s.Pressed, s.Held, s.Unfocused = s.Pressed[:0], s.Held[:0], !ebiten.IsFocused()
	for action, key := range deskKeys() {
		if d.desk.ActionIsJustPressed(input.Action(action)) {
			s.Pressed = append(s.Pressed, key)
		}
		if d.desk.ActionIsPressed(input.Action(action)) {
			s.Held = append(s.Held, key)
		}
	}
	s.Cursor = geom.V(d.desk.CursorPos().X, d.desk.CursorPos().Y)
	_, s.Wheel = ebiten.Wheel()
	if runtime.GOOS == "js" {
		s.Wheel /= 120 // a browser counts pixels
	}
	s.Typed = ebiten.AppendInputChars(s.Typed[:0])
	s.Touches = d.screen.appendTouches(s.Touches[:0])

	// Ebitengine gives a new gamepad the lowest free id, so the id serves as its number.
	d.padIDs = ebiten.AppendGamepadIDs(d.padIDs[:0])
	s.Gamepads = slices.Grow(s.Gamepads[:0], maxGamepads)[:maxGamepads]
	for id := range s.Gamepads {
		pad := &s.Gamepads[id]
		*pad = Gamepad{Unplugged: !slices.Contains(d.padIDs, ebiten.GamepadID(id)), Held: pad.Held[:0]}
		switch {
		case pad.Unplugged:
		case ebiten.IsStandardGamepadLayoutAvailable(ebiten.GamepadID(id)):
			pad.readStandard(ebiten.GamepadID(id))
		default:
			pad.readOther(d.pads[id])
		}
	}
	return *s
}

// readStandard goes round ebitengine-input, which mixes up gamepads once one is unplugged.
func (g *Gamepad) readStandard(id ebiten.GamepadID) {
	for button, key := range gamepadButtons {
		if ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButton(button)) {
			g.Held = append(g.Held, key)
		}
	}
	stick := func(x, y ebiten.StandardGamepadAxis) geom.Vec {
		return geom.V(ebiten.StandardGamepadAxisValue(id, x), ebiten.StandardGamepadAxisValue(id, y))
	}
	g.LeftStick = stick(ebiten.StandardGamepadAxisLeftStickHorizontal, ebiten.StandardGamepadAxisLeftStickVertical)
	g.RightStick = stick(ebiten.StandardGamepadAxisRightStickHorizontal, ebiten.StandardGamepadAxisRightStickVertical)
}

// readOther reads a model that Ebitengine does not know, and ebitengine-input may.
func (g *Gamepad) readOther(handler *input.Handler) {
	for action, key := range gamepadButtons {
		if handler.ActionIsPressed(input.Action(action)) {
			g.Held = append(g.Held, key)
		}
	}
	stick := func(action int) geom.Vec {
		info, _ := handler.PressedActionInfo(input.Action(action))
		return geom.V(info.Pos.X, info.Pos.Y)
	}
	g.LeftStick, g.RightStick = stick(len(gamepadButtons)), stick(len(gamepadButtons)+1)
}
