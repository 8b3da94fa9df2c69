package bench

import (
	"math"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/anaseto/gruid"
	"github.com/anaseto/gruid/rl"

	"github.com/tickwork/tickwork/nav"
)

var warcraftMaps = []string{"icecrown", "moonglade", "swampofsorrows"}

// warcraft reads one of the Moving AI benchmarks (Sturtevant, 2012).
func warcraft(b *testing.B, name string) *nav.Map {
	data, err := os.ReadFile(filepath.Join("..", "..", "shared", "data", "warcraft", name+".map"))
	if err != nil {
		b.Skipf("the Warcraft maps are absent: %v", err)
	}
	rows := strings.Fields(string(data))[7:]
	return nav.NewMap(len(rows[0]), len(rows), func(c nav.Cell) nav.Terrain {
		switch rows[c.Y][c.X] {
		case '.':
			return nav.Terrain{}
		case 'S':
			return nav.Terrain{Name: "swamp"}
		case 'W':
			return nav.Terrain{Name: "water", Stops: nav.Walkers}
		}
		return nav.Terrain{Stops: nav.Everything}
	})
}

const swampCost = 3

var infantry = nav.Kind{Costs: map[string]float64{"swamp": swampCost}}

// longTrips returns pairs of cells that are connected, and at least 256 apart.
func longTrips(m *nav.Map, n int) (trips [][2]nav.Cell) {
	random, walls := seeded(), m.Grid(nav.Walkers)
	var finder nav.Finder
	for len(trips) < n {
		from := nav.Cell{X: random.IntN(m.Width()), Y: random.IntN(m.Height())}
		to := nav.Cell{X: random.IntN(m.Width()), Y: random.IntN(m.Height())}
		if from.Center().Dist(to.Center()) >= 256 && !walls.Blocked(from) && finder.Reachable(walls, from.Center(), nav.To(to)) {
			trips = append(trips, [2]nav.Cell{from, to})
		}
	}
	return trips
}

// BenchmarkTerrainPaths finds 20 long paths on each map, with every cell of them.
// An item is a path, and the figure is the geometric mean of the maps.
func BenchmarkTerrainPaths(b *testing.B) {
	type search func(from, to nav.Cell) (cost float64)
	run := func(impl string, prepare func(m *nav.Map) search) {
		b.Run("impl="+impl, func(b *testing.B) {
			var passes []func()
			for _, name := range warcraftMaps {
				m := warcraft(b, name)
				trips, search, exact := longTrips(m, 20), prepare(m), newTerrainAStar(m)
				for _, trip := range trips[:3] {
					check(b, "within 3%", math.Abs(search(trip[0], trip[1])/exact.search(trip[0], trip[1])-1) <= .03, true)
				}
				passes = append(passes, func() {
					for _, trip := range trips {
						search(trip[0], trip[1])
					}
				})
			}
			spent := make([]float64, len(passes))
			for b.Loop() {
				for i, pass := range passes {
					before := b.Elapsed()
					pass()
					spent[i] += float64(b.Elapsed() - before)
				}
			}
			b.ReportMetric(math.Cbrt(spent[0]*spent[1]*spent[2])/float64(20*b.N), "ns/item")
		})
	}
	run("tickwork", func(m *nav.Map) search {
		ground, path := nav.NewGround(infantry, .4), []nav.Cell(nil)
		ground.Update(m.Grid(nav.Walkers), m, nil)
		return func(from, to nav.Cell) float64 {
			var result nav.Result
			path, result = ground.Search(from.Center(), nav.To(to), path[:0])
			return result.Cost
		}
	})
	run("astar", func(m *nav.Map) search { return newTerrainAStar(m).search })
}

// terrainAStar is A* with an indexed binary heap, integer costs, ties broken towards
// the goal, legal moves worked out beforehand, and arrays that are never cleared.
type terrainAStar struct {
	width  int32
	cells  []aStarCell
	heap   []uint64 // the estimate, then 12 bits of what is left, then 20 of the cell
	visit  uint16
	path   []nav.Cell
	stride [8]int32
}

type aStarCell struct {
	cost, parent, slot int32
	visit              uint16
	weight, moves      uint8
}

var aStarSteps = [8]nav.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}}

const aStarStraight, aStarDiagonal = 408, 577

func newTerrainAStar(m *nav.Map) *terrainAStar {
	a, walls := &terrainAStar{width: int32(m.Width()), cells: make([]aStarCell, m.Width()*m.Height())}, m.Grid(nav.Walkers)
	for i := range a.cells {
		c := nav.Cell{X: i % m.Width(), Y: i / m.Width()}
		a.cells[i].weight = 1
		if m.At(c).Name == "swamp" {
			a.cells[i].weight = swampCost
		}
		for k, d := range aStarSteps {
			a.stride[k] = int32(d.Y*m.Width() + d.X)
			if walls.Free(nav.Footprint{X: min(c.X, c.X+d.X), Y: min(c.Y, c.Y+d.Y), W: 1 + d.X*d.X, H: 1 + d.Y*d.Y}) {
				a.cells[i].moves |= 1 << k
			}
		}
	}
	return a
}

