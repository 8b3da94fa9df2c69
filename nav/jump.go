package nav

import (
	"math"
	"slices"
)

// What each operation adds to [Result.Work]. These decide which tick answers a
// queued search, so changing one changes how recorded games play.
const (
	workPerSearch   = 16
	workPerNode     = 6
	workPerDiagonal = 2
	workPerRun      = 2
	cellsPerWork    = 4   // of the path that is returned
	scannedPerWork  = 512 // cells passed by a straight scan
)

// A diagonal scan checks every diagonalStride steps whether it has strayed more
// than diagonalSlack from the best estimate, and if so waits its turn as a
// node. That keeps a short search from sweeping a large open map.
const (
	diagonalStride = 4
	diagonalSlack  = 2 * straightCost
)

// jumper runs jump point search (Harabor and Grastien, 2011 and 2014): A* over
// only those cells where a shortest path may have to turn round a wall.
type jumper struct {
	planes
	frontier
	target target
	work   int64
}

// search returns the node that ends a shortest path from start to the target,
// whose cells must be marked. It returns 0 if there is none, or if the work
// passes limit first.
func (j *jumper) search(start Cell, limit int64) int32 {
	j.reach(0, start.X, start.Y, 0, 0, 0)
	for j.work <= limit {
		if len(j.nodes) > j.crowded {
			j.spread()
		}
		id := j.pop()
		if id == 0 {
			break
		}
		n := &j.nodes[id]
		if n.closed {
			continue
		}
		n.closed = true
		x, y := int(n.x), int(n.y)
		if j.target.contains(x, y) {
			return id
		}
		j.work += workPerNode
		j.expand(id, x, y, int(n.dx), int(n.dy), n.cost)
	}
	return 0
}

// expand scans from a node in each direction that a shortest path may take
// after arriving by the step (dx, dy).
func (j *jumper) expand(id int32, x, y, dx, dy int, spent cost) {
	bit, down := j.rows.bit(y, x), j.rows.pitch<<6
	switch {
	case dx != 0 && dy != 0:
		j.alongRow(id, x, y, dx, spent)
		j.alongColumn(id, x, y, dy, spent)
		j.diagonally(id, x, y, dx, dy, spent)
	case dx != 0:
		j.alongRow(id, x, y, dx, spent)
		for dy = -1; dy <= 1; dy += 2 {
			if side := bit + dy*down; j.rows.blocked(side-dx) && !j.rows.blocked(side) {
				j.alongColumn(id, x, y, dy, spent)
				j.diagonally(id, x, y, dx, dy, spent)
			}
		}
	case dy != 0:
		j.alongColumn(id, x, y, dy, spent)
		for dx = -1; dx <= 1; dx += 2 {
			if side := bit + dx; j.rows.blocked(side-dy*down) && !j.rows.blocked(side) {
				j.alongRow(id, x, y, dx, spent)
				j.diagonally(id, x, y, dx, dy, spent)
			}
		}
	default:
		for d := -1; d <= 1; d += 2 {
			j.alongRow(id, x, y, d, spent)
			j.alongColumn(id, x, y, d, spent)
			j.diagonally(id, x, y, d, -1, spent)
			j.diagonally(id, x, y, d, 1, spent)
		}
	}
}

func (j *jumper) alongRow(from int32, x, y, dx int, spent cost) {
	var dist int
	var free bool
	if dx > 0 {
		dist, free = scanForward(j.rows.words, j.rows.bit(y, x))
	} else {
		dist, free = scanBackward(j.rows.words, j.rows.bit(y, x))
	}
	j.work += int64(uint(dist) / scannedPerWork)
	if free {
		j.reach(from, x+dx*dist, y, dx, 0, spent+cost(dist)*straightCost)
	}
}

func (j *jumper) alongColumn(from int32, x, y, dy int, spent cost) {
	var dist int
	var free bool
	if dy > 0 {
		dist, free = scanForward(j.columns.words, j.columns.bit(x, y))
	} else {
		dist, free = scanBackward(j.columns.words, j.columns.bit(x, y))
	}
	j.work += int64(uint(dist) / scannedPerWork)
	if free {
		j.reach(from, x, y+dy*dist, 0, dy, spent+cost(dist)*straightCost)
	}
}

// diagonally steps by (dx, dy) until a wall, scanning the row and the column
// ahead of each cell. What those scans find become children of from.
func (j *jumper) diagonally(from int32, x, y, dx, dy int, spent cost) {
	bit, down := j.rows.bit(y, x), dy*j.rows.pitch<<6
	for steps := 1; !j.rows.blocked(bit+dx) && !j.rows.blocked(bit+down) && !j.rows.blocked(bit+down+dx); steps++ {
		x, y, bit, spent = x+dx, y+dy, bit+down+dx, spent+diagonalCost
		j.work += workPerDiagonal
		if j.target.contains(x, y) ||
			steps%diagonalStride == 0 && spent+octile(j.target.bounds.gap(x, y)) > j.level+diagonalSlack {
			j.reach(from, x, y, dx, dy, spent)
			return
		}
		j.alongRow(from, x, y, dx, spent)
		j.alongColumn(from, x, y, dy, spent)
	}
}

// reach records a way to (x, y) and queues it, unless one as short is known.
func (j *jumper) reach(from int32, x, y, dx, dy int, spent cost) {
	j.work++
	bucket := j.bucket(x, y)
	id := *bucket
	for id != 0 && (j.nodes[id].x != int16(x) || j.nodes[id].y != int16(y)) {
		id = j.nodes[id].next
	}
	if id == 0 {
		id = int32(len(j.nodes))
		j.nodes = append(j.nodes, node{})
		n := &j.nodes[id]
		n.x, n.y, n.next, *bucket = int16(x), int16(y), *bucket, id
	} else if j.nodes[id].cost <= spent {
		return
	}
	n := &j.nodes[id]
	n.cost, n.parent, n.dx, n.dy = spent, from, int8(dx), int8(dy)
	j.push(entry{spent + octile(j.target.bounds.gap(x, y)), id})
}

// appendPath appends every cell from the start to the node end, and returns
// the length of the walk.
func (j *jumper) appendPath(path []Cell, end int32) ([]Cell, float64) {
	steps, diagonals := 0, 0
	for n := &j.nodes[end]; n.parent != 0; n = &j.nodes[n.parent] {
		dx, dy := abs(int(n.x-j.nodes[n.parent].x)), abs(int(n.y-j.nodes[n.parent].y))
		steps, diagonals = steps+max(dx, dy), diagonals+min(dx, dy)
	}
	j.work += int64(steps / cellsPerWork)
	last := len(path) + steps
	path = slices.Grow(path, steps+1)[:last+1]
	path[last] = Cell{int(j.nodes[end].x), int(j.nodes[end].y)}
	for n := &j.nodes[end]; n.parent != 0; n = &j.nodes[n.parent] {
		c := Cell{int(j.nodes[n.parent].x), int(j.nodes[n.parent].y)}
		dx, dy := int(n.x)-c.X, int(n.y)-c.Y
		leg := path[last-max(abs(dx), abs(dy)) : last]
		step, bend := Cell{sign(dx), sign(dy)}, min(abs(dx), abs(dy))
		for i := range leg {
			if i == bend {
				step = Cell{int(n.dx), int(n.dy)}
			}
			leg[i] = c
			c = Cell{c.X + step.X, c.Y + step.Y}
		}
		last -= len(leg)
	}
	return path, float64(steps-diagonals) + float64(float64(diagonals)*math.Sqrt2)
}

func abs(v int) int { return max(v, -v) }

func sign(v int) int { return clamp(v, -1, 1) }
