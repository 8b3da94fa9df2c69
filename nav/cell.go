package nav

import (
	"iter"
	"math"

	"github.com/tickwork/tickwork/geom"
)

// Cell is a square of the grid, one unit wide, counted from the top left.
type Cell struct{ X, Y int }

// Center returns the middle of c, where a walker sent to it stands.
func (c Cell) Center() geom.Vec { return geom.V(float64(c.X)+0.5, float64(c.Y)+0.5) }

// Add returns the cell that lies a step from c.
func (c Cell) Add(step Cell) Cell { return Cell{c.X + step.X, c.Y + step.Y} }

// Steps returns how many steps up, down, left or right lead to another cell, walls aside.
func (c Cell) Steps(to Cell) int { return max(c.X-to.X, to.X-c.X) + max(c.Y-to.Y, to.Y-c.Y) }

// Footprint returns the block of c alone.
func (c Cell) Footprint() Footprint { return Footprint{c.X, c.Y, 1, 1} }

// farthest bounds the coordinates that the package computes with, so that sums
// and differences of two fit an int on every platform.
const farthest = 1 << 29

// CellAt returns the cell that contains p. Coordinates are clamped to ±2^29
// and NaN becomes -2^29, so such a cell is off every grid on every platform.
func CellAt(p geom.Vec) Cell { return Cell{floor(p.X), floor(p.Y)} }

func floor(v float64) int {
	switch {
	case v >= farthest:
		return farthest
	case v >= 0:
		return int(v)
	case v > -farthest:
		return int(math.Floor(v))
	}
	return -farthest
}

// Footprint is a block of W by H cells whose top-left cell is (X, Y). It is
// empty unless W and H are both positive.
type Footprint struct{ X, Y, W, H int }

// FootprintOf returns the cells that r reaches into by more than rounding. A line
// along the border of two cells gets both.
func FootprintOf(r geom.Rect) Footprint {
	r = r.Grow(-1e-5)
	r = geom.R(r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
	first, last := CellAt(r.Min), CellAt(r.Max)
	return Footprint{first.X, first.Y, last.X - first.X + 1, last.Y - first.Y + 1}
}

// Rect returns the area that f covers.
func (f Footprint) Rect() geom.Rect {
	corner := geom.V(float64(f.X), float64(f.Y))
	return geom.Rect{Min: corner, Max: corner.Add(geom.V(float64(f.W), float64(f.H)))}
}

// Cells yields the cells of f, row by row.
func (f Footprint) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for y := 0; y < f.H && f.W > 0; y++ {
			for x := range f.W {
				if !yield(Cell{f.X + x, f.Y + y}) {
					return
				}
			}
		}
	}
}

// Contains reports whether c is one of the cells of f.
func (f Footprint) Contains(c Cell) bool { return within(c.X, f.X, f.W) && within(c.Y, f.Y, f.H) }

// Overlaps reports whether f and o share a cell.
func (f Footprint) Overlaps(o Footprint) bool {
	corner := Cell{max(f.X, o.X), max(f.Y, o.Y)}
	return f.Contains(corner) && o.Contains(corner)
}

// within reports whether start <= v < start+size, without overflow.
func within(v, start, size int) bool {
	return size > 0 && v >= start && uint(v)-uint(start) < uint(size)
}

// box is a block of cells from (x0, y0) to (x1, y1), both included.
type box struct{ x0, y0, x1, y1 int }

func (c Cell) box() box { return box{c.X, c.Y, c.X, c.Y} }

// box returns the cells of f, with coordinates clamped to ±farthest.
func (f Footprint) box() box {
	x0, x1 := clampSpan(f.X, f.W)
	y0, y1 := clampSpan(f.Y, f.H)
	return box{x0, y0, x1, y1}
}

func clampSpan(start, size int) (first, last int) {
	first = clamp(start, -farthest, farthest)
	switch {
	case size <= 0:
		return first, first - 1
	case start >= farthest || within(farthest, start, size):
		return first, farthest
	}
	return first, max(start+(size-1), -farthest)
}

func (b box) empty() bool { return b.x0 > b.x1 || b.y0 > b.y1 }

func (b box) contains(x, y int) bool { return b.x0 <= x && x <= b.x1 && b.y0 <= y && y <= b.y1 }

// gap returns how far (x, y) is from b, in columns and in rows.
func (b box) gap(x, y int) (dx, dy int) { return max(b.x0-x, x-b.x1, 0), max(b.y0-y, y-b.y1, 0) }

// clip returns the part of b that lies on a grid of the given size.
func (b box) clip(width, height int) box {
	return box{max(b.x0, 0), max(b.y0, 0), min(b.x1, width-1), min(b.y1, height-1)}
}

func clamp(v, low, high int) int { return max(low, min(v, high)) }
