package level_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

func FuzzMovingAI(f *testing.F) {
	for _, text := range savedOtherwise(smallMap) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { loadsOrExplains(t, text, "") })
}

func FuzzTMX(f *testing.F) {
	f.Add(tmx(sheet+layer(`name="collision" offsetx="3"`, 1, 2)+packed("zlib", make([]byte, 64))), "")
	f.Add(tmx(`<tileset firstgid="1" source="x"/>`+layer("", 1)),
		`<tileset><tile id="0" x="1"><image source="a" width="9" height="9"/><animation><frame tileid="0" duration="5"/></animation></tile></tileset>`)
	f.Add(tmx(`<group><objectgroup name="collision"><object template="x" y="9"/><object width="9" height="30" rotation="7"><capsule/></object>
		<object><polygon points="0,0 9,1 3,20"/></object><object type="hero" x="60" y="60"/></objectgroup></group>`),
		"<template>"+sheet+`<object gid="2"/></template>`)
	f.Fuzz(loadsOrExplains)
}

func FuzzOrientationsAndChunks(f *testing.F) {
	for attrs := range orientations {
		f.Add(oriented(attrs+` infinite="1"`, shaped+`<layer><data encoding="csv"><chunk x="-3" y="1" width="2" height="1">11,2</chunk></data></layer>`+
			objects(`<object gid="14" name="collision" x="3"/>`)), "")
	}
	f.Add(tmx(zstdLayer(inZstd(f, make([]byte, 64)))), "")
	f.Fuzz(loadsOrExplains)
}

func FuzzJSON(f *testing.F) {
	for _, set := range []string{setJSON, oldSetJSON} {
		f.Add(strings.NewReplacer(`"source": "set"`, `"source": "x"`, `"template": "thing", `, "").Replace(richJSON), set)
	}
	f.Add(`{"maps": [{"fileName": "x", "x": 3}], "patterns": [{"regexp": "(1)(2)"}]}`, tmj(`"infinite": true, "layers": [{"type": "tilelayer", "chunks": []}]`))
	f.Fuzz(loadsOrExplains)
}

func FuzzLDtk(f *testing.F) {
	f.Add(cave, "")
	f.Add(`{`+caveDefs+`, "levels": [{"externalRelPath": "x"}]}`, caveLevel)
	f.Fuzz(loadsOrExplains)
}

func FuzzTiledProject(f *testing.F) {
	f.Add(project)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := level.Loader{TiledProject: "p"}.Load(filesOf("m", tmx(objects(`<object type="Guard"/>`)), "p", text), "m")
		if err != nil {
			wantError(t, err, "m:", "")
		}
	})
}

func TestAnyValueInPlaceOfANumberLoadsOrIsExplained(t *testing.T) {
	number := regexp.MustCompile(`-?\b\d[\d.]*`)
	sliced := strings.Replace(cave, `FitInside"`, `NineSlice", "nineSliceBorders": [1, 2, 3, 2]`, 1)
	chunks := shaped + `<layer><data encoding="csv"><chunk x="-3" y="1" width="2" height="1">11,14</chunk></data></layer>` + objects(`<object gid="14" x="3" width="9"/>`)
	for _, text := range []string{
		sliced, strings.Replace(cave, "FitInside", "Cover", 1),
		strings.NewReplacer(`"source": "set"}`, setJSON[1:], `"template": "thing"`, `"gid": 2`).Replace(richJSON),
		oriented(`orientation="hexagonal" hexsidelength="8" infinite="1"`, chunks), oriented(`orientation="oblique" skewx="1" skewy="2" infinite="1"`, chunks),
	} {
		mustLoad(t, text)
		for _, at := range number.FindAllStringIndex(text, -1) {
			for _, value := range []string{"0", "-1", "1e-320", "999999999", "null"} {
				loadsOrExplains(t, text[:at[0]]+value+text[at[1]:], "")
			}
		}
	}
}

func loadsOrExplains(t *testing.T, text, referenced string) {
	l, err := load(text, "maps/x", referenced)
	if err != nil {
		if !strings.HasPrefix(err.Error(), "maps/m:") || strings.ContainsAny(err.Error(), "\r\n") {
			t.Fatalf("not one line that names the file: %q", err)
		}
		return
	}
	for _, warning := range l.Warnings {
		if !strings.HasPrefix(warning.Error(), "maps/") || strings.ContainsAny(warning.Error(), "\r\n") {
			t.Fatalf("the warning is not one line that names a file: %q", warning)
		}
	}
	for _, layer := range l.Layers {
		if tile, _ := layer.At(nav.Cell{}); tile != nil && (tile.FrameAt(time.Second).Source.Empty() || !tile.Size.Finite()) {
			t.Fatalf("tile cannot be drawn: %+v", tile)
		}
	}
	for _, o := range l.Objects {
		if !o.Center().Finite() {
			t.Fatalf("object is nowhere: %+v", o)
		}
	}
	for _, wall := range l.Walls().Shapes {
		if box := wall.Bounds(); !box.Min.Finite() || !box.Max.Finite() {
			t.Fatalf("wall is nowhere: %+v", wall)
		}
	}
	equal(t, "grid size", [2]int{l.Grid.Width(), l.Grid.Height()}, [2]int{l.Width, l.Height})
}
