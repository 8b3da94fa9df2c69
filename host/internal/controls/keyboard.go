package controls

import (
	"slices"
	"unicode"
	"unicode/utf8"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/host/internal/page"
)

// readKeys notes which of the keyboard's and the mouse's keys are down, as plain keys and modifiers.
func (in *Reader) readKeys(d Devices) {
	s := &in.sources[0]
	s.pressed, s.held = s.pressed[:0], s.held[:0]
	for _, key := range d.Pressed {
		s.press(kindOf(key).plain)
		s.hold(key)
	}
	for _, key := range in.heldInFocus(d) {
		s.hold(key)
	}
	if d.Command {
		s.hold(input.KeyControl)
	}
	switch {
	case d.Wheel > 0:
		s.press(input.KeyWheelUp, input.KeyWheelVertical)
	case d.Wheel < 0:
		s.press(input.KeyWheelDown, input.KeyWheelVertical)
	}
	for _, m := range modifiers {
		sides := []input.Key{m.left, m.right}
		if anyOf(sides, s.pressed) {
			s.press(m.either)
		} else if anyOf(sides, s.held) {
			s.hold(m.either)
		}
	}
}

func (s *source) press(keys ...input.Key) {
	s.pressed, s.held = with(s.pressed, keys...), with(s.held, keys...)
}

// hold takes a chord apart, since a test's Devices may give one whole.
func (s *source) hold(key input.Key) {
	kind := kindOf(key)
	s.held = with(s.held, kind.plain)
	if kind.ctrl {
		s.held = with(s.held, input.KeyControl)
	}
	if kind.shift {
		s.held = with(s.held, input.KeyShift)
	}
}

// heldInFocus drops the keys that were down when the focus left. Later presses
// count, since an X server with no window manager sends keys without the focus.
func (in *Reader) heldInFocus(d Devices) []input.Key {
	if !d.Unfocused {
		in.unfocused = in.unfocused[:0]
		return d.Held
	}
	in.unfocused = slices.DeleteFunc(append(in.unfocused, d.Pressed...), func(key input.Key) bool { return !slices.Contains(d.Held, key) })
	return in.unfocused
}

// showKeys decides which of those keys the game sees: not a click on the UI, and
// a chord that is bound in place of its plain key.
func (in *Reader) showKeys(command, overView bool) {
	s := &in.sources[0]
	keys := &s.keys
	keys.update(s.pressed, s.held)
	for _, key := range s.pressed {
		passes := overView && (key == input.KeyMouseRight || key == input.KeyMouseMiddle)
		if in.covered && isPointer(key) && !passes {
			keys.hide(key)
		}
	}
	in.chorded = slices.DeleteFunc(in.chorded, func(key input.Key) bool {
		return slices.Contains(s.pressed, key) || !slices.Contains(s.held, key)
	})
	ctrl, shift := slices.Contains(s.held, input.KeyControl), slices.Contains(s.held, input.KeyShift)
	for _, chord := range in.chords {
		kind := kindOf(chord)
		held := slices.Index(keys.held, kind.plain)
		if held < 0 || kind.ctrl && !ctrl || kind.shift && !shift {
			continue
		}
		keys.held[held] = chord
		if pressed := slices.Index(keys.pressed, kind.plain); pressed >= 0 {
			keys.pressed[pressed], in.chorded = chord, append(in.chorded, kind.plain)
		}
	}
	// With Cmd, a key that makes no chord is meant for the system.
	keys.pressed = slices.DeleteFunc(keys.pressed, func(key input.Key) bool {
		meant := command && kindOf(key).plain == key && !isPointer(key)
		if meant {
			in.chorded = append(in.chorded, key)
		}
		return meant
	})
	// Letting go of Ctrl a moment before S must not steer.
	for _, key := range in.chorded {
		keys.held = without(keys.held, key)
	}
}

// maxTyped is in bytes, and is as much as a match takes of a player's name.
const maxTyped = 64

// Edit has the keyboard edit a text from the next frame on, until Enter, Escape or a press on another device.
func (in *Reader) Edit(text *string) { in.editing = text }

// Ask is [Reader.Edit], but a player who touches a page types into the browser's own box.
func (in *Reader) Ask(question string, text *string) {
	if in.LastDevice() == input.TouchDevice {
		if answer, ok := page.Prompt(question, *text); ok {
			*text = ""
			for _, r := range answer {
				typeInto(text, r)
			}
			return
		}
	}
	in.Edit(text)
}

func typeInto(text *string, r rune) {
	if unicode.IsGraphic(r) && len(*text)+utf8.RuneLen(r) <= maxTyped {
		*text += string(r)
	}
}

// TakeKeyboard hides from the game, until they are let go, the keyboard's keys that are down.
// In the next frame they press no button, since that would come before the game can call this.
func (in *Reader) TakeKeyboard() {
	in.typing = true
	s := &in.sources[0]
	for _, key := range slices.Clone(s.keys.held) {
		if !isPointer(key) {
			s.keys.hide(key)
		}
	}
}

// Editing returns the text that is being edited, or nil.
func (in *Reader) Editing() *string { return in.editing }

// Entered reports whether Enter has ended the editing of a text in this frame.
func (in *Reader) Entered() bool { return in.entered }

// Typed returns this frame's characters, with '\b' for Backspace.
func (in *Reader) Typed() []rune { return in.typed }

// edit gives a frame's keys to the text that is being typed, and to nothing else.
func (in *Reader) edit(typed []rune) {
	text, keys := in.editing, &in.sources[0]
	// A browser types the S of Ctrl+S. Ctrl with Alt is how Windows reports AltGr.
	shortcut := slices.Contains(keys.held, input.KeyControl) && !slices.Contains(keys.held, input.KeyAlt)
	in.typed = slices.DeleteFunc(append(in.typed[:0], typed...), func(r rune) bool { return shortcut || !unicode.IsGraphic(r) })
	if slices.Contains(keys.pressed, input.KeyBackspace) {
		in.typed = append(in.typed, '\b')
	}
	in.entered = text != nil && anyOf([]input.Key{input.KeyEnter, input.KeyNumEnter}, keys.pressed)
	if text == nil {
		return
	}
	for _, r := range in.typed {
		if _, last := utf8.DecodeLastRuneInString(*text); r == '\b' {
			*text = (*text)[:len(*text)-last]
		} else {
			typeInto(text, r)
		}
	}
	key, pressed := in.firstPress()
	elsewhere := in.fingers.landedOnUI || pressed && kindOf(key).device != input.KeyboardDevice
	if elsewhere || in.entered || slices.Contains(keys.pressed, input.KeyEscape) {
		in.editing = nil
	}
	in.TakeAll()
}
