package nav

import (
	"maps"
	"math"
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// MaxRadius is that of the largest walker, which is 8 cells wide.
const MaxRadius = 4

// CellsAcross returns how many cells wide a gap must be for a walker of this radius.
func CellsAcross(radius float64) int {
	if !(radius > 0.5) {
		return 1
	}
	return int(math.Ceil(2 * min(radius, MaxRadius)))
}

// A Ground is a map as walkers of one kind and size find it: where they fit, and what
// each cell costs them. Its methods are those of [Grid] and [Finder], for any radius
// that needs the same [CellsAcross].
//
// Like a Finder it is a cache that never changes an answer. Do not copy it, and use it
// from one goroutine at a time; but any number may call CanWalk, Slide and Cost.
type Ground struct {
	kind   Kind
	across int
	// A wide walker is a narrow one on a grid with thicker walls: a cell of grid is
	// free if the block of across by across cells that begins there is. offset leads
	// from a point of that grid to the walker's centre.
	grid   *Grid
	offset geom.Vec

	stamps   [4]uint64 // of what Update was last given
	terrain  terrainPlanes
	own      Grid
	thin     []uint64 // the blocked cells of own, before they are thickened
	finder   Finder
	weighted weightedSearch
}

// NewGround returns a ground with no cells. It panics unless kind passes its Validate.
func NewGround(kind Kind, radius float64) *Ground {
	if err := kind.Validate(); err != nil {
		panic(err.Error())
	}
	kind.Costs = maps.Clone(kind.Costs)
	g := &Ground{kind: kind, across: CellsAcross(radius)}
	half := float64(float64(g.across-1) / 2)
	g.grid, g.offset = &g.own, geom.V(half, half)
	g.terrain.reset(&g.kind, new(Map), 0, 0)
	return g
}

// Update makes g the ground among the blocked cells of walls, with the terrain of m.
// A cell under [Grid.Cover] stops all but those that fly.
// The cells of more, which may be nil, are blocked whatever the kind. Call it after
// each change of the three; when there was none, it takes constant time.
func (g *Ground) Update(walls *Grid, m *Map, more *Grid) {
	if more == nil || more.checksum == 0 || more.width != walls.width || more.height != walls.height {
		more = &Grid{}
	}
	stamps := [4]uint64{walls.Stamp(), walls.coverSum, m.checksum, more.Stamp()}
	if stamps == g.stamps && (g.grid == walls || g.grid == &g.own) && slices.Equal(g.terrain.terrains, m.terrains) {
		return
	}
	g.stamps = stamps
	edition := g.terrain.edition
	g.terrain.update(&g.kind, m, walls.width, walls.height)
	g.block(walls, more)
	if g.terrain.edition != edition && g.terrain.least != g.terrain.most {
		// This takes milliseconds, which are better spent as a level begins than in its first search.
		g.weighted.update(g)
		g.finder.Reachable(g.grid, geom.Vec{}, Beside(Footprint{0, 0, 1, 1}))
	}
}

// block chooses or makes the grid.
func (g *Ground) block(walls, more *Grid) {
	if g.across == 1 && !g.terrain.changesWalls && more.width == 0 {
		g.grid = walls
		return
	}
	g.grid, g.thin = &g.own, append(g.thin[:0], walls.blocked...)
	for i := range g.terrain.opened {
		opened := g.terrain.opened[i]
		if walls.covered != nil && !g.kind.Flies {
			opened &^= walls.covered[i]
		}
		g.thin[i] = g.thin[i]&^opened | g.terrain.closed[i]
	}
	for i, word := range more.blocked {
		g.thin[i] |= word
	}
	g.thicken(walls.width, walls.height)
}

// thicken makes own from thin.
func (g *Ground) thicken(width, height int) {
	if g.own.width != width || g.own.height != height {
		g.own = *NewGrid(width, height)
	}
	stride, n := g.own.stride(), g.across
	for y := range height {
		var right uint64 // the word after this one, with the rows below it
		for x := stride - 1; x >= 0; x-- {
			var word uint64
			for below := y; below < min(y+n, height); below++ {
				word |= g.thin[below*stride+x]
			}
			thick := word | ^spanMask(x, 0, width-n)
			for shift := 1; shift < n; shift++ {
				thick |= word>>shift | right<<(64-shift)
			}
			if y+n > height {
				thick = ^uint64(0)
			}
			thick, right = thick&spanMask(x, 0, width-1), word
			if i := y*stride + x; thick != g.own.blocked[i] {
				g.own.setWord(i, thick)
			}
		}
	}
}

// Stamp returns a hash of where the walkers fit, as [Grid.Stamp] does.
func (g *Ground) Stamp() uint64 { return g.grid.Stamp() }

// CanWalk is [Grid.CanWalk] on this ground.
func (g *Ground) CanWalk(from, to geom.Vec, radius float64) bool {
	return g.grid.CanWalk(from.Sub(g.offset), to.Sub(g.offset), radius-g.offset.X)
}

// Slide is [Grid.Slide] on this ground.
func (g *Ground) Slide(from, delta geom.Vec, radius float64) geom.Vec {
	start := from.Sub(g.offset)
	to := g.grid.Slide(start, delta, radius-g.offset.X)
	if to == start {
		return from
	}
	return to.Add(g.offset)
}

// Uniform reports whether every cell that is not a wall costs 1.
func (g *Ground) Uniform() bool { return g.terrain.least == 1 && g.terrain.most == 1 }

// Cost returns the cost of the terrain under a walker whose centre is at p.
func (g *Ground) Cost(p geom.Vec) float64 { return g.cost(CellAt(p.Sub(g.offset))) }

// cost returns the cost of a cell of the thickened grid.
func (g *Ground) cost(c Cell) float64 {
	return g.terrain.passages[g.terrain.number(c.X+g.across/2, c.Y+g.across/2)].cost
}

// Center returns where a walker stands on a cell of a path. That is the cell's own
// centre unless the walker is an even number of cells across.
func (g *Ground) Center(c Cell) geom.Vec { return g.inward(c).Center().Add(g.offset) }

// Start returns the centre of the first cell of a path from p: the cell that holds p,
// or else the nearest in which the walkers fit. ok is false if there is none.
func (g *Ground) Start(p geom.Vec) (center geom.Vec, ok bool) {
	c, ok, _ := g.grid.nearestFree(p.Sub(g.offset))
	return c.Center().Add(g.offset), ok
}

// inward turns a cell of a path into one of the thickened grid.
func (g *Ground) inward(c Cell) Cell { return Cell{c.X - (g.across-1)/2, c.Y - (g.across-1)/2} }

// Search is [Finder.Search] for a cheapest walk. Where all costs are equal the path
// is a shortest one, and otherwise it costs at most 3% more than the cheapest.
//
// A wide walker meets the goal [To] a cell by covering it, as squarely as it can,
// and [Beside] a footprint by touching it.
func (g *Ground) Search(from geom.Vec, goal Goal, path []Cell) ([]Cell, Result) {
	first := len(path)
	var result Result
	if g.terrain.least == g.terrain.most {
		path, result = g.finder.Search(g.grid, from.Sub(g.offset), g.goal(goal), path)
		result.Cost = float64(result.Length * g.terrain.least)
	} else {
		path, result = g.searchWeighted(from.Sub(g.offset), g.goal(goal), path)
	}
	shift(path[first:], (g.across-1)/2)
	return path, result
}

func shift(path []Cell, by int) {
	for i := 0; i < len(path) && by != 0; i++ {
		path[i] = Cell{path[i].X + by, path[i].Y + by}
	}
}

// Reachable is [Finder.Reachable] on this ground.
func (g *Ground) Reachable(from geom.Vec, goal Goal) bool {
	return g.finder.Reachable(g.grid, from.Sub(g.offset), g.goal(goal))
}

// goal turns a goal into one on the thickened grid.
func (g *Ground) goal(goal Goal) Goal {
	area, extra := goal.area.box(), g.across-1
	if extra == 0 || area.empty() {
		return goal
	}
	if goal.beside {
		goal.area = Footprint{area.x0 - extra, area.y0 - extra, area.x1 - area.x0 + g.across, area.y1 - area.y0 + g.across}
		return goal
	}
	best, least := g.inward(Cell{area.x0, area.y0}), int64(math.MaxInt64)
	for down := extra; down >= 0; down-- {
		for right := extra; right >= 0; right-- {
			c := Cell{area.x0 - right, area.y0 - down}
			if off := squared(2*right-extra, 2*down-extra); off <= least && !g.grid.Blocked(c) {
				best, least = c, off
			}
		}
	}
	goal.area = Footprint{best.X, best.Y, 1, 1}
	return goal
}

// Smooth is [Grid.Smooth] for a path that [Ground.Search] found. It never makes the
// walk dearer.
func (g *Ground) Smooth(from geom.Vec, path []Cell, radius float64, waypoints []geom.Vec) []geom.Vec {
	first, half := len(waypoints), usableRadius(radius-g.offset.X)-smoothTolerance
	shift(path, -(g.across-1)/2)
	if g.terrain.least == g.terrain.most {
		waypoints = g.grid.Smooth(from.Sub(g.offset), path, radius-g.offset.X, waypoints)
	} else if len(path) > 0 {
		waypoints = g.smoothWeighted(from.Sub(g.offset), path, half, waypoints)
	}
	shift(path, (g.across-1)/2)
	for i := first; i < len(waypoints) && g.across > 1; i++ {
		waypoints[i] = waypoints[i].Add(g.offset)
	}
	return waypoints
}

// smoothWeighted goes straight from one turn of the path to the farthest one that
// is in sight and no dearer to reach so.
func (g *Ground) smoothWeighted(from geom.Vec, path []Cell, half float64, waypoints []geom.Vec) []geom.Vec {
	// The way from anchor to path[seen] is known to be clear, and costs spent.
	anchor, seen, spent := from, 0, g.lineCost(from, path[0].Center())
	for seen < len(path)-1 {
		next := nextTurn(path, seen)
		turn, to := path[seen].Center(), path[next].Center()
		stretch, straight := g.lineCost(turn, to), g.lineCost(anchor, to)
		if straight > spent+stretch+walkTolerance || !g.grid.sweep(anchor, to, half) {
			waypoints, anchor, straight = append(waypoints, turn), turn, stretch
		}
		seen, spent = next, straight
	}
	return append(waypoints, path[seen].Center())
}

// LineCost returns the cost of going straight from one point of the map to another,
// walls or not: the sum over the cells of their cost times the length within them.
func (g *Ground) LineCost(from, to geom.Vec) float64 {
	if g.terrain.least == g.terrain.most {
		return float64(from.Dist(to) * g.terrain.least)
	}
	return g.lineCost(from.Sub(g.offset), to.Sub(g.offset))
}

func (g *Ground) lineCost(from, to geom.Vec) float64 {
	whole := Footprint{0, 0, g.grid.width, g.grid.height}.Rect()
	from, to = whole.Clamp(from), whole.Clamp(to)
	if !from.Finite() || !to.Finite() {
		return math.Inf(1)
	}
	c, delta := CellAt(from), to.Sub(from)
	stepX, nextX, everyX := crossings(from.X, delta.X)
	stepY, nextY, everyY := crossings(from.Y, delta.Y)
	var sum, done float64
	for done < 1 {
		until := min(nextX, nextY, 1)
		sum, done = sum+float64((until-done)*g.cost(c)), until
		if nextX < nextY {
			c.X, nextX = c.X+stepX, nextX+everyX
		} else {
			c.Y, nextY = c.Y+stepY, nextY+everyY
		}
	}
	return float64(sum * delta.Len())
}

// crossings returns, for a move along one axis, the step from cell to cell, the
// part of the move that leads to the first border, and the part between two.
func crossings(from, delta float64) (step int, first, every float64) {
	switch {
	case delta > 0:
		return 1, (math.Floor(from) + 1 - from) / delta, 1 / delta
	case delta < 0:
		return -1, (math.Floor(from) - from) / delta, -1 / delta
	}
	return 0, math.Inf(1), 0
}
