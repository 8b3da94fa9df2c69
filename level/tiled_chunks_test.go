package level_test

import (
	"encoding/base64"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/tickwork/tickwork/nav"
)

// infinite returns an infinite map of cells of 16 pixels whose body starts on line 2.
func infinite(orientation, body string) string {
	return strings.Replace(tmx(body), `"orthogonal"`, `"`+orientation+`" infinite="1"`, 1)
}

func inZstd(t testing.TB, raw []byte) string {
	t.Helper()
	w, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	if err != nil {
		t.Fatal(err)
	}
	return base64.StdEncoding.EncodeToString(w.EncodeAll(raw, nil))
}

func zstdLayer(data string) string {
	return `<layer><data encoding="base64" compression="zstd">` + data + `</data></layer>`
}

func TestZstdGivesTheSameCells(t *testing.T) {
	raw := make([]byte, 64)
	raw[4] = 2
	sameLevel(t, "zstd", mustLoad(t, tmx(sheet+zstdLayer(inZstd(t, raw)))), mustLoad(t, tmx(sheet+layer("", 0, 2))))
}

func TestInfiniteMapIsTheFiniteOneShifted(t *testing.T) {
	rest := func(x, y int) string {
		return fmt.Sprintf(`<imagelayer offsetx="%d" offsety="%d"/><objectgroup><object type="hero" x="%d" y="%d"/></objectgroup>`, x, y, x+24, y+8)
	}
	want := mustLoad(t, tmx(sheet+layer("", 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1)+layer("")+rest(0, 0)))
	want.ParallaxOrigin.X, want.ParallaxOrigin.Y = 3, -5 // it stays with Tiled's 0,0
	for name, data := range map[string]string{
		"csv": `<data encoding="csv"><chunk x="-4" y="4" width="2" height="2">0,0,0,2</chunk><chunk x="0" y="8" width="2" height="1">1,0</chunk>
			<chunk x="900000" y="0" width="1" height="1">0</chunk></data>`,
		"xml": `<data><chunk x="0" y="8" width="1" height="1"><tile gid="1"/></chunk><chunk x="-3" y="5" width="1" height="1"><tile gid="2"/></chunk></data>`,
		"zstd": `<data encoding="base64" compression="zstd"><chunk x="-3" y="5" width="1" height="1">` + inZstd(t, []byte{2, 0, 0, 0}) +
			`</chunk><chunk x="0" y="8" width="1" height="1">` + inZstd(t, []byte{1, 0, 0, 0}) + `</chunk></data>`,
	} {
		l := mustLoad(t, infinite("orthogonal", sheet+"<layer>"+data+`</layer><layer><data encoding="csv"/></layer>`+rest(-48, 80)))
		equal(t, name+": origin", l.Origin, nav.Cell{X: -3, Y: 5})
		sameLevel(t, name, l, want)
	}
	equal(t, "map with no tiles", picture(mustLoad(t, infinite("orthogonal", ""))), ".... .... .... ....")
}

func TestShiftKeepsObjectsOnTheirCellsInEveryOrientation(t *testing.T) {
	// Each object is where Tiled has the centre of its cell -3,-1.
	for orientation, position := range map[string]string{
		"isometric": `x="-40" y="-8"`, `oblique" skewx="5`: `x="-40" y="-8"`, "staggered": `x="-32" y="0"`,
		`hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="even`: `x="-28" y="-8"`,
	} {
		l := mustLoad(t, infinite(orientation, sheet+`<layer><data encoding="csv"><chunk x="-3" y="-1" width="2" height="2">1,1,1,1</chunk></data></layer>`+
			objects(`<object `+position+`><point/></object>`)))
		centre := l.CellCenter(nav.Cell{})
		near(t, orientation, l.Objects[0].Anchor, centre.X, centre.Y)
	}
}

func TestNewFormsCannotClaimMuchMemory(t *testing.T) {
	chunks := func(body string) string {
		return infinite("orthogonal", `<layer name="a"><data encoding="csv">`+body+`</data></layer>`)
	}
	one := func(x, y int) string { return fmt.Sprintf(`<chunk x="%d" y="%d" width="1" height="1">1</chunk>`, x, y) }
	bomb := inZstd(t, make([]byte, 8<<20))
	for _, c := range []struct{ text, cause string }{
		{tmx(zstdLayer(bomb)), "more than the map's 16 cells"},
		{tmx(zstdLayer("AAAAAAAA")), "zstd data is damaged"},
		{tmx(zstdLayer("")), "has 0 cells"},
		{chunks(one(-1e9, 0) + one(1e9, 5)), "with the chunk at 1000000000,5 the tiles span 2000000001 by 6 cells, over the limit"},
		{chunks(one(2e9, 0)), "within the limit"},
		{chunks(`<chunk width="9000" height="1"/>`), "limit"},
		{chunks(`<chunk width="2" height="1">1</chunk>`), "has 1 cells but the chunk has 2"},
		{chunks(strings.Repeat(`<chunk width="8192" height="8192"/>`, 3)), "cells in all"},
		{strings.Replace(chunks(one(0, 0)+one(8191, 8191)), "</layer>", "</layer><layer/><layer/>", 1), "cells in all"},
		{strings.ReplaceAll(tmj(`"layers": [`+strings.Repeat(`{"type": "tilelayer"},`, 9)+`{}]`), ": 4,", ": 4096,"), "cells in all"},
		{strings.Replace(cave, `"pxWid": 64`, `"pxWid": 999999999`, 1), "over the limit"},
		{strings.Replace(cave, `"__cWid": 4, "__cHei": 2`, `"__cWid": 8192, "__cHei": 8192`, 1), "has 8 values"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := load(c.text)
		runtime.ReadMemStats(&after)
		wantError(t, err, "maps/m:", c.cause)
		if n := after.TotalAlloc - before.TotalAlloc; n > 1<<20 {
			t.Errorf("%s: allocated %d bytes", c.cause, n)
		}
	}
}
