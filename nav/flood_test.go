package nav_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
)

// countSteps lowers each free cell to one more than its neighbours until nothing changes.
func countSteps(g *nav.Grid, from nav.Cell) map[nav.Cell]int {
	steps, all := map[nav.Cell]int{from: 0}, nav.Footprint{W: g.Width(), H: g.Height()}
	for changed := true; changed; {
		changed = false
		for c := range all.Cells() {
			for other, n := range steps {
				if old, ok := steps[c]; !g.Blocked(c) && c.Steps(other) == 1 && (!ok || n+1 < old) {
					steps[c], changed = n+1, true
				}
			}
		}
	}
	return steps
}

func TestAFloodCountsTheShortestWalksWithinItsLimit(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		g := nav.NewGrid(1+r.IntN(9), 1+r.IntN(9))
		for c := range (nav.Footprint{W: g.Width(), H: g.Height()}).Cells() {
			g.Set(c, r.IntN(4) == 0)
		}
		from, limit := nav.Cell{X: r.IntN(g.Width()), Y: r.IntN(g.Height())}, []int{0, 1, 3, math.MaxInt}[round%4]
		flood, steps, reached := g.Flood(from, limit), countSteps(g, from), 0
		for c := range (nav.Footprint{X: -1, Y: -1, W: 11, H: 11}).Cells() {
			want, ok := steps[c]
			if ok && want <= limit {
				reached++
			} else {
				want = -1
			}
			assert.Equal(t, flood.Steps(c), want)
			assert.Equal(t, slices.Contains(flood.Cells, c), want >= 0)
			if next := flood.Next(c, nil); want > 0 {
				assert.Equal(t, [2]int{next.Steps(c), steps[next]}, [2]int{1, want - 1})
			} else {
				assert.Equal(t, next, c)
			}
		}
		assert.Equal(t, len(flood.Cells), reached)
		assert.Equal(t, slices.IsSortedFunc(flood.Cells, func(a, b nav.Cell) int { return steps[a] - steps[b] }), true)
	}
}

func TestAFloodFromOffTheGridReachesNothing(t *testing.T) {
	g := nav.NewGrid(2, 2)
	for _, flood := range []*nav.Flood{g.Flood(nav.Cell{X: -1}, 5), g.Flood(nav.Cell{}, -1)} {
		assert.Equal(t, [2]int{len(flood.Cells), flood.Steps(nav.Cell{})}, [2]int{0, -1})
	}
}

func TestTheCellsOfAFootprintComeRowByRow(t *testing.T) {
	assert.Equal(t, fmt.Sprint(slices.Collect(nav.Footprint{X: -1, Y: 3, W: 2, H: 2}.Cells())), "[{-1 3} {0 3} {-1 4} {0 4}]")
	assert.Equal(t, fmt.Sprint(slices.Collect(nav.Cell{X: 4, Y: 5}.Footprint().Cells())), "[{4 5}]")
	assert.Equal(t, len(slices.Collect(nav.Footprint{W: -1, H: math.MaxInt}.Cells())), 0)
	for range (nav.Footprint{W: 2, H: 2}).Cells() {
		break // an iterator that went on would panic
	}
}

func ExampleGrid_Flood() {
	grid, hero := nav.NewGrid(8, 8), nav.Cell{X: 1, Y: 1}
	monsters := []nav.Cell{{X: 2, Y: 1}, {X: 2, Y: 2}, {X: 2, Y: 3}}
	free := func(c nav.Cell) bool { return c != hero && !slices.Contains(monsters, c) }

	flood := grid.Flood(hero, 12)
	for i, at := range monsters {
		monsters[i] = flood.Next(at, free)
	}
	fmt.Println(monsters)
	// Output: [{2 1} {1 2} {1 3}]
}
