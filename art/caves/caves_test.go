package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestTheExamplesFilesAreWhatIsDrawn(t *testing.T) {
	for name, drawn := range pictures() {
		kept, err := os.ReadFile(filepath.Join("../../examples/caves/assets", name))
		if err != nil {
			t.Fatal(err)
		}
		// Git may change line ends, and Go's compressor changes between releases.
		if filepath.Ext(name) == ".png" {
			kept, drawn = pixels(t, kept), pixels(t, drawn)
		} else {
			kept = bytes.ReplaceAll(kept, []byte("\r\n"), []byte("\n"))
		}
		if !bytes.Equal(kept, drawn) {
			t.Errorf("%s is out of date; run go generate ./examples/caves", name)
		}
	}
}

func pixels(t *testing.T, file []byte) []byte {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if opaque, ok := img.(*image.RGBA); ok {
		return opaque.Pix
	}
	return img.(*image.NRGBA).Pix
}
