package drawing

import (
	"math"
	"time"

	"github.com/tickwork/tickwork/geom"
)

// Follow moves the view toward target by as much as elapsed, the time since the
// last frame, allows. It is equally fast at every frame rate. A target that moves
// steadily stays on one pixel of the screen.
func (c *Camera) Follow(target geom.Vec, elapsed time.Duration) {
	if !target.Finite() || elapsed <= 0 {
		return
	}
	half := c.config.DeadZone.Scale(.5)
	goal := geom.Rect{Min: target.Sub(half), Max: target.Add(half)}.Clamp(c.center)
	from, origin := c.center, c.wholeOrigin(c.center).Add(c.followOffset)
	c.MoveTo(from.Lerp(c.confined(goal), 1-math.Exp2(-float64(elapsed)/float64(c.config.FollowHalfLife))))

	// Were the view and the target rounded apart, the target would hop by a pixel.
	_, steps := c.step()
	still := origin.Add(wholeVec(times(c.target, steps))).Sub(wholeVec(times(target, steps)))
	exact := c.exactOrigin(c.center)
	origin = geom.V(steadyOrigin(origin.X, still.X, exact.X, c.center.X-from.X), steadyOrigin(origin.Y, still.Y, exact.Y, c.center.Y-from.Y))
	if bounds := c.config.Bounds; !bounds.Empty() {
		origin = geom.Rect{Min: c.wholeOrigin(c.confined(bounds.Max)), Max: c.wholeOrigin(c.confined(bounds.Min))}.Clamp(origin)
	}
	c.target, c.followOffset = target, origin.Sub(c.wholeOrigin(c.center))
}

// steadyOrigin chooses the picture's place along one axis, in steps: the one that
// keeps the target still, if that is near the exact place and not against the view's move.
func steadyOrigin(before, still, exact, move float64) float64 {
	const slack = 1.25
	origin := min(max(still, math.Ceil(exact-slack)), math.Floor(exact+slack))
	switch {
	case move > 0:
		return min(origin, before)
	case move < 0:
		return max(origin, before)
	}
	return before
}
