package level_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

// outsideFile reads public test data, which is kept outside the repository.
func outsideFile(t *testing.T, name string) (path, text string) {
	t.Helper()
	path = filepath.Join("..", "..", "shared", "data", name)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Skipf("the outside test data is absent: %v", err)
	}
	return path, string(data)
}

// outsideTable returns the folder of a table of expected values, and its rows.
func outsideTable(t *testing.T, name string) (folder string, rows [][]string) {
	t.Helper()
	path, text := outsideFile(t, name)
	for _, line := range strings.Split(strings.TrimRight(text, "\r\n"), "\n")[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return filepath.Dir(path), rows
}

func TestPublicTiledMapsHaveTheirCounts(t *testing.T) {
	folder, rows := outsideTable(t, "tiled/expected.tsv")
	for _, row := range rows {
		t.Run(row[0], func(t *testing.T) {
			path := filepath.Join(folder, row[0])
			_, text := outsideFile(t, "tiled/"+row[0])
			text = embeddedName.ReplaceAllString(text, "${0}embedded ") // one shares its name with an external tileset
			l, err := level.Load(overlay{os.DirFS(folder), fstest.MapFS{row[0]: {Data: []byte(text)}}}, row[0])
			if err != nil {
				t.Fatal(err)
			}
			equal(t, "orientation", []string{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}[l.Orientation], row[1])
			if row[4] == "0" { // the size that an infinite map states means nothing
				equal(t, "size", fmt.Sprint(l.Width, l.Height), row[2]+" "+row[3])
			}
			equal(t, "warnings", fmt.Sprint(l.Warnings), "[]")
			equal(t, "summary", summarize(l, firstGIDs(t, path, text)), strings.Join(row[5:9], "|"))
			decoded := map[*level.Image]bool{}
			for _, tile := range l.Tiles {
				if !decoded[tile.Image] {
					decoded[tile.Image] = true
					_, err := tile.Image.Decode()
					equal(t, "error", err, nil)
				}
			}
		})
	}
}

var embeddedName = regexp.MustCompile(`<tileset firstgid="\d+" name="`)

// overlay is a file system with some files replaced.
type overlay struct {
	below fs.FS
	above fstest.MapFS
}

func (o overlay) Open(name string) (fs.File, error) {
	if o.above[name] != nil {
		return o.above.Open(name)
	}
	return o.below.Open(name)
}

// firstGIDs returns those of a map's tilesets by their names, without the loader's help.
func firstGIDs(t *testing.T, path, text string) map[string]uint64 {
	t.Helper()
	type file struct {
		Name     string `xml:"name,attr"`
		Tilesets []struct {
			FirstGID uint64 `xml:"firstgid,attr"`
			Name     string `xml:"name,attr"`
			Source   string `xml:"source,attr"`
		} `xml:"tileset"`
	}
	read := func(data []byte, err error) (f file) {
		if err != nil || json.Unmarshal(data, &f) != nil && xml.Unmarshal(data, &f) != nil {
			t.Fatalf("%s or a tileset of it cannot be read: %v", path, err)
		}
		return f
	}
	first := map[string]uint64{}
	for _, set := range slices.Backward(read([]byte(text), nil).Tilesets) {
		if set.Source != "" {
			set.Name = read(os.ReadFile(filepath.Join(filepath.Dir(path), set.Source))).Name
		}
		first[set.Name] = set.FirstGID
	}
	return first
}

func summarize(l *level.Level, firstGID map[string]uint64) string {
	var layers []string
	var flipped, sum uint64
	for _, layer := range l.Layers {
		if layer.Kind == level.TileLayer {
			layers = append(layers, fmt.Sprint(layer.Name, "=", layer.TileCount()))
		}
		for i := range l.Width * l.Height {
			if tile, flip := layer.At(nav.Cell{X: i % l.Width, Y: i / l.Width}); tile != nil {
				sum += firstGID[tile.Tileset] + uint64(tile.ID) + uint64(flip)<<29
				flipped += uint64(min(flip, 1))
			}
		}
	}
	return fmt.Sprintf("%s|%d|%d|%d", strings.Join(layers, ";"), len(l.Objects), flipped, sum)
}

func TestPublicLDtkLevelsHaveTheirCounts(t *testing.T) {
	folder, rows := outsideTable(t, "ldtk/expected.tsv")
	var got, want []string
	for i, row := range rows {
		want = append(want, strings.Join(row, " "))
		if i > 0 && rows[i-1][0] == row[0] {
			continue
		}
		levels, err := level.LoadAllFile(filepath.Join(folder, row[0]))
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range levels {
			got = append(got, fmt.Sprintf("%s %s %d %d %d %d %d",
				row[0], l.Name, l.Width*l.TileSize.X, l.Height*l.TileSize.Y, l.TileCount(), len(l.Objects), valueCount(l)))
		}
	}
	equal(t, "levels", strings.Join(got, "\n"), strings.Join(want, "\n"))
}

// valueCount counts the IntGrid values that are not zero, each on its layer's own grid.
func valueCount(l *level.Level) int {
	count := 0
	for _, layer := range l.Layers {
		step := int(layer.CellSize.X)
		for y := 0; y < l.Height; y += step {
			for x := 0; x < l.Width; x += step {
				count += min(layer.ValueAt(nav.Cell{X: x, Y: y}).Number, 1)
			}
		}
	}
	return count
}

func TestPublicMovingAIMapsHaveTheirWalkableCells(t *testing.T) {
	for _, name := range []string{"AR0011SR", "Berlin_0_256", "arena", "brc202d", "den312d", "den520d", "maze512-8-0", "random512-20-0"} {
		path, text := outsideFile(t, "movingai/"+name+".map")
		l, err := level.LoadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		free := 0
		for i := range l.Width * l.Height {
			if !l.Grid.Blocked(nav.Cell{X: i % l.Width, Y: i / l.Width}) {
				free++
			}
		}
		equal(t, name, free, strings.Count(text, ".")+strings.Count(text, "G")+strings.Count(text, "S"))
	}
}

func TestPublicMapsAreEqualInXMLAndJSON(t *testing.T) {
	folder, rows := outsideTable(t, "tiled/expected.tsv")
	for _, row := range rows {
		name, isJSON := strings.CutSuffix(filepath.Join(folder, row[0]), ".json")
		if !isJSON {
			continue
		}
		a, errA := level.LoadFile(name + ".json")
		b, errB := level.LoadFile(name + ".tmx")
		if errA != nil || errB != nil {
			t.Fatal(errA, errB)
		}
		sameLevel(t, row[0], a, b)
	}
}
