package main

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

func TestDonburiCountsTheFlowersPlantedOutsideTheSidebar(t *testing.T) {
	now, devices := time.Now(), host.Devices{}
	a := newApp(host.Config{Now: func() time.Time { return now }, Devices: func() host.Devices { return devices }})
	screen := ebiten.NewImage(a.Layout(0, 0))
	clicks := map[int]geom.Vec{1: geom.V(400, 300), 2: geom.V(sidebar-1, 300), 3: geom.V(500, 200)}
	for frame := range 21 {
		devices = host.Devices{}
		if at, ok := clicks[frame]; ok {
			devices = host.Devices{Cursor: at, Pressed: []input.Key{input.KeyMouseLeft}}
		}
		if err := a.Update(); err != nil {
			t.Fatal(err)
		}
		a.Draw(screen)
		now = now.Add(50 * time.Millisecond)
	}
	if got, want := a.census(), "flowers: 2\ntallest: 1.0"; got != want {
		t.Errorf("the census is %q, want %q", got, want)
	}
}
