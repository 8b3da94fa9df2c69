package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// Grid has the cells that stop walkers: those of the map, and those under an
// [Obstacle]. All outside it is blocked. A game may also change or replace it at any
// time, for walls that stop only walkers.
var Grid = ecs.NewResource[nav.Grid]("tickwork.grid")

var worldMap = ecs.NewResource[nav.Map]("tickwork.walls")

// declareMap is the plugin for the map, which walkers, bodies and fog share.
func declareMap(w *ecs.World) {
	if w.Uses(worldMap) {
		return
	}
	Space(w)
	w.Use(Grid, worldMap, Obstacle, obstacleIndexes)
	obstacleIndexes.Get(w).follow(w)
}

// SetMap gives a copy of m to the world's paths, walkers, bodies, rays and sight, in
// place of all the walls that it had. Each [Obstacle] stays, and fog forgets what was
// explored. The map is saved with the world, and a scene's change of level clears it.
//
// Walkers count in cells, so a map that is scaled has no room for them.
func SetMap(w *ecs.World, m *nav.Map) {
	declareMap(w)
	*worldMap.Get(w) = *m.Clone()
	*Grid.Get(w) = nav.Grid{}
	if m.CellSize() == geom.V(1, 1) {
		*Grid.Get(w) = *m.Grid(nav.Walkers)
	}
	coverGrid(w)
	if w.Uses(fogs) {
		fogs.Get(w).forget(w)
	}
}

// MapOf returns the world's map, for reading. [SetTerrain] changes it.
func MapOf(w *ecs.World) *nav.Map { return worldMap.Get(w) }

// SetTerrain changes cells of the world's map, as for a wall that breaks or a road
// that is laid. It leaves slopes and other shapes alone.
func SetTerrain(w *ecs.World, area nav.Footprint, t nav.Terrain) {
	m, grid := sizedMap(w), Grid.Get(w)
	before := m.Stamp()
	m.Fill(area, t)
	if len(ObstaclesIn(w, area.Rect(), nil)) > 0 {
		grid.Cover(nil)
	}
	grid.Fill(area, t.Stops&nav.Walkers != 0)
	coverGrid(w)
	if w.Uses(fogs) {
		fogs.Get(w).wallsChanged(area, before, m.Stamp())
	}
}

// sizedMap returns the map. In a game that has only a [Grid], it first gives it that size.
func sizedMap(w *ecs.World) *nav.Map {
	m, grid := worldMap.Get(w), Grid.Get(w)
	if m.Width() == 0 && grid.Width() > 0 {
		m.Solid().Reset(grid.Width(), grid.Height())
	}
	return m
}
