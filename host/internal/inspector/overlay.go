package inspector

import (
	"image/color"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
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

// Shapes draws over the game, in cells. Widths are in points.
type Shapes interface {
	Rect(r geom.Rect, layer int, c color.NRGBA)
	Outline(r geom.Rect, width float64, layer int, c color.NRGBA)
	Line(from, to geom.Vec, width float64, layer int, c color.NRGBA)
	// Position returns where an entity is drawn.
	Position(e ecs.Entity) geom.Vec
}

// A View is what the camera shows.
type View struct {
	Visible geom.Rect
	Cell    float64 // its width in points
}

// Pick chooses the entity nearest to a point of the world, if one is near.
func (n *Inspector) Pick(at geom.Vec, view View) {
	if n.world.Uses(systems.Position) {
		if e := systems.Nearest(n.world, at, max(pickRadius/view.Cell, 1), nil); e != ecs.None {
			n.Choose(e)
		}
	}
}

// DrawOverlay marks the grid, the paths, the colliders and the chosen entity.
func (n *Inspector) DrawOverlay(f Shapes, view View) {
	if !n.hideGrid && n.world.Uses(systems.Walker) {
		drawGrid(f, view, systems.Grid.Get(n.world))
		n.visible = systems.InRect(n.world, view.Visible, n.visible[:0])
		n.visible = slices.DeleteFunc(n.visible, func(e ecs.Entity) bool { return len(waypoints(n.world, e)) == 0 })
		for _, e := range n.visible[:min(len(n.visible), maxPaths)] {
			n.drawPath(f, e, pathColor)
		}
		n.drawPath(f, n.chosen, ui.Accent)
	}
	if !n.hideGrid && n.world.Uses(physics.Collider) {
		drawColliders(f, view, n.world)
	}
	if n.world.Uses(systems.Position) && systems.Position.Has(n.world, n.chosen) {
		at, half := f.Position(n.chosen), max(.6, 8/view.Cell)
		f.Outline(geom.Rect{Min: at, Max: at}.Grow(half), 2, markLayer, ui.Accent)
	}
}

func drawGrid(f Shapes, view View, grid *nav.Grid) {
	whole := geom.R(0, 0, float64(grid.Width()), float64(grid.Height()))
	lo, hi := whole.Clamp(view.Visible.Min), whole.Clamp(view.Visible.Max)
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
	if view.Cell < 8 {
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

func (n *Inspector) drawPath(f Shapes, e ecs.Entity, c color.NRGBA) {
	from := f.Position(e)
	for _, to := range waypoints(n.world, e) {
		f.Line(from, to, 2, markLayer, c)
		f.Rect(geom.Rect{Min: to, Max: to}.Grow(.1), markLayer, c)
		from = to
	}
}
