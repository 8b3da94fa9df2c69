package nav_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

func TestGridIsAFunctionOfItsCells(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range rounds(100) {
		g := randomGrid(rng)
		before, f, blocked := g.Clone(), randomFootprint(rng, g), rng.IntN(2) == 0
		g.Fill(f, blocked)

		want, changed, free := nav.NewGrid(g.Width(), g.Height()), false, true
		for y := -3; y < g.Height()+20; y++ {
			for x := -3; x < g.Width()+20; x++ {
				c := cell(x, y)
				want.Set(c, before.Blocked(c))
				if f.Contains(c) {
					want.Set(c, blocked)
					free = free && !before.Blocked(c)
				}
				changed = changed || want.Blocked(c) != before.Blocked(c)
			}
		}
		if !reflect.DeepEqual(g, want) || g.Validate() != nil {
			t.Fatalf("Fill(%v, %v) differs from setting each cell; Validate: %v", f, blocked, g.Validate())
		}
		if (g.Stamp() != before.Stamp()) != changed || before.Free(f) != free {
			t.Fatalf("%v: changed %v and free %v, but Stamp or Free disagrees", f, changed, free)
		}
	}
}

func TestStampTellsSizesApart(t *testing.T) {
	if nav.NewGrid(3, 4).Stamp() == nav.NewGrid(4, 3).Stamp() {
		t.Error("3x4 and 4x3 have one stamp")
	}
}

func TestZeroGridIsEmptyAndUsable(t *testing.T) {
	var g nav.Grid
	g.Set(cell(0, 0), false)
	g.Fill(footprint(0, 0, 2, 2), false)
	p := geom.V(0, 0)
	if !reflect.DeepEqual(g.Clone(), nav.NewGrid(0, 0)) || g.Validate() != nil || !g.Blocked(cell(0, 0)) ||
		g.CanWalk(p, p, 0.3) || g.Slide(p, geom.V(1, 1), 0.3) != p {
		t.Errorf("zero grid misbehaves: %+v", g)
	}
}

func TestNewGridRefusesBadSizes(t *testing.T) {
	for _, size := range [][2]int{{-1, 1}, {1, -1}, {nav.MaxSize + 1, 1}, {1, math.MaxInt}} {
		func() {
			defer func() {
				if msg := fmt.Sprint(recover()); !strings.Contains(msg, "from 0 to 8192") {
					t.Errorf("NewGrid%v panicked with %s", size, msg)
				}
			}()
			nav.NewGrid(size[0], size[1])
		}()
	}
}

func TestFootprintsDoNotOverflow(t *testing.T) {
	g := nav.NewGrid(3, 3)
	for _, f := range []nav.Footprint{
		footprint(math.MaxInt, 0, math.MaxInt, 3), footprint(math.MinInt, 0, math.MaxInt, 3),
		footprint(1, 1, math.MinInt, 1), footprint(1, 1, 1, 0),
	} {
		g.Fill(f, true)
		if g.Free(f) || f.Contains(cell(1, 1)) || f.Overlaps(footprint(0, 0, 3, 3)) || !g.Free(footprint(0, 0, 3, 3)) {
			t.Errorf("%v touches the grid", f)
		}
	}
	g.Fill(footprint(2, 2, math.MaxInt, math.MaxInt), true)
	if !g.Blocked(cell(2, 2)) || g.Blocked(cell(1, 2)) {
		t.Error("an endless footprint was not clipped to the grid")
	}
}

func TestFootprintsThatTouchDoNotOverlap(t *testing.T) {
	f := footprint(2, 3, 2, 4)
	if f.Rect() != geom.R(2, 3, 4, 7) || f.Overlaps(footprint(4, 3, 1, 1)) || f.Overlaps(footprint(2, 1, 2, 2)) ||
		!f.Overlaps(footprint(3, 6, 5, 5)) || !f.Overlaps(footprint(0, 4, 9, 1)) {
		t.Errorf("%v has the wrong extent", f)
	}
}

func TestCellAtRoundsDownAndClamps(t *testing.T) {
	const far = 1 << 29
	for p, want := range map[geom.Vec]nav.Cell{
		geom.V(0, 2.999):                cell(0, 2),
		geom.V(-0.001, -2):              cell(-1, -2),
		geom.V(1e300, -1e10):            cell(far, -far),
		geom.V(math.NaN(), math.Inf(1)): cell(-far, far),
	} {
		if got := nav.CellAt(p); got != want {
			t.Errorf("CellAt(%v) = %v, want %v", p, got, want)
		}
	}
}

func TestMergeAndReset(t *testing.T) {
	g := draw("#..", "...")
	g.Merge(draw("..#", "#.."))
	g.Merge(draw("##"))
	if g.Stamp() != draw("#.#", "#..").Stamp() || g.Validate() != nil {
		t.Errorf("merged: %+v", g)
	}
	for _, width := range []int{3, 70} {
		g.Reset(width, 2)
		if g.Stamp() != nav.NewGrid(width, 2).Stamp() || g.Validate() != nil {
			t.Errorf("reset: %+v", g)
		}
	}
}

func TestACoveredCellGetsBackItsOwnState(t *testing.T) {
	g := draw("#....#")
	want := func(row string) {
		t.Helper()
		if g.Stamp() != draw(row).Stamp() || g.Validate() != nil {
			t.Errorf("want %s, got %+v", row, g)
		}
	}
	g.Cover(draw("####.."))
	want("####.#")
	g.Set(cell(1, 0), true)
	g.Set(cell(2, 0), false)
	g = g.Clone()
	g.Cover(draw("..###."))
	want("##.###")
	g.Cover(nil)
	want("##...#")
}
