package main

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/slots"
)

func TestALoadBringsBackTheFlowersThatWereSownOutsideTheSidebar(t *testing.T) {
	now, devices := time.Now(), host.Devices{}
	config := host.Config{Now: func() time.Time { return now }, Devices: func() host.Devices { return devices }}
	a := newApp(config, slots.OpenDir(t.TempDir()))
	screen := ebiten.NewImage(a.Layout(0, 0))
	press := func(key input.Key, x float64) {
		for _, devices = range []host.Devices{{}, {Cursor: geom.V(x, 300), Pressed: []input.Key{key}}, {}} {
			if err := a.Update(); err != nil {
				t.Fatal(err)
			}
			a.Draw(screen)
			now = now.Add(20 * time.Millisecond)
		}
	}
	press(input.KeyMouseLeft, 300)
	press(input.KeyMouseLeft, sidebar-1)
	press(input.KeyK, 0)
	press(input.KeyMouseLeft, 800)
	if got, want := a.census(), "flowers: 2\nwaiting: 2"; got != want {
		t.Errorf("the census is %q, want %q", got, want)
	}
	press(input.KeyL, 0)
	if got, want := a.census()+a.status, "flowers: 1\nwaiting: 1Loaded."; got != want {
		t.Errorf("after the load it is %q, want %q", got, want)
	}
}

func TestAPollinatedFlowerWiltsAndARewindBringsItBack(t *testing.T) {
	game := engine.New(engine.Config{}, garden)
	w, history := game.World(), game.KeepHistory(engine.HistoryConfig{})
	game.Step(Sow.For(events.Broadcast, geom.V(3, 0)))
	enginetest.Run(game, 2*time.Second)
	first := ecs.NewQuery1(pollinated).First(w)
	enginetest.Run(game, bloomTime)
	if first == ecs.None || w.Alive(first) || flowers.Count(w) != 1 {
		t.Fatalf("flower %v has not left one seed", first)
	}
	if err := history.Rewind(2 * engine.DefaultRate); err != nil || !w.DonburiEntry(first).HasComponent(Pollinated) {
		t.Errorf("the flower is not back; error: %v", err)
	}
}

func TestTheGardenIsAllSavedState(t *testing.T) {
	err := enginetest.Sync(enginetest.SyncConfig{
		New:      func() *engine.Game { return engine.New(engine.Config{}, garden) },
		Duration: 15 * time.Second,
		Commands: func(w *ecs.World) []events.Command {
			if w.Tick()%90 != 0 {
				return nil
			}
			return []events.Command{Sow.For(events.Broadcast, geom.V(float64(w.Tick()%7), 2))}
		},
	})
	if err != nil {
		t.Error(err)
	}
}
