package level_test

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

const (
	caveDefs = `"defs": {
 "layers": [{"uid": 1}, {"uid": 3, "parallaxFactorX": 0.25}, {"uid": 2, "intGridValuesGroups": [{"uid": 1, "identifier": "Walls"}], "intGridValues": [
  {"value": 2, "identifier": "water", "color": "#0000ff"}, {"value": 1, "identifier": "rock", "groupUid": 1}, {"value": 3, "identifier": "one_way"}]}],
 "entities": [{"uid": 4, "tileRenderMode": "FitInside"}, {"uid": 6, "renderMode": "Ellipse"}],
 "tilesets": [{"uid": 7, "identifier": "icons", "tileGridSize": 16, "relPath": null},
  {"uid": 5, "identifier": "rocks", "relPath": "art/a.png", "tileGridSize": 8, "pxWid": 32, "enumTags": [{"enumValueId": "Spike", "tileIds": [5]}],
   "customData": [{"tileId": 5, "data": "sharp"}]}]}`
	caveLevel = `{"identifier": "Cave", "iid": "L1", "pxWid": 64, "pxHei": 32, "worldX": 8, "worldY": -32, "worldDepth": 1, "__bgColor": "#102030",
 "__neighbours": [{"levelIid": "L2", "dir": "e"}], "fieldInstances": [{"__identifier": "dark", "__type": "Bool", "__value": true}],
 "bgRelPath": "sky.png", "__bgPos": {"topLeftPx": [16, 0], "scale": [2, 2], "cropRect": [0, 4, 24, 16]},
 "layerInstances": [
  {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "layerDefUid": 1, "__pxTotalOffsetX": 16, "entityInstances": [
   {"__identifier": "Door", "iid": "E1", "defUid": 4, "px": [8, 32], "__pivot": [0.5, 1], "width": 16, "height": 32, "__tags": ["heavy"],
    "__tile": {"tilesetUid": 5, "x": 0, "y": 0, "w": 8, "h": 8}, "fieldInstances": [
    {"__identifier": "Name", "__type": "String", "__value": "north"}, {"__identifier": "hp", "__type": "Int", "__value": 3},
    {"__identifier": "none", "__type": "Float", "__value": null}, {"__identifier": "key", "__type": "LocalEnum.Item", "__value": "Gold"},
    {"__identifier": "sound", "__type": "FilePath", "__value": "a.ogg"}, {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 0}, null]},
    {"__identifier": "icon", "__type": "Tile", "__value": {"tilesetUid": 5, "x": 8, "y": 0, "w": 8, "h": 8}},
    {"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": "E2"}}]}]},
  {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 16, "layerDefUid": 2, "__cWid": 4, "__cHei": 2, "intGridCsv": [1,0,2,3, 0,0,9,1]},
  {"__identifier": "Moss", "__type": "Tiles", "__gridSize": 8, "layerDefUid": 3, "__tilesetDefUid": 5, "__opacity": 0.5, "gridTiles": [
   {"px": [16, 16], "src": [0, 0], "f": 0}, {"px": [16, 16], "src": [8, 8], "f": 3, "a": 0.25}, {"px": [35, 0], "src": [8, 0], "f": 1}]}]}`
	hallLevel = `{"identifier": "Hall", "iid": "L2", "pxWid": 20, "pxHei": 16, "worldX": 72, "layerInstances": [
  {"__type": "Entities", "__gridSize": 16, "layerDefUid": 1, "entityInstances": [{"__identifier": "Pool", "iid": "E2", "defUid": 6,
   "px": [0, 0], "__pivot": [0, 0], "width": 16, "height": 16, "__tile": {"tilesetUid": 7, "x": 0, "y": 0, "w": 16, "h": 16}}]}]}`
	cave = `{` + caveDefs + `, "levels": [` + caveLevel + `, ` + hallLevel + `]}`
)

