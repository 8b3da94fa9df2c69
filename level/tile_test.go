package level_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/nav"
)

func blank(t *testing.T, width, height int) string {
	t.Helper()
	return encodePNG(t, image.NewGray(image.Rect(0, 0, width, height)))
}

func TestThePictureDecidesWhereTilesAreCutButNotWhatBlocks(t *testing.T) {
	text := tmx(`<tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="4" columns="2"><image source="a.png" width="16" height="16"/>
		<tile id="4" type="collision"/></tileset>` + layer("", 3, 5))
	equal(t, "grid with no art", picture(mustLoad(t, text)), ".#.. .... .... ....")
	for size, want := range map[image.Point]string{{16, 24}: "(0,8) (0,16)", {24, 16}: "(16,0) (8,8)", {40, 8}: "(16,0) (32,0)"} {
		l := mustLoad(t, text, "maps/a.png", blank(t, size.X, size.Y))
		equal(t, fmt.Sprint("tiles of ", size), fmt.Sprint(l.Tiles[0].Source.Min, l.Tiles[1].Source.Min), want)
		equal(t, "grid", picture(l), ".#.. .... .... ....")
		_, err := l.Tiles[1].Image.Decode()
		equal(t, "error", err, nil)
	}
	for _, body := range []string{layer("", 7), objects(`<object gid="7"/>`)} {
		_, err := load(tmx(sheet+body), "maps/sheet.png", blank(t, 54, 36))
		wantError(t, err, "maps/m:2: ", "no tile 6; restore the image")
	}
}

func TestShrunkSheetLosesOnlyTheTilesThatItLacks(t *testing.T) {
	l := mustLoad(t, tmx(sheet+layer("", 1, 2)), "maps/sheet.png", blank(t, 20, 20))
	equal(t, "missing", fmt.Sprint(l.Tiles[0].Missing, l.Tiles[1].Missing), "false true")
	equal(t, "grid", picture(l), ".#.. .... .... ....")
	_, err := l.Tiles[0].Image.Decode()
	equal(t, "error", err, nil)
}

func TestResizedTileOfACollectionIsDrawnWholeAndKeepsItsWalls(t *testing.T) {
	text := tmx(`<tileset firstgid="1"><tile id="0" type="collision"><image source="a.png" width="16" height="16"/>` +
		objects(`<object width="8" height="8"/>`) + `</tile></tileset>` + layer("", 1) + objects(`<object gid="1" x="32" y="64"/>`))
	with, without := mustLoad(t, text, "maps/a.png", blank(t, 32, 48)), mustLoad(t, text)
	near(t, "size", with.Tiles[0].Size, 2, 3)
	near(t, "object's picture", with.Objects[0].Pictures[0].Corners[0], 2, 1)
	equal(t, "grid", picture(with), picture(without))
	equal(t, "walls", wallsOf(with), wallsOf(without))
}

func TestTurnedAndAnimatedTilesHaveTiledsBoxes(t *testing.T) {
	tile := func(id, w, h int, inside string) string {
		return fmt.Sprintf(`<tile id="%d"><image source="%d" width="%d" height="%d"/>%s</tile>`, id, id, w, h, inside)
	}
	for name, c := range map[string]struct {
		cell, attrs, tiles string
		gid                uint32
		want               string
	}{
		"turned on oblong cells": {`"32" tileheight="16"`, "", tile(0, 32, 16, ""), 0xa0000001, "(32,16) (48,48)"},
		"turned and fitted": {`"32" tileheight="32"`, `tilerendersize="grid" fillmode="preserve-aspect-fit"`, tile(0, 16, 32, ""), 0xa0000001,
			"(32,72) (64,88)"},
		"smaller frame": {`"16" tileheight="16"`, "", tile(0, 32, 32, `<animation><frame tileid="1" duration="9"/></animation>`) + tile(1, 16, 16, ""), 1,
			"(16,16) (48,48)"},
	} {
		text := tmx(`<tileset firstgid="1" ` + c.attrs + ">" + c.tiles + "</tileset>" + layer("", 0, 0, 0, 0, 0, 0, 0, 0, 0, c.gid))
		l, got := mustLoad(t, strings.Replace(text, `"16" tileheight="16"`, c.cell, 1)), ""
		for p := range l.Layers[0].TilesIn(everywhere, 0) {
			got += fmt.Sprint(pixels(l, p.Box.Min), pixels(l, p.Box.Max))
		}
		equal(t, name, got, c.want)
	}
}

func TestAnimationStaysOnAFrameOfNoDuration(t *testing.T) {
	l := mustLoad(t, tmx(strings.Replace(sheet, "</tileset>", `<tile id="0"><animation><frame tileid="0" duration="100"/>
		<frame tileid="1" duration="100"/><frame tileid="2" duration="0"/><frame tileid="3" duration="9"/></animation></tile></tileset>`, 1)+layer("", 1)))
	tile, _ := l.Layers[0].At(nav.Cell{})
	for ms, id := range map[time.Duration]int{0: 0, 199: 1, 200: 2, 250: 2, 1e6: 2} {
		equal(t, fmt.Sprint("frame at ", int(ms)), tile.FrameAt(ms*time.Millisecond).ID, id)
	}
}
