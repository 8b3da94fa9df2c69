package controls

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	input "github.com/quasilyte/ebitengine-input"
)

// bindings keeps the game's keys apart from the player's changes.
type bindings struct {
	game     Keymap
	player   Keymap
	keys     Keymap      // in force
	chords   []input.Key // those in keys, the ones with two modifiers first
	unstored []Control   // changed, and not yet in the store

	rebinding Control
	swappable []Control // those that get rebinding's old keys if it takes one of theirs
}

func newBindings(keys, player Keymap) bindings {
	b := bindings{game: DefaultKeys(), player: player}
	for c, keys := range keys {
		b.game[c] = slices.Clone(keys)
	}
	b.update()
	return b
}

// overridable are the built-in controls that give up a key when the player chooses it for another.
var overridable = []Control{Up, Down, Left, Right, ToggleInspector, Pick, ToggleTimeline, SaveRecording, TogglePause, StepOnce, Slower, Faster}

// update works out the keys that are in force.
func (b *bindings) update() {
	b.keys, b.chords = maps.Clone(b.game), nil
	var chosen []input.Key
	for c, keys := range b.player {
		if own, known := b.game[c]; known {
			b.keys[c], chosen = keys, append(chosen, except(keys, own)...)
		}
	}
	for _, c := range overridable {
		if _, changed := b.player[c]; !changed {
			b.keys[c] = except(b.keys[c], chosen)
		}
	}
	for _, keys := range b.keys {
		for _, key := range keys {
			if kindOf(key).plain != key {
				b.chords = with(b.chords, key)
			}
		}
	}
	slices.SortFunc(b.chords, func(a, b input.Key) int { return kindOf(b).rank() - kindOf(a).rank() })
}

// except returns a copy of keys without some.
func except(keys, some []input.Key) []input.Key {
	return slices.DeleteFunc(slices.Clone(keys), func(key input.Key) bool { return slices.Contains(some, key) })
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

func (b *bindings) bound(c Control) []input.Key {
	keys, known := b.keys[c]
	if !known {
		panic(fmt.Sprintf("host: the control %q is unknown; give it keys in Config.Keys", c))
	}
	return keys
}

func (b *bindings) isBound(key input.Key) bool {
	for _, keys := range b.keys {
		if slices.Contains(keys, key) {
			return true
		}
	}
	return false
}

// Bind replaces a control's keys, the player's choice included. Or it adds a
// control, which then has the keys that the player has stored for it, if any.
func (in *Input) Bind(c Control, keys ...input.Key) {
	if _, known := in.game[c]; known {
		delete(in.player, c)
	}
	in.game[c] = slices.Clone(keys)
	in.update()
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

// KeyName returns the name of the control's first key on the device in use, for a
// prompt: "Space", "Ctrl+S" or a gamepad's "A". It follows rebinding and the
// keyboard's layout. It is "" on a touch screen, and if the device has no such key.
func (in *Input) KeyName(c Control) string {
	if names := in.keyNames(c); len(names) > 0 && in.lastDevice != input.TouchDevice {
		return names[0]
	}
	return ""
}

// KeyNames returns the names of all the control's keys on the gamepad, if that is in use, or else on the keyboard and mouse.
func (in *Reader) KeyNames(c Control) []string { return in.keyNames(c) }

func (in *Input) keyNames(c Control) (names []string) {
	for _, key := range in.bound(c) {
		kind := kindOf(key)
		if kind.device == input.TouchDevice || isGamepad(key) != (in.lastDevice == input.GamepadDevice) || browserKeeps(kind.plain) {
			continue
		}
		name := in.config.Words.Say(plainName(kind.plain))
		if in.hardware != nil && in.hardware.printed(kind.plain) != "" {
			name = strings.ToUpper(in.hardware.printed(kind.plain))
		}
		if kind.shift {
			name = in.config.Words.Say(plainName(input.KeyShift)) + "+" + name
		}
		if kind.ctrl {
			name = in.config.Words.Say(plainName(input.KeyControl)) + "+" + name
		}
		names = append(names, name)
	}
	return names
}

// AllKeyNames returns, in order, the name of each key that has more than a letter or a number.
func AllKeyNames() (names []string) {
	wheel := []input.Key{input.KeyWheelUp, input.KeyWheelDown, input.KeyWheelVertical}
	keys := slices.Concat(chordable(), wheel, standardButtons)
	for _, stick := range stickKeys {
		keys = append(append(keys, stick.motion), stick.ways[:]...)
	}
	for _, key := range keys {
		if name := plainName(key); name != strings.ToUpper(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

var keyWords = strings.NewReplacer("gamepad_", "", "_button", "", "control", "ctrl", "lstick", "left stick", "rstick", "right stick", "_", " ")

// plainName turns "page_down" into "Page Down".
func plainName(key input.Key) string {
	words := strings.Fields(keyWords.Replace(key.String()))
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, " ")
}