func TestLDtkLayersComeBottomUpWithTheirTilesAndValues(t *testing.T) {
	for name, text := range savedOtherwise(cave) {
		sameLevel(t, name, mustLoad(t, text), mustLoad(t, cave))
	}
	sameLevel(t, "numbers with a point", mustLoad(t, regexp.MustCompile(`(": |\[|,)(\d+)([,\]}])`).ReplaceAllString(cave, "$1$2.0$3")), mustLoad(t, cave))
	l := mustLoad(t, cave)
	equal(t, "level", fmt.Sprint(l.Name, l.Width, l.Height, l.TileSize, l.Depth, l.Background, l.Properties), "Cave4 2 (16,16) 1 {16 32 48 255} [{dark bool true []}]")
	sky, moss, ground := l.Layers[0], l.Layers[1], l.Layers[2]
	equal(t, "kinds", fmt.Sprint(sky.Kind, moss.Kind, ground.Kind, l.Layers[3].Kind), fmt.Sprint(level.ImageLayer, level.TileLayer, level.IntGridLayer, level.ObjectLayer))
	equal(t, "background", fmt.Sprint(sky.Image.Name, sky.Offset, sky.Source, sky.Size), "maps/sky.png{1 0} (0,4)-(24,20) {3 2}")
	equal(t, "moss", fmt.Sprint(moss.Opacity, moss.Parallax, moss.CellSize, l.TileCount()), "0.5 {0.75 1} {0.5 0.5} 3")
	var tiles string
	for p := range moss.TilesIn(everywhere, 0) {
		tiles += fmt.Sprintln(p.Tile.ID, p.Flip, p.Cell, p.Box, p.Opacity)
	}
	equal(t, "tiles", tiles, "0 0 {1 1} {{1 1} {1.5 1.5}} 1\n5 6 {1 1} {{1 1} {1.5 1.5}} 0.25\n1 4 {2 0} {{2.1875 0} {2.6875 0.5}} 1\n")
	top, _ := moss.At(nav.Cell{X: 1, Y: 1})
	equal(t, "top tile", fmt.Sprint(top.Image.Name, top.Source, top.Tags, top.Properties), "maps/art/a.png(8,8)-(16,16) [Spike] [{data string sharp []}]")
	for c, want := range map[nav.Cell]string{{}: "1 rock Walls", {X: 2}: "2 water ", {X: 2, Y: 1}: "9  ", {X: 1}: "0  ", {X: -1}: "0  "} {
		v := ground.ValueAt(c)
		equal(t, fmt.Sprint("value at ", c), fmt.Sprint(v.Number, " ", v.Name, " ", v.Group), want)
	}
	equal(t, "walls", wallsOf(l), "#... ...#; one-way box [{3 0} {4 1}]")
}

func TestGameSaysWhatBlocksInLDtk(t *testing.T) {
	for want, loader := range map[string]level.Loader{
		"#... ...#":                           {},
		"#.## ..##":                           {Solid: level.Marks{Layers: []string{"ground"}}},
		"#... ..##":                           {Solid: level.Marks{Values: map[string][]int{"Ground": {9}, "Other": {2}}}},
		"#.#. .#.#":                           {Solid: level.Marks{Classes: []string{"water", "spike"}}},
		"##.. .#.#":                           {Solid: level.Marks{Classes: []string{"heavy"}}},
		"##...... ##...... ......## ......##": {CellLayer: "moss"},
	} {
		l := loadWith(t, loader, "m", strings.Replace(cave, ", "+hallLevel, "", 1))[0]
		equal(t, fmt.Sprintf("grid with %+v", loader), picture(l), want)
	}
	_, err := level.Loader{CellLayer: "Mos"}.Load(filesOf("m", cave), "m")
	wantError(t, err, "m:7: ", `no layer "Mos"`)
}

