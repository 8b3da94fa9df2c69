package nav_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// room returns the half-width, up to 1, of the largest free square about p.
func room(g *nav.Grid, p geom.Vec) float64 {
	least, home := 1.0, nav.CellAt(p)
	for i := range 9 {
		if c := cell(home.X+i%3-1, home.Y+i/3-1); g.Blocked(c) {
			d := c.Center().Sub(p)
			least = min(least, max(math.Abs(d.X)-0.5, math.Abs(d.Y)-0.5, 0))
		}
	}
	return least
}

// leastRoom samples room along a line, at most 0.02 apart.
func leastRoom(g *nav.Grid, a, b geom.Vec) float64 {
	least, n := 1.0, int(a.Dist(b)*50)+1
	for i := range n + 1 {
		least = min(least, room(g, a.Lerp(b, float64(i)/float64(n))))
	}
	return least
}

// depth returns the distance from p to the nearest free cell.
func depth(g *nav.Grid, p geom.Vec) float64 {
	least := math.Inf(1)
	for i := range g.Width() * g.Height() {
		if c := cell(i%g.Width(), i/g.Width()); !g.Blocked(c) {
			least = min(least, footprint(c.X, c.Y, 1, 1).Rect().Clamp(p).Dist(p))
		}
	}
	return least
}

func randomRadius(rng *rand.Rand) float64 { return []float64{0.5, 0.45, 0.3, 0.25, 0.01}[rng.IntN(5)] }

// randomPoint returns a point of c, often on an edge or a quarter line.
func randomPoint(rng *rand.Rand, c nav.Cell) geom.Vec {
	parts := []int{4, 1000}[rng.IntN(2)]
	return geom.V(float64(c.X)+float64(rng.IntN(parts))/float64(parts), float64(c.Y)+float64(rng.IntN(parts))/float64(parts))
}

func randomDelta(rng *rand.Rand) geom.Vec {
	direction := geom.V(1, 0).Rotate(float64(rng.IntN(6283)) / 1000)
	if rng.IntN(2) == 0 {
		d := directions[rng.IntN(8)]
		direction = geom.V(float64(d.X), float64(d.Y))
	}
	return direction.Scale([]float64{4e-10, 0.07, 0.07, 0.25, 0.5, 1, 3.3, 40, 1e300}[rng.IntN(9)])
}

func TestCanWalkAgreesWithSampling(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range rounds(200) {
		g := randomGrid(rng)
		for range 30 {
			a, radius := randomPoint(rng, randomCell(rng, g, 0)), randomRadius(rng)
			b := randomPoint(rng, cell(int(a.X)+rng.IntN(15)-7, int(a.Y)+rng.IntN(15)-7))
			can, least := g.CanWalk(a, b, radius), leastRoom(g, a, b)
			if can && least < radius-2e-9 || !can && least > radius+0.01 || can != g.CanWalk(b, a, radius) {
				t.Fatalf("CanWalk(%v, %v, %v) = %v with room %v", a, b, radius, can, least)
			}
		}
	}
}

func TestSmoothedPathsTouchNoBlockedCellAndCanBeFollowed(t *testing.T) {
	var finder nav.Finder
	rng := rand.New(rand.NewPCG(6, 6))
	for range rounds(400) {
		g, radius := randomGrid(rng), randomRadius(rng)
		start := randomCell(rng, g, 0)
		g.Set(start, false)
		pos := randomPoint(rng, start)
		for range 3 {
			path, res := finder.Search(g, pos, nav.To(randomCell(rng, g, 1)).OrNearest(), nil)
			waypoints := g.Smooth(pos, path, radius, nil)
			if waypoints[len(waypoints)-1] != path[len(path)-1].Center() {
				t.Fatalf("%v does not end where %v does", waypoints, path)
			}
			spare, at := res.Length+pos.Dist(path[0].Center()), pos
			for i, next := range waypoints {
				allowed := radius
				if i == 0 && !g.CanWalk(at, at, radius) {
					allowed = room(g, at)
				} else if !g.CanWalk(at, next, radius) {
					t.Fatalf("radius %v cannot walk from %v to %v", radius, at, next)
				}
				if least := leastRoom(g, at, next); least < allowed-1e-9 {
					t.Fatalf("radius %v has room %v from %v to %v", radius, least, at, next)
				}
				spare, at = spare-at.Dist(next), next
			}
			if spare < -1e-9 {
				t.Fatalf("smoothing made the path %v longer", -spare)
			}
			pos = follow(t, g, pos, waypoints, radius, rng.IntN(400))
			g.Fill(randomFootprint(rng, g), true)
			g.Set(nav.CellAt(pos), false)
		}
	}
}

