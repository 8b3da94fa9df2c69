package main

import (
	"encoding/binary"
	"io/fs"
	"testing"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestEmbeddedSoundsAreWhatComposeWrites(t *testing.T) {
	written := sounds()
	if embedded, err := fs.ReadDir(assets.Sounds(), "sounds"); err != nil || len(embedded) != len(written) {
		t.Errorf("%d sounds are embedded and %d written (error: %v)", len(embedded), len(written), err)
	}
	for name, track := range written {
		embedded, err := fs.ReadFile(assets.Sounds(), "sounds/"+name+".wav")
		assert.NoError(t, err)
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
