package host_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/level"
)

// tileLayer returns a layer of 20 by 20 cells that starts with these and is empty after them.
func tileLayer(attrs string, gids ...uint32) string {
	cells := make([]uint32, 400)
	copy(cells, gids)
	return fmt.Sprintf(`<layer %s><data encoding="csv">%s</data></layer>`, attrs, strings.ReplaceAll(strings.Trim(fmt.Sprint(cells), "[]"), " ", ","))
}

// levelOf loads a map of 20 by 20 cells. Tiles 1 to 4 fill a cell, and 4 is
// animated; 5 is 16 by 32 pixels; the image of 9 is missing. In the image, green
// varies with each pixel and only tile 1 has no red.
func levelOf(t *testing.T, attrs, body string) *level.Level {
	t.Helper()
	art := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	for i := range 32 * 32 {
		art.SetNRGBA(i%32, i/32, color.NRGBA{R: uint8(100 * (i%32/16 + i/32/16)), G: uint8(i%32*16 + i/32), B: 255, A: 255})
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, art); err != nil {
		t.Fatal(err)
	}
	l, err := level.Load(fstest.MapFS{"a.png": {Data: encoded.Bytes()}, "m.tmx": {Data: []byte(
		`<map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16" ` + attrs + `>
		<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/>
		 <tile id="3"><animation><frame tileid="3" duration="100"/><frame tileid="1" duration="100"/></animation></tile></tileset>
		<tileset firstgid="5" tilewidth="16" tileheight="32"><image source="a.png"/></tileset>
		<tileset firstgid="9" tilewidth="16" tileheight="16"><image source="gone.png" width="16" height="16"/></tileset>` + body + `</map>`)}}, "m.tmx")
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func tilemapOf(t *testing.T, attrs, body string) (*level.Level, *host.Tilemap) {
	t.Helper()
	l := levelOf(t, attrs, body)
	m, err := host.NewTilemap(l, host.TilemapConfig{})
	if err != nil {
		t.Fatal(err)
	}
	return l, m
}

func TestTilemapDrawsWhatTiledShows(t *testing.T) {
	empty := tileLayer("")
	for name, c := range map[string]struct{ attrs, body, want string }{
		"plain":         {"", tileLayer("", 1, 0, 2), "[0,0 16,16: 0,0 16,0][32,0 48,16: 16,0 32,0]"},
		"right to left": {`renderorder="left-up"`, tileLayer("", 1, 2), "[16,0 32,16: 16,0 32,0][0,0 16,16: 0,0 16,0]"},
		"flip x":        {"", tileLayer("", 0x80000001), "[0,0 16,16: 16,0 0,0]"},
		"flip y":        {"", tileLayer("", 0x40000001), "[0,0 16,16: 0,16 16,16]"},
		"clockwise":     {"", tileLayer("", 0xa0000001), "[0,0 16,16: 0,16 0,0]"},
		"anticlockwise": {"", tileLayer("", 0x60000001), "[0,0 16,16: 16,0 16,16]"},
		"animated":      {"", tileLayer("", 4), "[0,0 16,16: 16,0 32,0]"},
		"hidden":        {"", tileLayer(`visible="0"`, 9), ""},
		"offset":        {"", tileLayer(`offsetx="-3" offsety="5"`, 1), "[-3,5 13,21: 0,0 16,0]"},
		"parallax":      {`parallaxoriginx="40"`, tileLayer(`parallaxx="0.5"`, 1), "[20,0 36,16: 0,0 16,0]"},
		"tall, below":   {"", tileLayer(`offsety="80"`, 5, 1), "[0,64 16,96: 0,0 16,0]"},
		"tall, turned":  {"", tileLayer(`offsetx="-16"`, 0x20000005), "[-16,0 16,16: 0,0 0,32]"},
		"background":    {`backgroundcolor="#102030"`, empty, "[0,0 160,80: 128,128 129,128]"},
		"image":         {"", empty + `<imagelayer offsetx="8"><image source="a.png"/></imagelayer>`, "[8,0 40,32: 0,0 32,0]"},
		"repeated image": {"", empty + `<imagelayer offsetx="8" repeatx="1"><image source="a.png"/></imagelayer>`,
			"[-248,0 8,32: 0,0 256,0][8,0 264,32: 0,0 256,0]"},
		"objects": {"", empty + `<objectgroup offsetx="16"><object gid="2" y="16" width="32" height="16" rotation="90"/>
			<object gid="9" visible="0"/><object gid="1" x="900"/><object width="9" height="9"/></objectgroup>`, "[32,16 16,48: 16,0 32,0]"},
	} {
		_, m := tilemapOf(t, c.attrs, c.body)
		var log quadLog
		drawing.DrawTilemap(&log, m, cameraAt(5, 2.5), 150*time.Millisecond)
		wantEqual(t, name, log.String(), c.want)
	}
}

func TestTilesCoverTheViewExactlyOnceAtAnyZoom(t *testing.T) {
	_, m := tilemapOf(t, "", tileLayer(`opacity="0.5"`, slices.Repeat([]uint32{1}, 400)...))
	rng := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		camera := cameraAt(9+2*rng.Float64(), 9+2*rng.Float64())
		camera.SetZoom(.6 + 5*rng.Float64())
		var log quadLog
		drawing.DrawTilemap(&log, m, camera, 0)
		var cover [80][160]int
		for _, q := range log.quads {
			r := image.Rect(int(q[0].DstX), int(q[0].DstY), int(q[2].DstX), int(q[2].DstY)).Intersect(camera.Viewport())
			if r.Empty() || q[0].DstX != float32(int(q[0].DstX)) || q[0].ColorA != .5 {
				t.Fatalf("a tile is off the screen, between pixels or not half transparent: %v", q)
			}
			for i := range r.Dx() * r.Dy() {
				cover[r.Min.Y+i/r.Dx()][r.Min.X+i%r.Dx()]++
			}
		}
		for y, row := range cover {
			if slices.Min(row[:]) != 1 || slices.Max(row[:]) != 1 {
				t.Fatalf("zoom %g: row %d has a gap or an overlap", camera.Zoom(), y)
			}
		}
	}
}