// follow slides along waypoints for at most the given number of steps.
func follow(t *testing.T, g *nav.Grid, pos geom.Vec, waypoints []geom.Vec, radius float64, steps int) geom.Vec {
	t.Helper()
	for ; steps > 0 && len(waypoints) > 0; steps-- {
		want := pos.Toward(waypoints[0], 0.13)
		got := g.Slide(pos, want.Sub(pos), radius)
		if got.Dist(want) > 1e-5 || g.CanWalk(pos, pos, radius) && !g.CanWalk(got, waypoints[0], radius) {
			t.Fatalf("radius %v at %v bound for %v slid to %v", radius, pos, waypoints[0], got)
		}
		pos = got
		if want == waypoints[0] {
			waypoints = waypoints[1:]
		}
	}
	return pos
}

func TestSmoothCrossesOpenGroundInOneLegAndOnlyAppends(t *testing.T) {
	g, from, kept := nav.NewGrid(20, 20), geom.V(1.1, 1.9), []geom.Vec{geom.V(3.5, 3.5)}
	path, _ := new(nav.Finder).Search(g, from, nav.To(cell(17, 6)), nil)
	if got := g.Smooth(from, path, 0.5, kept); len(got) != 2 || got[0] != geom.V(3.5, 3.5) || got[1] != geom.V(17.5, 6.5) {
		t.Errorf("waypoints %v", got)
	}
	if got := g.Smooth(from, nil, 0.5, kept); len(got) != 1 {
		t.Errorf("no path gave the waypoints %v", got)
	}
}

func TestSlideNeverGoesDeeperThroughWallsOrFaster(t *testing.T) {
	var finder nav.Finder
	rng := rand.New(rand.NewPCG(7, 7))
	for range rounds(600) {
		g, radius := randomGrid(rng), randomRadius(rng)
		start := randomCell(rng, g, 0)
		g.Set(start, false)
		pos := randomPoint(rng, start)
		allowed, fits := 0.0, false
		for range 60 {
			allowed, fits = max(allowed, min(room(g, pos), radius)), fits || g.CanWalk(pos, pos, radius)
			delta := randomDelta(rng)
			next := g.Slide(pos, delta, radius)
			if room(g, next) < allowed-1e-9 || fits && !g.CanWalk(next, next, radius) || g.Blocked(nav.CellAt(next)) ||
				!finder.Reachable(g, pos, nav.To(nav.CellAt(next))) || pos.Dist(next) > delta.Len()+2e-6 {
				t.Fatalf("radius %v at %v moved by %v to %v, with room %v", radius, pos, delta, next, room(g, next))
			}
			pos = next
		}
	}
}

