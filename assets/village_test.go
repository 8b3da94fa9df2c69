package assets_test

import (
	"image"
	"maps"
	"testing"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

type cells = map[image.Point]bool

// village returns the level's walkable cells and its objects by class.
func village(t *testing.T) (walkable cells, objects map[string][]*level.Object) {
	t.Helper()
	m, err := level.Load(assets.FS(), assets.Level)
	if err != nil {
		t.Fatal(err)
	}
	if m.Width != 48 || m.Height != 32 {
		t.Fatalf("the village is %d by %d, want 48 by 32", m.Width, m.Height)
	}
	walkable = cells{}
	for i := range m.Width * m.Height {
		if !m.Grid.Blocked(nav.Cell{X: i % m.Width, Y: i / m.Width}) {
			walkable[image.Pt(i%m.Width, i/m.Width)] = true
		}
	}
	objects = map[string][]*level.Object{}
	for _, o := range m.Objects {
		objects[o.Class] = append(objects[o.Class], o)
	}
	return walkable, objects
}

func cellOf(o *level.Object) image.Point { return image.Point(nav.CellAt(o.Center())) }

func flood(walkable cells, from image.Point) cells {
	reached := cells{from: true}
	for queue := []image.Point{from}; len(queue) > 0; queue = queue[1:] {
		for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if p := queue[0].Add(step); walkable[p] && !reached[p] {
				reached[p], queue = true, append(queue, p)
			}
		}
	}
	return reached
}

func TestObjectsStandAtTheCentresOfReachableCells(t *testing.T) {
	walkable, objects := village(t)
	reached := flood(walkable, cellOf(objects["hero"][0]))
	for class, want := range map[string]int{"hero": 1, "villager": 5, "bell": 1, "tree": 20} {
		if len(objects[class]) != want {
			t.Errorf("%d objects of class %s, want %d", len(objects[class]), class, want)
		}
		for _, o := range objects[class] {
			if p := cellOf(o); !walkable[p] || !reached[p] || o.Center() != nav.Cell(p).Center() {
				t.Errorf("the %s at %v is blocked, cut off or off centre", class, o.Center())
			}
		}
	}
}

func TestVillagersHaveDistinctNamesAndTreesHaveWood(t *testing.T) {
	_, objects := village(t)
	used := map[string]bool{"": true}
	for _, o := range objects["villager"] {
		if used[o.Name] {
			t.Errorf("villager %d is named %q", o.ID, o.Name)
		}
		used[o.Name] = true
	}
	for _, o := range objects["tree"] {
		if wood, _ := o.Properties.Int("wood"); wood <= 0 {
			t.Errorf("tree %d has no wood", o.ID)
		}
	}
}

func TestOnlyTheIslandIsCutOffEvenWithTreesAndBellBlocked(t *testing.T) {
	walkable, objects := village(t)
	for _, o := range append(objects["tree"], objects["bell"]...) {
		delete(walkable, cellOf(o))
	}
	reached := flood(walkable, cellOf(objects["hero"][0]))
	maps.DeleteFunc(walkable, func(p image.Point, _ bool) bool { return reached[p] })
	if island := flood(walkable, image.Pt(34, 24)); !maps.Equal(walkable, island) {
		t.Errorf("cut off: %v\nthe island: %v", walkable, island)
	}
}

func TestTheNorthWestIsOpenAndOnlyTheBridgeCrossesTheStream(t *testing.T) {
	walkable, _ := village(t)
	for y := 3; y <= 9; y++ {
		for x := 3; x <= 14; x++ {
			if !walkable[image.Pt(x, y)] {
				t.Errorf("cell %d,%d is blocked", x, y)
			}
		}
	}
	for y := 9; y <= 20; y++ {
		if got := walkable[image.Pt(31, y)]; got != (y == 15 || y == 16) {
			t.Errorf("cell 31,%d: walkable is %t", y, got)
		}
	}
}