func TestLDtkTilesLieWhereTheEditorDrawsThem(t *testing.T) {
	// A tile of 32 pixels is put in the cell of 16 at 64,32.
	for _, c := range []struct{ kind, pivot, flips, want string }{
		{"Tiles", "0, 0", "0", "(64,32)"},
		{"Tiles", "0, 0", "1", "(48,32)"},
		{"Tiles", "0, 0", "2", "(64,16)"},
		{"Tiles", "0.5, 0.5", "0", "(56,24)"},
		{"Tiles", "0.5, 0.5", "3", "(72,40)"},
		{"Tiles", "0.5, 1", "0", "(56,8)"},
		{"AutoLayer", "0, 0", "3", "(48,16)"},
		{"AutoLayer", "0.5, 1", "0", "(72,48)"},
	} {
		tiles := `[{"px": [64, 32], "src": [0, 0], "f": ` + c.flips + `}]`
		l := mustLoad(t, `{"defs": {"layers": [{"uid": 1, "tilePivotX": `+strings.Replace(c.pivot, ",", `, "tilePivotY":`, 1)+`}],
			"tilesets": [{"uid": 2, "relPath": "a.png", "pxWid": 64, "tileGridSize": 32}]},
			"levels": [{"pxWid": 150, "pxHei": 160, "layerInstances": [{"__type": "`+c.kind+`", "__gridSize": 16, "layerDefUid": 1,
			"__tilesetDefUid": 2, "gridTiles": `+tiles+`, "autoLayerTiles": `+tiles+`}]}]}`)
		box := slices.Collect(l.Layers[0].TilesIn(everywhere, 0))[0].Box
		equal(t, fmt.Sprint(c), fmt.Sprint(pixels(l, box.Min), box.Size()), c.want+" {2 2}")
		equal(t, "what is drawn", l.Layers[0].Clip, geom.R(0, 0, 9.375, 10))
	}
}

func TestLDtkParallaxScalesALayerAboutTheLevelsCorner(t *testing.T) {
	scroll := func(text string) string { return fmt.Sprint(mustLoad(t, text).Layers[1].Scroll(geom.V(10, 6))) }
	equal(t, "unscaled", scroll(cave), "{2 0} 1")
	equal(t, "scaled", scroll(strings.Replace(cave, `"uid": 3,`, `"uid": 3, "parallaxScaling": true,`, 1)), "{2.5 0} 0.75")
}

func TestLDtkRepeatsABackgroundFromItsCropAndWithinTheLevel(t *testing.T) {
	sky := mustLoad(t, strings.Replace(cave, `"bgRelPath"`, `"bgPos": "Repeat", "bgRelPath"`, 1)).Layers[0]
	equal(t, "background", fmt.Sprint(sky.RepeatX, sky.RepeatY, sky.Offset, sky.Clip), "true true {1 -0.25} {{0 0} {4 2}}")
}

func TestLDtkEntitiesHaveTypedFieldsAndReferToOneAnother(t *testing.T) {
	levels := loadWith(t, level.Loader{}, "maps/m", cave)
	door, pool := levels[0].ObjectsOf("door")[0], levels[1].Objects[0]
	equal(t, "door", fmt.Sprintln(door.ID, door.IID, door.Name, door.Pos, door.Size, door.Anchor, door.Tags), "1 E1 north {1 0} {1 2} {1.5 2} [heavy]\n")
	equal(t, "fields", fmt.Sprint(door.Properties[1:6]), "[{hp int 3 []} {key string Gold [] Item} {sound file maps/a.ogg []} "+
		"{path list  [{ point  [{x float 1.75 []} {y float 0.25 []}]} {   []}]} {icon tile maps/art/a.png [{x int 8 []} {y int 0 []} {w int 8 []} {h int 8 []}]}]")
	to, _ := door.Properties.Get("to")
	equal(t, "target", levels[0].Target(to), pool)
	equal(t, "its level", pool.Layer.Level(), levels[1])
	equal(t, "pool", fmt.Sprint(pool.Shape == level.Ellipse, pool.Tile == nil, levels[1].Width), "true true 2")
}