func TestAddedLayerSortsAmongSprites(t *testing.T) {
	l, m := tilemapOf(t, "", `<objectgroup><object gid="5" y="32"/></objectgroup>`)
	var b host.Batch
	b.Begin(cameraAt(5, 2.5))
	b.Add(testSheet().Sprite(1), host.Placement{Pos: geom.V(0, 3)})
	b.Add(testSheet().Sprite(2), host.Placement{Pos: geom.V(0, 1)})
	m.AddLayer(&b, l.Layers[0], 0, 0)
	wantEqual(t, "quads", drawn(&b).String(), "[0,16 16,32: 32,0 48,0][0,0 16,32: 0,0 16,0][0,48 16,64: 16,0 32,0]")
	wantPanic(t, "one of its Layers", func() { m.AddLayer(&b, &level.Layer{}, 0, 0) })
}

func TestLevelWithoutTileLayersIsDrawnInPlainColors(t *testing.T) {
	l, err := level.Load(fstest.MapFS{"m": {Data: []byte("height 1\nwidth 7\nmap\n..TWS@O")}}, "m")
	if err != nil {
		t.Fatal(err)
	}
	m, err := host.NewTilemap(l, host.TilemapConfig{})
	if err != nil {
		t.Fatal(err)
	}
	var log quadLog
	drawing.DrawTilemap(&log, m, cameraAt(5, 2.5), 0)
	var edges []float32
	for _, q := range log.quads {
		edges = append(edges, q[2].DstX)
	}
	wantEqual(t, "ends of the runs of one colour", fmt.Sprint(edges), "[32 48 64 80 112]")
}

func TestTilemapNamesWhatItCannotDrawAndDrawsTheRest(t *testing.T) {
	for body, cause := range map[string]string{
		tileLayer("", 9): "gone.png",
		`<imagelayer><image source="sky.png"/></imagelayer>`: "sky.png",
		tileLayer(`mode="overlay"`):                          "in Tiled",
	} {
		m, err := host.NewTilemap(levelOf(t, "", body+tileLayer("", 0, 1)), host.TilemapConfig{})
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got error %v, want one that says %q", err, cause)
		}
		var log quadLog
		drawing.DrawTilemap(&log, m, cameraAt(5, 2.5), 0)
		wantEqual(t, "the rest", log.String(), "[16,0 32,16: 0,0 16,0]")
	}
}

func TestTilemapLeavesOutTheObjectsThatAGameSpawns(t *testing.T) {
	l := levelOf(t, "", tileLayer("")+`<objectgroup><object gid="1" y="16"/><object gid="9" type="coin" y="16"/></objectgroup>`)
	m, err := host.NewTilemap(l, host.TilemapConfig{Omit: func(o *level.Object) bool { return o.Class == "coin" }})
	if err != nil {
		t.Fatal(err)
	}
	var log quadLog
	drawing.DrawTilemap(&log, m, cameraAt(5, 2.5), 0)
	wantEqual(t, "quads", log.String(), "[0,0 16,16: 0,0 16,0]")
}

