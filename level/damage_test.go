package level_test

import (
	"errors"
	"io/fs"
	"log"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
)

func TestADamagedLevelIsLeftOutOfItsProjectOrWorld(t *testing.T) {
	inRow := func(second string) string {
		return `{` + caveDefs + `, "worldLayout": "LinearHorizontal", "levels": [` + caveLevel + `, ` + second + `, ` + hallLevel + `]}`
	}
	world := func(second string) string {
		return `{"maps": [{"fileName": "Cave.tmx"}, {"fileName": "` + second + `", "x": 64}, {"fileName": "Hall.tmx", "x": 84}]}`
	}
	for text, cause := range map[string]string{
		inRow(`{"pxWid": 20, "externalRelPath": "gone.ldtkl"}`):             "gone.ldtkl: file does not exist",
		inRow(`{"pxWid": 20, "externalRelPath": "cut"}`):                    "cut:1: bad JSON",
		inRow(strings.Replace(hallLevel, `"defUid": 6`, `"defUid": 99`, 1)): "no definition",
		world("gone.tmx"): "gone.tmx: file does not exist",
		world("huge.tmx"): "over the limit",
	} {
		files := []string{"m", text, "cut", `{"pxWid`, "Cave.tmx", tmx(""), "Hall.tmx", tmx(""), "huge.tmx", strings.Replace(tmx(""), `"4"`, `"9000"`, 1)}
		var reports []error
		levels := loadWith(t, level.Loader{Report: func(err error) { reports = append(reports, err) }}, files...)
		assert.Equal(t, reports, levels[0].Warnings)
		assert.Equal(t, []any{len(levels), levels[1].Name, levels[1].Place.X, len(levels[1].Neighbors)}, []any{2, "Hall", 84, 0})
		first, err := level.Load(filesOf(files...), "m")
		assert.NoError(t, err)
		for _, l := range append(levels, first) {
			assert.Equal(t, len(l.Warnings), 1)
			wantError(t, l.Warnings[0], "m:", cause)
		}
	}
}

func TestLoadGivesNoOtherLevelInPlaceOfTheFirst(t *testing.T) {
	files := []string{"m", `{"maps": [{"fileName": "gone"}, {"fileName": "here"}]}`, "here", tmx("")}
	_, err := level.Load(filesOf(files...), "m")
	assert.Equal(t, errors.Is(err, fs.ErrNotExist), true)
	assert.Equal(t, loadWith(t, level.Loader{}, files...)[0].Name, "here")
}

func TestWarningsAreLoggedByDefault(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	loadWith(t, level.Loader{}, "m", tmx(`<tileset firstgid="1" source="gone.tsx"/>`))
	assert.Mentions(t, logged.String(), "level: m:2: tileset gone.tsx")
}

func TestALimitOnAllLevelsTogetherRefusesThemAll(t *testing.T) {
	large := strings.ReplaceAll(tmx(strings.Repeat("<layer/>", 9)), `"4"`, `"4096"`)
	_, err := level.LoadAll(filesOf("m", `{"maps": [{"fileName": "small"}, {"fileName": "large"}]}`, "small", tmx(""), "large", large), "m")
	wantError(t, err, "m:1: map large:1: ", "cells in all")
}

func TestATilesetThatNoTileIsTakenFromMayBeMissing(t *testing.T) {
	gone := "\n" + `<tileset firstgid="20" source="gone.tsx"/>`
	l := mustLoad(t, tmx(sheet+gone+layer("", 2)))
	equal(t, "grid", picture(l), "#... .... .... ....")
	wantWarning(t, l, "gone.tsx", "this tileset, which it does not use")
	_, err := load(tmx(sheet + gone + objects(`<object gid="20"/>`)))
	wantError(t, err, "maps/m:3: tileset maps/gone.tsx: ", "does not exist")
}

func TestAPictureInASolidGroupBlocksNothing(t *testing.T) {
	l := mustLoad(t, tmx(sheet+`<group name="collision"><imagelayer/>`+layer("", 1)+`</group>`))
	assert.Equal(t, []any{picture(l), l.Layers[0].Solid}, []any{"#... .... .... ....", false})
}
