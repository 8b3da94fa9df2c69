package nav

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// The eight steps. The first four are straight.
var steps = [8]Cell{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}

// onwards has, for the steps that are open from a cell and the one that led to it,
// those that a cheapest walk may take next where all the cells around cost the same.
// These are the rules of jump point search.
var onwards = func() (table [256][8]uint8) {
	bit := func(x, y int) uint8 { return 1 << slices.Index(steps[:], Cell{x, y}) }
	for open := range table {
		for i, d := range steps {
			next := bit(d.X, d.Y)
			if d.X != 0 && d.Y != 0 {
				next |= bit(d.X, 0) | bit(0, d.Y)
			} else {
				for _, side := range [2]Cell{{d.Y, d.X}, {-d.Y, -d.X}} {
					if wallEnds := uint8(open)&bit(side.X-d.X, side.Y-d.Y) == 0; wallEnds {
						next |= bit(side.X, side.Y) | bit(side.X+d.X, side.Y+d.Y)
					}
				}
			}
			table[open][i] = next & uint8(open)
		}
	}
	return table
}()

const (
	// A step costs the sum of its two cells' weights times one of these lengths.
	straightLength, diagonalLength = 70, 99
	leastWeight                    = 128 // that of the cheapest terrain
	// A bucket holds the estimates that differ only in this many bits: about two steps.
	bucketBits  = 15
	longestRun  = 16
	workPerCell = 12 // that is taken from the queue
)

// A weightedSearch is A* over cells of unequal cost. Three things make it quick.
// Over even ground it runs straight on, as jump point search does, and queues only
// the end of the run. The queue is a ring of unsorted buckets. And the estimate is 2%
// too high, which breaks ties. With the rounding of weights, a path so costs under
// 3% more than the cheapest.
type weightedSearch struct {
	// cells has a blocked border, so a row is two longer than the grid's.
	cells   []weightedCell
	visits  []visit
	pitch   int
	offsets [8]int32 // of the steps, in cells
	search  uint64   // counts the searches, in the place that it has in a visit

	// What cells was made from.
	edition     int
	least, most float64
	rows        []string
	blocked     []uint64

	weights [512]uint32 // each one once
	buckets [][]place
}

type weightedCell struct {
	weight uint16 // its place in weights, which is 0 if it is blocked
	moves  uint8  // a bit for each step that can be taken from it
	even   bool   // the cells around it are blocked or have the same weight
}

type place struct{ x, y int16 }

// A visit holds, from its highest bit down: the search that made it, counted
// downwards; the cost so far; whether it has been expanded; and the step that led
// there. So a cheaper visit is less, and so is any beside one of an earlier search.
type visit = uint64

const (
	costShift   = 4
	searchShift = 54
	expanded    = 1 << 3
)

func (g *Ground) searchWeighted(from geom.Vec, goal Goal, path []Cell) ([]Cell, Result) {
	f, s := &g.finder, &g.weighted
	var result Result
	start, ok := f.begin(g.grid, from, goal)
	result.Reached = ok && f.connected(start)
	if result.Reached || ok && goal.nearest {
		if !result.Reached {
			f.settle(start)
		}
		s.update(g)
		for _, c := range f.ends {
			s.cells[s.index(c.X, c.Y)].even = false // so that no run passes it
		}
		end, work := s.find(start, &f.jumper.target)
		for _, c := range f.ends {
			s.findMoves(c.Y, c.X, c.X)
		}
		first := len(path)
		path = s.appendPath(path, start, end)
		result.Found, f.jumper.work = true, f.jumper.work+work
		for i := first + 1; i < len(path); i++ {
			length := path[i-1].Center().Dist(path[i].Center())
			result.Length += length
			result.Cost += float64(length * (g.cost(path[i-1]) + g.cost(path[i])) / 2)
		}
	}
	result.Work = int(min(f.jumper.work, math.MaxInt32))
	return path, result
}

// update mends the rows whose walls or terrain have changed.
func (s *weightedSearch) update(g *Ground) {
	width, height, stride := g.grid.width, g.grid.height, g.grid.stride()
	all := s.edition != g.terrain.edition || s.least != g.terrain.least || s.most != g.terrain.most
	if all {
		s.edition, s.least, s.most, s.pitch = g.terrain.edition, g.terrain.least, g.terrain.most, width+2
		s.cells, s.visits = make([]weightedCell, s.pitch*(height+2)), make([]visit, s.pitch*(height+2))
		s.rows, s.blocked = make([]string, height), make([]uint64, stride*height)
		s.forget()
		for i, step := range steps {
			s.offsets[i] = int32(step.Y*s.pitch + step.X)
		}
	}
	var weights [maxTerrains + 1]uint16
	for i := range len(g.terrain.terrains) + 1 {
		s.weights[i+1] = uint32(math.Round(max(min(g.terrain.passages[i].cost, g.terrain.most)/s.least, 1) * leastWeight))
		weights[i] = uint16(slices.Index(s.weights[:], s.weights[i+1]))
	}
	// The ring has room for the dearest run, and for what that adds to the estimate.
	if ring := 1 << bits.Len64(uint64((g.terrain.most/s.least+1.1)*(2*(longestRun+2)*leastWeight*diagonalLength))>>bucketBits); ring != len(s.buckets) {
		s.buckets = make([][]place, ring)
	}
	changed := -3 // the last row that has
	for y := range height + 1 {
		if y < height {
			row, blocked := g.terrain.rows[min(y+g.across/2, height-1)], g.grid.blocked[y*stride:][:stride]
			if all || row != s.rows[y] || !slices.Equal(blocked, s.blocked[y*stride:][:stride]) {
				s.rows[y], changed = row, y
				copy(s.blocked[y*stride:], blocked)
				cells := s.cells[s.index(0, y):][:width]
				for x := range cells {
					cells[x].weight = weights[byteAt(row, x+g.across/2)] & (uint16(blocked[x>>6]>>(x&63)&1) - 1)
				}
			}
		}
		if y > 0 && y-changed <= 2 {
			s.findMoves(y-1, 0, width-1)
		}
	}
}

