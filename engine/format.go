package engine

import (
	"errors"
	"fmt"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// Limits on saves and recordings.
const (
	// MaxFileSize is the most bytes that are read or written.
	MaxFileSize = 1 << 30
	// MaxDepth is how deeply structs, slices and maps may nest in one value.
	MaxDepth = plain.MaxDepth
)

// formatVersion is the version of both file formats.
const formatVersion = 1

// simulationVersion rises when a release of the engine changes what a tick does
// or what the hash covers, so that older recordings are not reported as diverging.
const simulationVersion = 3

// Both files begin with a CBOR text that says what they are.
const (
	saveMagic      = "\x84\x6dtickwork-save" // inside an array of four
	recordingMagic = "\x72tickwork-recording"
)

// ErrDamaged is the error for a file that was cut short or altered, or is not a
// save or recording at all.
var ErrDamaged = errors.New("the file is damaged")

// The values in a file may take baseMemory, and memoryPerByte for each byte.
const (
	baseMemory    = 4 << 20
	memoryPerByte = 128
)

func memoryFor(size int) int64 { return baseMemory + memoryPerByte*int64(size) }

// paddingFor returns the zeros that pay for values that are mostly zero, which
// take few bytes and much memory, so that whatever is saved can be loaded.
func paddingFor(e *core.Encoder, allowance int64) []byte {
	if missing := (e.Weight-allowance)/memoryPerByte + 1 - int64(len(e.Bytes)); missing > 0 {
		return make([]byte, min(missing, MaxFileSize))
	}
	return nil
}

var errTooLarge = fmt.Errorf("it is larger than the limit of %d bytes", MaxFileSize)

func checkFormat(version byte) error {
	if version != formatVersion {
		return fmt.Errorf("it has format %d, and this release of Tickwork reads format %d", version, formatVersion)
	}
	return nil
}
