package nav

import (
	"math"

	"github.com/tickwork/tickwork/geom"
)

// Finder searches for paths. The zero value is ready to use.
//
// It holds only scratch memory and an index of the last grid that it saw, which
// it mends when the content differs. Answers never depend on either, so a
// Finder is not saved and survives a restore. Keep one for each grid, do not
// copy it, and use it from one goroutine at a time.
//
// The index takes about one byte for each cell, and up to 4 MB more. After a change, the
// next long search labels the connected regions again, so a goal that cannot be reached
// never floods the map. [Result.Work] counts neither.
type Finder struct {
	jumper  jumper
	regions regions
	ends    []Cell // the free cells that end the current search
}

// Result describes a search. It depends only on the grid's content, the start
// and the goal.
type Result struct {
	// Found reports whether a path was appended.
	Found bool
	// Reached reports whether that path meets the goal. It differs from Found
	// only when [Goal.OrNearest] settled for another cell.
	Reached bool
	// Length is the length of the path, a diagonal step counting as √2.
	Length float64
	// Cost is the sum, over the steps, of the length times the mean cost of the two
	// cells. Without terrain it equals Length.
	Cost float64
	// Work is a positive count roughly proportional to the time taken, to charge
	// against a budget. It leaves out the upkeep of the Finder's index.
	Work int
}

// hopefulWork is how long a search runs on a changed grid before it pays for
// new region labels to learn whether it can succeed. Most finish sooner.
const hopefulWork = 2000

// Search appends to path a shortest walk from the cell that holds from to goal:
// every cell in order, both ends included. Steps go eight ways, and a diagonal
// one needs both cells beside it free. If there is no walk, path is returned
// unchanged.
//
// If from is in a blocked cell or off the grid, the walk starts at the nearest
// free cell, which is where [Grid.Slide] leads too.
//
// Once the Finder's memory has grown to fit, Search allocates only to extend path.
func (f *Finder) Search(g *Grid, from geom.Vec, goal Goal, path []Cell) ([]Cell, Result) {
	j := &f.jumper
	var result Result
	if start, ok := f.begin(g, from, goal); ok {
		var end int32
		end, result.Reached = f.find(start, goal.nearest)
		if end != 0 {
			result.Found = true
			path, result.Length = j.appendPath(path, end)
			result.Cost = result.Length
		}
	}
	result.Work = int(min(j.work, math.MaxInt32))
	return path, result
}

// Reachable reports whether [Finder.Search] would reach goal, without
// searching. It ignores [Goal.OrNearest]. On an unchanged grid it takes
// constant time for each cell of the goal.
func (f *Finder) Reachable(g *Grid, from geom.Vec, goal Goal) bool {
	start, ok := f.begin(g, from, goal)
	return ok && f.connected(start)
}

// begin sets up a search and returns its first cell, or false if the goal is
// empty or the grid has no free cell.
func (f *Finder) begin(g *Grid, from geom.Vec, goal Goal) (start Cell, ok bool) {
	j := &f.jumper
	j.work = workPerSearch
	area := goal.area.box()
	if area.empty() {
		return Cell{}, false
	}
	if j.sync(g) {
		f.regions.fresh = false
	}
	var exitWork, goalWork int
	start, ok, exitWork = g.nearestFree(from)
	j.target = newTarget(area, goal.beside)
	f.ends, goalWork = j.target.appendCells(f.ends[:0], g)
	j.work += int64(exitWork + goalWork)
	// Only a grid forged to share another's stamp can disagree with the index.
	for _, c := range f.ends {
		ok = ok && !j.rows.blocked(j.rows.bit(c.Y, c.X))
	}
	return start, ok && !j.rows.blocked(j.rows.bit(start.Y, start.X))
}

// find returns the last node of the path, or 0, and whether it meets the goal.
func (f *Finder) find(start Cell, orNearest bool) (end int32, reached bool) {
	j := &f.jumper
	if !f.regions.fresh && len(f.ends) > 0 {
		before := j.work
		end = f.jump(start, before+hopefulWork)
		if end != 0 {
			return end, true
		}
		j.work = before // a Finder with fresh labels would not have tried
	}
	if f.connected(start) {
		return f.jump(start, math.MaxInt64), true
	}
	if !orNearest {
		return 0, false
	}
	f.settle(start)
	return f.jump(start, math.MaxInt64), false
}

// settle replaces the target with the cell nearest to it that a walk from start reaches.
func (f *Finder) settle(start Cell) {
	j := &f.jumper
	f.regions.update(&j.rows)
	nearest, work := f.regions.nearest(&j.rows, start, j.target.area)
	j.work += int64(work)
	j.target, f.ends = newTarget(nearest.box(), false), append(f.ends[:0], nearest)
}

func (f *Finder) jump(start Cell, limit int64) int32 {
	j := &f.jumper
	j.reset()
	j.mark(f.ends)
	end := j.search(start, limit)
	j.unmark(f.ends)
	return end
}

// connected reports whether a walk leads from start to one of the ends.
func (f *Finder) connected(start Cell) bool {
	if len(f.ends) == 0 {
		return false
	}
	rows := &f.jumper.rows
	f.regions.update(rows)
	region := f.regions.at(rows, start)
	for _, c := range f.ends {
		if f.regions.at(rows, c) == region {
			return true
		}
	}
	return false
}
