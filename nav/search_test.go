package nav_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// checkPath fails unless path is a legal walk of the given length from start.
func checkPath(t *testing.T, g *nav.Grid, path []nav.Cell, start nav.Cell, length float64) {
	t.Helper()
	if len(path) == 0 || path[0] != start {
		t.Fatalf("path %v does not start at %v", path, start)
	}
	walked := 0.0
	for i := 1; i < len(path); i++ {
		step := path[i].Center().Dist(path[i-1].Center())
		if step == 0 || step > 1.5 || !canStep(g, path[i-1], path[i]) {
			t.Fatalf("illegal step from %v to %v", path[i-1], path[i])
		}
		walked += step
	}
	if math.Abs(walked-length) > 1e-6 {
		t.Fatalf("path is %v long, but reported as %v", walked, length)
	}
}

func TestMovingAIProblemsHaveThePublishedLength(t *testing.T) {
	var finder nav.Finder
	var path []nav.Cell
	total := 0
	for _, name := range mapNames {
		g, problems := loadMap(t, name)
		total += len(problems)
		for i, p := range problems {
			if !full && i%20 != 0 {
				continue
			}
			var res nav.Result
			path, res = finder.Search(g, p.from.Center(), nav.To(p.to), path[:0])
			if !res.Reached || path[len(path)-1] != p.to || math.Abs(res.Length-p.length) > 0.005 {
				t.Fatalf("%s: %v gave %+v", name, p, res)
			}
			checkPath(t, g, path, p.from, res.Length)
		}
	}
	if total != 15247 {
		t.Errorf("read %d problems, want 15247", total)
	}
}

// gap returns the squared distance from c to the nearest cell of f.
func gap(f nav.Footprint, c nav.Cell) int {
	dx, dy := max(f.X-c.X, c.X-(f.X+f.W-1), 0), max(f.Y-c.Y, c.Y-(f.Y+f.H-1), 0)
	return dx*dx + dy*dy
}

func TestSearchAgreesWithDijkstraWhileTheGridChanges(t *testing.T) {
	var finder nav.Finder
	rng := rand.New(rand.NewPCG(1, 1))
	for range rounds(150) {
		g := randomGrid(rng)
		for range 8 {
			g.Fill(randomFootprint(rng, g), rng.IntN(2) == 0)
			start := randomCell(rng, g, 0)
			g.Set(start, false)
			flood := newAStar(g)
			flood.search(start, start, true, nil)
			for range 3 {
				c, f := randomCell(rng, g, 2), randomFootprint(rng, g)
				checkGoal(t, &finder, g, flood, start, nav.To(c), footprint(c.X, c.Y, 1, 1), 0)
				checkGoal(t, &finder, g, flood, start, nav.Beside(f), f, 1)
			}
		}
	}
}

// checkGoal compares the searches for goal, whose cells lie at the given gap
// from area, with a flood from start.
func checkGoal(t *testing.T, finder *nav.Finder, g *nav.Grid, flood *aStar, start nav.Cell, goal nav.Goal, area nav.Footprint, goalGap int) {
	t.Helper()
	shortest, nearest := math.Inf(1), [2]int{math.MaxInt}
	rank := func(c nav.Cell) [2]int { return [2]int{gap(area, c), gap(footprint(start.X, start.Y, 1, 1), c)} }
	for i := range g.Width() * g.Height() {
		c := cell(i%g.Width(), i/g.Width())
		if dist := flood.distance(c); !math.IsInf(dist, 1) {
			r := rank(c)
			if r[0] == goalGap {
				shortest = min(shortest, dist)
			}
			if slices.Compare(r[:], nearest[:]) < 0 {
				nearest = r
			}
		}
	}
	reachable := !math.IsInf(shortest, 1)

	path, res := finder.Search(g, start.Center(), goal.OrNearest(), nil)
	checkPath(t, g, path, start, res.Length)
	end := path[len(path)-1]
	switch {
	case !res.Found || res.Reached != reachable || math.Abs(res.Length-flood.distance(end)) > 1e-6:
		t.Fatalf("%v to %+v: %+v; reachable: %v, at %v", start, goal, res, reachable, flood.distance(end))
	case reachable && (gap(area, end) != goalGap || math.Abs(res.Length-shortest) > 1e-6):
		t.Fatalf("%v to %+v ends at %v after %v, want %v", start, goal, end, res.Length, shortest)
	case !reachable && rank(end) != nearest:
		t.Fatalf("%v to %+v settles for %v, ranked %v, want %v", start, goal, end, rank(end), nearest)
	case goalGap == 1 && !area.Contains(start) && slices.ContainsFunc(path, area.Contains):
		t.Fatalf("%v crosses %v", path, area)
	}
	path, res = finder.Search(g, start.Center(), goal, nil)
	if res.Found != reachable || res.Reached != reachable || (path != nil) != reachable ||
		finder.Reachable(g, start.Center(), goal) != reachable {
		t.Fatalf("%v to %+v: %+v; reachable: %v", start, goal, res, reachable)
	}
}

