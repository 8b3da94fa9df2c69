package host

import (
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
)

// Devices is the state of the keyboard, mouse and gamepad in one frame.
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
}

// hardware reads the real devices. Each watched key is an action of its own, so
// that the UI can take a control's click and leave its key.
type hardware struct {
	system  input.System
	handler *input.Handler
	keys    []input.Key // by action
	mouse   input.Vec
	state   Devices
}

func newHardware() *hardware {
	d := new(hardware)
	d.system.Init(input.SystemConfig{DevicesEnabled: input.AnyDevice})
	d.handler = d.system.NewHandler(0, nil)
	d.watch(toolClicks[:])
	return d
}

// toolClicks work the tools, whatever [Click] is bound to.
var toolClicks = [...]input.Key{input.KeyMouseLeft, input.KeyTouchTap}

func (d *hardware) watch(keys []input.Key) {
	for _, key := range keys {
		if !slices.Contains(d.keys, key) {
			d.keys = append(d.keys, key)
		}
	}
	keymap := input.Keymap{}
	for action, key := range d.keys {
		keymap[input.Action(action)] = []input.Key{key}
	}
	d.handler.Remap(keymap)
}

func (d *hardware) read(elapsed time.Duration) Devices {
	d.system.UpdateWithDelta(elapsed.Seconds())
	s := &d.state
	s.Pressed, s.Held, s.Unfocused = s.Pressed[:0], s.Held[:0], !ebiten.IsFocused()
	if mouse := d.handler.CursorPos(); mouse != d.mouse {
		d.mouse, s.Cursor = mouse, geom.V(mouse.X, mouse.Y)
	}
	for action, key := range d.keys {
		// Only a gamepad goes on reporting to a window that has lost the focus.
		if info, ok := d.handler.JustPressedActionInfo(input.Action(action)); ok && (!s.Unfocused || !info.IsGamepadEvent()) {
			s.Pressed = append(s.Pressed, key)
			if info.IsTouchEvent() {
				s.Cursor = geom.V(info.Pos.X, info.Pos.Y)
			}
		}
		if !isWheel(key) && d.handler.ActionIsPressed(input.Action(action)) {
			s.Held = append(s.Held, key)
		}
	}
	_, s.Wheel = ebiten.Wheel()
	if runtime.GOOS == "js" {
		s.Wheel /= 120 // a browser counts pixels
	}
	return *s
}

// isWheel guards against ebitengine-input, which takes a held wheel for a letter key.
func isWheel(key input.Key) bool {
	return key == input.KeyWheelUp || key == input.KeyWheelDown || key == input.KeyWheelVertical
}

// isPointer reports whether a key acts where the cursor is. Only its name tells.
func isPointer(key input.Key) bool {
	name := key.String()
	return isWheel(key) || strings.Contains(name, "mouse_") || strings.Contains(name, "touch_")
}
