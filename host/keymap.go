package host

import input "github.com/quasilyte/ebitengine-input"

// A Control is the name of something that the player can do, apart from the
// keys that do it. A game names its own in [Config.Keys].
type Control string

// The controls that every game has. [DefaultKeys] gives their keys.
const (
	Click Control = "tickwork.click"
	// Up, Down, Left and Right make up [Input.Direction].
	Up    Control = "tickwork.up"
	Down  Control = "tickwork.down"
	Left  Control = "tickwork.left"
	Right Control = "tickwork.right"
)

// The controls of the tools. A press that a tool takes does not reach the game.
const (
	ToggleInspector Control = "tickwork.inspector"
	// Pick chooses the entity under the cursor while the inspector is open.
	Pick           Control = "tickwork.pick"
	ToggleTimeline Control = "tickwork.timeline"
	TogglePause    Control = "tickwork.pause"
	StepOnce       Control = "tickwork.step"
	Slower         Control = "tickwork.slower"
	Faster         Control = "tickwork.faster"
)

// A Keymap gives each control its keys, mouse buttons, touches and gamepad buttons.
type Keymap map[Control][]input.Key

// DefaultKeys returns a new copy of the keys of the built-in controls.
func DefaultKeys() Keymap {
	return Keymap{
		Click: {input.KeyMouseLeft, input.KeyTouchTap},
		Up:    {input.KeyW, input.KeyUp, input.KeyGamepadUp, input.KeyGamepadLStickUp},
		Down:  {input.KeyS, input.KeyDown, input.KeyGamepadDown, input.KeyGamepadLStickDown},
		Left:  {input.KeyA, input.KeyLeft, input.KeyGamepadLeft, input.KeyGamepadLStickLeft},
		Right: {input.KeyD, input.KeyRight, input.KeyGamepadRight, input.KeyGamepadLStickRight},

		ToggleInspector: {input.KeyF1},
		Pick:            {input.KeyMouseRight},
		ToggleTimeline:  {input.KeyF2},
		TogglePause:     {input.KeyF3},
		StepOnce:        {input.KeyF4},
		Slower:          {input.KeyPageDown},
		Faster:          {input.KeyPageUp},
	}
}
