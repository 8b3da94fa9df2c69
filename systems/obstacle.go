package systems

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
	"github.com/tickwork/tickwork/nav"
)

// Obstacle makes an entity stop walkers, bodies and rays on some cells, as a tree or
// a building does. When it goes, each cell is again what it was. It stands on any map
// or [Grid] that replaces the present one, too.
var Obstacle = ecs.NewComponent[nav.Footprint]("tickwork.obstacle")

var (
	obstacles       = ecs.NewQuery1(Obstacle)
	obstacleIndexes = ecs.NewViewResource[obstacleIndex]("tickwork.obstacles")
)

// An obstacleIndex caches where the obstacles are.
type obstacleIndex struct {
	built    bool
	table    spatial.Table
	entities []ecs.Entity // by slot, with those whose footprint is empty
	cells    nav.Grid     // under all of them, with the size of the world's grid
	found    []uint32
}

func (x *obstacleIndex) follow(w *ecs.World) {
	Obstacle.OnStore(w, func(w *ecs.World, e ecs.Entity, area *nav.Footprint) {
		obstaclesOf(w).add(e, *area)
		Grid.Get(w).Cover(&x.cells)
	})
	Obstacle.OnDrop(w, func(w *ecs.World, e ecs.Entity, _ *nav.Footprint) {
		obstaclesOf(w).remove(uint32(e.Slot()))
		Grid.Get(w).Cover(&x.cells)
	})
	w.OnReplace(x.mend)
}

// mend follows a restore.
func (x *obstacleIndex) mend(w *ecs.World, r ecs.Replacement) {
	if !x.built {
		return
	}
	for slot, e := range r.Changed(Obstacle) {
		x.remove(uint32(slot))
		if area := ecs.DirectIn(w, Obstacle).Get(e); area != nil {
			x.add(e, *area)
		}
	}
}

// obstaclesOf returns the index, built for the present grid.
func obstaclesOf(w *ecs.World) *obstacleIndex {
	x, grid := obstacleIndexes.Get(w), Grid.Get(w)
	if !x.built || x.cells.Width() != grid.Width() || x.cells.Height() != grid.Height() {
		x.built = true
		x.table.Reset()
		x.cells.Reset(grid.Width(), grid.Height())
		for e := range obstacles.Entities(w) {
			x.add(e, *ecs.DirectIn(w, Obstacle).Get(e))
		}
	}
	return x
}

func (x *obstacleIndex) add(e ecs.Entity, area nav.Footprint) {
	spatial.Extend(&x.entities, e.Slot()+1)
	x.entities[e.Slot()] = e
	if area.W > 0 && area.H > 0 {
		x.table.File(uint32(e.Slot()), area.Rect(), 1, 0)
		x.cells.Fill(area, true)
	}
}

func (x *obstacleIndex) remove(slot uint32) {
	if !x.table.Filed(slot) {
		return
	}
	bounds := x.table.Bounds(slot)
	x.table.Remove(slot)
	x.cells.Fill(nav.FootprintOf(bounds), false)
	for _, other := range x.search(bounds) {
		x.cells.Fill(nav.FootprintOf(x.table.Bounds(other)), true)
	}
}

func (x *obstacleIndex) search(area geom.Rect) []uint32 {
	x.found = x.table.Search(area, spatial.EveryGroup, spatial.AnyLayers, x.found[:0])
	return x.found
}

// coverGrid puts the obstacles on the grid, which may have been replaced.
func coverGrid(w *ecs.World) { Grid.Get(w).Cover(&obstaclesOf(w).cells) }

// ObstaclesIn appends to found the entities whose [Obstacle] overlaps area, in the
// order of the [ecs.Entity] values. It allocates only to extend found.
func ObstaclesIn(w *ecs.World, area geom.Rect, found []ecs.Entity) []ecs.Entity {
	if x := obstacleIndexes.Get(w); x.built && len(x.entities) == 0 {
		return found // there has been none
	}
	ecs.DirectIn(w, Obstacle).Flush()
	x, first := obstaclesOf(w), len(found)
	for _, slot := range x.search(area) {
		if x.table.Bounds(slot).Overlaps(area) {
			found = append(found, x.entities[slot])
		}
	}
	slices.Sort(found[first:])
	return found
}
