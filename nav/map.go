package nav

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// Stops is a set of the things that a cell can stop.
type Stops uint8

// The things that a cell can stop.
const (
	// Walkers follow paths. A [Kind] may let some of them in.
	Walkers Stops = 1 << iota
	// Bodies are what package physics moves, such as a jumping hero or an arrow.
	Bodies
	// Rays are the rays of package physics.
	Rays
	// Sight is [Map.Visible], and so fog.
	Sight

	Everything = Walkers | Bodies | Rays | Sight
)

// A Terrain is what a cell of a [Map] is. The zero value is plain, open ground,
// and a plain wall is Terrain{Stops: Everything}.
type Terrain struct {
	// Name is what a [Kind] knows it by.
	Name  string `tickwork:"terrain"`
	Stops Stops
}

// maxTerrains is how many different values of Terrain one map may ever be given.
const maxTerrains = 255

// A Map is a level as the simulation knows it: each cell's [Terrain], and shapes
// such as slopes, which are for bodies alone. It is plain data. Assigning one shares
// its cells: use [Map.Clone]. The zero value is a map of 0 by 0 cells.
type Map struct {
	// These names and their meanings are part of the save format.
	cells    Grid     // that stop bodies
	cellSize geom.Vec // zero means 1 by 1
	// Strings are shared by snapshots, and a cache finds at once that one is the same.
	pieces   string    // the convex parts of the shapes: see appendPiece
	rows     []string  // for each cell 0, or its place in terrains plus one; cut short where the rest is 0
	terrains []Terrain // in the order of first use
	checksum uint64    // of rows
}

// NewMap returns a map in which each cell has the terrain that at gives for it, or
// plain ground if at is nil. It panics unless both sides are from 0 to [MaxSize].
func NewMap(width, height int, at func(c Cell) Terrain) *Map {
	m := &Map{cells: *NewGrid(width, height)}
	if at != nil {
		m.paint(box{0, 0, width - 1, height - 1}, at)
	}
	return m
}

// Width returns the number of columns.
func (m *Map) Width() int { return m.cells.width }

// Height returns the number of rows.
func (m *Map) Height() int { return m.cells.height }

// At returns the terrain of c, which is plain ground off the map.
func (m *Map) At(c Cell) Terrain {
	t := m.terrain(byteAt(m.row(c.Y), c.X))
	switch solid := m.cells.Contains(c) && m.cells.Blocked(c); {
	case solid && t.Stops&Bodies == 0:
		t.Stops |= Bodies | Rays
	case !solid && t.Stops&Bodies != 0:
		t.Stops &^= Bodies | Rays
	}
	return t
}

func (m *Map) row(y int) string {
	if uint(y) < uint(len(m.rows)) {
		return m.rows[y]
	}
	return ""
}

func byteAt(row string, x int) uint8 {
	if uint(x) < uint(len(row)) {
		return row[x]
	}
	return 0
}

func (m *Map) terrain(number uint8) Terrain {
	if number == 0 {
		return Terrain{}
	}
	return m.terrains[number-1]
}

// Fill gives a terrain to the cells of f that are on the map. It copies each row
// that it touches. It panics when a map is given its 256th different Terrain.
func (m *Map) Fill(f Footprint, t Terrain) { m.paint(f.box(), func(Cell) Terrain { return t }) }

func (m *Map) paint(b box, at func(Cell) Terrain) {
	b = b.clip(m.Width(), m.Height())
	var row []byte
	var last Terrain
	var number uint8
	for y := b.y0; y <= b.y1 && !b.empty(); y++ {
		row = append(row[:0], m.row(y)...)
		row = append(row, make([]byte, max(b.x1+1-len(row), 0))...)
		for x := b.x0; x <= b.x1; x++ {
			if t := at(Cell{x, y}); t != last {
				last, number = t, m.number(t)
			}
			m.checksum ^= cellSum(x, y, row[x]) ^ cellSum(x, y, number)
			row[x] = number
			if solid := last.Stops&Bodies != 0; solid != m.cells.Blocked(Cell{x, y}) {
				m.cells.Set(Cell{x, y}, solid)
			}
		}
		m.rows = append(m.rows, make([]string, max(y+1-len(m.rows), 0))...)
		m.rows[y] = string(row)
	}
}

func (m *Map) number(t Terrain) uint8 {
	i := slices.Index(m.terrains, t)
	if i < 0 && t != (Terrain{}) {
		if len(m.terrains) == maxTerrains {
			panic(fmt.Sprintf("nav: terrain %q is one more than the %d that a map can have; give one name to those that the rules treat alike", t.Name, maxTerrains))
		}
		i, m.terrains = len(m.terrains), append(m.terrains, t)
	}
	return uint8(i + 1)
}

func cellSum(x, y int, number uint8) uint64 {
	if number == 0 {
		return 0
	}
	return mix(uint64(x)<<32 | uint64(y)<<8 | uint64(number))
}

func terrainSum(i int, t Terrain) uint64 {
	sum := mix(^uint64(i)<<8 | uint64(t.Stops))
	for _, letter := range []byte(t.Name) {
		sum = mix(sum + uint64(letter))
	}
	return sum
}

// Solid returns the cells that stop bodies. They are the map's own, so changing
// them changes what bodies and rays meet, and nothing else.
func (m *Map) Solid() *Grid { return &m.cells }

// Grid returns a new grid of the cells whose terrain stops any of these things.
func (m *Map) Grid(what Stops) *Grid {
	g := NewGrid(m.Width(), m.Height())
	for c := (Cell{}); c.Y < g.height; c.Y++ {
		for c.X = 0; c.X < g.width; c.X++ {
			if m.At(c).Stops&what != 0 {
				g.Set(c, true)
			}
		}
	}
	return g
}

// Clone returns a copy that no change of m affects.
func (m *Map) Clone() *Map {
	clone := *m
	clone.cells, clone.rows, clone.terrains = *m.cells.Clone(), slices.Clone(m.rows), slices.Clone(m.terrains)
	return &clone
}

// Stamp returns a hash of the size and of the cells, without reading them. Keep it
// beside what you derive from them, to notice that they have changed.
func (m *Map) Stamp() uint64 {
	stamp := m.cells.Stamp() ^ m.checksum
	for i, t := range m.terrains {
		stamp ^= terrainSum(i, t)
	}
	return stamp
}

// Validate checks a map that was decoded from a file. One that passes is safe in
// every call of this package.
func (m *Map) Validate() error {
	if len(m.terrains) > maxTerrains || len(m.rows) > MaxSize {
		return fmt.Errorf("nav: map has %d terrains in %d rows, which is too many", len(m.terrains), len(m.rows))
	}
	var checksum uint64
	for y, row := range m.rows {
		for x, number := range []byte(row) {
			if int(number) > len(m.terrains) {
				return fmt.Errorf("nav: cell %d, %d of the map has a terrain that is not listed", x, y)
			}
			checksum ^= cellSum(x, y, number)
		}
	}
	if checksum != m.checksum {
		return errors.New("nav: the map's terrain does not match its checksum")
	}
	return errors.Join(m.cells.Validate(), m.validateShapes())
}

// String keeps the bytes of the cells and shapes out of the inspector.
func (m Map) String() string {
	return fmt.Sprintf("%dx%d cells of %v, %d terrains, %d bytes of shapes", m.Width(), m.Height(), m.CellSize(), len(m.terrains), len(m.pieces))
}
