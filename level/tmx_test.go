package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"io/fs"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

func packed(compression string, raw []byte) string {
	var b bytes.Buffer
	if compression == "" {
		b.Write(raw)
	} else {
		w := map[string]io.WriteCloser{"zlib": zlib.NewWriter(&b), "gzip": gzip.NewWriter(&b)}[compression]
		_, _ = w.Write(raw)
		_ = w.Close()
	}
	return fmt.Sprintf("<layer><data encoding=\"base64\" compression=%q>\n  %s\n </data></layer>", compression, base64.StdEncoding.EncodeToString(b.Bytes()))
}

func TestEveryEncodingGivesTheSameCells(t *testing.T) {
	raw := make([]byte, 64)
	raw[4], raw[7] = 5, 0xb0 // flipped in x and diagonally, with a stray hexagonal bit
	for _, body := range []string{
		layer("", 0, 0xb0000005), packed("", raw), packed("zlib", raw), packed("gzip", raw),
		`<layer><data><tile/><tile gid="2952790021"/>` + strings.Repeat(`<tile gid="0"/>`, 14) + `</data></layer>`,
	} {
		for name, text := range savedOtherwise(tmx(sheet + body)) {
			l := mustLoad(t, text)
			tile, flip := l.Layers[0].At(nav.Cell{X: 1})
			equal(t, name+": source", tile.Source, image.Rect(19, 19, 35, 35))
			equal(t, name+": flip", flip, level.FlipX|level.FlipDiagonal)
			equal(t, name+": count", l.TileCount(), 1)
			for _, c := range []nav.Cell{{}, {X: -1}, {X: 5, Y: -1}, {Y: 4}} {
				tile, _ = l.Layers[0].At(c)
				equal(t, fmt.Sprint("tile at ", c), tile, nil)
			}
		}
	}
}

func TestGroupsAreFlattenedInOrderAndPassOnTheirSettings(t *testing.T) {
	l := mustLoad(t, tmx(`<imagelayer name="a" repeatx="1" x="8"><image source="../sky.png"/></imagelayer>
		<group visible="0" opacity="0.5" offsetx="16" tintcolor="#ff8000" parallaxx="0.5" mode="add">
		 <properties><property name="depth" type="int" value="1"/><property name="roof" value="yes"/></properties>
		 <objectgroup name="b"><properties><property name="depth" type="int" value="2"/></properties><object x="16"/></objectgroup>
		 <group opacity="0.5" offsety="8">`+layer(`name="c" tintcolor="#8080ff00" offsetx="4"`)+`</group>
		</group>`+layer(`name="d"`)))
	var order string
	for _, layer := range l.Layers {
		order += fmt.Sprint(layer.Name, layer.Kind, layer.Visible, " ")
	}
	equal(t, "order", order, "a2 true b1 false c0 false d0 true ")
	a, b, c := l.Layers[0], l.Layers[1], l.Layers[2]
	equal(t, "image layer", fmt.Sprint(a.Image.Name, a.RepeatX, a.RepeatY, a.Offset.X), "sky.pngtrue false 0.5")
	equal(t, "properties", fmt.Sprint(b.Properties), "[{depth int 2 []} {roof string yes []}]")
	near(t, "object", b.Objects[0].Pos, 2, 0)
	near(t, "offset", c.Offset, 1.25, .5)
	near(t, "parallax", c.Parallax, .5, 1)
	equal(t, "opacity", c.Opacity, .25)
	equal(t, "tint", c.Tint, color.NRGBA{R: 128, G: 128, A: 128})
	equal(t, "blend, which a group does not pass on", c.Blend, "normal")
}

func TestMapSettingsAreKept(t *testing.T) {
	l := mustLoad(t, `<map class="cave" orientation="orthogonal" renderorder="left-up" width="2" height="3" tilewidth="8" tileheight="4"
		backgroundcolor="#010203" parallaxoriginx="16" parallaxoriginy="16"/>`)
	equal(t, "settings", fmt.Sprint(l.Class, l.TileSize, l.RightToLeft, l.BottomToTop, l.Background), "cave(8,4) true true {1 2 3 255}")
	near(t, "parallax origin", l.ParallaxOrigin, 2, 4)
}

func TestCollectionTilesHaveTheirOwnImageAndSize(t *testing.T) {
	l := mustLoad(t, tmx(`<tileset firstgid="10" source="../art/set.tsx"/>
		<tileset firstgid="1" tilerendersize="grid" fillmode="preserve-aspect-fit"><tile id="0"><image source="a.png" width="64" height="32"/></tile></tileset>`+
		layer("", 10, 17, 1)),
		"art/set.tsx", `<tileset><tileoffset x="-8" y="4"/><tile id="0"><image source="tree.png"/></tile>
			<tile id="7" x="8" y="0" width="8" height="16"><image source="tree.png" width="32" height="48"/></tile></tileset>`,
		"art/tree.png", encodePNG(t, image.NewNRGBA(image.Rect(0, 0, 32, 48))))
	tree, part, fitted := l.Tiles[0], l.Tiles[1], l.Tiles[2]
	near(t, "size", tree.Size, 2, 3)
	near(t, "offset", tree.Offset, -.5, .25)
	equal(t, "image", tree.Image.Name, "art/tree.png")
	equal(t, "shared image", part.Image, tree.Image)
	equal(t, "part", part.Source, image.Rect(8, 0, 16, 16))
	near(t, "fitted size", fitted.Size, 1, .5)
	near(t, "fitted offset", fitted.Offset, 0, -.25)
}

