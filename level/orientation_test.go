package level_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

// oriented returns a map of 4 by 4 cells of 32 by 16 pixels.
func oriented(attrs, body string) string {
	return `<map width="4" height="4" tilewidth="32" tileheight="16" ` + attrs + ">" + sheet + body + "</map>"
}

// orientations gives the size of each map, and the order and the bottom left
// corners of four tiles, in pixels. All but the oblique are as tmxrasterizer draws them.
var orientations = map[string]string{
	`orientation="orthogonal" renderorder="left-up"`:                      "128x64 1,1@32,32 0,1@0,32 1,0@32,16 0,0@0,16",
	`orientation="isometric" renderorder="left-up"`:                       "128x64 0,0@48,16 0,1@32,24 1,0@64,24 1,1@48,32",
	`orientation="staggered" staggeraxis="y" staggerindex="odd"`:          "144x40 0,0@0,16 1,0@32,16 0,1@16,24 1,1@48,24",
	`orientation="staggered" staggeraxis="x" staggerindex="even"`:         "80x72 1,0@16,16 0,0@0,24 1,1@16,32 0,1@0,40",
	`orientation="hexagonal" hexsidelength="8" staggerindex="even"`:       "144x52 0,0@16,16 1,0@48,16 0,1@0,28 1,1@32,28",
	`orientation="hexagonal" hexsidelength="12" staggeraxis="x"`:          "98x72 0,0@0,16 1,0@22,24 0,1@0,32 1,1@22,40",
	`orientation="oblique" skewx="-8" skewy="4" renderorder="right-down"`: "160x80 0,0@-8,16 1,0@24,20 0,1@-16,32 1,1@16,36",
}

func pixels(l *level.Level, p geom.Vec) image.Point {
	return image.Pt(int(math.Round(p.X*float64(l.TileSize.X))), int(math.Round(p.Y*float64(l.TileSize.Y))))
}

func TestTilesAreDrawnWhereAndInTheOrderThatTiledDraws(t *testing.T) {
	for attrs, want := range orientations {
		l := mustLoad(t, oriented(attrs, layer("", 1, 1, 0, 0, 1, 1)))
		size := pixels(l, l.ProjectedBounds().Size())
		got := fmt.Sprintf("%dx%d", size.X, size.Y)
		for p := range l.Layers[0].TilesIn(everywhere, 0) {
			corner := pixels(l, geom.V(p.Box.Min.X, p.Box.Max.Y))
			got += fmt.Sprintf(" %d,%d@%d,%d", p.Cell.X, p.Cell.Y, corner.X, corner.Y)
		}
		equal(t, attrs, got, want)
	}
}

func TestTilesInAnAreaAreExactlyThoseThatOverlapIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	const tall = `<tileset firstgid="9"><tileoffset x="-70" y="30"/><tile id="0"><image source="a" width="20" height="90"/></tile></tileset>`
	for attrs := range orientations {
		cells := strings.Repeat("1,9,2147483657,", 300)
		l := mustLoad(t, strings.Replace(oriented(attrs, tall+`<layer><data encoding="csv">`+cells+`</data></layer>`), `width="4" height="4"`, `width="30" height="30"`, 1))
		all := slices.Collect(l.Layers[0].TilesIn(everywhere, 0))
		equal(t, attrs+": tiles", len(all), 900)
		for range 50 {
			area := geom.Rect{Max: geom.V(rng.Float64()*9, rng.Float64()*9)}.Add(geom.V(rng.Float64()*40-10, rng.Float64()*40-10))
			want := slices.DeleteFunc(slices.Clone(all), func(p level.PlacedTile) bool { return !p.Box.Overlaps(area) })
			if !slices.Equal(slices.Collect(l.Layers[0].TilesIn(area, 0)), want) {
				t.Fatalf("%s: other tiles than the %d that overlap %v", attrs, len(want), area)
			}
		}
	}
}

