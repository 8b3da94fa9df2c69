package assets_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"io/fs"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/assets"
)

type atlas struct {
	Image   string
	Sprites map[string]struct {
		FrameMS int `json:"frame_ms"`
		Origin  image.Point
		Frames  []struct{ X, Y, W, H int }
	}
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := fs.ReadFile(assets.FS(), name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readAtlas(t *testing.T) (a atlas) {
	t.Helper()
	if err := json.Unmarshal(read(t, "atlas.json"), &a); err != nil {
		t.Fatal(err)
	}
	return a
}

func TestAtlasHasExactlyTheDocumentedNames(t *testing.T) {
	names := strings.Fields(`hut well hall hut/site well/site hall/site tree tree/stump woodpile bell bell/ring
		shadow marker alert ring pointer icon/pause icon/help icon/wood icon/bell icon/hourglass icon/quest icon/save icon/load
		ui/panel ui/button/idle ui/button/hover ui/button/pressed ui/button/disabled`)
	for who := range strings.FieldsSeq("hero villager1 villager2 villager3 villager4 villager5 villager6") {
		for motion := range strings.FieldsSeq("idle walk construct construct-end") {
			names = append(names, who+"/"+motion+"/down", who+"/"+motion+"/up", who+"/"+motion+"/right")
		}
	}
	sprites := readAtlas(t).Sprites
	for _, name := range names {
		if len(sprites[name].Frames) == 0 {
			t.Errorf("no frames for %q", name)
		}
	}
	if len(sprites) != len(names) {
		t.Errorf("the atlas has %d sprites, want %d", len(sprites), len(names))
	}
}

func TestFramesAreTimedEqualInSizeAndApartOnTheSheet(t *testing.T) {
	a := readAtlas(t)
	sheet, err := png.Decode(bytes.NewReader(read(t, a.Image)))
	if err != nil {
		t.Fatal(err)
	}
	var taken []image.Rectangle
	for name, s := range a.Sprites {
		if (len(s.Frames) > 1) != (s.FrameMS > 0) {
			t.Errorf("%s has %d frames of %d ms", name, len(s.Frames), s.FrameMS)
		}
		for _, f := range s.Frames {
			r := image.Rect(f.X, f.Y, f.X+f.W, f.Y+f.H)
			if !r.In(sheet.Bounds()) || f.W != s.Frames[0].W || f.H != s.Frames[0].H {
				t.Errorf("%s: frame %v is off the sheet or of another size", name, r)
			}
			for _, other := range taken {
				if r.Inset(-1).Overlaps(other) {
					t.Errorf("%s: frame %v touches %v", name, r, other)
				}
			}
			taken = append(taken, r)
		}
	}
}

func TestBuildingArtCoversItsFootprint(t *testing.T) {
	const cell = 16
	sprites := readAtlas(t).Sprites
	for _, b := range assets.Buildings() {
		for _, name := range []string{b.Name, b.Name + "/site"} {
			f, origin := sprites[name].Frames[0], sprites[name].Origin
			if f.W != b.Width*cell || origin.X != f.W/2 || f.H-origin.Y != b.Height*cell/2 {
				t.Errorf("%s is %d by %d with origin %v, for %d by %d cells", name, f.W, f.H, origin, b.Width, b.Height)
			}
		}
	}
}
