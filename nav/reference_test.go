package nav_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/nav"
)

var full = os.Getenv("TICKWORK_FULL") == "1"

// rounds returns how often a property is tried.
func rounds(quick int) int {
	if full {
		return 20 * quick
	}
	return quick
}

func cell(x, y int) nav.Cell { return nav.Cell{X: x, Y: y} }

func footprint(x, y, w, h int) nav.Footprint { return nav.Footprint{X: x, Y: y, W: w, H: h} }

// draw makes a grid from rows in which '.', 'G' and 'S' are free.
func draw(rows ...string) *nav.Grid {
	g := nav.NewGrid(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, ch := range row {
			g.Set(cell(x, y), !strings.ContainsRune(".GS", ch))
		}
	}
	return g
}

// randomGrid returns noise and blocks, often with sides around a word's length.
func randomGrid(rng *rand.Rand) *nav.Grid {
	sides := []int{1, 2, 7, 12, 20, 33, 63, 64, 65, 130}
	g := nav.NewGrid(sides[rng.IntN(len(sides))], sides[rng.IntN(len(sides))])
	area := g.Width() * g.Height()
	for range area * []int{0, 1, 5, 20, 50}[rng.IntN(5)] / 100 {
		g.Set(randomCell(rng, g, 0), true)
	}
	for range rng.IntN(area/100 + 2) {
		g.Fill(randomFootprint(rng, g), rng.IntN(4) > 0)
	}
	return g
}

// randomCell returns a cell on g or at most margin outside it.
func randomCell(rng *rand.Rand, g *nav.Grid, margin int) nav.Cell {
	return cell(rng.IntN(g.Width()+2*margin)-margin, rng.IntN(g.Height()+2*margin)-margin)
}

func randomFootprint(rng *rand.Rand, g *nav.Grid) nav.Footprint {
	c := randomCell(rng, g, 2)
	return footprint(c.X, c.Y, 1+rng.IntN(1+rng.IntN(16)), 1+rng.IntN(1+rng.IntN(16)))
}

var mapNames = []string{"arena", "den312d", "den520d", "Berlin_0_256", "brc202d", "AR0011SR", "maze512-8-0", "random512-20-0"}

type problem struct {
	from, to nav.Cell
	length   float64
}

// loadMap reads one of the Moving AI benchmarks (Sturtevant, 2012).
func loadMap(tb testing.TB, name string) (*nav.Grid, []problem) {
	tb.Helper()
	dir := filepath.Join("..", "..", "shared", "data", "movingai")
	if _, err := os.Stat(dir); err != nil {
		tb.Skipf("the Moving AI maps are absent: %v", err)
	}
	fields := func(file string) []string {
		data, err := os.ReadFile(filepath.Join(dir, file))
		if err != nil {
			tb.Fatal(err)
		}
		return strings.Fields(string(data))
	}
	var problems []problem
	for row := fields(name + ".map.scen")[2:]; len(row) > 0; row = row[9:] {
		var v [5]float64
		for i := range v {
			var err error
			v[i], err = strconv.ParseFloat(row[4+i], 64)
			if err != nil {
				tb.Fatal(err)
			}
		}
		problems = append(problems, problem{cell(int(v[0]), int(v[1])), cell(int(v[2]), int(v[3])), v[4]})
	}
	return draw(fields(name + ".map")[7:]...), problems
}

// aStar is the reference and the peer: A* with an indexed binary heap, integer
// costs, ties broken towards the goal, precomputed legal moves, and arrays that
// are reused without clearing.
type aStar struct {
	width  int
	moves  []uint8
	states []aStarState
	heap   []aStarEntry
	visit  uint32
}

type aStarState struct {
	cost         int64
	visit        uint32
	parent, slot int32
}

type aStarEntry struct {
	estimate  int64
	remaining int32
	cell      int32
}

const aStarStraight, aStarDiagonal = 470832, 665857

var directions = [8]nav.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}}

