package main

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/examples/towers/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

func TestClickBuildsAndLoadBringsBackTheSave(t *testing.T) {
	var (
		now     time.Time
		devices host.Devices
	)
	u := newUI(filepath.Join(t.TempDir(), "towers.save"))
	config := u.config()
	config.Now = func() time.Time { return now }
	config.Devices = func() host.Devices { return devices }
	h, w, screen := host.New(u.game, config), u.game.World(), ebiten.NewImage(960, 600)
	frame := func(pressed ...input.Key) {
		now, devices.Pressed = now.Add(time.Second/20), pressed
		if err := h.Update(); err != nil {
			t.Fatal(err)
		}
		h.Draw(screen)
	}
	click := func(at geom.Vec) {
		devices.Cursor = h.Camera().ToScreen(at)
		frame(input.KeyMouseLeft)
	}

	frame()
	frame(input.KeyF9)
	if !strings.Contains(u.notice, "towers.save") {
		t.Errorf("with no save to load, the notice is %q", u.notice)
	}
	devices.Cursor = geom.V(170, 565) // the second tower's button
	frame(input.KeyMouseLeft)
	click(geom.V(3.5, 3.5))
	frame(input.KeyF5)
	click(geom.V(5.5, 3.5))
	if n := towers.Count(w); n != 2 {
		t.Fatalf("two clicks built %d towers", n)
	}

	rules.Player.Get(w).Lives = 0
	frame(input.KeyF5) // which must leave the good save alone
	frame(input.KeyF9)
	if n, gold := towers.Count(w), rules.Player.Get(w).Gold; n != 1 || gold != 70 {
		t.Errorf("the load left %d towers with pictures and %d gold, want 1 and 70", n, gold)
	}
}