func (a *terrainAStar) search(from, to nav.Cell) float64 {
	a.visit++
	start, goal := int32(from.Y)*a.width+int32(from.X), int32(to.Y)*a.width+int32(to.X)
	first := &a.cells[start]
	first.cost, first.parent, first.visit = 0, -1, a.visit
	a.heap = append(a.heap[:0], uint64(start))
	for at := a.pop(); at != goal; at = a.pop() {
		here, x, y := a.cells[at], int(uint32(at)%uint32(a.width)), int(uint32(at)/uint32(a.width))
		for moves := here.moves; moves != 0; moves &= moves - 1 {
			k := bits.TrailingZeros8(moves) & 7
			next := at + a.stride[k]
			c := &a.cells[next]
			cost := here.cost + int32(here.weight+c.weight)*int32(aStarStraight+k>>2*(aStarDiagonal-aStarStraight))
			if c.visit != a.visit {
				c.visit, c.slot = a.visit, int32(len(a.heap))
				a.heap = append(a.heap, 0)
			} else if c.cost <= cost {
				continue
			}
			c.cost, c.parent = cost, at
			dx, dy := x+aStarSteps[k].X-to.X, y+aStarSteps[k].Y-to.Y
			dx, dy = max(dx, -dx), max(dy, -dy)
			left := uint64(2 * (max(dx, dy)*aStarStraight + min(dx, dy)*(aStarDiagonal-aStarStraight)))
			a.up(c.slot, (uint64(cost)+left)<<32|left>>8<<20|uint64(next))
		}
	}
	a.path = a.path[:0]
	for at := goal; at >= 0; at = a.cells[at].parent {
		a.path = append(a.path, nav.Cell{X: int(at % a.width), Y: int(at / a.width)})
	}
	slices.Reverse(a.path)
	return float64(a.cells[goal].cost) / (2 * aStarStraight)
}

func (a *terrainAStar) place(slot int32, e uint64) { a.heap[slot], a.cells[e&(1<<20-1)].slot = e, slot }

func (a *terrainAStar) up(slot int32, e uint64) {
	for ; slot > 0 && e < a.heap[(slot-1)>>1]; slot = (slot - 1) >> 1 {
		a.place(slot, a.heap[(slot-1)>>1])
	}
	a.place(slot, e)
}

func (a *terrainAStar) pop() int32 {
	n := int32(len(a.heap) - 1)
	top, last, slot := a.heap[0], a.heap[n], int32(0)
	for child := int32(1); child < n; child = 2*slot + 1 {
		if a.heap[child+1] < a.heap[child] {
			child++
		}
		if a.heap[child] >= last {
			break
		}
		a.place(slot, a.heap[child])
		slot = child
	}
	a.place(slot, last)
	a.heap = a.heap[:n]
	return int32(top & (1<<20 - 1))
}

// BenchmarkSight lists what is seen, to a distance of 10, from 1,000 cells of a map
// in which a tenth of the cells are walls. gruid's range is a square, so it lists more.
func BenchmarkSight(b *testing.B) {
	const side, radius = 128, 10
	random, opaque := seeded(), make([]bool, side*side)
	for range len(opaque) / 40 {
		at := random.IntN(len(opaque) - side - 1)
		opaque[at], opaque[at+1], opaque[at+side], opaque[at+side+1] = true, true, true, true
	}
	var viewers []nav.Cell
	for len(viewers) < 1000 {
		if at := random.IntN(len(opaque)); !opaque[at] {
			viewers = append(viewers, nav.Cell{X: at % side, Y: at / side})
		}
	}
	run := func(impl string, look func(from nav.Cell) (cells int)) {
		b.Run("impl="+impl, func(b *testing.B) {
			seen := 0
			rounds := measure(b, len(viewers), func() {
				for _, from := range viewers {
					seen += look(from)
				}
			})
			check(b, "sees over 150 cells", seen/rounds/len(viewers) > 150, true)
		})
	}
	m, cells := nav.NewMap(side, side, func(c nav.Cell) nav.Terrain {
		return map[bool]nav.Terrain{true: {Stops: nav.Everything}}[opaque[c.Y*side+c.X]]
	}), []nav.Cell(nil)
	run("tickwork", func(from nav.Cell) int {
		cells = m.Visible(from, radius, cells[:0])
		return len(cells)
	})
	fov := rl.NewFOV(gruid.NewRange(-radius, -radius, radius+1, radius+1))
	run("gruid", func(from nav.Cell) int {
		fov.SetRange(gruid.NewRange(from.X-radius, from.Y-radius, from.X+radius+1, from.Y+radius+1).Intersect(gruid.NewRange(0, 0, side, side)))
		return len(fov.SSCVisionMap(gruid.Point{X: from.X, Y: from.Y}, radius, func(p gruid.Point) bool { return !opaque[p.Y*side+p.X] }, true))
	})
}