func TestPickingFindsTheCellThatIsDrawnThere(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for attrs := range orientations {
		l := mustLoad(t, oriented(attrs, ""))
		for range 300 {
			c := nav.Cell{X: rng.IntN(9) - 4, Y: rng.IntN(9) - 4}
			equal(t, attrs+": the grid's cell at the centre", nav.CellAt(l.CellCenter(c)), c)
			equal(t, attrs+": the cell at the grid's centre", l.CellAt(c.Center()), c)
			if l.Orientation == level.Oblique {
				equal(t, attrs, l.CellAt(l.Unproject(l.Project(c.Center()))), c)
				continue
			}
			// A point of the cell's box is in the cell unless it is past a slanted edge.
			dx, dy := rng.Float64()*2-1, rng.Float64()*2-1
			inside := math.Abs(dx)+math.Abs(dy) < 1 || l.Orientation == level.Orthogonal
			if strings.Contains(attrs, `length="8"`) {
				inside = math.Abs(dy) < 1-math.Abs(dx)*8/16
			} else if strings.Contains(attrs, `length="12"`) {
				inside = math.Abs(dx) < 1-math.Abs(dy)*20/32
			}
			picked := l.CellAt(l.Unproject(l.Project(l.CellCenter(c)).Add(geom.V(dx/2, dy/2))))
			if (picked == c) != inside {
				t.Fatalf("%s: %g,%g from the centre of %v picks %v", attrs, dx, dy, c, picked)
			}
		}
		equal(t, attrs+": NaN is on the map", l.Grid.Contains(l.CellAt(geom.V(math.NaN(), 1))), false)
	}
}

func TestIsometricObjectsStandOnTheGrid(t *testing.T) {
	l := mustLoad(t, oriented(`orientation="isometric"`, layer(`offsety="-16"`, 2)+objects(`
		<object name="collision" x="16" y="16" width="32" height="16"/><object gid="2" x="64" y="64" width="32" height="48"/>`)))
	equal(t, "grid", picture(l), "#... .##. .... ...#")
	tree := l.Objects[1]
	near(t, "centre", tree.Center(), 3.5, 3.5)
	near(t, "anchor", tree.Anchor, 4, 4)
	equal(t, "picture", fmt.Sprint(pixels(l, tree.Pictures[0].Corners[0]), pixels(l, tree.Pictures[0].Corners[2])), "(48,16) (80,64)")
}

func TestObjectsBlockTheHexagonsUnderThem(t *testing.T) {
	l := mustLoad(t, oriented(`orientation="hexagonal" hexsidelength="8"`, `<objectgroup name="collision">
		<object x="18" y="16" width="28" height="8"/><object x="66" y="28" width="60" height="8"/><object x="140" y="44"><point/></object></objectgroup>`))
	equal(t, "grid", picture(l), ".... #... ..## ...#")
}

func TestOnlyHexagonalTilesTurnBySixtyDegrees(t *testing.T) {
	for attrs, want := range map[string]level.Flip{"hexagonal": level.FlipX | level.Turn60 | level.Turn120, "staggered": level.FlipX | level.FlipDiagonal} {
		_, flip := mustLoad(t, oriented(`orientation="`+attrs+`"`, layer("", 0xb0000001))).Layers[0].At(nav.Cell{})
		equal(t, attrs, flip, want)
	}
}

func TestOrientationThatCannotBeDrawnIsRefused(t *testing.T) {
	for attrs, cause := range map[string]string{
		`orientation="oblique" skewx="32" skewy="16"`: "on one line", `orientation="staggered" staggeraxis="z"`: "want one of x, y",
		`orientation="staggered" staggerindex="1"`: "even, odd", `orientation="hexagonal" hexsidelength="-1"`: "-1 pixels",
	} {
		_, err := load(oriented(attrs, ""))
		wantError(t, err, "maps/m:1: ", cause)
	}
}