func TestLDtkEntityShowsItsTileAsItsRenderModeSays(t *testing.T) {
	// The tile of 8 by 8 pixels is in an entity of 16 by 32 at 16,0, with the pivot at its feet.
	for mode, want := range map[string]string{
		`FitInside"`:         "1 (0,0)-(8,8) (16,16) (32,32)",
		`Stretch"`:           "1 (0,0)-(8,8) (16,0) (32,32)",
		`Cover"`:             "1 (2,0)-(6,8) (16,0) (32,32)",
		`FullSizeCropped"`:   "1 (0,0)-(8,8) (20,24) (28,32)",
		`FullSizeUncropped"`: "1 (0,0)-(8,8) (20,24) (28,32)",
		`Repeat"`:            "8 (0,0)-(8,8) (24,24) (32,32)",
		`NineSlice", "nineSliceBorders": [1, 2, 3, 2]`: "45 (6,5)-(8,8) (30,29) (32,32)",
	} {
		l := mustLoad(t, strings.Replace(cave, `FitInside"`, mode, 1))
		pictures := l.Objects[0].Pictures
		last := pictures[len(pictures)-1]
		equal(t, mode, fmt.Sprint(len(pictures), last.Tile.Source, pixels(l, last.Corners[0]), pixels(l, last.Corners[2])), want)
	}
}

func TestLDtkWorldsPlaceTheirLevels(t *testing.T) {
	equal(t, "one world", places(loadWith(t, level.Loader{}, "m", cave)), " Cave (8,-32) e:Hall;  Hall (72,0)")
	worlds := `{` + caveDefs + `, "levels": [], "worlds": [{"identifier": "Up", "worldLayout": "LinearVertical", "levels": [` + caveLevel + `, ` + hallLevel + `]},
		{"identifier": "On", "worldLayout": "LinearHorizontal", "levels": [` + hallLevel + `, ` + hallLevel + `]}]}`
	equal(t, "several", places(loadWith(t, level.Loader{}, "m", worlds)),
		"Up Cave (0,0) s:Hall; Up Hall (0,32) n:Cave; On Hall (0,0) e:Hall; On Hall (20,0) w:Hall")
}

func TestLDtkLevelInItsOwnFileIsTheSame(t *testing.T) {
	text := `{` + caveDefs + `, "levels": [{"layerInstances": null, "externalRelPath": "m\\cave.ldtkl"}]}`
	sameLevel(t, "level", mustLoad(t, text, "maps/m/cave.ldtkl", caveLevel), mustLoad(t, cave))
	_, err := load(text)
	wantError(t, err, "maps/m:7: level maps/m/cave.ldtkl: ", "does not exist")
	equal(t, "wraps ErrNotExist", errors.Is(err, fs.ErrNotExist), true)
	_, err = load(text, "maps/m/cave.ldtkl", strings.Replace(caveLevel, "[1,0,", "[1,", 1))
	wantError(t, err, "maps/m:7: level maps/m/cave.ldtkl:13: ", "has 7 values")
}

func TestBadLDtkProjectNamesLineAndCause(t *testing.T) {
	for c := range slices.Chunk([]string{
		`"pxWid": 64`, `"pxWid": 0`, "7", "want at least 1",
		`"pxWid": 64`, `"pxWid": "wide"`, "7", `"pxWid" is "wide"; want a whole number`,
		`"pxWid": 64`, `"pxWidth": 64`, "7", "is 0 by 32 pixels",
		`"__gridSize": 16`, `"__gridSize": 0`, "19", "want 1 to 16384",
		`"layerDefUid": 2`, `"layerDefUid": 99`, "19", `layer "Ground" has no definition`,
		`"defUid": 4`, `"defUid": 99`, "12", `entity "Door" has no definition`,
		`"Tiles"`, `"Sounds"`, "20", "want IntGrid",
		`"__tilesetDefUid": 5`, `"__tilesetDefUid": null`, "20", "has tiles but no tileset",
		`"src": [8, 8]`, `"src": [-8, 8]`, "21", "a tile is cut from",
		`"px": [35, 0]`, `"px": [35]`, "21", `"px" is "[35]"; want two numbers`,
		`"__value": 3`, `"__value": "3"`, "14", `"__value" is a JSON string; want a number`,
		`#102030`, `blue`, "7", "not a colour",
		`"f": 3`, `"f": true`, "21", `"f" is a JSON bool`,
		`"layerInstances": [`, `"layerInstances": [` + strings.Repeat("{},", 1000), "7", "limit of 1000 layers",
		`"levels"`, `"other"`, "1", "has no levels",
	}, 4) {
		_, err := load(strings.Replace(cave, c[0], c[1], 1))
		wantError(t, err, "maps/m:"+c[2]+": ", c[3])
	}
}
