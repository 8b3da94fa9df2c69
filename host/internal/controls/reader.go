package controls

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

// Config sets up a [Reader]. host.Config tells what its first fields mean.
type Config struct {
	Keys     Keymap
	Store    KeyStore
	DeadZone float64
	OverUI   func(pixel image.Point) bool
	Devices  func() Devices

	// HasPauseMenu keeps the keys of [ToggleMenu] from being bound to anything else.
	HasPauseMenu bool
	Camera       ui.Camera
	Words        *ui.Words
	// Warn tells the player of a failure.
	Warn func(text string)
}

// A Reader fills its Input in each frame, and lets the menus and tools take their part first.
type Reader struct {
	Input
	// Absent has Read find all devices at rest.
	Absent bool
	// Selects has one finger on the world be a [Grip] and no drag, which then takes two.
	Selects bool

	unfocused []input.Key // went down without the focus, and are still down
	chorded   []input.Key // went down as part of a chord, and are still down
	held      []input.Key // as the keyboard reports them
	stale     []input.Key // those of held that have been down since before the menu on show
	editing   *string
	entered   bool
	typing    bool // into a toolkit, which has taken the keyboard since the last Read
	typed     []rune

	mouse     geom.Vec
	seen      bool    // mouse is set
	clicked   Control // on the screen, by a mouse button that is still down
	lastPress pointerPress
	pointer   ui.Pointer
	press     mousePress
	gripped   bool // the left button or a finger was down in the last frame
}

// Configure replaces all that a Config gives, and keeps the state of the devices.
// Where there is no store to read the player's keys from, it keeps those too.
func (in *Reader) Configure(config Config) {
	config.DeadZone = cmp.Or(config.DeadZone, .2)
	if valid := config.DeadZone > 0 && config.DeadZone < 1; !valid {
		panic(fmt.Sprintf("host: a StickDeadZone of %v is out of range; use more than 0 and less than 1", config.DeadZone))
	}
	player := in.player
	if player == nil || config.Store != nil || in.config.Store != nil {
		player = loadKeys(config.Store)
	}
	in.config, in.editing, in.sources[0].connected = config, nil, true
	if config.Devices != nil {
		in.hardware = nil
	} else if in.hardware == nil {
		in.hardware = newHardware()
	}
	in.bindings = newBindings(config.Keys, player)
}

// Read takes a frame's input, and presses the button that was clicked. shown is
// the last frame, which is what the player aimed at.
func (in *Reader) Read(elapsed time.Duration, shown *ui.Areas) {
	var d Devices
	switch {
	case in.Absent:
		d = Devices{Cursor: in.mouse, Unfocused: true}
	case in.hardware != nil:
		d = in.hardware.read()
	default:
		d = in.config.Devices()
	}
	if in.lastDevice == 0 && d.Phone {
		in.lastDevice = input.TouchDevice
	}
	in.held = append(in.held[:0], d.Held...)
	in.stale = slices.DeleteFunc(in.stale, func(key input.Key) bool { return !slices.Contains(d.Held, key) })
	in.lastPress.age += elapsed
	typing := in.typing
	in.typing = false

	in.readKeys(d)
	press := in.readClick(d.Cursor, shown)
	in.readTouches(d.Touches, elapsed, shown)
	in.readCursor(d, shown)
	in.showKeys(d.Command, shown.Top(in.cursor).Camera != nil)
	in.showControls(shown)
	in.readMouseGrip(shown)
	in.readGamepads(d)
	in.stepper.update(&in.Input, elapsed)
	if key, ok := in.firstPress(); ok {
		in.lastDevice = kindOf(key).device
	}
	if in.rebinding != "" {
		in.finishRebinding(shown)
		return
	}
	in.edit(d.Typed)
	if press == nil {
		press = in.fingers.press
	}
	if press != nil {
		press()
	}
	for _, area := range shown.List {
		if area.Shortcut == "" || typing && in.pressedOnKeyboard(Control(area.Shortcut)) {
			continue
		}
		if pressed, _ := in.Take(Control(area.Shortcut)); pressed {
			area.Press()
		}
	}
}

func (in *Reader) pressedOnKeyboard(c Control) bool {
	return slices.ContainsFunc(in.sources[0].keys.pressed, func(key input.Key) bool { return !isPointer(key) && slices.Contains(in.keys[c], key) })
}

func (in *Reader) readGamepads(d Devices) {
	for number := range maxGamepads {
		pad := Gamepad{Unplugged: true}
		if number < len(d.Gamepads) {
			pad = d.Gamepads[number]
		}
		if d.Unfocused || pad.Unplugged { // a gamepad goes on reporting to a window that has lost the focus
			pad = Gamepad{Unplugged: pad.Unplugged}
		}
		in.sources[1+number].readGamepad(pad, in.config.DeadZone)
	}
}

// firstPress returns a key that has gone down in this frame, whoever has taken it.
func (in *Reader) firstPress() (input.Key, bool) {
	for i := range in.sources {
		for _, key := range in.sources[i].pressed {
			if key != input.KeyGamepadLStickMotion && key != input.KeyGamepadRStickMotion {
				return key, true
			}
		}
	}
	return input.Key{}, false
}

// Take is Pressed, and hides the key from the game until it is let go. onScreen
// reports that it was a button on the screen.
func (in *Reader) Take(c Control) (pressed, onScreen bool) {
	pressed = in.Pressed(c)
	for i := range in.sources {
		s := &in.sources[i]
		for _, key := range in.keys[c] {
			if slices.Contains(s.keys.pressed, key) {
				s.keys.hide(key)
			}
		}
		onScreen = onScreen || slices.Contains(s.controls.pressed, c)
		s.controls.pressed = without(s.controls.pressed, c)
	}
	return pressed, onScreen
}

// Mute hides this frame's input from the game.
func (in *Reader) Mute() {
	for i := range in.sources {
		s := &in.sources[i]
		s.keys.pressed, s.keys.held, s.sticks = s.keys.pressed[:0], s.keys.held[:0], [2]geom.Vec{}
		s.controls.hideAll()
	}
	in.wheel, in.fingers.drag, in.fingers.pinch = 0, geom.Vec{}, 0
	in.fingers.grip, in.press = Grip{}, mousePress{}
}

// TakeAll is Mute, and goes on hiding this frame's presses while they are held.
func (in *Reader) TakeAll() {
	for i := range in.sources {
		keys := &in.sources[i].keys
		keys.taken = append(keys.taken, keys.pressed...)
	}
	in.Mute()
}
