package drawing

import (
	"math"
	"time"

	"github.com/tickwork/tickwork/geom"
)

// A shake is a wobble that dies away.
type shake struct {
	strength       float64
	left, duration time.Duration
	clock          time.Duration // runs on from one shake to the next, so that they differ
}

func (s shake) reach() float64 {
	if s.left <= 0 {
		return 0
	}
	return s.strength * float64(s.left) / float64(s.duration)
}

// Shake shakes the picture by up to strength, in cells, dying away over a real
// duration. Of two shakes the stronger goes on. Center does not change. At the
// edge of the bounds the view shakes inward.
func (c *Camera) Shake(strength float64, duration time.Duration) {
	if positive(strength) && duration > 0 && strength >= c.shake.reach() {
		c.shake = shake{strength, duration, duration, c.shake.clock}
		c.moves++
	}
}

// Advance lets a shake go on by the time since the last frame. A host calls it for its own camera.
func (c *Camera) Advance(elapsed time.Duration) {
	if c.shake.left > 0 && elapsed > 0 {
		c.shake.left -= elapsed
		c.shake.clock += elapsed
		c.moves++
	}
}

// shaken returns the point that is drawn in the middle.
func (c *Camera) shaken() geom.Vec {
	reach := c.shake.reach()
	if reach == 0 {
		return c.center
	}
	// The two rates have no common beat, and both show at 60 frames a second.
	turns := 2 * math.Pi * c.shake.clock.Seconds()
	offset := geom.V(math.Sin(17.3*turns), math.Cos(13.1*turns)).Scale(reach)
	forth, back := c.center.Add(offset), c.center.Sub(offset)
	if c.confined(forth).X != forth.X && c.confined(back).X == back.X {
		forth.X = back.X
	}
	if c.confined(forth).Y != forth.Y && c.confined(back).Y == back.Y {
		forth.Y = back.Y
	}
	return forth
}
