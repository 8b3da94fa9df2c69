package physics

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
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
	s.world.NoteEdit()
	*s.walls.saved = saved
	s.walls.refresh()
}

// SetCell makes a cell of the walls solid or empty, as for a block that breaks.
// It leaves slopes and other shapes alone, and ignores a cell off the map.
func SetCell(w *ecs.World, c nav.Cell, solid bool) {
	w.NoteEdit()
	savedWalls.Get(w).cells.Set(c, solid)
}

func enclosure(width, height float64) (shapes []level.Wall) {
	thick := max(width, height)
	for _, r := range []geom.Rect{
		geom.R(-thick, -thick, width+thick, 0), geom.R(-thick, height, width+thick, height+thick),
		geom.R(-thick, 0, 0, height), geom.R(width, 0, width+thick, height),
	} {
		corners := cornersOf(r)
		shapes = append(shapes, level.Wall{Points: corners[:]})
	}
	return shapes
}

func cornersOf(r geom.Rect) [4]geom.Vec {
	return [4]geom.Vec{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
}

var savedWalls = ecs.NewResource[savedWallState]("tickwork.walls")

type savedWallState struct {
	// These names and their meanings are part of the save format.
	cells    nav.Grid
	cellSize geom.Vec
	// pieces holds the convex shapes. As a string it is shared by snapshots, and
	// a restore finds at once that it is the same.
	pieces string
}

// Validate checks walls that were read from a file.
func (s *savedWallState) Validate() error {
	err := s.cells.Validate()
	if err != nil {
		return err
	}
	unset := s.cellSize == geom.Vec{} && s.cells.Width() == 0
	if !unset && !(min(s.cellSize.X, s.cellSize.Y) > 0 && Box(s.cellSize.X, s.cellSize.Y).valid()) {
		return fmt.Errorf("physics: the cell size %v is not positive and finite", s.cellSize)
	}
	return decodePieces(s.pieces, func([]geom.Vec, bool) {})
}

// String keeps the pieces' bytes out of the inspector.
func (s savedWallState) String() string {
	return fmt.Sprintf("%dx%d cells of %v, %d bytes of shapes", s.cells.Width(), s.cells.Height(), s.cellSize, len(s.pieces))
}

// encodePieces writes, for each convex piece, a varint of twice its number of
// corners, plus one if it is one-way, and then the corners as little-endian floats.
func encodePieces(shapes []level.Wall, cellSize geom.Vec) string {
	var data []byte
	for _, wall := range shapes {
		points := make([]geom.Vec, len(wall.Points))
		for i, p := range wall.Points {
			points[i] = geom.V(float64(p.X*cellSize.X), float64(p.Y*cellSize.Y))
		}
		split := convexParts
		if wall.Shape == level.Polyline || slices.ContainsFunc(points, func(p geom.Vec) bool { return !p.Finite() }) {
			split = lines // which keeps a bad point, for Validate to find
		}
		for _, corners := range split(points) {
			head := 2 * uint64(len(corners))
			if wall.OneWay {
				head++
			}
			data = binary.AppendUvarint(data, head)
			for _, p := range corners {
				data = binary.LittleEndian.AppendUint64(data, math.Float64bits(p.X))
				data = binary.LittleEndian.AppendUint64(data, math.Float64bits(p.Y))
			}
		}
	}
	return string(data)
}

func decodePieces(pieces string, visit func(corners []geom.Vec, oneWay bool)) error {
	const pointSize = 16
	var corners []geom.Vec
	for data := []byte(pieces); len(data) > 0; {
		head, n := binary.Uvarint(data)
		if n <= 0 || head/2 < 2 || head/2 > uint64((len(data)-n)/pointSize) {
			return errors.New("physics: the shapes of the walls are cut short")
		}
		data, corners = data[n:], corners[:0]
		for range head / 2 {
			x, y := binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[pointSize/2:])
			p := geom.V(math.Float64frombits(x), math.Float64frombits(y))
			if !Point(p).valid() {
				return fmt.Errorf("physics: a wall has the point %v, which is out of range", p)
			}
			data, corners = data[pointSize:], append(corners, p)
		}
		visit(corners, head%2 == 1)
	}
	return nil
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
	cell := obstacle{shape: Box(size.X, size.Y)}
	for c := first; c.Y < end.Y; c.Y++ {
		for c.X = first.X; c.X < end.X; c.X++ {
			if x.saved.cells.Blocked(c) {
				cell.shape.center = geom.V(float64((float64(c.X)+.5)*size.X), float64((float64(c.Y)+.5)*size.Y))
				near = append(near, cell)
			}
		}
	}
	x.found = x.table.search(area, solidGroup, Solids, x.found[:0])
	slices.Sort(x.found)
	for _, id := range x.found {
		near = append(near, x.pieces[id])
	}
	return near
}
