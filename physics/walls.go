package physics

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

// WallConfig says how a level's walls lie in the world. The zero value is valid.
type WallConfig struct {
	// CellSize is the size of a cell in the game's units. Zero means 1 by 1, and a
	// game that counts in pixels gives the size of a tile.
	CellSize geom.Vec
	// Enclosed puts walls round the map. Otherwise bodies can leave it.
	Enclosed bool
}

// SetWalls replaces the world's walls with a copy of a level's. They are on the
// layer [Solids], and belong to no entity. They are saved with the world, and a
// snapshot copies only one bit for each cell. A scene's change of level clears them.
//
// It panics if the cell size is not positive, or a point is not finite.
func SetWalls(w *ecs.World, from level.Walls, config WallConfig) {
	size := config.CellSize
	if size == (geom.Vec{}) {
		size = geom.V(1, 1)
	}
	saved := savedWallState{cellSize: size}
	if from.Cells != nil {
		saved.cells = *from.Cells.Clone()
	}
	shapes := slices.Clip(from.Shapes)
	if config.Enclosed {
		shapes = append(shapes, enclosure(float64(saved.cells.Width()), float64(saved.cells.Height()))...)
	}
	saved.pieces = encodePieces(shapes, size)
	if err := saved.Validate(); err != nil {
		panic(err.Error() + "; check what SetWalls is given")
	}
	spaceOf(w).setWalls(saved)
}

func (s *space) setWalls(saved savedWallState) {
	*savedWalls.Get(s.world) = saved
	s.walls.refresh()
	for i := range s.members {
		s.members[i].resting = false
	}
}

// SetCell makes a cell of the walls solid or empty, as for a block that breaks.
// It leaves slopes and other shapes alone, and ignores a cell off the map.
func SetCell(w *ecs.World, c nav.Cell, solid bool) {
	s := spaceOf(w)
	savedWalls.Get(w).cells.Set(c, solid)
	s.wake(s.walls.cellBounds(c, 1))
}

func enclosure(width, height float64) (shapes []level.Wall) {
	thick := max(width, height)
	for _, r := range []geom.Rect{
		geom.R(-thick, -thick, width+thick, 0), geom.R(-thick, height, width+thick, height+thick),
		geom.R(-thick, 0, 0, height), geom.R(width, 0, width+thick, height),
	} {
		corners := []geom.Vec{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
		shapes = append(shapes, level.Wall{Points: corners})
	}
	return shapes
}

// walls is the cache that finds the level's walls by place.
type walls struct {
	saved   *savedWallState
	decoded string // the saved pieces that the rest was made from
	pieces  []obstacle
	table   table
	found   []uint32
}

func (x *walls) refresh() {
	if x.decoded != x.saved.pieces {
		x.pieces, x.table = nil, table{}
		// Saved walls have passed Validate.
		_ = decodePieces(x.saved.pieces, func(corners []geom.Vec, oneWay bool) {
			piece := polygon(corners)
			piece.oneWay = oneWay
			x.table.file(uint32(len(x.pieces)), piece.shape.Bounds(), solidGroup, Solids)
			x.pieces = append(x.pieces, piece)
		})
	}
	// Equal strings compare fastest when they share their bytes.
	x.decoded = x.saved.pieces
}

// cellsIn returns the first cell of the map that meets area, and the one diagonally
// past the last.
func (x *walls) cellsIn(area geom.Rect) (first, end nav.Cell) {
	cells, size := &x.saved.cells, x.saved.cellSize
	if cells.Width() == 0 {
		return first, end
	}
	first = nav.Cell{X: clampedFloor(area.Min.X/size.X, cells.Width()), Y: clampedFloor(area.Min.Y/size.Y, cells.Height())}
	end = nav.Cell{X: clampedFloor(area.Max.X/size.X+1, cells.Width()), Y: clampedFloor(area.Max.Y/size.Y+1, cells.Height())}
	return first, end
}

// cellBounds returns the rectangle of n cells in a row.
func (x *walls) cellBounds(first nav.Cell, n int) geom.Rect {
	r, size := nav.Footprint{X: first.X, Y: first.Y, W: n, H: 1}.Rect(), x.saved.cellSize
	return geom.Rect{Min: stretch(r.Min, size), Max: stretch(r.Max, size)}
}

func stretch(p, by geom.Vec) geom.Vec { return geom.V(float64(p.X*by.X), float64(p.Y*by.Y)) }

func clampedFloor(v float64, limit int) int {
	switch {
	case v >= float64(limit):
		return limit
	case v > 0:
		return int(v)
	}
	return 0
}

// gather appends the walls that may meet area, in a fixed order.
func (x *walls) gather(area geom.Rect, near []obstacle) []obstacle {
	first, end := x.cellsIn(area)
	size := x.saved.cellSize
	for c := first; c.Y < end.Y; c.Y++ {
		for c.X = first.X; c.X < end.X; c.X++ {
			if x.saved.cells.Blocked(c) {
				near = append(near, obstacle{})
				cell := &near[len(near)-1].shape
				cell.center, cell.half = stretch(c.Center(), size), size.Scale(.5)
			}
		}
	}
	x.found = x.table.search(area, solidGroup, anyLayers, x.found[:0])
	slices.Sort(x.found)
	for _, id := range x.found {
		near = append(near, x.pieces[id])
	}
	return near
}
