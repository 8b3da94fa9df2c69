package host

import "github.com/tickwork/tickwork/host/internal/controls"

// Input is what the player is doing in one frame, on any device, less what the UI
// has taken. Its methods are told in full at [controls.Input]:
//
//   - A control: Pressed and Released for one frame, and Held between them.
//   - Steering: Direction, Movement, GridStep, LeftStick, RightStick, Aim.
//   - Pointing: Cursor, CursorMoved, CursorWorld, OverUI, Wheel, Drag, Pinch.
//   - One local player: Keyboard, Gamepad.
//   - Prompts: LastDevice, KeyName.
//   - Keys: Keys, Keymap and Bind for the game; Rebind, Rebinding and ResetKeys for the player.
type Input = controls.Input

// A Controller is one local player's part of the [Input]: Connected, Pressed, Held,
// Released, Direction, Movement, LeftStick and RightStick. See [controls.Controller].
type Controller = controls.Controller

// A Control is a string that names something that the player can do, apart from
// the keys that do it. A game names its own in [Config.Keys].
type Control = controls.Control

// The controls that every game has. [DefaultKeys] gives their keys.
const (
	Click = controls.Click
	// Up, Down, Left and Right make up the Direction of the [Input].
	Up    = controls.Up
	Down  = controls.Down
	Left  = controls.Left
	Right = controls.Right
)

// The controls of a [Menu]. In a game that shows none they take no press. A menu
// also takes the default keys of the four ways, whatever the player has rebound.
const (
	// ToggleMenu opens and closes [Config.PauseMenu].
	ToggleMenu  = controls.ToggleMenu
	MenuConfirm = controls.MenuConfirm
	MenuBack    = controls.MenuBack
)

// The controls of the tools. A key that a tool takes does not reach the game.
const (
	ToggleInspector = controls.ToggleInspector
	// Pick chooses the entity under the cursor while the inspector is open.
	Pick           = controls.Pick
	ToggleTimeline = controls.ToggleTimeline
	// SaveRecording writes what the timeline keeps, the last minute, as a recording.
	SaveRecording = controls.SaveRecording
	// The keys of these open the timeline too. A [Frame.Button] for one does not.
	TogglePause = controls.TogglePause
	StepOnce    = controls.StepOnce
	Slower      = controls.Slower
	Faster      = controls.Faster
)

// A Keymap maps each [Control] to a list of ebitengine-input's keys: of the keyboard,
// the mouse, the touch screen and gamepads. MarshalJSON and UnmarshalJSON use their
// names: {"jump": ["space", "gamepad_a"], "save": ["ctrl+s"]}. See [controls.Keymap].
type Keymap = controls.Keymap

// DefaultKeys returns a new copy of the keys of the built-in controls.
func DefaultKeys() Keymap { return controls.DefaultKeys() }

// A KeyStore keeps the player's keys through its Read and Write, and a *slots.Store
// is one. If a write fails, the player is told. See [controls.KeyStore].
type KeyStore = controls.KeyStore

// Devices is the state of all devices in one frame, as a test gives it to
// [Config.Devices]: the keys Pressed and Held, Command for the Cmd key, Typed, Cursor,
// Wheel, Gamepads, Touches, Phone and Unfocused. See [controls.Devices].
type Devices = controls.Devices

// Gamepad is one of the [Devices]: its Held buttons, LeftStick and RightStick,
// or else Unplugged. See [controls.Gamepad].
type Gamepad = controls.Gamepad

// A Touch is a finger on the screen: its ID, its Pos in pixels, and whether the
// system has Cancelled it. See [controls.Touch].
type Touch = controls.Touch
