package nav_test

import (
	"container/heap"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
)

var (
	wall  = nav.Terrain{Stops: nav.Everything}
	water = nav.Terrain{Name: "W", Stops: nav.Walkers}
	swamp = nav.Terrain{Name: "S"}
	road  = nav.Terrain{Name: "R"}
)

// paint makes a map from rows of '.', 'S', 'R', 'W', and walls.
func paint(rows ...string) *nav.Map {
	terrains := map[byte]nav.Terrain{'.': {}, 'S': swamp, 'R': road, 'W': water}
	return nav.NewMap(len(rows[0]), len(rows), func(c nav.Cell) nav.Terrain {
		if t, ok := terrains[rows[c.Y][c.X]]; ok {
			return t
		}
		return wall
	})
}

func groundOf(m *nav.Map, kind nav.Kind, radius float64) *nav.Ground {
	g := nav.NewGround(kind, radius)
	g.Update(m.Grid(nav.Walkers), m, nil)
	return g
}

func randomMap(rng *rand.Rand) *nav.Map {
	walls := randomGrid(rng)
	m := nav.NewMap(walls.Width(), walls.Height(), nil)
	for range rng.IntN(m.Width()*m.Height()/20 + 2) {
		m.Fill(randomFootprint(rng, walls), []nav.Terrain{swamp, road, water, {}}[rng.IntN(4)])
	}
	for range m.Width() * m.Height() / []int{2, 20, 200}[rng.IntN(3)] {
		if c := randomCell(rng, walls, 0); walls.Blocked(c) {
			m.Fill(footprint(c.X, c.Y, 1, 1), wall)
		}
	}
	return m
}

func randomKind(rng *rand.Rand) nav.Kind {
	kind := nav.Kind{Costs: map[string]float64{}, Flies: rng.IntN(10) == 0, Only: rng.IntN(10) == 0}
	for _, name := range []string{"", "S", "R", "W"} {
		if cost := []float64{0, 0, 0.5, 0.93, 1, 1.3, 3, 1000, 0.1, nav.Impassable}[rng.IntN(10)]; cost != 0 {
			kind.Costs[name] = cost
		}
	}
	return kind
}

// costOf restates the rules of a Kind. It is +Inf where the kind cannot go.
func costOf(m *nav.Map, kind nav.Kind, c nav.Cell) float64 {
	t := m.At(c)
	cost, listed := kind.Costs[t.Name]
	switch {
	case !m.Solid().Contains(c), cost == nav.Impassable, kind.Only && !listed,
		t.Stops&nav.Walkers != 0 && !kind.Flies && (!listed || t.Name == ""):
		return math.Inf(1)
	case listed:
		return cost
	}
	return 1
}

type queued struct {
	cost float64
	cell nav.Cell
}

type queue []queued

func (q *queue) Len() int           { return len(*q) }
func (q *queue) Less(i, j int) bool { return (*q)[i].cost < (*q)[j].cost }
func (q *queue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *queue) Push(x any)         { *q = append(*q, x.(queued)) }
func (q *queue) Pop() (x any) {
	x, *q = (*q)[len(*q)-1], (*q)[:len(*q)-1]
	return x
}

// dijkstra returns the cost of the cheapest walk to each cell of a map, or +Inf.
func dijkstra(m *nav.Map, kind nav.Kind, from nav.Cell) func(nav.Cell) float64 {
	pitch := m.Width() + 2
	index := func(c nav.Cell) int { return (c.Y+1)*pitch + c.X + 1 }
	least := slices.Repeat([]float64{math.Inf(1)}, pitch*(m.Height()+2))
	costs := make([]float64, len(least))
	for i := range costs {
		costs[i] = costOf(m, kind, cell(i%pitch-1, i/pitch-1))
	}
	least[index(from)] = 0
	for open := (queue{{0, from}}); len(open) > 0; {
		at := heap.Pop(&open).(queued)
		for _, d := range directions {
			next := cell(at.cell.X+d.X, at.cell.Y+d.Y)
			cost := at.cost + at.cell.Center().Dist(next.Center())*(costs[index(at.cell)]+costs[index(next)])/2
			if cost < least[index(next)] && !math.IsInf(costs[index(cell(next.X, at.cell.Y))]+costs[index(cell(at.cell.X, next.Y))], 0) {
				least[index(next)] = cost
				heap.Push(&open, queued{cost, next})
			}
		}
	}
	return func(c nav.Cell) float64 { return least[index(c)] }
}

