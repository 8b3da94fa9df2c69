package nav

import "github.com/tickwork/tickwork/geom"

// Smooth appends to waypoints a route with few turns for a walker that stands
// at from, given the path that [Finder.Search] found from there on this grid.
// The waypoints are cell centres. They leave out from and end on the last cell
// of the path; an empty path gives none.
//
// Every leg passes [Grid.CanWalk], with one exception: a walker that overlaps a
// wall at from is first led straight to the centre of the path's first cell.
// Smooth allocates only to extend waypoints.
func (g *Grid) Smooth(from geom.Vec, path []Cell, radius float64, waypoints []geom.Vec) []geom.Vec {
	if len(path) == 0 {
		return waypoints
	}
	half := usableRadius(radius) - smoothTolerance
	first := len(waypoints)
	// add appends a waypoint, in place of those that it makes needless.
	add := func(p geom.Vec) {
		for n := len(waypoints); n > first; n-- {
			before := from
			if n-1 > first {
				before = waypoints[n-2]
			}
			if !g.sweep(before, p, half) {
				break
			}
			waypoints = waypoints[:n-1]
		}
		waypoints = append(waypoints, p)
	}

	// The way from anchor to path[seen] is known to be clear.
	anchor, seen := from, 0
	for seen < len(path)-1 {
		next := nextTurn(path, seen)
		if !g.sweep(anchor, path[next].Center(), half) {
			anchor = path[seen].Center()
			add(anchor)
		}
		seen = next
	}
	add(path[seen].Center())
	return waypoints
}

// nextTurn returns the index of the cell that ends the straight stretch which
// starts at path[i].
func nextTurn(path []Cell, i int) int {
	step := func(i int) Cell { return Cell{path[i+1].X - path[i].X, path[i+1].Y - path[i].Y} }
	end := i + 1
	for end < len(path)-1 && step(end) == step(i) {
		end++
	}
	return end
}
