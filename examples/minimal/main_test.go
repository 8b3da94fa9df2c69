package main

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/systems"
)

func TestAClickReleasesFirefliesThatFade(t *testing.T) {
	now, devices, drawn := time.Now(), host.Devices{Cursor: geom.V(400, 300)}, 0
	h := host.New(engine.New(engine.Config{}, systems.Space, rules), host.Config{
		Update:  update,
		Draw:    func(f *host.Frame) { draw(f); drawn = f.Len() },
		Now:     func() time.Time { return now },
		Devices: func() host.Devices { return devices },
	})
	screen := ebiten.NewImage(800, 600)
	play := func(frames int, pressed ...input.Key) {
		for devices.Pressed = pressed; frames > 0; frames-- {
			if err := h.Update(); err != nil {
				t.Fatal(err)
			}
			h.Draw(screen)
			now, devices.Pressed = now.Add(50*time.Millisecond), nil
		}
	}
	play(1)
	play(20, input.KeyMouseLeft)
	if drawn != 24 {
		t.Errorf("%d fireflies are drawn a second after a click, want 24", drawn)
	}
	play(200)
	if h.World().Len() != 0 {
		t.Errorf("%d fireflies never faded", h.World().Len())
	}
}