// checkCost compares a search with the cheapest walk, and its smoothing with the search.
func checkCost(t *testing.T, g *nav.Ground, from, to nav.Cell, cheapest float64) (ratio float64) {
	t.Helper()
	path, result := g.Search(from.Center(), nav.To(to), nil)
	if result.Found == math.IsInf(cheapest, 0) || result.Found != g.Reachable(from.Center(), nav.To(to)) {
		t.Fatalf("from %v to %v: %+v, and the cheapest costs %v", from, to, result, cheapest)
	}
	if !result.Found || from == to {
		return 1
	}
	if path[0] != from || path[len(path)-1] != to || result.Cost < cheapest-1e-6 || result.Cost > 1.03*cheapest {
		t.Fatalf("from %v to %v: %+v, and the cheapest costs %v", from, to, result, cheapest)
	}
	smoothed, at := 0.0, from.Center()
	for _, next := range g.Smooth(at, path, .4, nil) {
		if !g.CanWalk(at, next, .4) {
			t.Fatalf("the leg from %v to %v is not clear", at, next)
		}
		smoothed, at = smoothed+g.LineCost(at, next), next
	}
	if at != to.Center() || smoothed > result.Cost+1e-6 {
		t.Fatalf("from %v to %v: smoothing ends at %v and costs %v, not %v", from, to, at, smoothed, result.Cost)
	}
	return result.Cost / cheapest
}

func TestPathsOverTerrainAreWithinThreePercentOfTheCheapest(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 10))
	for range rounds(150) {
		m, kind := randomMap(rng), randomKind(rng)
		g, from := groundOf(m, kind, .4), randomCell(rng, m.Solid(), 0)
		if math.IsInf(costOf(m, kind, from), 0) {
			continue
		}
		cheapest := dijkstra(m, kind, from)
		for range 20 {
			to := randomCell(rng, m.Solid(), 0)
			checkCost(t, g, from, to, cheapest(to))
		}
	}
}

func TestPathsOverTheWarcraftMapsAreWithinThreePercentOfTheCheapest(t *testing.T) {
	for _, name := range []string{"icecrown", "moonglade", "swampofsorrows"} {
		data, err := os.ReadFile(filepath.Join("..", "..", "shared", "data", "warcraft", name+".map"))
		if err != nil {
			t.Skipf("the Warcraft maps are absent: %v", err)
		}
		m, kind := paint(strings.Fields(string(data))[7:]...), nav.Kind{Costs: map[string]float64{"S": 3}}
		g, rng, worst := groundOf(m, kind, .4), rand.New(rand.NewPCG(11, 11)), 1.0
		for starts := 0; starts < rounds(1); {
			from := randomCell(rng, m.Solid(), 0)
			if !g.Reachable(from.Center(), nav.To(from)) {
				continue
			}
			cheapest := dijkstra(m, kind, from)
			for range 100 {
				to := randomCell(rng, m.Solid(), 0)
				worst = max(worst, checkCost(t, g, from, to, cheapest(to)))
			}
			starts++
		}
		t.Logf("%s: the worst path costs %.4f of the cheapest", name, worst)
	}
}

