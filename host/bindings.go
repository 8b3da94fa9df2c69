package host

import (
	"fmt"
	"slices"

	input "github.com/quasilyte/ebitengine-input"
)

// Bind replaces a control's keys, or adds a control.
func (in *Input) Bind(c Control, keys ...input.Key) {
	in.keys[c] = slices.Clone(keys)
	in.chords = in.chords[:0]
	for _, keys := range in.keys {
		for _, key := range keys {
			if kindOf(key).plain != key {
				in.chords = with(in.chords, key)
			}
		}
	}
	slices.SortFunc(in.chords, func(a, b input.Key) int { return kindOf(b).rank() - kindOf(a).rank() })
}

// rank says which of the chords that are down counts: Ctrl+Shift, then Ctrl, then Shift.
func (k keyKind) rank() (rank int) {
	if k.ctrl {
		rank += 2
	}
	if k.shift {
		rank++
	}
	return rank
}

func (in *Input) bindAll(keymap Keymap) {
	for c, keys := range keymap {
		in.Bind(c, keys...)
	}
}

// Keys returns a copy of a control's keys.
func (in *Input) Keys(c Control) []input.Key { return slices.Clone(in.bound(c)) }

// Keymap returns a copy of all bindings, which can be stored as JSON.
func (in *Input) Keymap() Keymap {
	keymap := Keymap{}
	for c := range in.keys {
		keymap[c] = in.Keys(c)
	}
	return keymap
}

func (in *Input) bound(c Control) []input.Key {
	keys, known := in.keys[c]
	if !known {
		panic(fmt.Sprintf("host: the control %q is unknown; give it keys in Config.Keys", c))
	}
	return keys
}

func (in *Input) isBound(key input.Key) bool {
	for _, keys := range in.keys {
		if slices.Contains(keys, key) {
			return true
		}
	}
	return false
}

// Rebind waits, from the next frame on, for the player to press a key, and binds
// it to the control. A gamepad's button replaces the control's gamepad buttons, and
// any other key its keyboard keys and mouse buttons. Escape or a touch cancels.
// Meanwhile the game sees no input, and the press itself does nothing else. The
// change goes to [Config.KeyStore].
func (in *Input) Rebind(c Control) {
	in.bound(c)
	in.rebinding = c
}

// Rebinding returns the control that [Input.Rebind] waits for, or else "".
func (in *Input) Rebinding() Control { return in.rebinding }

// firstPress returns a key that has gone down in this frame, whoever has taken it.
func (in *Input) firstPress() (input.Key, bool) {
	for i := range in.sources {
		for _, key := range in.sources[i].pressed {
			if key != input.KeyGamepadLStickMotion && key != input.KeyGamepadRStickMotion {
				return key, true
			}
		}
	}
	return input.Key{}, false
}

func (in *Input) finishRebinding() {
	if in.rebinding == "" {
		return
	}
	c := in.rebinding
	key, pressed := in.firstPress()
	switch {
	case key == input.KeyEscape || in.fingers.landedOnUI || pressed && kindOf(key).device == input.TouchDevice:
		in.rebinding = ""
	case pressed:
		in.rebinding = ""
		others := slices.DeleteFunc(in.Keys(c), func(old input.Key) bool { return sameDevice(old, key) })
		in.change(c, append(others, key))
	}
	in.takeAll()
	in.clickedUI = false
}

// sameDevice counts the keyboard and the mouse as one.
func sameDevice(a, b input.Key) bool {
	const desk = input.KeyboardDevice | input.MouseDevice
	deviceA, deviceB := kindOf(a).device, kindOf(b).device
	return deviceA == deviceB || (deviceA|deviceB) == desk
}
