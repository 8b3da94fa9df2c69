package behaviors

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// In saves up to release 7d4dd88 a building is no [systems.Obstacle]. Its cells are
// written into the grid and into the claims. If some were marked before it came, it has
// beneath, with those of the grid first.
var (
	beneath      = ecs.NewComponent[[2]map[nav.Cell]bool]("tickwork.building.beneath")
	oldBuildings = ecs.NewQuery1(Building).Without(systems.Obstacle)
	ghosts       = ecs.NewQuery1(Ghost)
)

// liftOldBuildings takes such buildings out of both, and stands them on the grid.
func liftOldBuildings(l ecs.Load) error {
	w := l.World
	grid, claimed := systems.Grid.Get(w), claims.Get(w)
	if oldBuildings.First(w) == ecs.None {
		return nil
	}
	before, covered := claimed.Clone(), nav.NewGrid(grid.Width(), grid.Height())
	oldBuildings.Each(w, func(e ecs.Entity, s *Structure) {
		var walls map[nav.Cell]bool
		if under := beneath.Get(w, e); under != nil {
			walls = under[0]
		}
		left, width := clipSpan(s.Footprint.X, s.Footprint.W, grid.Width())
		top, height := clipSpan(s.Footprint.Y, s.Footprint.H, grid.Height())
		for i := range max(width, 0) * max(height, 0) {
			// A building with no claim stood on an earlier grid.
			if c := (nav.Cell{X: left + i%width, Y: top + i/width}); sameSize(before, grid) && before.Blocked(c) && !walls[c] {
				grid.Set(c, false)
			}
		}
		claimed.Fill(s.Footprint, false)
		covered.Fill(s.Footprint, true)
		beneath.Remove(w, e)
		systems.Obstacle.Add(w, e, s.Footprint)
	})
	ghosts.Each(w, func(_ ecs.Entity, site *Site) {
		if site.Reserved {
			claimed.Fill(site.Footprint, true)
		}
	})
	grid.Cover(covered)
	return nil
}