func TestAddedLayerKeepsItsBlendMode(t *testing.T) {
	l, m := tilemapOf(t, "", tileLayer(`mode="add"`, 1))
	var b host.Batch
	b.Begin(cameraAt(5, 2.5))
	m.AddLayer(&b, l.Layers[0], 0, 0)
	corner := drawn(&b).quads[0][0]
	wantEqual(t, "red and alpha, which add where the alpha is 0", fmt.Sprint(corner.ColorR, corner.ColorA), "1 0")
}

func TestTilemapDrawsEveryKindOfLevelWithoutAllocating(t *testing.T) {
	var art bytes.Buffer
	if err := png.Encode(&art, image.NewGray(image.Rect(0, 0, 16, 16))); err != nil {
		t.Fatal(err)
	}
	tiled := func(attrs, body string) string {
		return `<map width="2" height="1" tilewidth="16" tileheight="16" ` + attrs + `><tileset firstgid="1" tilewidth="16" tileheight="16">
			<image source="a.png" width="32" height="16"/></tileset>` + body + `</map>`
	}
	ldtk := func(def, tiles string) string {
		return `{"defs": {"layers": [{` + def + `"uid": 1}], "tilesets": [{"uid": 2, "relPath": "a.png", "tileGridSize": 16}]}, "levels": [{"pxWid": 28, "pxHei": 32,
			"layerInstances": [{"__type": "Tiles", "__gridSize": 16, "layerDefUid": 1, "__tilesetDefUid": 2, "gridTiles": [` + tiles + `]}]}]}`
	}
	cells := func(csv string) string { return `<layer><data encoding="csv">` + csv + `</data></layer>` }
	for name, c := range map[string]struct{ text, want string }{
		"tile that the picture lost": {tiled(`orientation="orthogonal"`, cells("2,1")), "[16,0 32,16: 0,0 16,0]"},
		"isometric":                  {tiled(`orientation="isometric"`, cells("1,1")), "[0,0 16,16: 0,0 16,0][8,8 24,24: 0,0 16,0]"},
		"isometric with no tiles":    {tiled(`orientation="isometric"`, ""), "[8,0 16,24: 128,128 129,128]"},
		"turned on a hexagon":        {tiled(`orientation="hexagonal"`, cells("536870913,0")), "[10.928204,-2.9282033 5.071797,18.928204: 0,0 16,0]"},
		"LDtk, over the edge": {ldtk("", `{"px": [16, -4], "src": [0, 0]}, {"px": [16, 16], "src": [0, 0], "f": 1}, {"px": [32, 0], "src": [0, 0]}`),
			"[16,0 28,12: 0,4 12,4][16,16 28,32: 16,0 4,0]"},
		"LDtk, far behind": {ldtk(`"parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": true,`, `{"px": [0, 16], "src": [0, 0]}`),
			"[40,28 48,36: 0,0 16,0]"},
		"LDtk": {`{"defs": {"layers": [{"uid": 1}], "tilesets": [{"uid": 2, "relPath": "a.png", "tileGridSize": 8}]}, "levels": [{"pxWid": 32, "pxHei": 16,
			"bgRelPath": "a.png", "__bgPos": {"topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [0, 4, 16, 8]}, "layerInstances": [
			{"__type": "Tiles", "__gridSize": 16, "layerDefUid": 1, "__tilesetDefUid": 2, "gridTiles": [{"px": [3, 0], "src": [8, 0]}, {"px": [3, 0], "src": [0, 0], "f": 1}]}]}]}`,
			"[0,0 32,16: 0,4 16,4][3,0 11,8: 8,0 16,0][11,0 19,8: 8,0 0,0]"},
	} {
		l, err := level.Load(fstest.MapFS{"a.png": {Data: art.Bytes()}, "m": {Data: []byte(c.text)}}, "m")
		if err != nil {
			t.Fatal(err)
		}
		m, err := host.NewTilemap(l, host.TilemapConfig{})
		if err != nil {
			t.Fatal(err)
		}
		var log quadLog
		camera := cameraAt(5, 2.5)
		drawing.DrawTilemap(&log, m, camera, 0)
		wantEqual(t, name, log.String(), c.want)
		wantEqual(t, name+": allocations", testing.AllocsPerRun(3, func() { drawing.DrawTilemap(noCanvas{}, m, camera, 0) }), 0)
	}
}

type noCanvas struct{}

func (noCanvas) DrawTriangles32([]ebiten.Vertex, []uint32, *ebiten.Image, *ebiten.DrawTrianglesOptions) {
}
