// Package raster marks the cells of a grid that shapes cover.
package raster

import (
	"math"
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// Slack is how far a shape may reach into a cell without covering it. Editors
// round what they write, so an edge on a grid line may be read a little off it.
const Slack = 1.0 / 256

// Mask is a grid of marks. Shapes are measured in cells and clipped to it.
type Mask struct {
	width, height int
	cells         []bool
	fullRow       []bool
}

// NewMask returns a mask with no marks.
func NewMask(width, height int) *Mask {
	return &Mask{width, height, make([]bool, width*height), slices.Repeat([]bool{true}, width)}
}

// At reports whether the cell with index y*width+x is marked.
func (m *Mask) At(i int) bool { return m.cells[i] }

// Box marks the cells under a box.
func (m *Mask) Box(box geom.Rect) {
	top, bottom := covered(box.Min.Y, box.Max.Y, m.height)
	left, right := covered(box.Min.X, box.Max.X, m.width)
	for row := top; row < bottom; row++ {
		m.mark(row, left, right)
	}
}

// Polygon marks every cell that the polygon overlaps, by the even-odd rule. One
// too thin to overlap any is marked like a line, so that it does not vanish.
func (m *Mask) Polygon(points []geom.Vec) {
	top, bottom := m.rows(points)
	var crossings []float64
	hit := false
	for row := top; row < bottom; row++ {
		y := float64(row)
		crossings = crossings[:0]
		a := points[len(points)-1]
		for _, b := range points {
			if lo, hi, ok := within(a, b, y+Slack, y+1-Slack); ok {
				left, right := covered(lo, hi, m.width)
				hit = m.mark(row, left, right) || hit
			}
			if (a.Y < y+.5) != (b.Y < y+.5) {
				crossings = append(crossings, xAt(a, b, y+.5))
			}
			a = b
		}
		slices.Sort(crossings)
		for i := 0; i+1 < len(crossings); i += 2 {
			left, right := covered(crossings[i], crossings[i+1], m.width)
			hit = m.mark(row, left, right) || hit
		}
	}
	if !hit && thin(points) {
		m.Line(points)
	}
}

// thin reports whether a polygon encloses next to no area.
func thin(points []geom.Vec) bool {
	var area, length float64
	a := points[len(points)-1]
	for _, b := range points {
		area += float64((a.X - b.X) * (a.Y + b.Y))
		length += math.Abs(a.X-b.X) + math.Abs(a.Y-b.Y)
		a = b
	}
	return math.Abs(area) <= 2*Slack*length
}

// Line marks the cells that an open line passes through, or the cell of a single
// point. What lies on a grid line belongs to the cell right of it or below it.
func (m *Mask) Line(points []geom.Vec) {
	moved := false
	for i, b := range points[1:] {
		if a := points[i]; a != b {
			m.segment(a, b)
			moved = true
		}
	}
	if !moved {
		m.segment(points[0], points[0])
	}
}

func (m *Mask) segment(a, b geom.Vec) {
	top, bottom := touched(min(a.Y, b.Y), max(a.Y, b.Y), m.height)
	for row := top; row < bottom; row++ {
		lo, hi := min(a.X, b.X), max(a.X, b.X)
		if math.Abs(a.Y-b.Y) > 2*Slack {
			lo, hi, _ = within(a, b, float64(row), float64(row+1))
		}
		left, right := touched(lo, hi, m.width)
		m.mark(row, left, right)
	}
}

// Cost bounds the steps that Polygon or Line takes for these points.
func (m *Mask) Cost(points []geom.Vec) int {
	top, bottom := m.rows(points)
	return int(min(int64(bottom-top+1)*int64(len(points)), math.MaxInt32))
}

func (m *Mask) rows(points []geom.Vec) (top, bottom int) {
	lo, hi := points[0].Y, points[0].Y
	for _, p := range points {
		lo, hi = min(lo, p.Y), max(hi, p.Y)
	}
	return touched(lo, hi, m.height)
}

func (m *Mask) mark(row, left, right int) bool {
	if left >= right {
		return false
	}
	copy(m.cells[row*m.width+left:row*m.width+right], m.fullRow)
	return true
}

// covered returns the half-open range of cells, out of size, that lo to hi reaches into.
func covered(lo, hi float64, size int) (first, end int) {
	return clip(math.Floor(lo+Slack), size), clip(math.Ceil(hi-Slack), size)
}

// touched is covered, but gives a range of no length the cell that it lies in.
func touched(lo, hi float64, size int) (first, end int) {
	start := math.Floor(lo + Slack)
	return clip(start, size), clip(max(math.Ceil(hi-Slack), start+1), size)
}

func clip(v float64, size int) int { return int(min(max(v, 0), float64(size))) }

// within returns the range of x over which the segment ab lies between two heights.
func within(a, b geom.Vec, top, bottom float64) (lo, hi float64, ok bool) {
	if a.Y > b.Y {
		a, b = b, a
	}
	if b.Y < top || a.Y > bottom {
		return 0, 0, false
	}
	lo, hi = a.X, b.X
	if a.Y < top {
		lo = xAt(a, b, top)
	}
	if b.Y > bottom {
		hi = xAt(a, b, bottom)
	}
	return min(lo, hi), max(lo, hi), true
}

func xAt(a, b geom.Vec, y float64) float64 {
	return a.X + float64((b.X-a.X)*((y-a.Y)/(b.Y-a.Y)))
}
