package controls

import (
	"runtime"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
)

// Devices is the state of the keyboard, mouse, gamepads and touch screen in one frame.
type Devices struct {
	// Pressed are the keys that went down since the last frame, and Held are
	// those that are down now. A pressed key counts as held for its frame.
	Pressed, Held []input.Key
	// Command is set while Cmd or the Windows key is down. In a chord it counts as
	// Ctrl, and a key that makes no chord with it does nothing.
	Command bool
	// Cursor is in pixels of the screen.
	Cursor geom.Vec
	// Wheel is the notches turned since the last frame, positive away from the player.
	Wheel float64
	// Unfocused is set while another window has the keyboard.
	Unfocused bool
	// Gamepads are by number; see [Input.Gamepad]. Only the first eight are read.
	Gamepads []Gamepad
	// Touches are the fingers that are down, or have been since the last frame.
	Touches []Touch
	// Phone is set if the touch screen is the main device. It is read until the player uses one.
	Phone bool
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
	// Cancelled is set in the last frame of a touch that the system has taken over. It is no tap.
	Cancelled bool
}

var mouseButtons = [...]input.Key{
	ebiten.MouseButtonLeft: input.KeyMouseLeft, ebiten.MouseButtonMiddle: input.KeyMouseMiddle, ebiten.MouseButtonRight: input.KeyMouseRight,
	ebiten.MouseButton3: input.KeyMouseBack, ebiten.MouseButton4: input.KeyMouseForward,
}

// hardware reads the real devices. It goes round ebitengine-input, which mixes up
// gamepads once one is unplugged and panics at a ninth.
type hardware struct {
	screen  *touchScreen
	state   Devices
	padIDs  []ebiten.GamepadID
	raw     rawGamepad
	letters map[input.Key]string // those that printed has found
}

func newHardware() *hardware {
	leaveBrowserItsKeys()
	screen := newTouchScreen()
	return &hardware{screen: screen, state: Devices{Phone: screen.isMainDevice()}, letters: map[input.Key]string{}}
}

func (d *hardware) read() Devices {
	s := &d.state
	s.Pressed, s.Held = s.Pressed[:0], s.Held[:0]
	note := func(key input.Key, pressed, held bool) {
		if pressed {
			s.Pressed = append(s.Pressed, key)
		}
		if held {
			s.Held = append(s.Held, key)
		}
	}
	for _, k := range keyboardKeys() {
		note(k.Key, inpututil.IsKeyJustPressed(k.code), ebiten.IsKeyPressed(k.code))
	}
	for i, key := range mouseButtons {
		note(key, inpututil.IsMouseButtonJustPressed(ebiten.MouseButton(i)), ebiten.IsMouseButtonPressed(ebiten.MouseButton(i)))
	}
	s.Command, s.Unfocused = ebiten.IsKeyPressed(ebiten.KeyMeta), !ebiten.IsFocused()
	x, y := ebiten.CursorPosition()
	s.Cursor = geom.V(float64(x), float64(y))
	_, s.Wheel = ebiten.Wheel()
	if runtime.GOOS == "js" {
		s.Wheel /= 120 // a browser counts pixels
	}
	s.Typed = ebiten.AppendInputChars(s.Typed[:0])
	s.Touches = d.screen.appendTouches(s.Touches[:0])

	// Ebitengine gives a new gamepad the lowest free id, so the id serves as its number.
	d.padIDs = ebiten.AppendGamepadIDs(d.padIDs[:0])
	s.Gamepads = slices.Grow(s.Gamepads[:0], maxGamepads)[:maxGamepads]
	for id := range ebiten.GamepadID(maxGamepads) {
		pad := &s.Gamepads[id]
		*pad = Gamepad{Unplugged: !slices.Contains(d.padIDs, id), Held: pad.Held[:0]}
		switch {
		case pad.Unplugged:
		case ebiten.IsStandardGamepadLayoutAvailable(id):
			pad.readStandard(id)
		default:
			d.raw.read(id)
			pad.guess(&d.raw)
		}
	}
	return *s
}

// printed returns the character on a key of the player's own keyboard, or else "".
// Keys go by their place, so on a French keyboard KeyW has a Z.
func (d *hardware) printed(key input.Key) string {
	letter, known := d.letters[key]
	if !known {
		isNumber := strings.HasPrefix(key.String(), "numpad") || strings.ContainsAny(key.String(), "0123456789") // which every layout prints
		if i := slices.IndexFunc(keyboardKeys(), func(k keyboardKey) bool { return k.Key == key }); i >= 0 && !isNumber {
			letter = ebiten.KeyName(keyboardKeys()[i].code)
		}
		d.letters[key] = letter
	}
	return letter
}
