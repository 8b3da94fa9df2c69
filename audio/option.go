package audio

import (
	"math"

	"github.com/tickwork/tickwork/geom"
)

// A Group is a set of sounds with one volume. Any name will do.
type Group string

// The groups that every game has.
const (
	// Master scales all sounds, on top of their own group.
	Master Group = "master"
	// Effects is the group of [Mixer.Play] and [On], unless [In] names another.
	Effects Group = "effects"
	// Music is that of [Mixer.PlayMusic].
	Music Group = "music"
)

const maxVolume, maxPitch = 16, 16

// An Option shapes a sound. A number outside its range counts as the nearest
// within it, and NaN as the default.
type Option func(settings) settings

type settings struct {
	volume, pitch, vary, pan float64
	group                    Group
	point                    geom.Vec
	placing                  placing
	loop                     bool
}

type placing uint8

const (
	centred placing = iota
	byPan
	byPoint
)

func defaults(group Group) settings { return settings{volume: 1, pitch: 1, group: group} }

func (s settings) with(options []Option) settings {
	for _, option := range options {
		s = option(s)
	}
	return s
}

func within(value, low, high, usual float64) float64 {
	if math.IsNaN(value) {
		return usual
	}
	return min(max(value, low), high)
}

// Volume scales the samples, from 0 to 16. The default is 1.
func Volume(volume float64) Option {
	return func(s settings) settings {
		s.volume = within(volume, 0, maxVolume, 1)
		return s
	}
}

// Pitch scales the speed, from 1/16 to 16: 2 is an octave up and half as long.
func Pitch(pitch float64) Option {
	return func(s settings) settings {
		s.pitch = within(pitch, 1.0/maxPitch, maxPitch, 1)
		return s
	}
}

// Vary changes the pitch of each playing at random, by up to a fraction from 0 to
// 0.5 either way. 0.1 suits footsteps. It does not draw from the world's generator.
func Vary(fraction float64) Option {
	return func(s settings) settings {
		s.vary = within(fraction, 0, 0.5, 0)
		return s
	}
}

// Pan puts the sound from -1, left, to 1, right, wherever the camera is.
func Pan(pan float64) Option {
	return func(s settings) settings {
		s.pan, s.placing = within(pan, -1, 1, 0), byPan
		return s
	}
}

// At puts the sound at a point of the world. Within the view of [Mixer.Follow] it
// is panned and at full volume. Outside, it fades to nothing over the length of
// the view's longer side. Both follow the camera while it plays.
func At(point geom.Vec) Option {
	return func(s settings) settings {
		s.point, s.placing = point, byPoint
		return s
	}
}

// Loop repeats the sound, with no gap, until [Voice.Stop].
func Loop() Option {
	return func(s settings) settings {
		s.loop = true
		return s
	}
}

// In puts the sound in a group.
func In(group Group) Option {
	return func(s settings) settings {
		s.group = group
		return s
	}
}

// edgePan is the pan at the side of the view. A sound in one ear alone is tiring.
const edgePan = 0.7

// heardFrom returns what is left of the volume, and the pan, for a listener who
// sees view.
func (s *settings) heardFrom(view geom.Rect) (volume, pan float64) {
	if s.placing != byPoint {
		return s.volume, s.pan
	}
	if view.Empty() {
		return s.volume, 0
	}
	size := view.Size()
	near := within(1-s.point.Dist(view.Clamp(s.point))/max(size.X, size.Y), 0, 1, 1)
	return s.volume * near * near, edgePan * within((s.point.X-view.Center().X)/(size.X/2), -1, 1, 0)
}
