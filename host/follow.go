package host

import (
	"math"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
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
	from, origin := c.center, c.wholeOrigin(c.center).Add(c.nudge)
	c.MoveTo(from.Lerp(c.confined(goal), 1-math.Exp2(-float64(elapsed)/float64(c.config.FollowHalfLife))))

	// Were the view and the target rounded apart, the target would hop by a pixel.
	_, grains := c.grain()
	still := origin.Add(wholeVec(times(c.target, grains))).Sub(wholeVec(times(target, grains)))
	exact := c.exactOrigin(c.center)
	origin = geom.V(steadyOrigin(origin.X, still.X, exact.X, c.center.X-from.X), steadyOrigin(origin.Y, still.Y, exact.Y, c.center.Y-from.Y))
	if bounds := c.config.Bounds; !bounds.Empty() {
		origin = geom.Rect{Min: c.wholeOrigin(c.confined(bounds.Max)), Max: c.wholeOrigin(c.confined(bounds.Min))}.Clamp(origin)
	}
	c.target, c.nudge = target, origin.Sub(c.wholeOrigin(c.center))
}

// steadyOrigin chooses the picture's place along one axis, in grains: the one that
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

// Follow makes the camera glide after an entity's position. It jumps there in the
// first frame, after a restore, and when the entity teleports by more than a
// quarter of the view or takes the place of one that is gone. [ecs.None] frees the camera.
func (h *Host) Follow(e ecs.Entity) {
	f := &h.follower
	if e == f.entity {
		return
	}
	if e != ecs.None && f.entity != ecs.None && !h.world.Alive(f.entity) {
		f.gliding = false
	}
	f.entity, f.seen = e, false
}

// A follower keeps a camera on an entity.
type follower struct {
	entity  ecs.Entity
	gliding bool     // if not, the next move is a jump
	seen    bool     // last is set
	last    geom.Vec // where the entity was when last watched
}

// watch looks for a long teleport. It must be called at least once a tick.
func (f *follower) watch(w *ecs.World, camera *Camera) {
	l := locationOf(w, f.entity)
	if l == nil {
		return
	}
	if f.seen && l.Point() != f.last {
		// A tick's glide starts where the last ended, unless a teleport came between.
		gap, view := l.Interpolated(w, 0).Sub(f.last), camera.Visible().Size()
		f.gliding = f.gliding && math.Abs(gap.X) <= view.X/4 && math.Abs(gap.Y) <= view.Y/4
	}
	f.last, f.seen = l.Point(), true
}

func (f *follower) move(w *ecs.World, camera *Camera, fraction float64, offset geom.Vec, elapsed time.Duration) {
	f.watch(w, camera)
	l := locationOf(w, f.entity)
	switch {
	case l == nil:
	case f.gliding:
		camera.Follow(l.Interpolated(w, fraction).Add(offset), elapsed)
	default:
		camera.MoveTo(l.Interpolated(w, fraction).Add(offset))
		f.gliding = true
	}
}

// locationOf returns nil for an entity without a position, and in a game without any.
func locationOf(w *ecs.World, e ecs.Entity) *systems.Location {
	if !w.Uses(systems.Position) {
		return nil
	}
	return systems.Position.Get(w, e)
}
