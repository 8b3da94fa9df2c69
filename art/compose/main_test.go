package main

import (
	"encoding/binary"
	"io/fs"
	"os"
	"testing"
)

func TestEmbeddedSoundsAreWhatComposeWrites(t *testing.T) {
	written := sounds()
	if embedded, err := fs.ReadDir(os.DirFS("../../assets"), "sounds"); err != nil || len(embedded) != len(written) {
		t.Errorf("%d sounds are embedded and %d written (error: %v)", len(embedded), len(written), err)
	}
	for name, track := range written {
		embedded, err := fs.ReadFile(os.DirFS("../../assets"), "sounds/"+name+".wav")
		if err != nil {
			t.Fatal(err)
		}
		file := track.WAV()
		same := len(file) == len(embedded)
		// Sines differ in their last bits between processors.
		for i := 0; same && i < len(file); i += 2 {
			difference := int16(binary.LittleEndian.Uint16(file[i:]) - binary.LittleEndian.Uint16(embedded[i:]))
			same = max(difference, -difference) <= 1
		}
		if !same {
			t.Errorf("%s is out of date; run go generate ./assets", name)
		}
	}
}
