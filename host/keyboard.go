package host

import (
	"slices"

	input "github.com/quasilyte/ebitengine-input"
)

// readKeys notes which of the keyboard's and the mouse's keys are down, as plain keys and modifiers.
func (in *Input) readKeys(d Devices) {
	s := &in.sources[0]
	s.pressed, s.held = s.pressed[:0], s.held[:0]
	for _, key := range d.Pressed {
		s.press(kindOf(key).plain)
		s.hold(key)
	}
	for _, key := range in.heldInFocus(d) {
		s.hold(key)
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

// hold takes a chord apart, since [Config.Devices] may give one whole.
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
func (in *Input) heldInFocus(d Devices) []input.Key {
	if !d.Unfocused {
		in.unfocused = in.unfocused[:0]
		return d.Held
	}
	in.unfocused = slices.DeleteFunc(append(in.unfocused, d.Pressed...), func(key input.Key) bool { return !slices.Contains(d.Held, key) })
	return in.unfocused
}

// showKeys decides which of those keys the game sees: not a click on the UI, and
// a chord that is bound in place of its plain key.
func (in *Input) showKeys() {
	s := &in.sources[0]
	keys := &s.keys
	keys.update(s.pressed, s.held)
	for _, key := range s.pressed {
		if in.covered && isPointer(key) {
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
	// Letting go of Ctrl a moment before S must not steer.
	for _, key := range in.chorded {
		keys.held = without(keys.held, key)
	}
}
