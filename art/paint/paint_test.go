package main

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"path"
	"slices"
	"testing"
)

func TestEmbeddedFilesAreWhatPaintDraws(t *testing.T) {
	for _, f := range paint() {
		embedded, err := os.ReadFile("../../" + f.name)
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
