package assets_test

import (
	"image"
	"maps"
	"math"
	"testing"

	"github.com/lafriks/go-tiled"

	"github.com/tickwork/tickwork/assets"
)

type cells = map[image.Point]bool

// village returns the level's walkable cells and its objects by class.
func village(t *testing.T) (walkable cells, objects map[string][]*tiled.Object) {
	t.Helper()
	m, err := tiled.LoadFile(assets.Level, tiled.WithFileSystem(assets.FS()))
	if err != nil {
		t.Fatal(err)
	}
	if m.Width != 48 || m.Height != 32 {
		t.Fatalf("the village is %d by %d, want 48 by 32", m.Width, m.Height)
	}
	walkable = cells{}
	for i := range m.Width * m.Height {
		solid := false
		for _, layer := range m.Layers {
			if at := layer.Tiles[i]; !at.IsNil() {
				tile, err := at.Tileset.GetTilesetTile(at.ID) // an error means a tile with no properties
				solid = solid || err == nil && tile.Properties.GetBool("solid")
			}
		}
		if !solid {
			walkable[image.Pt(i%m.Width, i/m.Width)] = true
		}
	}
	objects = map[string][]*tiled.Object{}
	for _, o := range m.ObjectGroups[0].Objects {
		class := o.Type //nolint:staticcheck // Tiled 1.10 writes an object's class as "type"
		objects[class] = append(objects[class], o)
	}
	return walkable, objects
}

func cellOf(o *tiled.Object) image.Point { return image.Pt(int(o.X)/16, int(o.Y)/16) }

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
			if p := cellOf(o); !walkable[p] || !reached[p] || math.Mod(o.X, 16) != 8 || math.Mod(o.Y, 16) != 8 {
				t.Errorf("the %s at %v,%v is blocked, cut off or off centre", class, o.X, o.Y)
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
		if o.Properties.GetInt("wood") <= 0 {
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
