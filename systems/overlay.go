package systems

import (
	"image/color"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/overlay"
)

const maxDrawnPaths = 200 // more would hide the game

var (
	blockedColor    = color.NRGBA{R: 0xff, G: 0x30, B: 0x30, A: 0x40}
	gridColor       = color.NRGBA{A: 0x28}
	pathColor       = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xc0}
	chosenPathColor = color.NRGBA{R: 0xf6, G: 0xc8, B: 0x5a, A: 0xff}
)

// drawMovement shows the inspector the grid, and the paths of the walkers in view.
func drawMovement(w *ecs.World, c overlay.Canvas) {
	drawGrid(c, Grid.Get(w))
	walking := slices.DeleteFunc(InRect(w, c.Visible(), nil), func(e ecs.Entity) bool { return len(waypointsOf(w, e)) == 0 })
	for _, e := range walking[:min(len(walking), maxDrawnPaths)] {
		drawPath(w, c, e, pathColor)
	}
	drawPath(w, c, c.Chosen(), chosenPathColor)
}

func drawGrid(c overlay.Canvas, grid *nav.Grid) {
	whole := geom.R(0, 0, float64(grid.Width()), float64(grid.Height()))
	lo, hi := whole.Clamp(c.Visible().Min), whole.Clamp(c.Visible().Max)
	first, end := nav.CellAt(lo), nav.Cell{X: int(math.Ceil(hi.X)), Y: int(math.Ceil(hi.Y))}
	for y := first.Y; y < end.Y; y++ {
		for x := first.X; x < end.X; x++ {
			run := nav.Footprint{X: x, Y: y, H: 1}
			for ; x < end.X && grid.Blocked(nav.Cell{X: x, Y: y}); x++ {
				run.W++
			}
			if run.W > 0 {
				c.Rect(run.Rect(), blockedColor)
			}
		}
	}
	if c.CellWidth() < 8 {
		return
	}
	for x := first.X; x <= end.X; x++ {
		c.Line(geom.V(float64(x), lo.Y), geom.V(float64(x), hi.Y), 1, gridColor)
	}
	for y := first.Y; y <= end.Y; y++ {
		c.Line(geom.V(lo.X, float64(y)), geom.V(hi.X, float64(y)), 1, gridColor)
	}
}

func waypointsOf(w *ecs.World, e ecs.Entity) []geom.Vec {
	if body := Walker.Get(w, e); body != nil {
		return body.Waypoints()
	}
	return nil
}

func drawPath(w *ecs.World, c overlay.Canvas, e ecs.Entity, ink color.NRGBA) {
	from := c.Position(e)
	for _, to := range waypointsOf(w, e) {
		c.Line(from, to, 2, ink)
		c.Rect(geom.Rect{Min: to, Max: to}.Grow(.1), ink)
		from = to
	}
}
