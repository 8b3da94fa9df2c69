package level_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickwork/tickwork/level"
)

// largeLevels returns one level in each form: a square with a tile in every cell,
// of which a sixth is solid, and an object to 256 cells. Its side is a multiple of 16.
func largeLevels(side int) map[string]string {
	list := func(n int, item func(i int) string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = item(i)
		}
		return strings.Join(items, ",")
	}
	cells := func(n int) string { return list(n, func(i int) string { return fmt.Sprint(1 + i*7/3%6) }) }
	blocks := func(format string, scale int) string {
		return list(side*side/256, func(i int) string { return fmt.Sprintf(format, i%(side/16)*scale, i/(side/16)*scale) })
	}
	size := strings.NewReplacer(`"4"`, fmt.Sprintf(`"%d"`, side), ": 4,", fmt.Sprintf(": %d,", side))
	things := objects(strings.ReplaceAll(blocks(`<object x="%d" y="%d" width="16" height="16"/>`, 256), ",", ""))
	return map[string]string{
		"tmx": size.Replace(tmx(sheet + `<layer><data encoding="csv">` + cells(side*side) + "</data></layer>" + things)),
		"infinite": infinite("orthogonal", sheet+`<layer><data encoding="csv">`+
			blocks(`<chunk x="%d" y="%d" width="16" height="16">`+cells(256)+"</chunk>", 16)+"</data></layer>"+things),
		"tmj": size.Replace(tmj(`"tilesets": [{"firstgid": 1, ` + setJSON[1:] + `], "layers": [{"type": "tilelayer", "data": [` + cells(side*side) +
			`]}, {"type": "objectgroup", "objects": [` + blocks(`{"x": %d, "y": %d, "width": 16, "height": 16}`, 256) + `]}]`)),
		"ldtk": fmt.Sprintf(`{%s, "levels": [{"pxWid": %d, "pxHei": %[2]d, "layerInstances": [
			{"__type": "Entities", "__gridSize": 8, "layerDefUid": 1, "entityInstances": [%s]},
			{"__type": "IntGrid", "__gridSize": 8, "layerDefUid": 2, "__tilesetDefUid": 5, "__cWid": %d, "__cHei": %[4]d, "intGridCsv": [%s], "autoLayerTiles": [%s]}]}]}`,
			caveDefs, 8*side, blocks(`{"__identifier": "a", "defUid": 4, "px": [%d,%d], "__pivot": [0,0], "width": 8, "height": 8}`, 128), side, cells(side*side),
			list(side*side, func(i int) string {
				return fmt.Sprintf(`{"px":[%d,%d],"src":[%d,0],"f":0,"t":0,"d":[1,%d],"a":1}`, i%side*8, i/side*8, i%4*8, i)
			})),
	}
}

// BenchmarkLoad's larger levels have ten times the cells of its smaller ones.
func BenchmarkLoad(b *testing.B) {
	for _, side := range []int{304, 960} {
		texts := largeLevels(side)
		for _, form := range []string{"tmx", "tmj", "infinite", "ldtk"} {
			fsys := fstest.MapFS{"m": {Data: []byte(texts[form])}}
			b.Run(fmt.Sprint(form, "/", side), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					l, err := level.Load(fsys, "m")
					if err != nil || l.TileCount() != side*side {
						b.Fatal("not every tile was read: ", err)
					}
				}
			})
		}
	}
}
