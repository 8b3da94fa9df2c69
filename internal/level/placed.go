package level

import (
	"image"
	"iter"
	"math"
	"time"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// PlacedTile is a tile on a layer, ready to draw.
type PlacedTile struct {
	// Tile is what was placed, and Frame what it shows at the time.
	Tile, Frame *Tile
	Flip        Flip
	Cell        nav.Cell
	// Box is where Frame is drawn, projected. The layer's Offset is left out, and
	// so are Turn60 and Turn120.
	Box geom.Rect
	// Opacity is the tile's own, from 0 to 1, apart from its layer's.
	Opacity float64
}

// looseRun is some tiles that are drawn one after another, and the box around them.
type looseRun struct {
	box   geom.Rect
	tiles []looseTile
}

type looseTile struct {
	box     geom.Rect
	cell    uint32 // as PackCell gives it
	opacity float32
}

// runLength weighs the runs that TilesIn passes over against the tiles that it tests.
const runLength = 64

// everywhere is an area that holds every tile.
var everywhere = geom.R(-math.MaxFloat32, -math.MaxFloat32, math.MaxFloat32, math.MaxFloat32)

// TilesIn yields, in drawing order, the tiles whose pictures overlap a projected
// area, stacked ones included. Animated tiles show their frame for elapsed. The
// area, like each Box, leaves out the layer's Offset. It does not allocate.
func (l *Layer) TilesIn(area geom.Rect, elapsed time.Duration) iter.Seq[PlacedTile] {
	return func(yield func(PlacedTile) bool) {
		switch {
		case l.count == 0 || area.Empty():
		case l.loose != nil:
			l.looseTilesIn(area, yield)
		default:
			l.gridTilesIn(area, elapsed, yield)
		}
	}
}

func (l *Layer) looseTilesIn(area geom.Rect, yield func(PlacedTile) bool) {
	for _, run := range l.loose {
		if !run.box.Overlaps(area) {
			continue
		}
		for _, loose := range run.tiles {
			t, flip := l.level.unpackCell(loose.cell)
			if loose.box.Overlaps(area) && !yield(PlacedTile{t, t, flip, nav.CellAt(loose.box.Center()), loose.box, float64(loose.opacity)}) {
				return
			}
		}
	}
}

func (l *Layer) gridTilesIn(area geom.Rect, elapsed time.Duration, yield func(PlacedTile) bool) {
	level := l.level
	p := PlacedTile{Opacity: 1}
	var last uint32
	var fit cellFit
	level.eachLine(geom.Rect{Min: area.Min.Sub(l.reach.Max), Max: area.Max.Sub(l.reach.Min)}, func(c, step nav.Cell, count int) bool {
		for ; count > 0; count, c.X, c.Y = count-1, c.X+step.X, c.Y+step.Y {
			cell := l.cells[c.Y*level.Width+c.X]
			if cell == 0 {
				continue
			}
			if cell != last {
				last = cell
				p.Tile, p.Flip = level.unpackCell(cell)
				p.Frame, fit = p.Tile, cellFit{p.Tile.Size, p.Tile.Offset}
				if turned := p.Flip&FlipDiagonal != 0; turned || len(p.Tile.Frames) > 0 {
					p.Frame = p.Tile.FrameAt(elapsed)
					fit = level.fitInCell(p.Tile.fitting, p.Tile.pixels(), p.Frame.pixels(), turned)
				}
			}
			p.Cell, p.Box = c, fit.at(level.anchor(c))
			if turnedBounds(p.Box, p.Flip, level).Overlaps(area) && !yield(p) {
				return false
			}
		}
		return true
	})
}

// turnedBounds returns a box that holds a picture once it has had its Turn60 and Turn120.
func turnedBounds(box geom.Rect, flip Flip, l *Level) geom.Rect {
	if flip&(Turn60|Turn120) == 0 {
		return box
	}
	radius := l.inPixels(box.Size()).Len() / 2
	half := l.inCells(geom.V(radius, radius))
	return geom.Rect{Min: box.Center().Sub(half), Max: box.Center().Add(half)}
}

// reachOf returns a box that holds every frame of a tile, from its cell's anchor.
func (l *Level) reachOf(t *Tile, flip Flip) geom.Rect {
	reach := func(frame *Tile) geom.Rect {
		return turnedBounds(l.fitInCell(t.fitting, t.pixels(), frame.pixels(), flip&FlipDiagonal != 0).at(geom.Vec{}), flip, l)
	}
	box := reach(t)
	for _, f := range t.Frames {
		box = union(box, reach(f.Tile))
	}
	return box
}

// eachLine visits, in drawing order, straight lines of cells that hold every cell
// whose anchor is in a projected area. It stops when visit returns false.
func (l *Level) eachLine(area geom.Rect, visit func(first, step nav.Cell, count int) bool) {
	limit := geom.R(-MaxCoordinate, -MaxCoordinate, MaxCoordinate, MaxCoordinate)
	area = geom.Rect{Min: limit.Clamp(area.Min), Max: limit.Clamp(area.Max)}
	if l.Orientation == Isometric {
		l.eachDiagonal(area, visit)
		return
	}
	cells := l.cellsAround(area)
	for row := range cells.Dy() {
		first, step := nav.Cell{X: cells.Min.X, Y: cells.Min.Y + row}, nav.Cell{X: 1}
		if l.BottomToTop {
			first.Y = cells.Max.Y - 1 - row
		}
		if l.RightToLeft {
			first.X, step.X = cells.Max.X-1, -1
		}
		if !l.geometry.columns {
			if !visit(first, step, cells.Dx()) {
				return
			}
			continue
		}
		// The shifted columns lie lower, so they are drawn after the others.
		for shifted := range 2 {
			skip := l.geometry.shifted(first) ^ shifted
			if !visit(nav.Cell{X: first.X + skip, Y: first.Y}, nav.Cell{X: 2}, (cells.Dx()-skip+1)/2) {
				return
			}
		}
	}
}

// cellsAround returns the cells of the map that are in or near a projected area.
func (l *Level) cellsAround(area geom.Rect) image.Rectangle {
	box := boundsOf([]geom.Vec{
		l.Unproject(area.Min), l.Unproject(geom.V(area.Max.X, area.Min.Y)),
		l.Unproject(area.Max), l.Unproject(geom.V(area.Min.X, area.Max.Y)),
	}).Grow(2)
	return image.Rectangle{Min: image.Point(nav.CellAt(box.Min)), Max: image.Point(nav.CellAt(box.Max))}.Intersect(image.Rect(0, 0, l.Width, l.Height))
}

// eachDiagonal is eachLine for an isometric map, where a line of the screen is the
// cells with one sum of X and Y.
func (l *Level) eachDiagonal(area geom.Rect, visit func(first, step nav.Cell, count int) bool) {
	// Doubled, an anchor lies at X-Y, X+Y from that of the first cell.
	origin := l.anchor(nav.Cell{})
	lo, hi := nav.CellAt(area.Min.Sub(origin).Scale(2)), nav.CellAt(area.Max.Sub(origin).Scale(2))
	for sum := max(lo.Y, 0); sum <= min(hi.Y, l.Width+l.Height-2); sum++ {
		left, right := max((sum+lo.X)/2, sum-l.Height+1, 0), min((sum+hi.X)/2, sum, l.Width-1)
		if !visit(nav.Cell{X: left, Y: sum - left}, nav.Cell{X: 1, Y: -1}, right-left+1) {
			return
		}
	}
}
