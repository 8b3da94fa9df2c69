package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyAPlayThatStartsReplacesARecording(t *testing.T) {
	long := strings.Repeat("an older recording ", 10_000)
	old, fresh := writeTemp(t, "old", long), filepath.Join(t.TempDir(), "fresh")
	for _, path := range []string{old, fresh} {
		same(t, demo("", "-record", path).status, exitFailure)
	}
	same(t, readBack(t, old) == long, true)
	_, err := os.Stat(fresh)
	same(t, errors.Is(err, fs.ErrNotExist), true)

	for _, ticks := range []string{"3", "0"} {
		_, recorded := headless(t, "", "-ticks", ticks, "-record", old)
		_, replayed := headless(t, "", "-replay", old)
		same(t, replayed, recorded)
	}
}

func TestAScreenshotThatFailsLosesNeitherTheSaveNorTheRecording(t *testing.T) {
	save, recording := filepath.Join(t.TempDir(), "s"), filepath.Join(t.TempDir(), "r")
	window := func(p *play) error {
		p.game.Step()
		return errScreenshot
	}
	same(t, program{nil, io.Discard, io.Discard, window}.main([]string{"-save", save, "-record", recording}), exitFailure)
	_, loaded := headless(t, "", "-load", save, "-ticks", "0")
	_, replayed := headless(t, "", "-replay", recording)
	same(t, loaded, replayed)
}
