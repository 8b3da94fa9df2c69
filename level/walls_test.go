package level_test

import (
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/level"
)

// shaped has tiles 11 to 15: a slope that rises to the right, a whole cell, a
// one-way top edge, a circle, and a damaged shape.
const shaped = `<tileset firstgid="11" tilewidth="16" tileheight="16"><image source="a" width="80" height="16"/>
	<properties><property name="rocky" type="bool" value="true"/></properties>
	<tile id="0"><objectgroup><object type="slope"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
	<tile id="1"><objectgroup><object x="0.01" width="16" height="16"><properties><property name="solid" type="bool" value="true"/></properties></object></objectgroup></tile>
	<tile id="2"><objectgroup><object name="One-Way"><polyline points="0,0 16,0"/></object></objectgroup></tile>
	<tile id="3"><objectgroup><object x="4" width="8" height="8"><ellipse/></object></objectgroup></tile>
	<tile id="4"><objectgroup><object><polygon/></object></objectgroup></tile></tileset>`

func TestWallsHaveTilesAndObjectsTrueShapes(t *testing.T) {
	const open = ".... .... .... ...."
	for name, c := range map[string]struct{ body, want string }{
		"solid tile":        {layer("", 1, 2, 15), ".#.. .... .... ...."},
		"shape of a cell":   {layer("", 12), "#... .... .... ...."},
		"slope":             {layer(`name="collision"`, 0, 11), open + "; polygon [{1 1} {2 0} {2 1}]"},
		"slope mirrored":    {layer("", 0x8000000b), open + "; polygon [{0 1} {0 0} {1 1}]"},
		"slope upside down": {layer("", 0x4000000b), open + "; polygon [{1 0} {1 1} {0 0}]"},
		"turned clockwise":  {layer("", 0xa000000d), open + "; one-way line [{1 0} {1 1}]"},
		"circle":            {layer(`offsety="16"`, 0x4000000e), open + "; ellipse [{0.25 1.5} {0.75 2}]"},
		"offset layer":      {layer(`offsetx="8"`, 2), open + "; box [{0.5 0} {1.5 1}]"},
		"one-way layer":     {layer(`name="OneWay"`, 1), open + "; one-way box [{0 0} {1 1}]"},
		"objects": {`<objectgroup name="collision"><object x="32" width="32" height="16" rotation="90"/>
			<object><point/></object><object y="48" width="32"/><object><polygon points="0,0 0,16 0,16 16,0 0,0"/></object></objectgroup>`,
			open + "; box [{1 0} {2 2}]; polygon [{1 0} {0 1} {0 0}]; line [{0 3} {2 3}]"},
		"one-way object":   {objects(`<object type="one_way" width="32" height="4"/><object width="9" height="9"/>`), open + "; one-way box [{0 0} {2 0.25}]"},
		"stretched slope":  {objects(`<object gid="11" y="16" width="64" height="16"/>`), open + "; polygon [{0 1} {4 0} {4 1}]"},
		"object made open": {objects(`<object gid="11"><properties><property name="Solid" type="bool" value="false"/></properties></object>`), open},
	} {
		equal(t, name, wallsOf(mustLoad(t, tmx(sheet+shaped+c.body))), c.want)
	}
	equal(t, "a .map", wallsOf(mustLoad(t, "height 1\nwidth 2\nmap\n.T")), ".#")
}

// wantWarning checks that a level has one warning, for line 3.
func wantWarning(t *testing.T, l *level.Level, cause, leftOut string) {
	t.Helper()
	if len(l.Warnings) != 1 || !strings.HasSuffix(l.Warnings[0].Error(), "; the level is loaded without "+leftOut) {
		t.Fatalf("got the warnings %q, want one that leaves out %s", l.Warnings, leftOut)
	}
	wantError(t, l.Warnings[0], "maps/m:3: ", cause)
}

func TestDamagedShapeIsLeftOutWithAWarning(t *testing.T) {
	for damaged, cause := range map[string]string{
		`<object><polygon/></object>`:                   "the polygon has no points",
		`<object><polyline points="0,0 1;2"/></object>`: `"1;2" is not a point`,
		`<object><star/></object>`:                      "unknown object shape <star>",
		`<object x="left"/>`:                            "left",
		`<object template="gone.tx"/>`:                  "gone.tx",
	} {
		set := `<tileset firstgid="11" tilewidth="16" tileheight="16"><image source="a" width="32" height="16"/><tile id="0">` +
			objects("\n"+damaged+"\n"+damaged+`<object width="16" height="16"/>`) + `</tile></tileset>`
		equal(t, "warnings for an unused tile", len(mustLoad(t, tmx(set+layer("", 12))).Warnings), 0)

		l := mustLoad(t, tmx(set+layer("", 11, 11)))
		equal(t, "walls of the sound shape", wallsOf(l), "##.. .... .... ....")
		wantWarning(t, l, cause, "this shape of a tile")
	}
}

