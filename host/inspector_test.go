package host_test

import (
	"strings"
	"testing"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

type (
	purse   struct{ Coins int }
	napping struct{ Dream string }
)

var (
	wallet = ecs.NewComponent[purse]("wallet")
	chime  = events.New[int]("chime", events.QueuePriority(events.High))
	doze   = script.New("doze", func(s *script.Steps[napping]) { s.Sleep(10 * time.Second).Label("snoring") })
	nap    = action.New("nap", 1, func(s *script.Steps[ecs.Tag]) {
		script.Call(s, doze, func(script.Run[ecs.Tag]) napping { return napping{"sheep"} })
	})
)

// town has a bank with no position, a sleeper at 3,3 and a walker.
func town(w *ecs.World) {
	systems.Movement(w)
	w.Use(wallet, chime, doze, nap)
	*systems.Grid.Get(w) = *nav.NewGrid(20, 20)
	systems.Grid.Get(w).Fill(nav.Footprint{X: 5, Y: 0, W: 1, H: 8}, true)
	bank := w.Spawn(wallet.With(purse{900}))
	nap.Start(w, w.Spawn(wallet.With(purse{7}), systems.Position.With(systems.At(geom.V(3, 3)))), ecs.Tag{})
	walker := w.Spawn(systems.Walker.With(systems.Body{Speed: 2}), systems.Position.With(systems.At(geom.V(.5, .5))))
	systems.Travel(w, walker, systems.Order{Goal: nav.To(nav.Cell{X: 9})})
	systems.Every(w, 100*time.Millisecond, chime.To(bank, 12))
	chime.On(w, events.Super, func(_ *ecs.World, e *events.Event[int]) { e.Stop() })
}

func TestInspectorShowsComponentsActionAndScriptSteps(t *testing.T) {
	r := newRig(t, newGame(town), host.Config{})
	r.frame(0, input.KeyF1)
	r.wantShown("wallet", "Coins:900")
	r.devices.Cursor = r.Camera().ToScreen(geom.V(3.2, 3))
	r.frame(5*oneTick, input.KeyMouseRight)
	r.wantShown("Action\nnap", "call doze", "→ doze, step 1", "snoring: sleep, 9.90 s left", "Dream:sheep", "Coins:7")
	r.press("World")
	r.press("0v1")
	r.wantShown("Coins:900")
}

func TestInspectorShowsTimersEventsAndSystems(t *testing.T) {
	r := newRig(t, newGame(town), host.Config{})
	r.frame(0, input.KeyF1)
	r.ticks(6)
	r.press("Timers")
	r.wantShown("Timers: 2", "0.08 s 0v1    chime, repeats", "9.88 s 1v1    wake doze")
	r.press("Systems")
	r.wantShown("commands", "timers", "movement")
	r.press("Events")
	r.wantShown("5      0v1      50 stopped: chime\n  12")
	r.press("Back")
	r.press("Back")
	if strings.Contains(r.MenuAndToolText(), "chime") {
		t.Errorf("a rewind left an event that has not happened:\n%s", r.MenuAndToolText())
	}
}

func TestInspectorScrollsThroughALargeWorld(t *testing.T) {
	r := newRig(t, newGame(func(w *ecs.World) {
		w.Use(wallet)
		for i := range 1000 {
			w.Spawn(wallet.With(purse{i}))
		}
	}), host.Config{})
	r.frame(0, input.KeyF1)
	r.press("World")
	r.devices.Wheel = -10_000
	r.frame(0)
	r.devices.Wheel = 0
	r.frame(0)
	r.press("999v1")
	r.wantShown("Coins:999")
}

func TestToolsNeverChangeTheGame(t *testing.T) {
	bare, r := newGame(town), newRig(t, newGame(town), host.Config{})
	r.frame(0, input.KeyF1)
	for _, page := range []string{"Entity", "World", "Timers", "Events", "Systems", "Lines"} {
		r.press(page)
		for range 120 {
			r.frame(oneTick)
			bare.Step()
		}
		if r.game.Hash() != bare.Hash() {
			t.Fatalf("the hash changed with %s open", page)
		}
	}
}

func TestClosedInspectorAddsNoAllocationToAFrame(t *testing.T) {
	r := newRig(t, newGame(town), host.Config{})
	r.frame(0, input.KeyF1)
	r.ticks(10)
	r.frame(0, input.KeyF1)
	if n := testing.AllocsPerRun(3, func() { r.ticks(5) }); n != 0 {
		t.Errorf("five frames and a chime allocate %g times", n)
	}
}
