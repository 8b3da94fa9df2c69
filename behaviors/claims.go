package behaviors

import (
	"iter"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// claims marks the cells of buildings and of reserved sites. They lapse when the
// grid is replaced by one of another size.
var claims = ecs.NewResource[nav.Grid]("tickwork.building.claims")

// beneath is on a building that was spawned over something else. Most have none.
var (
	beneath = ecs.NewComponent[underlay]("tickwork.building.beneath")
	stacked = ecs.NewQuery1(beneath)
)

// An underlay has the cells that were marked before the building came, in each
// of the two grids. They stay marked when it goes.
type underlay [2]map[nav.Cell]bool

// The grids that a building marks. The numbers are part of the save format.
const (
	inWalls = iota
	inClaims
)

// Taken reports whether a building or a reserved site has a cell of area.
// Units never make a cell taken.
func Taken(w *ecs.World, area nav.Footprint) bool {
	claimed := claims.Get(w)
	if !sameSize(claimed, systems.Grid.Get(w)) {
		return false
	}
	x, width := clipSpan(area.X, area.W, claimed.Width())
	y, height := clipSpan(area.Y, area.H, claimed.Height())
	return width > 0 && height > 0 && !claimed.Free(nav.Footprint{X: x, Y: y, W: width, H: height})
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

// cellsOf yields the cells of area that are on the grid.
func cellsOf(grid *nav.Grid, area nav.Footprint) iter.Seq[nav.Cell] {
	return func(yield func(nav.Cell) bool) {
		left, width := clipSpan(area.X, area.W, grid.Width())
		top, height := clipSpan(area.Y, area.H, grid.Height())
		for y := range height {
			for x := range width {
				if !yield(nav.Cell{X: left + x, Y: top + y}) {
					return
				}
			}
		}
	}
}

func currentClaims(w *ecs.World) *nav.Grid {
	claimed, grid := claims.Get(w), systems.Grid.Get(w)
	if !sameSize(claimed, grid) {
		*claimed = *nav.NewGrid(grid.Width(), grid.Height())
	}
	return claimed
}

// occupy blocks and claims a new building's cells.
func occupy(w *ecs.World, e ecs.Entity, s *Structure) {
	var under underlay
	for which, marks := range [...]*nav.Grid{inWalls: systems.Grid.Get(w), inClaims: currentClaims(w)} {
		for c := range cellsOf(marks, s.Footprint) {
			if !marks.Blocked(c) {
				marks.Set(c, true)
			} else if under[which] == nil {
				under[which] = map[nav.Cell]bool{c: true}
			} else {
				under[which][c] = true
			}
		}
	}
	if under[inWalls] != nil || under[inClaims] != nil {
		beneath.Set(w, e, under)
	}
}

// vacate frees the cells that nothing but this building holds.
func vacate(w *ecs.World, e ecs.Entity, s *Structure) {
	var under underlay
	if u := beneath.Get(w, e); u != nil {
		under, *u = *u, underlay{}
	}
	claimed, grid := currentClaims(w), systems.Grid.Get(w)
	for c := range cellsOf(grid, s.Footprint) {
		if !claimed.Blocked(c) {
			continue // the building stood on an earlier grid
		}
		if !under[inWalls][c] {
			grid.Set(c, handUp(w, inWalls, c))
		}
		if !under[inClaims][c] {
			claimed.Set(c, handUp(w, inClaims, c))
		}
	}
	beneath.Remove(w, e)
}

// unclaim frees the cells of a reserved site.
func unclaim(w *ecs.World, area nav.Footprint) {
	claimed := currentClaims(w)
	for c := range cellsOf(claimed, area) {
		claimed.Set(c, handUp(w, inClaims, c))
	}
}

// handUp passes a cell to a building that was spawned over its holder, and
// reports whether there is one.
func handUp(w *ecs.World, which int, c nav.Cell) bool {
	for e := range stacked.Entities(w) {
		if cells := beneath.Get(w, e)[which]; cells[c] {
			delete(cells, c)
			return true
		}
	}
	return false
}