func TestAnimationLoopsByElapsedTime(t *testing.T) {
	l := mustLoad(t, tmx(strings.Replace(sheet, "</tileset>", `<tile id="0"><animation>
		<frame tileid="0" duration="100"/><frame tileid="4" duration="50"/></animation></tile>
		<tile id="4"><animation><frame tileid="3" duration="0"/></animation></tile></tileset>`, 1)+layer("", 1)))
	for ms, id := range map[time.Duration]int{-5: 0, 0: 0, 99: 0, 100: 4, 149: 4, 150: 0, 1600: 4} {
		equal(t, fmt.Sprint("frame at ", int(ms)), l.Tiles[0].FrameAt(ms*time.Millisecond).ID, id)
	}
	equal(t, "frame of an animation of no length", l.Tiles[1].FrameAt(time.Second), l.Tiles[2])
	equal(t, "frame of a still tile", l.Tiles[2].FrameAt(time.Second), l.Tiles[2])
}

func TestImagesMatterOnlyWhenDecoded(t *testing.T) {
	text := tmx(strings.Replace(sheet, "<image", `<image trans="ff00ff"`, 1) + layer("", 6))
	decode := func(others ...string) (image.Image, error) {
		return mustLoad(t, text, others...).Tiles[0].Image.Decode()
	}
	_, err := decode()
	equal(t, "wraps ErrNotExist", errors.Is(err, fs.ErrNotExist), true)
	_, err = decode("maps/sheet.png", "junk")
	wantError(t, err, "maps/sheet.png: ", "PNG")
	_, err = decode("maps/sheet.png", encodePNG(t, image.NewGray(image.Rect(0, 0, 20, 20))))
	wantError(t, err, "maps/sheet.png: ", "tiles reach to 53 by 35")
	_, err = decode("maps/sheet.png", encodePNG(t, image.NewGray(image.Rect(0, 0, 20000, 1))))
	wantError(t, err, "maps/sheet.png: ", "limit")

	art := image.NewNRGBA(image.Rect(0, 0, 54, 36))
	copy(art.Pix, []byte{255, 0, 255, 255, 255, 0, 254, 255})
	img, err := decode("maps/sheet.png", encodePNG(t, art))
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "keyed pixel", img.At(0, 0), color.Color(color.NRGBA{}))
	equal(t, "other pixel", img.At(1, 0), art.At(1, 0))

	embedded := base64.StdEncoding.EncodeToString([]byte(encodePNG(t, art)))
	img, err = mustLoad(t, tmx(`<imagelayer><image format="png"><data encoding="base64"> `+embedded+` </data></image></imagelayer>`)).Layers[0].Image.Decode()
	if err != nil || img.Bounds() != art.Rect {
		t.Errorf("embedded image: %v", err)
	}
}