func TestAnswersDoNotDependOnWhatTheFinderHasSeen(t *testing.T) {
	var used nav.Finder
	rng := rand.New(rand.NewPCG(2, 2))
	g := randomGrid(rng)
	earlier := g.Clone()
	for range rounds(3000) {
		switch rng.IntN(12) {
		case 0:
			*g = *randomGrid(rng)
		case 1:
			*g, earlier = *earlier, g.Clone()
		case 2, 3, 4:
			g.Fill(randomFootprint(rng, g), rng.IntN(2) == 0)
		}
		from, goal := randomCell(rng, g, 1).Center(), nav.To(randomCell(rng, g, 1))
		if rng.IntN(2) == 0 {
			goal = nav.Beside(randomFootprint(rng, g))
		}
		if rng.IntN(2) == 0 {
			goal = goal.OrNearest()
		}
		path, res := used.Search(g, from, goal, nil)
		wantPath, want := new(nav.Finder).Search(g, from, goal, nil)
		if res != want || !slices.Equal(path, wantPath) || res.Work <= 0 {
			t.Fatalf("%v to %+v: a used Finder gave %+v, a new one %+v", from, goal, res, want)
		}
	}
}

func TestAnUnreachableGoalDoesNotFloodTheMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	g := nav.NewGrid(512, 512)
	for range 20000 {
		g.Set(randomCell(rng, g, 0), true)
	}
	g.Fill(footprint(90, 90, 30, 30), false)
	g.Fill(footprint(100, 100, 9, 9), true)
	g.Fill(footprint(102, 102, 5, 5), false)
	island, shore := cell(104, 104), cell(95, 104)
	var finder nav.Finder
	for _, trip := range []struct{ from, to, end nav.Cell }{
		{shore, island, cell(99, 104)},
		{island, cell(500, 500), cell(106, 106)},
	} {
		path, res := finder.Search(g, trip.from.Center(), nav.To(trip.to).OrNearest(), nil)
		if res.Reached || path[len(path)-1] != trip.end || res.Work > 1000 {
			t.Errorf("%v: path %v, %+v", trip, path, res)
		}
	}
}

func TestSearchOnTheLargestGrid(t *testing.T) {
	const last = nav.MaxSize - 1
	g := nav.NewGrid(nav.MaxSize, nav.MaxSize)
	g.Fill(footprint(4000, 3995, 1, 10), true)
	var finder nav.Finder
	if _, res := finder.Search(g, geom.V(3990, 4000), nav.To(cell(4010, 4000)), nil); !res.Reached || res.Work > 2000 {
		t.Errorf("a short search in the open: %+v", res)
	}
	// These posts are 1024 apart, so their corners share buckets.
	g.Fill(footprint(1024, 0, 1, 1024), true)
	g.Fill(footprint(2048, 0, 1, 1024), true)
	path, res := finder.Search(g, geom.V(0, 0), nav.To(cell(last, 0)), nil)
	checkPath(t, g, path, cell(0, 0), res.Length)
	if want := 2047*math.Sqrt2 + last - 2047 + 1; math.Abs(res.Length-want) > 1e-6 {
		t.Errorf("length %v, want %v", res.Length, want)
	}
}

