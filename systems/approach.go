package systems

import (
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/nav"
)

// Approach returns the order to go up to target as it stands now: beside an [Obstacle], and
// to the cell of anything else, or as near to that as can be reached. To chase a target, give
// the order again whenever it differs from [Body.Order]. With no such target it is [Unreachable].
func Approach(w *ecs.World, target ecs.Entity) Order {
	if area := ecs.DirectIn(w, Obstacle).Get(target); area != nil {
		return Order{Goal: nav.Beside(*area)}
	}
	if at, ok := PointOf(w, target); ok {
		return Order{Goal: nav.To(nav.CellAt(at)).OrNearest()}
	}
	return Order{}
}

// Gap returns how far e's Position is from the edge of target, as for the range of a weapon.
// The edge is that of an [Obstacle]'s cells or of a walker's circle. Within it the gap is 0,
// and if either has no place it is infinite. It needs [Movement].
func Gap(w *ecs.World, e, target ecs.Entity) float64 {
	from, placed := PointOf(w, e)
	if area := ecs.DirectIn(w, Obstacle).Get(target); placed && area != nil {
		return area.Rect().Clamp(from).Dist(from)
	}
	to, found := PointOf(w, target)
	if !placed || !found {
		return math.Inf(1)
	}
	if body := ecs.DirectIn(w, Walker).Get(target); body != nil {
		return max(from.Dist(to)-body.Radius, 0)
	}
	return from.Dist(to)
}

// Face turns the walker e toward target's Position. It does nothing unless they are in two places.
func Face(w *ecs.World, e, target ecs.Entity) {
	from, placed := PointOf(w, e)
	if to, found := PointOf(w, target); placed && found && from != to && Walker.Has(w, e) {
		Walker.Get(w, e).Facing = to.Sub(from).Unit()
	}
}
