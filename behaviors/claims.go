package behaviors

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// claims marks the cells of reserved sites. They lapse when the grid is replaced by
// one of another size.
var claims = ecs.NewResource[nav.Grid]("tickwork.building.claims")

// Taken reports whether a building or a reserved site has a cell of area.
// Units never make a cell taken.
func Taken(w *ecs.World, area nav.Footprint) bool {
	claimed, grid := claims.Get(w), systems.Grid.Get(w)
	area.X, area.W = clipSpan(area.X, area.W, grid.Width())
	area.Y, area.H = clipSpan(area.Y, area.H, grid.Height())
	if area.W <= 0 || area.H <= 0 {
		return false
	}
	found := nearby.Get(w)
	*found = systems.ObstaclesIn(w, area.Rect(), (*found)[:0])
	return sameSize(claimed, grid) && !claimed.Free(area) ||
		slices.ContainsFunc(*found, func(e ecs.Entity) bool { return Building.Has(w, e) })
}

// clipSpan cuts a run of cells down to those from 0 to limit, without overflow.
func clipSpan(start, length, limit int) (int, int) {
	if length <= 0 || start >= limit {
		return 0, 0
	}
	if start < 0 {
		start, length = 0, length+start
	}
	return start, min(length, limit-start)
}

func sameSize(a, b *nav.Grid) bool { return a.Width() == b.Width() && a.Height() == b.Height() }

// claim marks or frees the cells of a reserved site.
func claim(w *ecs.World, area nav.Footprint, reserved bool) {
	claimed, grid := claims.Get(w), systems.Grid.Get(w)
	if !sameSize(claimed, grid) {
		claimed.Reset(grid.Width(), grid.Height())
	}
	claimed.Fill(area, reserved)
}
