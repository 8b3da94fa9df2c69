package nav

import (
	"math"
	"math/bits"

	"github.com/tickwork/tickwork/geom"
)

// nearestFree returns the cell that holds p if it is free, or else the free
// cell whose edge is nearest to p. It fails only if every cell is blocked.
func (g *Grid) nearestFree(p geom.Vec) (best Cell, ok bool, work int) {
	home := CellAt(p)
	if !g.Blocked(home) {
		return home, true, 0
	}
	if len(g.blocked) == 0 {
		return Cell{}, false, 0
	}
	if !(p.Len() < farthest) {
		p = home.Center()
	}
	home = Cell{clamp(home.X, 0, g.width-1), clamp(home.Y, 0, g.height-1)}
	bestDist := math.Inf(1)
	for step, searched := 0, true; searched; step++ {
		searched = false
		for _, y := range [2]int{home.Y - step, home.Y + step + 1} {
			if y < 0 || y >= g.height || (Cell{home.X, y}).rect().Clamp(p).Dist(p) >= bestDist {
				continue
			}
			searched = true
			left, right := g.freeAround(home.X, y)
			work += workPerRun + (right-left)/scannedPerWork
			for _, c := range [2]Cell{{left, y}, {right, y}} {
				if dist := c.rect().Clamp(p).Dist(p); dist < bestDist && g.Contains(c) {
					best, bestDist, ok = c, dist, true
				}
			}
		}
	}
	return best, ok, work
}

// freeAround returns the first free columns of row y at or left of x, and at or
// right of it. Where there is none, the column is off the grid.
func (g *Grid) freeAround(x, y int) (left, right int) {
	row := g.blocked[y*g.stride():][:g.stride()]
	for left = x; left >= 0; left = left&^63 - 1 {
		if free := ^row[left>>6] << (63 - left&63); free != 0 {
			left -= bits.LeadingZeros64(free)
			break
		}
	}
	for right = x; right < g.width; right = (right | 63) + 1 {
		if free := ^row[right>>6] >> (right & 63); free != 0 {
			right += bits.TrailingZeros64(free)
			break
		}
	}
	return left, right
}

// escape moves a walker whose centre is in a blocked cell or off the grid up to
// dist towards the nearest place where it fits.
func (g *Grid) escape(from geom.Vec, dist, radius float64) geom.Vec {
	exit, ok, _ := g.nearestFree(from)
	if !ok {
		return from
	}
	return from.Toward(exit.rect().Grow(-radius).Clamp(from), dist)
}

func (c Cell) rect() geom.Rect { return Footprint{c.X, c.Y, 1, 1}.Rect() }
