package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/host"
)

// withoutDisplay is runWindow on slow frames, each of which runs several ticks.
func withoutDisplay(p *play) error {
	p.mute = true
	config, err := windowConfig(p)
	if err != nil {
		return err
	}
	now := time.Now()
	config.Now = func() time.Time { return now }
	config.Devices = func() host.Devices { return host.Devices{} }
	h, screen := host.New(p.game.Game, config), ebiten.NewImage(800, 500)
	for range 1000 {
		if errors.Is(h.Update(), ebiten.Termination) {
			return nil
		}
		h.Draw(screen)
		now = now.Add(70 * time.Millisecond)
	}
	return errors.New("the game does not end")
}

func printedInWindow(args ...string) string {
	var out strings.Builder
	program{stdout: &out, stderr: &out, window: withoutDisplay}.main(args)
	return out.String()
}

func TestWindowPrintsWhatAHeadlessRunDoes(t *testing.T) {
	recording, save := filepath.Join(t.TempDir(), "tour.replay"), filepath.Join(t.TempDir(), "steering.save")
	for _, args := range [][]string{
		{"-ticks", "0"},
		{"-tour", "-ticks", "101", "-record", recording, "-save", save},
		{"-tour", "-ticks", "50", "-load", save},
		{"-replay", recording, "-ticks", "33"},
		{"-replay", recording, "-ticks", "5000"},
	} {
		want := printedInWindow(append([]string{"-headless"}, args...)...)
		if got := printedInWindow(args...); got != want || !strings.Contains(got, "hash") {
			t.Errorf("%v printed\n%s\nand headless\n%s", args, got, want)
		}
	}
}

func TestMissingTileImageIsNotBlamedOnTheDisplay(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{assets.Level, "terrain.tsx"} {
		content, err := fs.ReadFile(assets.FS(), name)
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, name), content, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if got := printedInWindow("-level", filepath.Join(dir, assets.Level)); !strings.Contains(got, "terrain.png") || strings.Contains(got, "display") {
		t.Errorf("the message is %q", got)
	}
}
