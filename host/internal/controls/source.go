package controls

import (
	"math"
	"slices"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
)

// switches are the keys, or the controls on the screen, that the game sees as down.
type switches[T comparable] struct {
	pressed, held []T
	before        []T // held in the last frame
	taken         []T // went to the UI, and are still down
}

// update begins a frame. held includes pressed.
func (s *switches[T]) update(pressed, held []T) {
	s.taken = slices.DeleteFunc(s.taken, func(t T) bool { return slices.Contains(pressed, t) || !slices.Contains(held, t) })
	s.before, s.held = s.held, s.before[:0]
	s.pressed = append(s.pressed[:0], pressed...)
	for _, t := range held {
		if !slices.Contains(s.taken, t) {
			s.held = append(s.held, t)
		}
	}
}

// hide keeps t from the game until it is pressed again.
func (s *switches[T]) hide(t T) {
	s.taken = with(s.taken, t)
	s.pressed, s.held = without(s.pressed, t), without(s.held, t)
}

func (s *switches[T]) hideAll() {
	s.taken = append(s.taken, s.held...)
	s.pressed, s.held = s.pressed[:0], s.held[:0]
}

func with[T comparable](set []T, members ...T) []T {
	for _, t := range members {
		if !slices.Contains(set, t) {
			set = append(set, t)
		}
	}
	return set
}

func without[T comparable](set []T, t T) []T {
	return slices.DeleteFunc(set, func(other T) bool { return other == t })
}

func anyOf(keys, among []input.Key) bool {
	return slices.ContainsFunc(keys, func(key input.Key) bool { return slices.Contains(among, key) })
}

// A source is what one player holds: a gamepad, or the keyboard, mouse and touch screen together.
type source struct {
	connected bool
	keys      switches[input.Key]
	controls  switches[Control] // on the screen
	sticks    [2]geom.Vec       // left and right, after the dead zone

	// The device's own state in this frame, whatever is hidden from the game.
	pressed, held []input.Key
	wasHeld       []input.Key
}

// stickKeys are the keys that each stick stands for.
var stickKeys = [2]struct {
	motion input.Key
	ways   [4]input.Key
}{
	{input.KeyGamepadLStickMotion, [4]input.Key{input.KeyGamepadLStickUp, input.KeyGamepadLStickDown, input.KeyGamepadLStickLeft, input.KeyGamepadLStickRight}},
	{input.KeyGamepadRStickMotion, [4]input.Key{input.KeyGamepadRStickUp, input.KeyGamepadRStickDown, input.KeyGamepadRStickLeft, input.KeyGamepadRStickRight}},
}

// ways are the four directions, in the order of stickKeys.
var ways = [4]struct {
	control Control
	unit    geom.Vec
}{{Up, geom.V(0, -1)}, {Down, geom.V(0, 1)}, {Left, geom.V(-1, 0)}, {Right, geom.V(1, 0)}}

// isPushed reports whether a stick counts as pushed one way: by half its travel, and
// within 70 degrees. It lets go a little later, so that a trembling thumb presses once.
func isPushed(stick, way geom.Vec, already bool) bool {
	tilt, cosine := .5, .33
	if already {
		tilt, cosine = .4, .28
	}
	return stick.Len() >= tilt && stick.Unit().Dot(way) > cosine
}

const stickSteps = 32

// pastDeadZone returns a stick's tilt beyond its dead zone, from 0 to 1. It goes in
// steps of 1/32, so that a stick that is held still gives no stream of commands.
func pastDeadZone(stick geom.Vec, deadZone float64) geom.Vec {
	const full = .95 // many sticks stop short of 1
	if !stick.Finite() || stick.Len() <= deadZone {
		return geom.Vec{}
	}
	tilt := min((stick.Len()-deadZone)/((1-deadZone)*full), 1)
	return atMostUnit(rounded(stick.Unit().Scale(tilt * stickSteps)).Scale(1. / stickSteps))
}

func rounded(v geom.Vec) geom.Vec { return geom.V(math.Floor(v.X+.5), math.Floor(v.Y+.5)) }

func atMostUnit(v geom.Vec) geom.Vec {
	if v.Len() > 1 {
		return v.Unit()
	}
	return v
}

func (s *source) readGamepad(pad Gamepad, deadZone float64) {
	s.connected = !pad.Unplugged
	s.wasHeld, s.held, s.pressed = s.held, with(s.wasHeld[:0], pad.Held...), s.pressed[:0]
	for i, stick := range [2]geom.Vec{pad.LeftStick, pad.RightStick} {
		s.sticks[i] = pastDeadZone(stick, deadZone)
		if s.sticks[i] == (geom.Vec{}) {
			continue
		}
		s.held = with(s.held, stickKeys[i].motion)
		for way, key := range stickKeys[i].ways {
			if isPushed(stick, ways[way].unit, slices.Contains(s.wasHeld, key)) {
				s.held = with(s.held, key)
			}
		}
	}
	for _, key := range s.held {
		if !slices.Contains(s.wasHeld, key) {
			s.pressed = append(s.pressed, key)
		}
	}
	s.keys.update(s.pressed, s.held)
}

// strength returns how far one of the four ways is pushed, from 0 to 1.
func (s *source) strength(way int, keys []input.Key) (strength float64) {
	if !s.connected {
		return 0
	}
	for _, key := range keys {
		if tilt, analog := s.tilt(key); analog {
			strength = max(strength, tilt)
		} else if slices.Contains(s.keys.held, key) {
			return 1
		}
	}
	if slices.Contains(s.controls.held, ways[way].control) && s.sticks[0] == (geom.Vec{}) {
		return 1 // a button on the screen
	}
	return strength
}

// tilt returns how far a stick is pushed the way of key. analog is false for other keys.
func (s *source) tilt(key input.Key) (tilt float64, analog bool) {
	for i := range stickKeys {
		if way := slices.Index(stickKeys[i].ways[:], key); way >= 0 && s.sticks[i] != (geom.Vec{}) {
			return s.sticks[i].Dot(ways[way].unit), true
		}
	}
	return 0, false
}
