package drawing

import (
	"image"
	"math"

	"github.com/tickwork/tickwork/geom"
)

// tolerance absorbs the rounding error in a number that is meant to be whole.
const tolerance = 1e-6

// projection is a camera's mapping for one frame.
//
// A point is rounded to a step before the whole-pixel origin is added. So
// neighbours share an edge exactly, and nothing changes size as the view moves.
// A step is one pixel of the screen, or with PixelPerfect one of the art.
type projection struct {
	cell, origin geom.Vec // in pixels
	step         float64  // in pixels
	steps        geom.Vec // to a cell
	screen       geom.Rect
	scale        float64
	moves        uint64 // the camera's count
}

func (c *Camera) projection() projection {
	if c.scale == 0 {
		panic("host: a Camera was not set up; make it with NewCamera")
	}
	p := projection{
		cell: c.CellSize(), scale: c.scale, moves: c.moves,
		screen: geom.Rect{Min: pointVec(c.viewport.Min), Max: pointVec(c.viewport.Max)},
	}
	p.step, p.steps = c.step()
	p.origin = p.screen.Min.Add(c.wholeOrigin(c.shaken()).Add(c.followOffset).Scale(p.step))
	return p
}

// step returns the pixels to a step, and the steps to a cell.
func (c *Camera) step() (pixels float64, toCell geom.Vec) {
	if c.config.PixelPerfect {
		return c.magnification(), pointVec(c.config.CellSize)
	}
	return 1, c.CellSize()
}

// exactOrigin returns the steps from the viewport's corner to the world's origin, for a view centred on a point.
func (c *Camera) exactOrigin(center geom.Vec) geom.Vec {
	pixels, toCell := c.step()
	return pointVec(c.viewport.Size()).Scale(.5 / pixels).Sub(times(center, toCell))
}

func (c *Camera) wholeOrigin(center geom.Vec) geom.Vec {
	o := c.exactOrigin(center)
	if c.config.PixelPerfect { // upward, so that the part of a step at the far edge is within the bounds
		return geom.V(math.Ceil(o.X-tolerance), math.Ceil(o.Y-tolerance))
	}
	return wholeVec(o)
}

func (p *projection) pixel(world geom.Vec) geom.Vec {
	return geom.Vec{X: whole(float64(world.X*p.steps.X))*p.step + p.origin.X, Y: whole(float64(world.Y*p.steps.Y))*p.step + p.origin.Y}
}

// offset returns a distance in cells as pixels, rounded to a step.
func (p *projection) offset(cells geom.Vec) geom.Vec {
	return geom.Vec{X: whole(cells.X*p.steps.X) * p.step, Y: whole(cells.Y*p.steps.Y) * p.step}
}

func (p projection) toWorld(screen geom.Vec) geom.Vec {
	return geom.V((screen.X-p.origin.X)/p.cell.X, (screen.Y-p.origin.Y)/p.cell.Y)
}

func (p projection) visible() geom.Rect {
	return geom.Rect{Min: p.toWorld(p.screen.Min), Max: p.toWorld(p.screen.Max)}
}

// shows reports whether any of the pixels from lo to hi are on the screen. It is false for NaN.
func (p *projection) shows(lo, hi geom.Vec) bool {
	return lo.X < p.screen.Max.X && hi.X > p.screen.Min.X && lo.Y < p.screen.Max.Y && hi.Y > p.screen.Min.Y
}

func whole(v float64) float64 { return math.Floor(v + .5) }

func wholeVec(v geom.Vec) geom.Vec { return geom.Vec{X: whole(v.X), Y: whole(v.Y)} }

// times multiplies axis by axis.
func times(a, b geom.Vec) geom.Vec { return geom.Vec{X: float64(a.X * b.X), Y: float64(a.Y * b.Y)} }

func pointVec(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }
