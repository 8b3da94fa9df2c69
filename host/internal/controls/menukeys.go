package controls

import (
	"slices"

	input "github.com/quasilyte/ebitengine-input"
)

var defaultKeys = DefaultKeys()

// NoteNewMenu has [Reader.MenuPressed] ignore the keys that are down, until they
// are let go. A keyboard may repeat them.
func (in *Reader) NoteNewMenu() { in.stale = append(in.stale[:0], in.held...) }

// MenuPressed is Pressed for a menu, in which a key has only one meaning.
func (in *Reader) MenuPressed(c Control) bool {
	return in.all().some(func(s *source) bool {
		return slices.ContainsFunc(s.keys.pressed, func(key input.Key) bool { return in.menuMeaning(key) == c && !slices.Contains(in.stale, key) })
	})
}

// menuMeaning asks the player's keys last, and only for the menu's own controls.
// So no rebinding takes a key from a menu, or turns it to another use.
func (in *Reader) menuMeaning(key input.Key) Control {
	for _, layer := range []struct {
		keys     Keymap
		controls []Control
	}{
		{in.game, []Control{MenuBack, MenuConfirm}},
		{defaultKeys, []Control{Up, Down, Left, Right}},
		{in.game, []Control{ToggleMenu, Up, Down, Left, Right}},
		{in.keys, []Control{MenuBack, MenuConfirm, ToggleMenu}},
	} {
		for _, c := range layer.controls {
			if slices.Contains(layer.keys[c], key) {
				return c
			}
		}
	}
	return ""
}
