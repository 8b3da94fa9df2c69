package systems

import (
	"cmp"
	"hash/crc32"
	"image/color"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/overlay"
)

const maxDrawnPaths, maxLabels = 200, 12 // more would hide the game

var (
	blockedColor    = color.NRGBA{R: 0xff, G: 0x30, B: 0x30, A: 0x40}
	gridColor       = color.NRGBA{A: 0x28}
	pathColor       = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xc0}
	chosenPathColor = color.NRGBA{R: 0xf6, G: 0xc8, B: 0x5a, A: 0xff}
)

// drawMovement shows the inspector the terrain, the grid, and the ways of the walkers in view.
func drawMovement(w *ecs.World, c overlay.Canvas) {
	drawGrid(c, Grid.Get(w), MapOf(w))
	bodies, paths, labels := ecs.DirectIn(w, Walker), 0, 0
	for _, e := range InRect(w, c.Visible(), nil) {
		b := bodies.Get(e)
		if b == nil || e == c.Chosen() {
			continue
		}
		if paths < maxDrawnPaths && len(b.Waypoints()) > 0 {
			paths++
			drawPath(c, e, b, pathInk(b))
		}
		if why := b.hindrance(); why != "" && labels < maxLabels && c.CellWidth() >= 16 {
			labels++
			c.Label(why, c.Position(e))
		}
	}
	if b := bodies.Get(c.Chosen()); b != nil {
		drawPath(c, c.Chosen(), b, chosenPathColor)
		if why := cmp.Or(b.hindrance(), b.rest()); why != "" {
			c.Label(why, c.Position(c.Chosen()))
		}
	}
}

// hindrance says why a walker does not get on with what it was told, if that is so.
func (b *Body) hindrance() string {
	switch {
	case b.mode == planning && !b.underway || b.route.lost:
		return "waits for a path"
	case b.mode == standing && (b.end == Blocked || b.end == Unreachable):
		return b.end.String()
	case b.mode != following:
		return ""
	case !(b.Speed > 0):
		return "has no speed"
	case b.stalled > patience/4 && !b.route.queueing:
		return "is stuck"
	case b.route.queueing && b.stalled > 0:
		return "queues"
	}
	return ""
}

// rest says why a walker with nothing to do stands where it does.
func (b *Body) rest() string {
	switch {
	case b.mode != standing:
		return ""
	case b.HoldsGround:
		return "holds its ground"
	case b.end == Arrived:
		return "arrived"
	}
	return "has no order"
}

// pathInk gives the members of a group one colour.
func pathInk(b *Body) color.NRGBA {
	if b.group.id == 0 {
		return pathColor
	}
	return hue(uint64(b.group.id), 0xc0)
}

func hue(seed uint64, alpha uint8) color.NRGBA {
	random := ecs.Rand(seed)
	channels := [...]uint8{0xff, uint8(random.IntN(256)), 0x30}
	first, turn := random.IntN(3), 1+random.IntN(2)
	return color.NRGBA{R: channels[first], G: channels[(first+turn)%3], B: channels[(first+2*turn)%3], A: alpha}
}

// drawGrid tints each named terrain in a colour of its own, and on top what stops walkers.
func drawGrid(c overlay.Canvas, grid *nav.Grid, m *nav.Map) {
	whole := geom.R(0, 0, float64(grid.Width()), float64(grid.Height()))
	lo, hi := whole.Clamp(c.Visible().Min), whole.Clamp(c.Visible().Max)
	first, end := nav.CellAt(lo), nav.Cell{X: int(math.Ceil(hi.X)), Y: int(math.Ceil(hi.Y))}
	var named []string
	for y := first.Y; y < end.Y; y++ {
		for x := first.X; x < end.X; {
			run := nav.Footprint{X: x, Y: y, H: 1}
			name, blocked := m.At(nav.Cell{X: x, Y: y}).Name, grid.Blocked(nav.Cell{X: x, Y: y})
			for ; x < end.X && m.At(nav.Cell{X: x, Y: y}).Name == name && grid.Blocked(nav.Cell{X: x, Y: y}) == blocked; x++ {
				run.W++
			}
			if name != "" {
				c.Rect(run.Rect(), hue(uint64(crc32.ChecksumIEEE([]byte(name))), 0x60))
			}
			if blocked {
				c.Rect(run.Rect(), blockedColor)
			}
			if name != "" && run.W > 1 && !slices.Contains(named, name) {
				named = append(named, name)
				c.Label(name, geom.V(run.Rect().Center().X, float64(y+1)))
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

func drawPath(c overlay.Canvas, e ecs.Entity, b *Body, ink color.NRGBA) {
	from := c.Position(e)
	for _, to := range b.Waypoints() {
		c.Line(from, to, 2, ink)
		c.Rect(geom.Rect{Min: to, Max: to}.Grow(.1), ink)
		from = to
	}
}