func TestBadTiledMapNamesLineAndCause(t *testing.T) {
	header := func(from, to string) string { return strings.Replace(tmx(""), from, to, 1) }
	used := layer("", 1)
	csv := func(text string) string { return tmx(`<layer><data encoding="csv">` + text + `</data></layer>`) }
	for _, c := range []struct{ text, where, cause string }{
		{`{"width":1}`, "", "Save As"},
		{`<tileset/>`, ":1", "found <tileset>"},
		{`<!-- -->`, ":1", "no XML element"},
		{header("orthogonal", "round"), ":1", "unknown orientation"},
		{header("width", `infinite="yes" width`), ":1", "0 or 1"},
		{header("width", `renderorder="in" width`), ":1", "render order"},
		{header("width", `width="5" width`), ":1", "twice"},
		{header("width", `backgroundcolor="red" width`), ":1", "#RRGGBB"},
		{header(`"4"`, `"100000"`), ":1", "limit"},
		{header(`"4"`, `"4.5"`), ":1", `width is "4.5"`},
		{header(`"4"`, `"0"`), ":1", "at least 1"},
		{header(`"16"`, `"0"`), ":1", "0 pixels"},
		{tmx("") + tmx(""), ":3", "follows the end"},
		{tmx("<layer>"), ":3", "bad XML"},
		{tmx("<Layer/>"), ":2", `"Layer"`},
		{tmx(strings.Repeat("<group>", 200)), ":2", "nested"},
		{tmx(strings.Repeat("<a/>", 1<<20)), ":1", "limit of 1048576 elements"},
		{strings.Replace(tmx("<broken"), `"4"`, `"9000"`, 1), ":1", "over the limit"}, // before the rest is read
		{tmx("<layer/>"), ":2", "has 0 cells"},
		{tmx(layer(`width="5"`)), ":2", "5 by 4"},
		{tmx(layer(`offsetx="NaN"`)), ":2", "NaN"},
		{tmx(`<layer><data encoding="csv"><chunk/></data></layer>`), ":2", "Infinite"},
		{tmx(`<layer><data encoding="base64" compression="lz4"/></layer>`), ":2", "Tile Layer Format"},
		{tmx(`<layer><data encoding="hex"/></layer>`), ":2", "Tile Layer Format"},
		{tmx(`<layer><data encoding="base64">!</data></layer>`), ":2", "damaged"},
		{tmx(`<layer><data encoding="base64" compression="zlib">AAAA</data></layer>`), ":2", "damaged"},
		{tmx(`<layer><data><tile gid="x"/></data></layer>`), ":2", "not a tile number"},
		{tmx(packed("", make([]byte, 63))), ":2", "middle of a cell"},
		{tmx(packed("zlib", make([]byte, 60))), ":2", "15 cells"},
		{csv(strings.Repeat("0,", 17)), ":2", "more than"},
		{csv("\n0,0,\n0,-1"), ":4", `"-1"`},
		{csv("0,,0"), ":2", "not a tile number"},
		{tmx(layer("", 0, 3)), ":2", "cell 1,0: tile 3 is in no tileset"},
		{tmx(sheet + sheet), ":2", "firstgid"},
		{tmx(`<tileset firstgid="1" source="none.tsx"/>` + used), ":2", "tileset maps/none.tsx: file does not exist"},
		{tmx(`<tileset firstgid="1" source="a&#10;b"/>` + used), ":2", "control character"},
		{tmx(`<tileset firstgid="1" source="set.json"/>` + used), ":2", "save it as a .tsx"},
		{tmx(`<tileset firstgid="1" source="m"/>` + used), ":2", "want a Tiled <tileset>"},
		{tmx(`<tileset firstgid="1" source="bad.tsx"/>` + used), ":2", "maps/bad.tsx:2: tile 0 is described twice"},
		{tmx(`<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="none.png"/></tileset>` + used), ":2", "size is not given"},
		{tmx(`<imagelayer name="Collision"/>`), ":2", "an image cannot block"},
		{tmx(objects(`<object template="set.json"/>`)), ":2", "none of Tiled's"},
		{tmx(objects(`<object template="loop.tx"/>`)), ":2", "no template of its own"},
		{tmx(objects(`<object x="1,5"/>`)), ":2", `x is "1,5"`},
		{tmx(objects(`<object><star/></object>`)), ":2", "<star>"},
		{tmx(objects(`<object><polygon/></object>`)), ":2", "no points"},
		{tmx(objects(`<object><polygon points="1;2"/></object>`)), ":2", "not a point"},
		{tmx(`<properties><property name="solid" value="maybe"/></properties>`), ":2", "make it a bool"},
		{tmx(`<properties><property name="n" type="int" value="x"/></properties>`), ":2", "not a valid int"},
	} {
		_, err := load(c.text, "maps/set.json", "{}", "maps/bad.tsx", "<tileset><tile/>\n<tile/></tileset>",
			"maps/loop.tx", `<template><object template="loop.tx"/></template>`)
		wantError(t, err, "maps/m"+c.where+": ", c.cause)
	}
}

func TestSmallFileCannotClaimMuchMemory(t *testing.T) {
	large := strings.NewReplacer(`"4"`, `"4096"`)
	for cause, text := range map[string]string{
		"more than the map's 16 cells": tmx(packed("gzip", make([]byte, 16<<20))),
		"cells in all":                 large.Replace(tmx(strings.Repeat("<layer/>", 9))),
		"within the limit":             strings.ReplaceAll(tmx(""), `"4"`, `"2000000000"`),
		"ends after 0 rows":            "height 8192\nwidth 8192\nmap\n",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := load(text)
		runtime.ReadMemStats(&after)
		wantError(t, err, "maps/m:", cause)
		if n := after.TotalAlloc - before.TotalAlloc; n > 1<<20 {
			t.Errorf("%s: allocated %d bytes", cause, n)
		}
	}
}

func TestMapOf4096CellsASideLoadsButEndlessWorkIsRefused(t *testing.T) {
	large := strings.NewReplacer(`"4"`, `"4096"`)
	l := mustLoad(t, large.Replace(tmx(objects(`<object name="collision" x="65520" y="65520" width="16" height="16"/>`))))
	equal(t, "last cell", l.Grid.Blocked(nav.Cell{X: 4095, Y: 4095}), true)
	_, err := load(large.Replace(tmx(objects(`<object name="collision"><polygon points="` + strings.Repeat("0,0 9,65536 ", 10000) + `"/></object>`))))
	wantError(t, err, "maps/m:2: ", "too complex")
}
