package controls

import (
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// A Controller is one local player's part of the [Input], whose methods it
// shares. All players have the same keymap. It stays valid from frame to frame.
type Controller struct {
	in       *Input
	from, to int // in its sources
}

// Keyboard returns the keyboard, mouse and touch screen, without the gamepads.
func (in *Input) Keyboard() Controller { return Controller{in, 0, 1} }

// Gamepad returns one gamepad, numbered from 0 to 7. A gamepad keeps its number
// while it is plugged in, and a new one takes the lowest that is free.
func (in *Input) Gamepad(number int) Controller {
	if number < 0 || number >= maxGamepads {
		return Controller{in: in}
	}
	return Controller{in, 1 + number, 2 + number}
}

func (in *Input) all() Controller { return Controller{in, 0, len(in.sources)} }

func (c Controller) sources() []source { return c.in.sources[c.from:c.to] }

func (c Controller) some(test func(s *source) bool) bool {
	for i := range c.sources() {
		if s := &c.sources()[i]; test(s) {
			return true
		}
	}
	return false
}

// Connected reports whether the device is plugged in.
func (c Controller) Connected() bool { return c.some(func(s *source) bool { return s.connected }) }

// Pressed is [Input.Pressed] for this player.
func (c Controller) Pressed(control Control) bool {
	keys := c.in.bound(control)
	return c.some(func(s *source) bool {
		return anyOf(keys, s.keys.pressed) || slices.Contains(s.controls.pressed, control)
	})
}

// Held is [Input.Held] for this player.
func (c Controller) Held(control Control) bool {
	keys := c.in.bound(control)
	return c.some(func(s *source) bool { return anyOf(keys, s.keys.held) || slices.Contains(s.controls.held, control) })
}

// Released is [Input.Released] for this player.
func (c Controller) Released(control Control) bool {
	keys := c.in.bound(control)
	wasHeld := c.some(func(s *source) bool { return anyOf(keys, s.keys.before) || slices.Contains(s.controls.before, control) })
	return wasHeld && !c.Held(control)
}

// Direction is [Input.Direction] for this player.
func (c Controller) Direction() (sum geom.Vec) {
	for _, way := range ways {
		if c.Held(way.control) {
			sum = sum.Add(way.unit)
		}
	}
	return sum
}

// Movement is [Input.Movement] for this player.
func (c Controller) Movement() (sum geom.Vec) {
	for way := range ways {
		keys, strength := c.in.bound(ways[way].control), 0.0
		if c.from == 0 && c.to > 0 { // the stick on the screen steers, whatever is bound
			strength = max(c.in.sources[0].sticks[0].Dot(ways[way].unit), 0)
		}
		for i := range c.sources() {
			strength = max(strength, c.sources()[i].strength(way, keys))
		}
		sum = sum.Add(ways[way].unit.Scale(strength))
	}
	return atMostUnit(sum)
}

// LeftStick is [Input.LeftStick] for this player.
func (c Controller) LeftStick() geom.Vec { return c.stick(0) }

// RightStick is [Input.RightStick] for this player.
func (c Controller) RightStick() geom.Vec { return c.stick(1) }

func (c Controller) stick(side int) (furthest geom.Vec) {
	for i := range c.sources() {
		if stick := c.sources()[i].sticks[side]; stick.Len() > furthest.Len() {
			furthest = stick
		}
	}
	return furthest
}
