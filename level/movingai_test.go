package level_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

const smallMap = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"

// savedOtherwise returns text as other editors and systems write it.
func savedOtherwise(text string) map[string]string {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return map[string]string{
		"clean":            text,
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(text, "\n", "\r"),
		"BOM":              "\ufeff" + text,
		"UTF-16":           utf16,
		"blank lines":      "\n" + strings.ReplaceAll(text, "\n", " \n\n\t"),
		"tabs":             strings.ReplaceAll(text, " ", "\t"),
		"no final newline": strings.TrimSpace(text),
	}
}

func TestMapReadsTheSameHoweverItWasSaved(t *testing.T) {
	forms := savedOtherwise(smallMap)
	forms["upper case"], forms["lower case"] = strings.ToUpper(smallMap), strings.ToLower(smallMap)
	forms["width first"] = "width 4\nheight 2\nmap\n. G S @\nO T W .\n"
	for name, text := range forms {
		l := mustLoad(t, text)
		equal(t, name, picture(l), "...# ###.")
		equal(t, name+": terrain", l.Terrain(nav.Cell{X: 1, Y: 1}), 'T')
		equal(t, name+": terrain off the map", l.Terrain(nav.Cell{X: 4}), 0)
		equal(t, name+": bounds", l.Bounds(), geom.R(0, 0, 4, 2))
		equal(t, name+": layers", len(l.Layers), 0)
	}
}

func TestBadMapNamesLineAndCause(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(smallMap, from, to, 1) }
	for _, c := range []struct{ text, where, cause string }{
		{" \n", ": ", "empty"},
		{"\x00\x01PNG", ":1: ", "Moving AI"},
		{edit("octile", "hex"), ":1: ", `"hex"`},
		{edit("height 2", "height two"), ":2: ", "whole number"},
		{edit("height 2", "height 0"), ":2: ", "whole number"},
		{edit("height 2", "height 99999999999999999999"), ":2: ", "limit"},
		{edit("height 2", "width 2"), ":3: ", "twice"},
		{edit("height 2", ""), ":4: ", `"height N" is missing`},
		{edit("width 4", ""), ":4: ", `"width N" is missing`},
		{"height 2\nwidth 4\n", ":2: ", `before the line "map"`},
		{edit("OTW.", "\r\nOTW"), ":7: ", "3 cells but the width is 4"},
		{edit("OTW.", "OTW.."), ":6: ", "5 cells"},
		{edit("OTW.", "OT#."), ":6: ", "'#' in column 3"},
		{edit("OTW.", ""), ":5: ", "after 1 rows"},
		{smallMap + "....", ":7: ", "more rows"},
	} {
		_, err := load(c.text)
		wantError(t, err, "maps/m"+c.where, c.cause)
	}
}

func TestLoadFileReachesParentFoldersAndNamesThePathAsGiven(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(
		os.Mkdir("maps", 0o700),
		os.WriteFile("sheet.tsx", []byte(sheet), 0o600),
		os.WriteFile(filepath.Join("maps", "a.tmx"), []byte(tmx(`<tileset firstgid="1" source="..\sheet.tsx"/>`+layer("", 2))), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	l, err := level.LoadFile("maps/a.tmx")
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "grid", picture(l), "#... .... .... ....")

	_, err = level.LoadFile("./maps/../none.map")
	wantError(t, err, "./maps/../none.map: ", "")
	equal(t, "wraps ErrNotExist", errors.Is(err, fs.ErrNotExist), true)
	_, err = level.LoadFile("maps")
	wantError(t, err, "maps: ", "")
	_, err = level.Load(os.DirFS("maps"), "a.tmx")
	wantError(t, err, "a.tmx:2: tileset ../sheet.tsx", "not inside the file system")
}
