package bench

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lafriks/go-tiled"

	"github.com/tickwork/tickwork/level"
)

// BenchmarkReadTMX reads a map with a tile in every cell and an object to 256 cells.
// go-tiled builds no grid from it.
func BenchmarkReadTMX(b *testing.B) {
	const side = 304
	cells, random := make([]string, side*side), seeded()
	for i := range cells {
		cells[i] = fmt.Sprint(1 + random.IntN(6))
	}
	files := fstest.MapFS{"m.tmx": {Data: fmt.Appendf(nil, `<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="16" tileheight="16">
		<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png" width="96" height="16"/><tile id="1" type="collision"/></tileset>
		<layer width="%[1]d" height="%[1]d"><data encoding="csv">%s</data></layer><objectgroup>%s</objectgroup></map>`,
		side, strings.Join(cells, ","), strings.Repeat(`<object x="32" y="48" width="16" height="16"/>`, len(cells)/256))}}

	b.Run("impl=tickwork", func(b *testing.B) {
		measure(b, len(cells), func() {
			l, err := level.Load(files, "m.tmx")
			check(b, "error", err, nil)
			check(b, "tiles", l.TileCount(), len(cells))
		})
	})
	b.Run("impl=go-tiled", func(b *testing.B) {
		measure(b, len(cells), func() {
			m, err := tiled.LoadFile("m.tmx", tiled.WithFileSystem(files))
			check(b, "error", err, nil)
			check(b, "tiles", len(m.Layers[0].Tiles), len(cells))
		})
	})
}
