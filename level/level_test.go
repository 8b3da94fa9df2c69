package level_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

// sheet has tiles 1 to 6, of 16 pixels with a margin of 1 and a spacing of 2. Tile 2 is solid.
const sheet = `<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" margin="1" spacing="2">` +
	`<image source="sheet.png" width="54" height="36"/>` +
	`<tile id="1" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>`

// tmx returns a map of 4 by 4 cells of 16 pixels whose body starts on line 2.
func tmx(body string) string {
	return `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">` + "\n" + body + "\n</map>"
}

// layer returns a tile layer that starts with these cells and is empty after them.
func layer(attrs string, gids ...uint32) string {
	cells := make([]uint32, 16)
	copy(cells, gids)
	return fmt.Sprintf(`<layer %s><data encoding="csv">%s</data></layer>`, attrs, strings.ReplaceAll(strings.Trim(fmt.Sprint(cells), "[]"), " ", ","))
}

func objects(body string) string { return "<objectgroup>" + body + "</objectgroup>" }

// load reads text as maps/m, beside other files given as name, content, name, content.
func load(text string, others ...string) (*level.Level, error) {
	fsys := fstest.MapFS{"maps/m": {Data: []byte(text)}}
	for i := 0; i+1 < len(others); i += 2 {
		fsys[others[i]] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	return level.Loader{Report: func(error) {}}.Load(fsys, "maps/m")
}

func mustLoad(t *testing.T, text string, others ...string) *level.Level {
	t.Helper()
	l, err := load(text, others...)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// picture draws the grid as rows with spaces between them.
func picture(l *level.Level) string {
	var b strings.Builder
	for y := range l.Height {
		for x := range l.Width {
			b.WriteString(map[bool]string{true: "#", false: "."}[l.Grid.Blocked(nav.Cell{X: x, Y: y})])
		}
		b.WriteByte(' ')
	}
	return strings.TrimSpace(b.String())
}

func wantError(t *testing.T, err error, prefix, cause string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), prefix) || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got error %v, want one line that starts with %q and says %q", err, prefix, cause)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func near(t *testing.T, what string, got geom.Vec, x, y float64) {
	t.Helper()
	if math.Abs(got.X-x) > 1e-9 || math.Abs(got.Y-y) > 1e-9 {
		t.Errorf("%s is %v, want %v, %v", what, got, x, y)
	}
}

func encodePNG(t *testing.T, img image.Image) string {
	t.Helper()
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		t.Fatal(err)
	}
	return b.String()
}
