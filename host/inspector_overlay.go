package host

import (
	"image/color"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

const (
	gridLayer  = math.MaxInt32 - 1
	markLayer  = math.MaxInt32
	pickRadius = 32  // points
	maxPaths   = 200 // more would hide the game
)

var (
	blockedColor = color.NRGBA{R: 0xff, G: 0x30, B: 0x30, A: 0x40}
	gridColor    = color.NRGBA{A: 0x28}
	pathColor    = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xc0}
)

// pick chooses the entity nearest to the pointer, if one is near.
func (n *inspector) pick(in *Input) {
	if n.world.Uses(systems.Position) {
		radius := max(pickRadius*in.camera.scale/in.camera.CellSize().X, 1)
		if e := systems.Nearest(n.world, in.CursorWorld(), radius, nil); e != ecs.None {
			n.choose(e)
		}
	}
}

func (n *inspector) drawOverlay(f *Frame) {
	if !n.hideGrid && n.world.Uses(systems.Walker) {
		drawGrid(f, systems.Grid.Get(n.world))
		n.visible = systems.InRect(n.world, f.Camera.Visible(), n.visible[:0])
		n.visible = slices.DeleteFunc(n.visible, func(e ecs.Entity) bool { return len(waypoints(n.world, e)) == 0 })
		for _, e := range n.visible[:min(len(n.visible), maxPaths)] {
			drawPath(f, e, pathColor)
		}
		drawPath(f, n.chosen, toolAccent)
	}
	if at, ok := positionOf(n.world, n.chosen, f.Fraction); ok {
		half := max(.6, 8*f.Scale/f.Camera.CellSize().X)
		f.Outline(geom.Rect{Min: at, Max: at}.Grow(half), 2, markLayer, toolAccent)
	}
}

func drawGrid(f *Frame, grid *nav.Grid) {
	whole := geom.R(0, 0, float64(grid.Width()), float64(grid.Height()))
	lo, hi := whole.Clamp(f.Camera.Visible().Min), whole.Clamp(f.Camera.Visible().Max)
	first, end := nav.CellAt(lo), nav.Cell{X: int(math.Ceil(hi.X)), Y: int(math.Ceil(hi.Y))}
	for y := first.Y; y < end.Y; y++ {
		for x := first.X; x < end.X; x++ {
			run := nav.Footprint{X: x, Y: y, H: 1}
			for ; x < end.X && grid.Blocked(nav.Cell{X: x, Y: y}); x++ {
				run.W++
			}
			f.Rect(run.Rect(), gridLayer, blockedColor)
		}
	}
	if f.Camera.CellSize().X < 8*f.Scale {
		return
	}
	for x := first.X; x <= end.X; x++ {
		f.Line(geom.V(float64(x), lo.Y), geom.V(float64(x), hi.Y), 1, gridLayer, gridColor)
	}
	for y := first.Y; y <= end.Y; y++ {
		f.Line(geom.V(lo.X, float64(y)), geom.V(hi.X, float64(y)), 1, gridLayer, gridColor)
	}
}

func waypoints(w *ecs.World, e ecs.Entity) []geom.Vec {
	if body := systems.Walker.Get(w, e); body != nil {
		return body.Waypoints()
	}
	return nil
}

func drawPath(f *Frame, e ecs.Entity, c color.NRGBA) {
	from := f.Position(e)
	for _, to := range waypoints(f.World, e) {
		f.Line(from, to, 2, markLayer, c)
		f.Rect(geom.Rect{Min: to, Max: to}.Grow(.1), markLayer, c)
		from = to
	}
}
