package physics

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/internal/spatial"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// WallConfig says how the walls of [SetWalls] lie in the world. The zero value is valid.
type WallConfig struct {
	// CellSize is the size of a cell in the game's units. Zero means 1 by 1, and a
	// game that counts in pixels gives the size of a tile.
	CellSize geom.Vec
	// Enclosed puts walls round the map. Otherwise bodies can leave it.
	Enclosed bool
}

// SetWalls replaces what stops bodies and rays with a copy of a level's walls, and
// leaves walkers, terrain and sight as they are. systems.SetMap gives a level to all
// of them at once.
//
// It panics if the cell size is not positive, or a point is not finite.
func SetWalls(w *ecs.World, from level.Walls, config WallConfig) {
	m := spaceOf(w).walls.saved.Clone()
	*m.Solid() = nav.Grid{}
	if from.Cells != nil {
		*m.Solid() = *from.Cells.Clone()
	}
	m.SetShapes(level.ShapesOf(from))
	if config.Enclosed {
		m.Enclose()
	}
	if config.CellSize != (geom.Vec{}) {
		m.Scale(config.CellSize)
	}
	*systems.MapOf(w) = *m
}

// SetCell makes a cell stop bodies and rays or not, as [SetWalls] does. It leaves
// slopes and other shapes alone, and ignores a cell off the map.
func SetCell(w *ecs.World, c nav.Cell, solid bool) {
	s := spaceOf(w)
	systems.MapOf(w).Solid().Set(c, solid)
	s.walls.stamp = s.walls.cells.Stamp()
	s.wake(s.walls.cellBounds(c, 1))
}

// walls is the cache that finds the map's walls by place.
type walls struct {
	world *ecs.World
	saved *nav.Map
	cells *nav.Grid // its solid ones

	// What the rest was made from. Of seen, only the shapes and the cell size count.
	stamp    uint64
	seen     nav.Map
	cellSize geom.Vec

	pieces    []obstacle
	table     spatial.Table
	found     []uint32
	obstacles []ecs.Entity
	marked    nav.Grid // see mark
	markedOK  bool
}

// refresh reports whether the map's walls have changed since it last ran.
func (x *walls) refresh() (changed bool) {
	same := x.saved.SameShapes(&x.seen)
	if same && x.stamp == x.cells.Stamp() && x.cellSize == x.saved.CellSize() {
		return false
	}
	if !same {
		x.pieces, x.table = nil, spatial.Table{}
		x.saved.Pieces(func(corners []geom.Vec, oneWay bool) {
			piece := polygon(corners)
			piece.oneWay = oneWay
			x.table.File(uint32(len(x.pieces)), piece.shape.Bounds(), solidGroup, uint32(Solids))
			x.pieces = append(x.pieces, piece)
		})
	}
	x.stamp, x.seen, x.cellSize, x.markedOK = x.cells.Stamp(), *x.saved, x.saved.CellSize(), false
	return true
}

// cellsIn returns the first cell of the map that meets area, and the one diagonally
// past the last.
func (x *walls) cellsIn(area geom.Rect) (first, end nav.Cell) {
	cells, size := x.cells, x.cellSize
	if cells.Width() == 0 {
		return first, end
	}
	first = nav.Cell{X: clampedFloor(area.Min.X/size.X, cells.Width()), Y: clampedFloor(area.Min.Y/size.Y, cells.Height())}
	end = nav.Cell{X: clampedFloor(area.Max.X/size.X+1, cells.Width()), Y: clampedFloor(area.Max.Y/size.Y+1, cells.Height())}
	return first, end
}

// cellBounds returns the rectangle of n cells in a row.
func (x *walls) cellBounds(first nav.Cell, n int) geom.Rect {
	r, size := nav.Footprint{X: first.X, Y: first.Y, W: n, H: 1}.Rect(), x.cellSize
	return geom.Rect{Min: scaled(r.Min, size), Max: scaled(r.Max, size)}
}

func scaled(p, by geom.Vec) geom.Vec { return geom.V(float64(p.X*by.X), float64(p.Y*by.Y)) }

func clampedFloor(v float64, limit int) int {
	switch {
	case v >= float64(limit):
		return limit
	case v > 0:
		return int(v)
	}
	return 0
}

// gather appends the walls that may meet area, in a fixed order: those that stop
// rays, or else those that stop bodies.
func (x *walls) gather(area geom.Rect, rays bool, near []obstacle) []obstacle {
	first, end := x.cellsIn(area)
	for c := first; c.Y < end.Y; c.Y++ {
		for c.X = first.X; c.X < end.X; c.X++ {
			if !rays && x.cells.Blocked(c) || rays && x.saved.At(c).Stops&nav.Rays != 0 {
				near = append(near, obstacle{})
				cell := &near[len(near)-1].shape
				cell.center, cell.half = scaled(c.Center(), x.cellSize), x.cellSize.Scale(.5)
			}
		}
	}
	x.found = x.table.Search(area, solidGroup, spatial.AnyLayers, x.found[:0])
	slices.Sort(x.found)
	for _, id := range x.found {
		near = append(near, x.pieces[id])
	}
	return near
}

// obstaclesIn returns the entities whose systems.Obstacle meets area, until the next call.
func (x *walls) obstaclesIn(area geom.Rect) []ecs.Entity {
	x.obstacles = systems.ObstaclesIn(x.world, area.Grow(Slop), x.obstacles[:0])
	return x.obstacles
}

func (x *walls) shapeOf(e ecs.Entity) Shape {
	return Rect(ecs.DirectIn(x.world, systems.Obstacle).Get(e).Rect())
}

// mark blocks each cell of a walkers' grid that a wall reaches into. One-way
// platforms do not count.
func (x *walls) mark(cells *nav.Grid) {
	width, height := cells.Width(), cells.Height()
	if !x.markedOK || x.marked.Width() != width || x.marked.Height() != height {
		x.marked.Reset(width, height)
		x.markedOK = true
		for i := range x.pieces {
			x.markPiece(&x.pieces[i])
		}
	}
	cells.Merge(&x.marked)
	if x.cellSize == geom.V(1, 1) && x.cells.Width() == width && x.cells.Height() == height {
		cells.Merge(x.cells)
		return
	}
	first, end := x.cellsIn(geom.R(0, 0, float64(width), float64(height)))
	for c := first; c.Y < end.Y; c.Y++ {
		for c.X = first.X; c.X < end.X; c.X++ {
			if x.cells.Blocked(c) {
				cells.Fill(nav.FootprintOf(x.cellBounds(c, 1)), true)
			}
		}
	}
}

func (x *walls) markPiece(piece *obstacle) {
	area := nav.FootprintOf(piece.shape.Bounds())
	for y := max(area.Y, 0); y < min(area.Y+area.H, x.marked.Height()) && !piece.oneWay; y++ {
		for c := (nav.Cell{X: max(area.X, 0), Y: y}); c.X < min(area.X+area.W, x.marked.Width()); c.X++ {
			// A line along the border of two cells is in neither, and must block one.
			square := Box(1, 1).At(c.Center())
			if depth := piece.depth(&square); depth > Slop || depth > -Slop && piece.shape.thickness() < Slop {
				x.marked.Set(c, true)
			}
		}
	}
}
