package level_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
)

var everywhere = geom.Rect{}.Grow(1e12)

// filesOf takes name, content, name, content.
func filesOf(files ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(files, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return fsys
}

// loadWith reads the first of the files.
func loadWith(t *testing.T, loader level.Loader, files ...string) []*level.Level {
	t.Helper()
	levels, err := loader.LoadAll(filesOf(files...), files[0])
	if err != nil {
		t.Fatal(err)
	}
	return levels
}

// describe returns a line for everything that a game can read from a level, but its name and origin.
func describe(l *level.Level) (lines []string) {
	note := func(values ...any) { lines = append(lines, fmt.Sprintln(values...)) }
	object := func(o *level.Object) {
		note("object", o.ID, o.Name, o.Class, o.Shape, o.Points, o.Anchor, o.Rotation, o.Flip, o.Text, o.Visible, o.Opacity, o.Solid, o.OneWay, o.Properties)
		for _, p := range o.Pictures {
			note("picture", p.Tile.ID, p.Corners)
		}
	}
	note(l.Width, l.Height, l.Orientation, l.TileSize, l.Class, l.Background, l.ParallaxOrigin, l.RightToLeft, l.BottomToTop, l.Properties)
	note(l.ProjectedBounds(), l.Grid.Stamp())
	for _, t := range l.Tiles {
		note("tile", t.Tileset, t.ID, t.Image.Name, t.Source, t.Size, t.Offset, t.Solid, t.OneWay, t.Class, t.Properties, t.TilesetProperties)
		for _, f := range t.Frames {
			note("frame", f.Tile.ID, f.Duration)
		}
		for _, shape := range t.Shapes {
			object(shape)
		}
	}
	for _, layer := range l.Layers {
		note("layer", layer.Kind, layer.Name, layer.Class, layer.Visible, layer.Solid, layer.Opacity, layer.Tint, layer.Offset,
			layer.Parallax, layer.Blend, layer.Properties, layer.RepeatX, layer.RepeatY)
		if layer.Image != nil {
			note(layer.Image.Name)
		}
		for p := range layer.TilesIn(everywhere, 0) {
			note(p.Cell, p.Tile.ID, p.Flip, p.Box)
		}
		for _, o := range layer.Objects {
			object(o)
		}
	}
	return lines
}

var longNumber = regexp.MustCompile(`\d+\.\d{5,}`)

// rounded shortens numbers, of which Tiled writes 6 digits in XML and 15 in JSON.
func rounded(line string) string {
	return longNumber.ReplaceAllStringFunc(line, func(number string) string {
		f, _ := strconv.ParseFloat(number, 64) // it matched
		return fmt.Sprintf("%.3f", f)
	})
}

func sameLevel(t *testing.T, what string, got, want *level.Level) {
	t.Helper()
	a, b := append(describe(got), "the end"), append(describe(want), "the end")
	for i := range min(len(a), len(b)) {
		if rounded(a[i]) != rounded(b[i]) {
			t.Errorf("%s: got\n%swant\n%s", what, a[i], b[i])
			return
		}
	}
}

// wallsOf draws the solid cells like picture, and then lists the shapes.
func wallsOf(l *level.Level) string {
	walls := l.Walls()
	parts := []string{picture(&level.Level{Width: l.Width, Height: l.Height, Grid: walls.Cells})}
	for _, w := range walls.Shapes {
		kind := map[level.Shape]string{level.Rectangle: "box", level.Polygon: "polygon", level.Polyline: "line", level.Ellipse: "ellipse"}[w.Shape]
		if w.OneWay {
			kind = "one-way " + kind
		}
		if box := w.Bounds(); w.Shape == level.Rectangle || w.Shape == level.Ellipse {
			w.Points = []geom.Vec{box.Min, box.Max}
		}
		parts = append(parts, fmt.Sprintf("%s %.4g", kind, w.Points))
	}
	return strings.Join(parts, "; ")
}
