package controls

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	input "github.com/quasilyte/ebitengine-input"
)

// A Control is the name of something that the player can do, apart from the
// keys that do it. A game names its own in host.Config.Keys.
type Control string

// The controls that every game has. [DefaultKeys] gives their keys.
const (
	Click Control = "tickwork.click"
	Up    Control = "tickwork.up"
	Down  Control = "tickwork.down"
	Left  Control = "tickwork.left"
	Right Control = "tickwork.right"
)

// The controls of a menu.
const (
	ToggleMenu  Control = "tickwork.menu"
	MenuConfirm Control = "tickwork.menu.confirm"
	MenuBack    Control = "tickwork.menu.back"
)

// The controls of the tools.
const (
	ToggleInspector Control = "tickwork.inspector"
	Pick            Control = "tickwork.pick"
	ToggleTimeline  Control = "tickwork.timeline"
	SaveRecording   Control = "tickwork.record"
	TogglePause     Control = "tickwork.pause"
	StepOnce        Control = "tickwork.step"
	Slower          Control = "tickwork.slower"
	Faster          Control = "tickwork.faster"
)

// A Keymap gives each control its keys, mouse buttons, touches and gamepad buttons.
// As JSON it has their names: {"jump": ["space", "gamepad_a"], "save": ["ctrl+s"]}.
type Keymap map[Control][]input.Key

// MarshalJSON implements [json.Marshaler].
func (k Keymap) MarshalJSON() ([]byte, error) {
	named := map[Control][]string{}
	for c, keys := range k {
		named[c] = namesOf(keys)
	}
	return json.Marshal(named)
}

func namesOf(keys []input.Key) []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.String()
	}
	return names
}

// UnmarshalJSON replaces the keys of the controls that data names, and keeps the
// others. A key's name may have spaces and capitals. An error changes nothing.
func (k *Keymap) UnmarshalJSON(data []byte) error {
	var named map[Control][]string
	if err := json.Unmarshal(data, &named); err != nil {
		return fmt.Errorf("host: a keymap gives each control a list of keys' names: %w", err)
	}
	read := Keymap{}
	for _, c := range slices.Sorted(maps.Keys(named)) {
		read[c] = nil
		for _, name := range named[c] {
			key, ok := keyNamed(name)
			if !ok {
				return fmt.Errorf(`host: control %q: no key is named %q; use a name such as "space", "ctrl+s" or "gamepad_a"`, c, name)
			}
			read[c] = append(read[c], key)
		}
	}
	if *k == nil {
		*k = Keymap{}
	}
	maps.Copy(*k, read)
	return nil
}

func keyNamed(name string) (input.Key, bool) {
	name = strings.ToLower(strings.Join(strings.Fields(name), ""))
	key, err := input.ParseKey(name[strings.LastIndex(name, "+")+1:])
	// ParseKey panics at a modifier on a key that takes none.
	if err == nil && strings.Contains(name, "+") {
		if !slices.Contains(chordable(), key) {
			return key, false
		}
		key, err = input.ParseKey(name)
	}
	return key, err == nil
}

// DefaultKeys returns a new copy of the keys of the built-in controls.
func DefaultKeys() Keymap {
	return Keymap{
		Click: {input.KeyMouseLeft, input.KeyTouchTap},
		Up:    {input.KeyW, input.KeyUp, input.KeyGamepadUp, input.KeyGamepadLStickUp},
		Down:  {input.KeyS, input.KeyDown, input.KeyGamepadDown, input.KeyGamepadLStickDown},
		Left:  {input.KeyA, input.KeyLeft, input.KeyGamepadLeft, input.KeyGamepadLStickLeft},
		Right: {input.KeyD, input.KeyRight, input.KeyGamepadRight, input.KeyGamepadLStickRight},

		ToggleMenu:  {input.KeyEscape, input.KeyGamepadStart},
		MenuConfirm: {input.KeyEnter, input.KeyNumEnter, input.KeySpace, input.KeyGamepadA},
		MenuBack:    {input.KeyEscape, input.KeyGamepadB},

		ToggleInspector: {input.KeyF1},
		Pick:            {input.KeyMouseRight},
		ToggleTimeline:  {input.KeyF2},
		SaveRecording:   {input.KeyF6},
		TogglePause:     {input.KeyF3},
		StepOnce:        {input.KeyF4},
		Slower:          {input.KeyPageDown},
		Faster:          {input.KeyPageUp},
	}
}
