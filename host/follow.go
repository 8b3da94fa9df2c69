package host

import (
	"math"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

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
