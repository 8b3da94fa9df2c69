package level

import (
	"image"
	"math"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// Orientation is how a map's cells are drawn.
type Orientation uint8

// The orientations. Only Tiled has those after the first.
const (
	Orthogonal Orientation = iota
	Isometric
	Staggered
	Hexagonal
	Oblique
)

// geometry is how a map that is not orthogonal is drawn.
type geometry struct {
	projection Affine

	// A staggered or hexagonal map has lines of cells, and every other line is
	// shifted along itself by half a cell. The lines are rows, or else columns.
	columns   bool
	shiftEven bool
	box       image.Point // a cell's, in pixels
	pitch     int         // from one line to the next, in pixels
}

// Slant gives an isometric or oblique level its projection.
func Slant(l *Level, projection Affine) { l.geometry.projection = projection }

// Stagger gives a staggered or hexagonal level its lines of cells. side is that
// of a hexagon in pixels, or 0.
func Stagger(l *Level, side int, columns, shiftEven bool) {
	g := &l.geometry
	along, depth, firstLine := l.TileSize.X, l.TileSize.Y, l.Origin.Y
	if columns {
		along, depth, firstLine = depth, along, l.Origin.X
	}
	g.columns, g.shiftEven = columns, shiftEven != (firstLine&1 == 1)
	tip := (depth - side) / 2 // Tiled draws on whole pixels
	g.pitch = tip + side
	along, depth = along&^1, max(depth&^1, g.pitch+tip)

	// A cell's centre is a quarter of a cell before or after that of the grid's square.
	g.box = image.Pt(along, depth)
	origin, step := geom.V(float64(along)/4, float64(depth-g.pitch)/2), geom.V(float64(along), float64(g.pitch))
	if columns {
		g.box, origin, step = image.Pt(depth, along), transpose(origin), transpose(step)
	}
	step = l.inCells(step)
	g.projection = Affine{l.inCells(origin), geom.V(step.X, 0), geom.V(0, step.Y)}
}

func (l *Level) staggered() bool { return l.Orientation == Staggered || l.Orientation == Hexagonal }

// shifted returns 1 for a cell in a shifted line, and otherwise 0.
func (g *geometry) shifted(c nav.Cell) int {
	line := c.Y
	if g.columns {
		line = c.X
	}
	if g.shiftEven {
		line++
	}
	return line & 1
}

// stagger returns how far the centres of a line lie from those of the grid's squares.
func (g *geometry) stagger(shifted int) geom.Vec {
	by := geom.V(float64(shifted)/2-.25, 0)
	if g.columns {
		return transpose(by)
	}
	return by
}

// Project returns where a position on the map is drawn, in the units that a
// camera works in: pixels divided by TileSize. On an orthogonal map it returns p.
func (l *Level) Project(p geom.Vec) geom.Vec {
	if l.Orientation == Orthogonal {
		return p
	}
	return l.geometry.projection.Apply(p)
}

// Unproject undoes [Level.Project].
func (l *Level) Unproject(p geom.Vec) geom.Vec {
	if l.Orientation == Orthogonal {
		return p
	}
	return l.geometry.projection.undo(p)
}

// ProjectedBounds returns the box around the cells as drawn: the bounds for a camera.
func (l *Level) ProjectedBounds() geom.Rect {
	if !l.staggered() {
		return boundsOf(Mapped(Corners(l.Bounds()), l.Project))
	}
	var box geom.Rect
	for _, c := range []nav.Cell{{X: 1, Y: 1}, {X: 1, Y: 2}, {X: 2, Y: 1}} {
		last := l.anchor(nav.Cell{X: max(l.Width-c.X, 0), Y: max(l.Height-c.Y, 0)})
		box = union(box, geom.Rect{Max: last.Add(geom.V(l.inCells(VecOf(l.geometry.box)).X, 0))})
	}
	return box
}

// CellCenter returns the middle of a cell. It differs from [nav.Cell.Center] only
// on staggered and hexagonal maps, by a quarter of a cell.
func (l *Level) CellCenter(c nav.Cell) geom.Vec {
	if !l.staggered() {
		return c.Center()
	}
	return c.Center().Add(l.geometry.stagger(l.geometry.shifted(c)))
}

// CellAt returns the cell that contains a position, which may be off the map. It
// differs from [nav.CellAt] only on staggered and hexagonal maps, where it follows
// the edges of the diamonds or hexagons.
func (l *Level) CellAt(p geom.Vec) nav.Cell {
	if !l.staggered() {
		return nav.CellAt(p)
	}
	g := &l.geometry
	across, depth := geom.V(0, 1), g.box.Y
	if g.columns {
		across, depth = geom.V(1, 0), g.box.X
	}
	tip := float64(depth-g.pitch) / float64(g.pitch) // how far a cell reaches into the next line
	var best nav.Cell
	least := math.Inf(1)
	for _, side := range [2]float64{-.5, .5} {
		near := p.Add(across.Scale(side))
		c := nav.CellAt(near.Sub(g.stagger(g.shifted(nav.CellAt(near)))))
		away := p.Sub(l.CellCenter(c))
		outside := math.Abs(away.Dot(across)) + float64(2*tip*math.Abs(away.Cross(across)))
		if !(outside >= least) { // also for NaN, whose cell is off the map
			best, least = c, outside
		}
	}
	return best
}

// anchor returns the projected point where the pictures in a cell have their bottom left corner.
func (l *Level) anchor(c nav.Cell) geom.Vec {
	corner, g := geom.V(float64(c.X), float64(c.Y+1)), &l.geometry
	switch {
	case l.Orientation == Orthogonal:
		return corner
	case l.Orientation == Oblique:
		return l.Project(corner)
	case l.Orientation == Isometric:
		return l.Project(corner).Add(geom.V(0, .5))
	case g.columns:
		return l.inCells(VecOf(image.Pt(c.X*g.pitch, (c.Y+1)*g.box.Y+g.shifted(c)*g.box.Y/2)))
	}
	return l.inCells(VecOf(image.Pt(c.X*g.box.X+g.shifted(c)*g.box.X/2, c.Y*g.pitch+g.box.Y)))
}