func TestSlideCases(t *testing.T) {
	g := draw(
		"...#...",
		"...#...",
		".......",
		"...#...",
		"...#...",
	)
	nan, inf := math.NaN(), math.Inf(1)
	for name, c := range map[string]struct {
		from, delta geom.Vec
		radius      float64
		want        geom.Vec
	}{
		"open ground":               {geom.V(1, 1), geom.V(0.3, 0.4), 0.3, geom.V(1.3, 1.4)},
		"stops at a wall":           {geom.V(1, 1), geom.V(1e300, 0), 0.25, geom.V(2.75, 1)},
		"stops at the edge":         {geom.V(1, 1), geom.V(-9, -math.MaxFloat64), 0.25, geom.V(1, 0.25)},
		"slides along a wall":       {geom.V(2.75, 0.5), geom.V(1, 0.5), 0.25, geom.V(2.75, 1)},
		"rounds a corner":           {geom.V(2.5, 2.1), geom.V(2, 0), 0.5, geom.V(4.1, 2.5)},
		"rounds it the other way":   {geom.V(4.5, 2.9), geom.V(-2, 0), 0.5, geom.V(2.9, 2.5)},
		"does not round when asked": {geom.V(2.5, 2.1), geom.V(1, -0.05), 0.5, geom.V(2.5, 2.05)},
		"overlaps and pushes in":    {geom.V(2.9, 1), geom.V(1, 0), 0.3, geom.V(2.9, 1)},
		"overlaps and walks along":  {geom.V(2.9, 0.5), geom.V(0, 1), 0.3, geom.V(2.9, 1.5)},
		"overlaps and walks out":    {geom.V(2.9, 1), geom.V(-1, 0), 0.3, geom.V(1.9, 1)},
		"buried and idle":           {geom.V(3.4, 0.5), geom.V(0, 0), 0.3, geom.V(3.4, 0.5)},
		"buried and pushing":        {geom.V(3.4, 0.5), geom.V(9, 0), 0.3, geom.V(2.7, 0.5)},
		"NaN delta":                 {geom.V(1, 1), geom.V(nan, 1), 0.3, geom.V(1, 1)},
		"infinite delta":            {geom.V(1, 1), geom.V(1, -inf), 0.3, geom.V(1, 1)},
		"NaN radius":                {geom.V(1, 1), geom.V(9, 0), nan, geom.V(3-1e-6, 1)},
		"huge radius":               {geom.V(1, 1), geom.V(9, 0), inf, geom.V(2.5, 1)},
	} {
		if got := g.Slide(c.from, c.delta, c.radius); !(got.Dist(c.want) < 1e-8) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestSteeringDiagonallyAlongAWallFindsTheDoor(t *testing.T) {
	across, down := draw("...#...", "...#...", ".......", "...#...", "...#..."), draw(".....", ".....", "##.##", ".....", ".....")
	a, b := geom.V(2.5, 0.5), geom.V(0.5, 1.5)
	for range 100 {
		a, b = across.Slide(a, geom.V(0.047, 0.047), 0.5), down.Slide(b, geom.V(0.047, 0.047), 0.5)
	}
	if a.X < 4 || b.Y < 3 {
		t.Errorf("the walkers stopped at %v and %v", a, b)
	}
}

func TestABuriedWalkerGetsOutWhereItsPathStarts(t *testing.T) {
	var finder nav.Finder
	rng := rand.New(rand.NewPCG(8, 8))
	for range rounds(100) {
		g, radius := randomGrid(rng), randomRadius(rng)
		f := randomFootprint(rng, g)
		g.Fill(f, true)
		g.Set(randomCell(rng, g, 0), false)
		pos := randomPoint(rng, cell(f.X+rng.IntN(f.W), f.Y+rng.IntN(f.H)))
		path, _ := finder.Search(g, pos, nav.To(cell(0, 0)).OrNearest(), nil)
		deep := depth(g, pos)
		if exit := footprint(path[0].X, path[0].Y, 1, 1).Rect(); exit.Clamp(pos).Dist(pos) != deep {
			t.Fatalf("%v is not the nearest free cell to %v", path[0], pos)
		}
		for steps := int(deep/0.4) + 3; g.Blocked(nav.CellAt(pos)); steps-- {
			pos = g.Slide(pos, randomDelta(rng).Unit().Scale(0.4), radius)
			now := depth(g, pos)
			if now > deep || steps == 0 {
				t.Fatalf("at %v, %v deep after %v, with %d steps left", pos, now, deep, steps)
			}
			deep = now
		}
	}
}

// A change to this hash changes how recorded games play.
func TestPathsWorkAndMovementHaveTheSameBitsEverywhere(t *testing.T) {
	var finder nav.Finder
	rng, hash := rand.New(rand.NewPCG(9, 9)), fnv.New64a()
	record := func(values ...float64) {
		if err := binary.Write(hash, binary.LittleEndian, values); err != nil {
			t.Fatal(err)
		}
	}
	for range 300 {
		g, radius := randomGrid(rng), randomRadius(rng)
		pos := randomPoint(rng, randomCell(rng, g, 1))
		for _, goal := range []nav.Goal{nav.To(randomCell(rng, g, 1)), nav.Beside(randomFootprint(rng, g))} {
			path, res := finder.Search(g, pos, goal.OrNearest(), nil)
			record(res.Length, float64(res.Work))
			for _, p := range g.Smooth(pos, path, radius, nil) {
				record(p.X, p.Y)
			}
			for range 10 {
				pos = g.Slide(pos, randomDelta(rng), radius)
				record(pos.X, pos.Y)
			}
		}
	}
	if got, want := hash.Sum64(), uint64(0x8f5bd3707480c8c6); got != want {
		t.Errorf("hash %#x, want %#x", got, want)
	}
}