// forget makes every visit one of an earlier search.
func (s *weightedSearch) forget() {
	for i := range s.visits {
		s.visits[i] = math.MaxUint64
	}
	s.search = math.MaxUint64 >> searchShift << searchShift
}

func (s *weightedSearch) index(x, y int) int { return (y+1)*s.pitch + x + 1 }

func (s *weightedSearch) findMoves(y, x0, x1 int) {
	above, row, below := s.cells[y*s.pitch:][:s.pitch], s.cells[(y+1)*s.pitch:][:s.pitch], s.cells[(y+2)*s.pitch:][:s.pitch]
	for x := x0 + 1; x <= x1+1; x++ {
		c := &row[x]
		if c.weight == 0 {
			continue
		}
		around := [8]uint16{
			row[x+1].weight, row[x-1].weight, below[x].weight, above[x].weight,
			below[x+1].weight, above[x+1].weight, below[x-1].weight, above[x-1].weight,
		}
		c.moves, c.even = 0xff, true
		for i, weight := range around {
			if weight == 0 {
				c.moves &^= [8]uint8{0b00110001, 0b11000010, 0b01010100, 0b10101000, 1 << 4, 1 << 5, 1 << 6, 1 << 7}[i]
			} else if weight != c.weight {
				c.even = false
			}
		}
	}
}

// find returns the cell of the target at which a cheap walk from start ends. There
// must be one.
func (s *weightedSearch) find(start Cell, t *target) (end Cell, work int64) {
	if s.search == 0 {
		s.forget()
	}
	s.search -= 1 << searchShift
	estimate := func(x, y int) uint64 {
		const unit = 2 * leastWeight * 102 / 100
		dx, dy := t.bounds.gap(x, y)
		return uint64(max(dx, dy))*(straightLength*unit) + uint64(min(dx, dy))*((diagonalLength-straightLength)*unit)
	}
	cells, visits, buckets, mask := s.cells, s.visits, s.buckets, uint64(len(s.buckets)-1)
	level := estimate(start.X, start.Y) >> bucketBits
	origin, waiting, best := s.index(start.X, start.Y), 1, uint64(math.MaxUint64)
	visits[origin] = s.search
	buckets[level&mask] = append(buckets[level&mask], place{int16(start.X), int16(start.Y)})
	for ; waiting > 0; level++ {
		bucket := &buckets[level&mask]
		for i := 0; i < len(*bucket) && best-best>>8 > level<<bucketBits; i++ {
			x, y := int((*bucket)[i].x), int((*bucket)[i].y)
			at := s.index(x, y)
			here, cell := visits[at], cells[at]
			if here&expanded != 0 {
				continue
			}
			visits[at] = here | expanded
			work += workPerCell
			spent := (here - s.search) >> costShift
			if t.contains(x, y) && spent < best {
				end, best = Cell{x, y}, spent
			}
			moves := cell.moves
			if cell.even && at != origin {
				moves = onwards[moves][here&7]
			}
			for ; moves != 0; moves &= moves - 1 {
				step := bits.TrailingZeros8(moves) & 7
				offset, length := int(s.offsets[step]), uint64(straightLength+step>>2*(diagonalLength-straightLength))<<costShift
				next := at + offset
				c := cells[next]
				weight := uint64(s.weights[c.weight&511])
				v := here&^15 + (uint64(s.weights[cell.weight&511])+weight)*length
				for run := 1; v|15 < visits[next]; run++ {
					if !c.even || onwards[c.moves][step] != 1<<step || run == longestRun {
						visits[next] = v | uint64(step)
						nx, ny := x+run*steps[step].X, y+run*steps[step].Y
						later := &buckets[max(((v-s.search)>>costShift+estimate(nx, ny))>>bucketBits, level)&mask]
						*later = append(*later, place{int16(nx), int16(ny)})
						waiting++
						break
					}
					visits[next] = v | uint64(step) | expanded
					next, v = next+offset, v+2*weight*length
					c = cells[next]
				}
			}
		}
		waiting, *bucket = waiting-len(*bucket), (*bucket)[:0]
	}
	return end, work
}

func (s *weightedSearch) appendPath(path []Cell, start, end Cell) []Cell {
	first := len(path)
	for c := end; c != start; {
		step := steps[s.visits[s.index(c.X, c.Y)]&7]
		path, c = append(path, c), Cell{c.X - step.X, c.Y - step.Y}
	}
	path = append(path, start)
	slices.Reverse(path[first:])
	return path
}
