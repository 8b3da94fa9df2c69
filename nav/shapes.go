package nav

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// A Shape is a wall that is not whole cells, such as a slope. It stops bodies and rays.
type Shape struct {
	// Points are the corners of an outline, wound either way, which may be concave.
	Points []geom.Vec
	// Line says that they are an open line instead.
	Line bool
	// OneWay says that it stops only what comes from above.
	OneWay bool
}

// SetShapes replaces the map's shapes, which are given in cells, and undoes
// [Map.Scale] and [Map.Enclose]. It panics if a point is not finite.
func (m *Map) SetShapes(shapes []Shape) {
	var data []byte
	for _, s := range shapes {
		split := convexParts
		if s.Line || slices.ContainsFunc(s.Points, func(p geom.Vec) bool { return !p.Finite() }) {
			split = lines // which keeps a bad point, for the check to find
		}
		for _, corners := range split(s.Points) {
			data = appendPiece(data, corners, s.OneWay)
		}
	}
	m.setPieces(data, geom.Vec{})
}

// Enclose puts walls round the map, so that bodies cannot leave it, and returns m.
// Walkers never can.
func (m *Map) Enclose() *Map {
	size, data := m.CellSize(), []byte(m.pieces)
	width, height := float64(m.Width()), float64(m.Height())
	thick := max(width, height)
	for _, r := range []geom.Rect{
		geom.R(-thick, -thick, width+thick, 0), geom.R(-thick, height, width+thick, height+thick),
		geom.R(-thick, 0, 0, height), geom.R(width, 0, width+thick, height),
	} {
		if !r.Empty() {
			data = appendPiece(data, scaled([]geom.Vec{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}, size), false)
		}
	}
	m.setPieces(data, m.cellSize)
	return m
}

// Scale multiplies the size of a cell, and the shapes with it, and returns m. A
// game that counts in pixels gives the size of a tile. Walkers need cells of 1 by 1.
// It panics unless both factors are positive and finite.
func (m *Map) Scale(by geom.Vec) *Map {
	if by == (geom.Vec{}) {
		by.X = math.NaN() // a size of zero would be taken for 1 by 1
	}
	var data []byte
	m.Pieces(func(corners []geom.Vec, oneWay bool) { data = appendPiece(data, scaled(corners, by), oneWay) })
	m.setPieces(data, scaled([]geom.Vec{m.CellSize()}, by)[0])
	return m
}

func scaled(points []geom.Vec, by geom.Vec) []geom.Vec {
	for i, p := range points {
		points[i] = geom.V(float64(p.X*by.X), float64(p.Y*by.Y))
	}
	return points
}

func (m *Map) setPieces(data []byte, cellSize geom.Vec) {
	changed := Map{pieces: string(data), cellSize: cellSize}
	if err := changed.validateShapes(); err != nil {
		panic(err.Error() + "; check the shapes and the scale that the map is given")
	}
	m.pieces, m.cellSize = changed.pieces, cellSize
}

// CellSize returns the size of a cell in the game's units.
func (m *Map) CellSize() geom.Vec {
	if m.cellSize == (geom.Vec{}) {
		return geom.V(1, 1)
	}
	return m.cellSize
}

// Pieces calls visit for each convex part of the shapes, with its corners in the
// game's units, clockwise. A line has two. They are valid during the visit.
func (m *Map) Pieces(visit func(corners []geom.Vec, oneWay bool)) {
	_ = readPieces(m.pieces, visit) // they have passed validateShapes
}

// SameShapes reports whether two maps have the same shapes. It takes constant time
// for a map and a copy of it.
func (m *Map) SameShapes(other *Map) bool { return m.pieces == other.pieces }

func (m *Map) validateShapes() error {
	if size := m.CellSize(); !(min(size.X, size.Y) > 0 && inRange(size)) {
		return fmt.Errorf("nav: the cell size %v is not positive and finite", size)
	}
	return readPieces(m.pieces, func([]geom.Vec, bool) {})
}

// inRange reports whether products of such numbers are finite.
func inRange(v geom.Vec) bool { return math.Abs(v.X)+math.Abs(v.Y) < 1e100 }

// appendPiece writes a varint of twice the number of corners, plus one if the piece
// is one-way, and then the corners as little-endian floats.
func appendPiece(data []byte, corners []geom.Vec, oneWay bool) []byte {
	head := 2 * uint64(len(corners))
	if oneWay {
		head++
	}
	data = binary.AppendUvarint(data, head)
	for _, p := range corners {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(p.X))
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(p.Y))
	}
	return data
}

func readPieces(pieces string, visit func(corners []geom.Vec, oneWay bool)) error {
	const pointSize = 16
	var corners []geom.Vec
	for data := []byte(pieces); len(data) > 0; {
		head, n := binary.Uvarint(data)
		if n <= 0 || head/2 < 2 || head/2 > uint64((len(data)-n)/pointSize) {
			return errors.New("nav: the shapes of the walls are cut short")
		}
		data, corners = data[n:], corners[:0]
		for range head / 2 {
			x, y := binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[pointSize/2:])
			p := geom.V(math.Float64frombits(x), math.Float64frombits(y))
			if !inRange(p) {
				return fmt.Errorf("nav: a wall has the point %v, which is out of range", p)
			}
			data, corners = data[pointSize:], append(corners, p)
		}
		visit(corners, head%2 == 1)
	}
	return nil
}
