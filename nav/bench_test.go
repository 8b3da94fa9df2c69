package nav_test

import (
	"math/rand/v2"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// BenchmarkSearch solves, as one operation, 100 problems spread evenly over a
// map's lengths. Both sides return every cell of the path.
func BenchmarkSearch(b *testing.B) {
	for _, name := range mapNames {
		b.Run("map="+name, func(b *testing.B) {
			g, all := loadMap(b, name)
			problems := make([]problem, 100)
			for i := range problems {
				problems[i] = all[(2*i+1)*len(all)/(2*len(problems))]
			}
			compareSearches(b, g, problems)
		})
	}
}

// BenchmarkShortSearch is BenchmarkSearch for trips of 5 to 30 cells.
func BenchmarkShortSearch(b *testing.B) {
	g, all := loadMap(b, "AR0011SR")
	var problems []problem
	for _, p := range all {
		if p.length >= 5 && p.length <= 30 {
			problems = append(problems, p)
		}
	}
	compareSearches(b, g, problems)
}

func compareSearches(b *testing.B, g *nav.Grid, problems []problem) {
	var path []nav.Cell
	run := func(impl string, search func(problem)) {
		b.Run("impl="+impl, func(b *testing.B) {
			pass := func() {
				for _, p := range problems {
					search(p)
					if path[len(path)-1] != p.to {
						b.Fatalf("%v was not solved", p)
					}
				}
			}
			pass()
			b.ReportAllocs()
			for b.Loop() {
				pass()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(problems)), "ns/search")
		})
	}
	var finder nav.Finder
	run("tickwork", func(p problem) { path, _ = finder.Search(g, p.from.Center(), nav.To(p.to), path[:0]) })
	peer := newAStar(g)
	run("astar", func(p problem) { path = peer.search(p.from, p.to, false, path[:0]) })
}

// BenchmarkReachableAfterChange times the most that one new building can cost
// a Finder: mending its index and labelling the regions again.
func BenchmarkReachableAfterChange(b *testing.B) {
	g, problems := loadMap(b, "AR0011SR")
	rng := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		c := randomCell(rng, g, 0)
		g.Fill(footprint(c.X, c.Y, 2, 2), true)
	}
	p := problems[len(problems)-1]
	g.Set(p.to, false)
	var finder nav.Finder
	for b.Loop() {
		g.Set(cell(256, 256), !g.Blocked(cell(256, 256)))
		finder.Reachable(g, p.from.Center(), nav.To(p.to))
	}
}

func BenchmarkSlide(b *testing.B) {
	g := nav.NewGrid(64, 64)
	for name, from := range map[string]geom.Vec{"open": geom.V(9.1, 9.9), "wall": geom.V(9.1, 0.3)} {
		b.Run("ground="+name, func(b *testing.B) {
			for b.Loop() {
				g.Slide(from, geom.V(0.05, -0.05), 0.3)
			}
		})
	}
}
