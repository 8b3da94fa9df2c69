package village

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// ground numbers the free cells of a new village, row by row, to place things on.
type ground struct {
	world   *ecs.World
	grid    *nav.Grid
	through []int // for each row, the free cells in it and above it
	free    int
}

func survey(w *ecs.World) *ground {
	g := &ground{world: w, grid: systems.Grid.Get(w)}
	for y := range g.grid.Height() {
		for x := range g.grid.Width() {
			if !g.grid.Blocked(nav.Cell{X: x, Y: y}) {
				g.free++
			}
		}
		g.through = append(g.through, g.free)
	}
	return g
}

func (g *ground) cell(number int) nav.Cell {
	y, _ := slices.BinarySearch(g.through, number+1)
	c := nav.Cell{X: g.grid.Width(), Y: y}
	for left := g.through[y] - number; left > 0; {
		c.X--
		if !g.grid.Blocked(c) {
			left--
		}
	}
	return c
}

// heart returns a point of the largest connected area, near the middle of the
// map. It judges by a sample of cells, and does not depend on the seed.
func (g *ground) heart() (best geom.Vec) {
	const samples = 61
	var cells []nav.Cell
	for i := range int64(samples) {
		cells = append(cells, g.cell(int((2*i+1)*int64(g.free)/(2*samples))))
	}
	middle, most := geom.V(float64(g.grid.Width()), float64(g.grid.Height())).Scale(0.5), 0
	for _, c := range cells {
		p, connected := c.Center(), 0
		for _, other := range cells {
			if systems.Reachable(g.world, p, nav.To(other)) {
				connected++
			}
		}
		if connected > most || connected == most && p.Dist(middle) < best.Dist(middle) {
			best, most = p, connected
		}
	}
	return best
}

// random returns the middle of a cell that can be walked to from home.
func (g *ground) random(home geom.Vec) geom.Vec {
	for range 32 {
		if c := g.cell(g.world.Rand().IntN(g.free)); systems.Reachable(g.world, home, nav.To(c)) {
			return c.Center()
		}
	}
	return home
}

// fit returns p, or the middle of the nearest free cell if a unit at p would
// overlap a wall.
func (g *ground) fit(p geom.Vec) geom.Vec {
	if g.grid.CanWalk(p, p, unitRadius) {
		return p
	}
	return nearestFree(g.grid, nav.CellAt(p)).Center()
}
