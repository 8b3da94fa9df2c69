// Package wiretest reads the samples of the protocol and of the stored format.
//
// Each is in a folder testdata/protocolN or testdata/formatN, and stands for what
// a released program sends or has stored. Never change one: a new version gets a
// new folder. Those of old versions show how such a program is turned away.
package wiretest

import (
	"encoding/hex"
	"os"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

// A Sample is a message or a record.
type Sample struct {
	Name string
	Data []byte
}

// Lines returns the words of each line of a file, leaving out empty lines and
// those that begin with #. It fails if there are none.
func Lines(t testing.TB, path string) (lines [][]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	assert.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 0 && line[0] != '#' {
			lines = append(lines, words)
		}
	}
	if len(lines) == 0 {
		t.Fatalf("%s has no samples", path)
	}
	return lines
}

// Read returns the samples in a file. Each line has a name, and then bytes in
// hexadecimal, with spaces wherever they help.
func Read(t testing.TB, path string) (samples []Sample) {
	t.Helper()
	for _, words := range Lines(t, path) {
		data, err := hex.DecodeString(strings.Join(words[1:], ""))
		assert.NoError(t, err)
		samples = append(samples, Sample{words[0], data})
	}
	return samples
}

// Bytes is [Read] without the names.
func Bytes(t testing.TB, path string) (all [][]byte) {
	t.Helper()
	for _, s := range Read(t, path) {
		all = append(all, s.Data)
	}
	return all
}
