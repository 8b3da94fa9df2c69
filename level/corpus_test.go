package level_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lafriks/go-tiled"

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

func TestPublicTiledMapsMatchOrAreRefused(t *testing.T) {
	table, text := outsideFile(t, "tiled/expected.tsv")
	for _, line := range strings.Split(strings.TrimRight(text, "\r\n"), "\n")[1:] {
		row := strings.Split(line, "\t")
		t.Run(row[0], func(t *testing.T) {
			path := filepath.Join(filepath.Dir(table), row[0])
			l, err := level.LoadFile(path)
			if cause := refusal(row); cause != "" {
				wantError(t, err, path+":", cause)
				wantError(t, err, path+":", "in Tiled, ")
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			equal(t, "summary", summarize(t, l, path), strings.Join(slices.Concat(row[2:4], row[5:9]), "|"))
			for _, tile := range l.Tiles {
				if _, err := tile.Image.Decode(); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func refusal(row []string) string {
	switch {
	case !strings.HasSuffix(row[0], ".tmx"):
		return "JSON"
	case row[1] != "orthogonal":
		return row[1]
	case row[4] == "1":
		return "infinite"
	case strings.Contains(row[9], "zstd"):
		return "zstd"
	case strings.Contains(row[9], "external-json-ts"):
		return "JSON"
	}
	return ""
}

// summarize also holds each tile's source rectangle to go-tiled's.
func summarize(t *testing.T, l *level.Level, path string) string {
	t.Helper()
	peer, err := tiled.LoadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var layers []string
	var flipped, sum uint64
	for _, layer := range l.Layers {
		if layer.Kind == level.TileLayer {
			layers = append(layers, fmt.Sprint(layer.Name, "=", layer.TileCount()))
		}
		for i := range l.Width * l.Height {
			tile, flip := layer.At(nav.Cell{X: i % l.Width, Y: i / l.Width})
			if tile == nil {
				continue
			}
			set := peer.Tilesets[slices.IndexFunc(peer.Tilesets, func(s *tiled.Tileset) bool { return s.Name == tile.Tileset })]
			if set.Image != nil {
				equal(t, "source", tile.Source, set.GetTileRect(uint32(tile.ID)))
			}
			sum += uint64(set.FirstGID) + uint64(tile.ID) + uint64(flip)<<29
			flipped += uint64(min(flip, 1))
		}
	}
	return fmt.Sprintf("%d|%d|%s|%d|%d|%d", l.Width, l.Height, strings.Join(layers, ";"), len(l.Objects), flipped, sum)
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
