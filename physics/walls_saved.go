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
	if !unset && !(min(s.cellSize.X, s.cellSize.Y) > 0 && inRange(s.cellSize)) {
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
			points[i] = stretch(p, cellSize)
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
			if !inRange(p) {
				return fmt.Errorf("physics: a wall has the point %v, which is out of range", p)
			}
			data, corners = data[pointSize:], append(corners, p)
		}
		visit(corners, head%2 == 1)
	}
	return nil
}