func TestDamagedPartOfATilesetIsLeftOutWithAWarning(t *testing.T) {
	for damaged, part := range map[string]string{
		`<grid orientation="isometric" width="wide" height="16"/>`:                      "grid",
		`<grid orientation="isometric" width="32"/>`:                                    "grid",
		`<properties><property name="solid" type="bool" value="perhaps"/></properties>`: "properties",
	} {
		l := mustLoad(t, tmx(`<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a" width="16" height="16"/>`+
			"\n"+damaged+`</tileset>`+layer("", 1)))
		wantWarning(t, l, "", "the tileset's "+part)
	}
}

func TestShapesDrawnOnAnIsometricGridLieFlatOnTheMap(t *testing.T) {
	l := mustLoad(t, oriented(`orientation="isometric"`, `<tileset firstgid="9"><grid orientation="isometric" width="32" height="16"/>
		<tile id="0"><image source="a" width="32" height="40"/>`+objects(`<object width="8" height="16"/>`)+`</tile></tileset>`+layer("", 0, 9)))
	equal(t, "walls", wallsOf(l), ".... .... .... ....; box [{1 0} {1.5 1}]")
}

func TestGameSaysWhatBlocks(t *testing.T) {
	text := tmx(sheet + shaped + layer("", 11, 12, 13, 1) + `<group name="Collisions">` + layer("", 0, 0, 0, 0, 1) + `</group>` + objects(`
		<object type="Crate" y="32" width="16" height="16"/>
		<object y="48" width="16" height="16"><properties><property name="rocky" type="bool" value="true"/></properties></object>`))
	for want, marks := range map[string]level.Marks{
		".... .... .... ....": {},
		".... #... .... ....": {Layers: []string{"collisions", "none", ""}},
		"#... .... #... ....": {Classes: []string{"crate", "slope"}},
		"###. .... .... #...": {Properties: []string{"Rocky"}},
		".#.. .... .... ....": {Properties: []string{"solid"}},
		"###. .... .... ....": {Shapes: true},
	} {
		equal(t, fmt.Sprintf("grid with %+v", marks), picture(loadWith(t, level.Loader{Solid: marks}, "m", text)[0]), want)
	}
	l := loadWith(t, level.Loader{OneWay: level.Marks{Classes: []string{"slope", "crate"}}}, "m", text)[0]
	equal(t, "one-way walls", strings.Count(wallsOf(l), "one-way"), 3)
}

func TestPassableClassesBlockNothingEvenOnASolidLayer(t *testing.T) {
	text := tmx(shaped + `<objectgroup name="collision"><object type="Start" width="16" height="16"/><object type="start" gid="11" x="32" y="16"/></objectgroup>`)
	equal(t, "grid by default", picture(mustLoad(t, text)), "#.#. .... .... ....")
	l := loadWith(t, level.Loader{Passable: []string{"start"}}, "m", text)[0]
	equal(t, "grid", picture(l), ".... .... .... ....")
	equal(t, "walls", wallsOf(l), ".... .... .... ....")
}

func TestGridsAndWallsHaveTheSameBitsOnEveryPlatform(t *testing.T) {
	digest := fnv.New64a()
	texts := []string{cave}
	for _, attrs := range slices.Sorted(maps.Keys(orientations)) {
		texts = append(texts, strings.Replace(oriented(attrs, shaped+layer(`offsetx="1.7"`, 11, 0xb000000e, 0x2000000b, 2)+`<objectgroup name="collision">
			<object x="7.1" y="9.3" width="21.7" height="8.9" rotation="33"><capsule/></object>
			<object gid="11" x="50.3" y="41.1" width="19" height="23" rotation="-71"/></objectgroup>`), `tilewidth="32"`, `tilewidth="26"`, 1))
	}
	for _, text := range texts {
		l := mustLoad(t, text)
		_, _ = fmt.Fprintln(digest, describe(l)) // a hash takes every write
		for _, wall := range l.Walls().Shapes {
			_, _ = fmt.Fprintln(digest, wall.Points)
		}
	}
	equal(t, "digest", digest.Sum64(), 10153836210740858863)
}
