package controls

import (
	"errors"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"
)

// A keyKind is what ebitengine-input knows of a key and does not export.
type keyKind struct {
	device      input.DeviceKind
	plain       input.Key // without its modifiers
	ctrl, shift bool
}

// A keyboardKey is a key as ebitengine-input and Ebitengine each know it.
type keyboardKey struct {
	input.Key
	code ebiten.Key
}

// keyboardKeys are all but those that stand for two.
var keyboardKeys = sync.OnceValue(func() (keys []keyboardKey) {
	const names = `a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9
		f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 left right up down space enter escape tab backspace
		minus equal quote backquote backslash bracket_left bracket_right comma period semicolon slash
		insert delete home end page_up page_down caps_lock num_lock scroll_lock print_screen pause context_menu
		shift_left shift_right control_left control_right alt_left alt_right
		numpad_0 numpad_1 numpad_2 numpad_3 numpad_4 numpad_5 numpad_6 numpad_7 numpad_8 numpad_9
		numpad_add numpad_subtract numpad_multiply numpad_divide numpad_enter numpad_period`
	ebitenName := strings.NewReplacer("numpad_period", "numpaddecimal", "_", "")
	for name := range strings.FieldsSeq(names) {
		key, err := input.ParseKey(name)
		var code ebiten.Key
		if err := errors.Join(err, code.UnmarshalText([]byte(ebitenName.Replace(name)))); err != nil {
			panic("host: " + err.Error())
		}
		keys = append(keys, keyboardKey{key, code})
	}
	return keys
})

// modifiers are the keys that stand for either of two.
var modifiers = [...]struct{ either, left, right input.Key }{
	{input.KeyShift, input.KeyShiftLeft, input.KeyShiftRight},
	{input.KeyControl, input.KeyControlLeft, input.KeyControlRight},
	{input.KeyAlt, input.KeyAltLeft, input.KeyAltRight},
}

// kindOf tells by the key's name, which is all that it shows.
func kindOf(key input.Key) keyKind {
	if kind, known := chords()[key]; known {
		return kind
	}
	return keyKind{device: deviceNamed(key.String()), plain: key}
}

func deviceNamed(name string) input.DeviceKind {
	switch prefix, _, _ := strings.Cut(name, "_"); prefix {
	case "mouse", "wheel":
		return input.MouseDevice
	case "touch":
		return input.TouchDevice
	case "gamepad":
		return input.GamepadDevice
	}
	return input.KeyboardDevice
}

// chordable returns the keys that can have a modifier.
func chordable() []input.Key {
	keys := append([]input.Key{input.KeyShift, input.KeyControl, input.KeyAlt}, mouseButtons[:]...)
	for _, k := range keyboardKeys() {
		keys = append(keys, k.Key)
	}
	return keys
}

// chords has every key with a modifier.
var chords = sync.OnceValue(func() map[input.Key]keyKind {
	kinds := map[input.Key]keyKind{}
	for _, key := range chordable() {
		for _, mod := range []input.KeyModifier{input.ModControl, input.ModShift, input.ModControlShift} {
			kinds[input.KeyWithModifier(key, mod)] = keyKind{deviceNamed(key.String()), key, mod != input.ModShift, mod != input.ModControl}
		}
	}
	return kinds
})

// isPointer reports whether a key acts where the cursor is.
func isPointer(key input.Key) bool {
	return kindOf(key).device&(input.MouseDevice|input.TouchDevice) != 0
}

func isGamepad(key input.Key) bool { return kindOf(key).device == input.GamepadDevice }
