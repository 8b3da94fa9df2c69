package main

import (
	"bytes"
	"image/color"
	"image/png"
	"io/fs"
	"path"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/assets"
)

func TestEmbeddedFilesAreWhatPaintDraws(t *testing.T) {
	drawn := paint()
	if embedded, err := fs.ReadDir(assets.FS(), "."); err != nil || len(embedded) != len(drawn) {
		t.Errorf("%d files are embedded and %d drawn (error: %v)", len(embedded), len(drawn), err)
	}
	wantEmbedded(t, assets.FS(), drawn)
}

func wantEmbedded(t *testing.T, files fs.FS, drawn []file) {
	t.Helper()
	for _, f := range drawn {
		embedded, err := fs.ReadFile(files, f.name)
		if err != nil {
			t.Fatal(err)
		}
		// Git may change line ends, and Go's compressor changes between releases.
		same := bytes.Equal(bytes.ReplaceAll(embedded, []byte("\r\n"), []byte("\n")), f.data)
		if path.Ext(f.name) == ".png" {
			same = slices.EqualFunc(pixels(t, embedded), pixels(t, f.data), slices.Equal)
		}
		if !same {
			t.Errorf("%s is out of date; run go generate ./assets", f.name)
		}
	}
}

func pixels(t *testing.T, data []byte) [][]color.Color {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	rows := make([][]color.Color, img.Bounds().Dy())
	for y := range rows {
		for x := range img.Bounds().Dx() {
			rows[y] = append(rows[y], color.NRGBAModel.Convert(img.At(x, y)))
		}
	}
	return rows
}

func TestBuildingArtCoversItsFootprint(t *testing.T) {
	all := sprites()
	for _, b := range assets.Buildings() {
		for _, name := range []string{b.Name, b.Name + "/site"} {
			i := slices.IndexFunc(all, func(s sprite) bool { return s.name == name })
			if i < 0 {
				t.Fatalf("no sprite %q", name)
			}
			picture, origin := all[i].frames[0], all[i].origin
			if picture.w != b.Width*cell || origin.X != picture.w/2 || picture.h-origin.Y != b.Height*cell/2 {
				t.Errorf("%s is %d by %d with origin %v, for %d by %d cells", name, picture.w, picture.h, origin, b.Width, b.Height)
			}
		}
	}
}

func TestNineSlicesAreUniformWhereTheyStretch(t *testing.T) {
	for _, s := range sprites() {
		c := s.frames[0]
		for i := s.border; s.border > 0 && i < c.w-s.border; i++ {
			for j := range c.h {
				if c.at(i, j) != c.at(s.border, j) || c.at(j, i) != c.at(j, s.border) {
					t.Fatalf("%s varies in row or column %d", s.name, i)
				}
			}
		}
	}
}
