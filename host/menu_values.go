package host

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	input "github.com/quasilyte/ebitengine-input"
)

// ChoiceItem shows choices[*chosen], as for a volume or a switch. Left and right
// change it, and choosing the item takes the next, round to the first. Read it in
// [Config.Update], which goes on while a menu is open. It panics without choices.
func ChoiceItem(label string, chosen *int, choices ...string) MenuItem {
	if len(choices) == 0 {
		panic(fmt.Sprintf("host: the ChoiceItem %q has no choices; give at least one", label))
	}
	return MenuItem{label: label, choice: &choice{chosen, slices.Clone(choices)}}
}

type choice struct {
	chosen *int
	names  []string
}

// index is in range, whatever the game has stored.
func (c *choice) index() int { return min(max(*c.chosen, 0), len(c.names)-1) }

func (c *choice) move(by int) { *c.chosen = min(max(c.index()+by, 0), len(c.names)-1) }

func (c *choice) cycle() { *c.chosen = (c.index() + 1) % len(c.names) }

// maxTyped is in bytes, and is as much as a match takes of a player's name.
const maxTyped = 64

// TextItem shows a line of up to 64 bytes, such as the player's name. Once it is
// chosen the keyboard edits it, until Enter, Escape or a press on another device.
// It opens no keyboard on a touch screen, so start with a text that will do.
func TextItem(label string, text *string) MenuItem { return MenuItem{label: label, typed: text} }

// edit gives a frame's keys to the text that is being typed, and to nothing else.
func (in *Input) edit(typed []rune) {
	text := in.typing
	if text == nil {
		return
	}
	for _, r := range typed {
		if unicode.IsGraphic(r) && len(*text)+utf8.RuneLen(r) <= maxTyped {
			*text += string(r)
		}
	}
	keys := in.sources[0].pressed
	if slices.Contains(keys, input.KeyBackspace) {
		_, last := utf8.DecodeLastRuneInString(*text)
		*text = (*text)[:len(*text)-last]
	}
	key, pressed := in.firstPress()
	elsewhere := in.clickedUI || pressed && kindOf(key).device != input.KeyboardDevice
	if elsewhere || anyOf([]input.Key{input.KeyEnter, input.KeyNumEnter, input.KeyEscape}, keys) {
		in.typing = nil
	}
	in.takeAll()
}