func TestLineCostAgreesWithSampling(t *testing.T) {
	rng := rand.New(rand.NewPCG(12, 12))
	for range rounds(100) {
		m := randomMap(rng)
		g := groundOf(m, nav.Kind{Costs: map[string]float64{"S": 3, "R": .5}, Flies: true}, .4)
		a, b := randomPoint(rng, randomCell(rng, m.Solid(), 0)), randomPoint(rng, randomCell(rng, m.Solid(), 0))
		const samples = 20_000
		sum := 0.0
		for i := range samples {
			sum += g.Cost(a.Lerp(b, (float64(i)+.5)/samples)) * a.Dist(b) / samples
		}
		if got := g.LineCost(a, b); math.Abs(got-sum) > .005*sum {
			t.Fatalf("from %v to %v: %v, sampled %v", a, b, got, sum)
		}
	}
}

func TestEqualCostsGiveTheFindersOwnPaths(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 13))
	for range rounds(50) {
		m := randomMap(rng)
		g := groundOf(m, nav.Kind{Costs: map[string]float64{"": 2, "S": 2, "R": 2, "lava": 9}}, .3)
		from, goal := randomCell(rng, m.Solid(), 1).Center(), nav.To(randomCell(rng, m.Solid(), 1)).OrNearest()
		want, result := new(nav.Finder).Search(m.Grid(nav.Walkers), from, goal, nil)
		got, _ := g.Search(from, goal, nil)
		assert.Equal(t, got, want)
		_, again := g.Search(from, goal, nil)
		assert.Equal(t, again.Work, result.Work)
	}
}

func TestAMendedGroundAnswersAsANewOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(14, 14))
	for range rounds(40) {
		m, kind, radius := randomMap(rng), randomKind(rng), []float64{.4, .4, 1, 1.3}[rng.IntN(4)]
		mended, more := nav.NewGround(kind, radius), nav.NewGrid(m.Width(), m.Height())
		for range 15 {
			switch area := randomFootprint(rng, m.Solid()); rng.IntN(8) {
			case 0:
				m = randomMap(rng)
			case 1:
				more.Fill(area, rng.IntN(2) == 0)
			default:
				m.Fill(area, []nav.Terrain{swamp, road, water, wall, {}}[rng.IntN(5)])
			}
			fresh, walls := nav.NewGround(kind, radius), m.Grid(nav.Walkers)
			fresh.Update(walls, m, more)
			mended.Update(walls, m, more)
			from, goal := randomCell(rng, walls, 1).Center(), nav.Beside(randomFootprint(rng, walls)).OrNearest()
			want, wantResult := fresh.Search(from, goal, nil)
			got, result := mended.Search(from, goal, nil)
			assert.Equal(t, []any{got, result, mended.Stamp()}, []any{want, wantResult, fresh.Stamp()})
		}
	}
}

func TestThousandsOfSearchesGiveTheSameAnswer(t *testing.T) {
	g := groundOf(paint("..S..", ".#S..", "....."), nav.Kind{Costs: map[string]float64{"S": 3}}, .4)
	want, _ := g.Search(geom.V(.5, .5), nav.To(cell(4, 0)), nil)
	for range 3000 {
		got, _ := g.Search(geom.V(.5, .5), nav.To(cell(4, 0)), nil)
		assert.Equal(t, got, want)
	}
}

func TestBoatsAndFlyers(t *testing.T) {
	m := paint(
		".WWW.#.",
		".W.W.#.",
	)
	reaches := func(kind nav.Kind, from, to int) bool {
		return groundOf(m, kind, .4).Reachable(cell(from, 0).Center(), nav.To(cell(to, 0)))
	}
	boat, frog := nav.Kind{Costs: map[string]float64{"W": 1}, Only: true}, nav.Kind{Costs: map[string]float64{"W": 2, "": 1}}
	assert.Equal(t, []bool{reaches(nav.Kind{}, 0, 4), reaches(boat, 1, 3), reaches(boat, 1, 4)}, []bool{false, true, false})
	assert.Equal(t, []bool{reaches(frog, 0, 4), reaches(frog, 0, 6), reaches(nav.Kind{Flies: true}, 0, 6)}, []bool{true, false, true})
	assert.Mentions(t, nav.Kind{Costs: map[string]float64{"W": 0}}.Validate().Error(), `"W"`, "Impassable")
}