func TestABlockedStartLeavesByTheNearestFreeCell(t *testing.T) {
	g := draw(
		"..#..",
		"..#..",
	)
	var finder nav.Finder
	for from, want := range map[geom.Vec]nav.Cell{
		geom.V(2.2, 0.5): cell(1, 0), geom.V(2.8, 1.5): cell(3, 1), geom.V(9, -9): cell(4, 0),
		geom.V(math.NaN(), math.NaN()): cell(0, 0),
	} {
		if path, _ := finder.Search(g, from, nav.To(cell(0, 0)).OrNearest(), nil); path[0] != want {
			t.Errorf("from %v the path is %v, want it to start at %v", from, path, want)
		}
	}
}

func TestExtremeRequestsFailCleanly(t *testing.T) {
	var finder nav.Finder
	kept := []nav.Cell{cell(7, 7)}
	for _, g := range []*nav.Grid{{}, nav.NewGrid(0, 3), nav.NewGrid(3, 0), draw("##", "##")} {
		if path, res := finder.Search(g, geom.V(0, 0), nav.To(cell(0, 0)).OrNearest(), kept); res.Found || len(path) != 1 {
			t.Errorf("a grid with no free cell gave %v, %+v", path, res)
		}
	}
	g := nav.NewGrid(4, 4)
	for _, goal := range []nav.Goal{{}, nav.Beside(footprint(1, 1, 0, 2)).OrNearest()} {
		if _, res := finder.Search(g, geom.V(0, 0), goal, nil); res.Found {
			t.Errorf("the empty goal %+v was found", goal)
		}
	}
	for goal, end := range map[nav.Goal]nav.Cell{
		nav.To(cell(math.MaxInt, math.MaxInt)):                   cell(3, 3),
		nav.To(cell(math.MinInt, math.MaxInt)):                   cell(0, 3),
		nav.To(cell(math.MinInt, 2)):                             cell(0, 2),
		nav.Beside(footprint(-5, -5, math.MaxInt, math.MaxInt)):  cell(1, 1),
		nav.Beside(footprint(math.MaxInt, 0, math.MaxInt, 1)):    cell(3, 0),
		nav.Beside(footprint(math.MinInt, math.MinInt, 100, 10)): cell(0, 0),
	} {
		path, res := finder.Search(g, geom.V(1, 1), goal.OrNearest(), kept)
		if res.Reached || path[0] != kept[0] || path[len(path)-1] != end {
			t.Errorf("%+v gave %v, %+v; want it to end at %v", goal, path, res, end)
		}
	}
}

func TestWalkingAllocatesNothing(t *testing.T) {
	g := nav.NewGrid(100, 100)
	g.Fill(footprint(50, 0, 2, 90), true)
	var finder nav.Finder
	var path []nav.Cell
	var waypoints []geom.Vec
	from := geom.V(1.5, 1.5)
	allocs := testing.AllocsPerRun(10, func() {
		for _, blocked := range []bool{true, false} {
			g.Set(cell(90, 3), blocked)
			path, _ = finder.Search(g, from, nav.To(cell(90, 3)).OrNearest(), path[:0])
			path, _ = finder.Search(g, from, nav.Beside(footprint(70, 3, 2, 2)), path[:0])
			waypoints = g.Smooth(from, path, 0.3, waypoints[:0])
			g.Slide(from, geom.V(70, 3), 0.3)
		}
	})
	if allocs != 0 || len(waypoints) == 0 {
		t.Errorf("%v allocations for %d waypoints", allocs, len(waypoints))
	}
}