func canStep(g *nav.Grid, a, b nav.Cell) bool {
	return !g.Blocked(a) && !g.Blocked(b) && !g.Blocked(cell(a.X, b.Y)) && !g.Blocked(cell(b.X, a.Y))
}

func newAStar(g *nav.Grid) *aStar {
	n := g.Width() * g.Height()
	a := &aStar{width: g.Width(), moves: make([]uint8, n), states: make([]aStarState, n)}
	for i := range a.moves {
		c := cell(i%a.width, i/a.width)
		for k, d := range directions {
			if canStep(g, c, cell(c.X+d.X, c.Y+d.Y)) {
				a.moves[i] |= 1 << k
			}
		}
	}
	return a
}

// search appends the path from from to to. With flood set it is Dijkstra's
// algorithm instead, and visits every reachable cell.
func (a *aStar) search(from, to nav.Cell, flood bool, path []nav.Cell) []nav.Cell {
	a.visit++
	start, goal := int32(from.Y*a.width+from.X), int32(to.Y*a.width+to.X)
	a.states[start] = aStarState{visit: a.visit, parent: -1}
	a.heap = append(a.heap[:0], aStarEntry{cell: start})
	for len(a.heap) > 0 {
		at := a.pop()
		if at == goal && !flood {
			return a.appendPath(path, at)
		}
		x, y := int(uint32(at)%uint32(a.width)), int(uint32(at)/uint32(a.width))
		spent := a.states[at].cost
		for moves := a.moves[at]; moves != 0; moves &= moves - 1 {
			k := bits.TrailingZeros8(moves) & 7
			d, cost := directions[k], spent+aStarStraight+int64(k>>2)*(aStarDiagonal-aStarStraight)
			next := at + int32(d.Y*a.width+d.X)
			s := &a.states[next]
			if s.visit != a.visit {
				s.visit, s.slot = a.visit, int32(len(a.heap))
				a.heap = append(a.heap, aStarEntry{})
			} else if s.cost <= cost {
				continue
			}
			s.cost, s.parent = cost, at
			var left int64
			if !flood {
				dx, dy := max(x+d.X-to.X, to.X-x-d.X), max(y+d.Y-to.Y, to.Y-y-d.Y)
				left = int64(max(dx, dy))*aStarStraight + int64(min(dx, dy))*(aStarDiagonal-aStarStraight)
			}
			a.up(s.slot, aStarEntry{cost + left, int32(left >> 8), next})
		}
	}
	return path
}

func (a *aStar) appendPath(path []nav.Cell, end int32) []nav.Cell {
	first := len(path)
	for ; end >= 0; end = a.states[end].parent {
		path = append(path, cell(int(end)%a.width, int(end)/a.width))
	}
	slices.Reverse(path[first:])
	return path
}

// distance returns the length of the walk to c after a flood, or +Inf.
func (a *aStar) distance(c nav.Cell) float64 {
	if s := a.states[c.Y*a.width+c.X]; s.visit == a.visit {
		return float64(s.cost) / aStarStraight
	}
	return math.Inf(1)
}

func (e aStarEntry) before(o aStarEntry) bool {
	return e.estimate < o.estimate || e.estimate == o.estimate && e.remaining < o.remaining
}

func (a *aStar) place(slot int32, e aStarEntry) { a.heap[slot], a.states[e.cell].slot = e, slot }

func (a *aStar) up(slot int32, e aStarEntry) {
	for ; slot > 0 && e.before(a.heap[(slot-1)>>1]); slot = (slot - 1) >> 1 {
		a.place(slot, a.heap[(slot-1)>>1])
	}
	a.place(slot, e)
}

func (a *aStar) pop() int32 {
	n := int32(len(a.heap) - 1)
	top, last, slot := a.heap[0], a.heap[n], int32(0)
	for child := int32(1); child < n; child = 2*slot + 1 {
		if a.heap[child+1].before(a.heap[child]) {
			child++
		}
		if !a.heap[child].before(last) {
			break
		}
		a.place(slot, a.heap[child])
		slot = child
	}
	a.place(slot, last)
	a.heap = a.heap[:n]
	return top.cell
}