func TestAWideWalkerPassesEachGapThatIsNoNarrowerThanItIs(t *testing.T) {
	for _, radius := range []float64{.5, .51, .9, 1, 1.2, 1.5, 2.4, 3.6, 4} {
		for gap := 1; gap <= 9; gap++ {
			m := nav.NewMap(90, 30, nil)
			m.Fill(footprint(63, 0, 2, 30), wall)
			m.Fill(footprint(63, 7, 2, gap), nav.Terrain{})
			g := groundOf(m, nav.Kind{}, radius)
			assert.Equal(t, g.Reachable(geom.V(40, 22), nav.To(cell(80, 22))), float64(gap) >= 2*radius)
		}
	}
}

// fits looks at each cell under a square.
func fits(walls *nav.Grid, p geom.Vec, radius float64) bool {
	low, high := nav.CellAt(p.Sub(geom.V(radius-1e-8, radius-1e-8))), nav.CellAt(p.Add(geom.V(radius-1e-8, radius-1e-8)))
	return walls.Free(footprint(low.X, low.Y, high.X-low.X+1, high.Y-low.Y+1))
}

func TestAWideWalkerFollowsItsPathAndTouchesNoWall(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 15))
	for range rounds(300) {
		m, radius := randomMap(rng), .5+3.5*rng.Float64()*rng.Float64()
		g, walls := groundOf(m, nav.Kind{Costs: map[string]float64{"S": float64(1 + rng.IntN(2))}}, radius), m.Grid(nav.Walkers)
		at, site := randomPoint(rng, randomCell(rng, walls, 0)), randomFootprint(rng, walls)
		assert.Equal(t, g.CanWalk(at, at, radius), fits(walls, at, radius))
		goal := []nav.Goal{nav.To(cell(site.X, site.Y)), nav.Beside(site)}[rng.IntN(2)]
		path, result := g.Search(at, goal, nil)
		if !fits(walls, at, radius) || !result.Found {
			continue
		}
		for _, to := range g.Smooth(at, path, radius, nil) {
			for at.Dist(to) > 1e-9 {
				want := at.Toward(to, .3)
				at = g.Slide(at, want.Sub(at), radius)
				if at.Dist(want) > 1e-6 || !fits(walls, at, radius) {
					t.Fatalf("radius %v, bound for %v, is at %v", radius, to, at)
				}
			}
		}
		half := float64(nav.CellsAcross(radius)) / 2
		body := geom.Rect{Min: at, Max: at}.Grow(half)
		touches := body.Grow(.01).Overlaps(site.Rect()) && !body.Grow(-.01).Overlaps(site.Rect())
		if at.Dist(g.Center(path[len(path)-1])) > 1e-6 || goal == nav.Beside(site) && !touches ||
			goal != nav.Beside(site) && !body.Contains(cell(site.X, site.Y).Center()) {
			t.Fatalf("radius %v ends at %v, for %+v", radius, at, goal)
		}
	}
}

func TestATerrainThatIsGoneLeavesNoTraceInASearch(t *testing.T) {
	rng, kind := rand.New(rand.NewPCG(15, 15)), nav.Kind{Costs: map[string]float64{"S": 1.1, "R": 50}}
	m := nav.NewMap(90, 90, nil)
	m.Fill(nav.Footprint{X: 40, Y: 40, W: 3, H: 3}, swamp)
	m.Fill(nav.Footprint{X: 60, Y: 10, W: 1, H: 70}, wall)
	m.Fill(nav.Footprint{W: 1, H: 1}, road)
	used := groundOf(m, kind, .4)
	m.Fill(nav.Footprint{W: 1, H: 1}, nav.Terrain{})
	used.Update(m.Grid(nav.Walkers), m, nil)
	for range 50 {
		from, goal := randomCell(rng, m.Solid(), 1).Center(), nav.To(randomCell(rng, m.Solid(), 1))
		_, want := groundOf(m, kind, .4).Search(from, goal, nil)
		_, got := used.Search(from, goal, nil)
		assert.Equal(t, got, want)
	}
}
