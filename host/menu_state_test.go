package host_test

import (
	"testing"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/slots"
)

// titled is a game that a poke takes from its title into play, and back.
func titled(w *ecs.World) {
	scene.Plugin(w)
	w.Use(poke)
	scene.DefineState(w, scene.State{Name: "title"})
	scene.DefineState(w, scene.State{Name: "playing"})
	poke.On(w, events.Default, func(w *ecs.World, _ *events.Event[geom.Vec]) {
		scene.ChangeState(w, map[string]string{"title": "playing", "playing": "title"}[scene.CurrentState(w)])
	})
	scene.Begin(w, func(w *ecs.World) { scene.ChangeState(w, "title") })
}

func TestAStatesMenuOpensOnceForEachVisit(t *testing.T) {
	store, command := slots.OpenDir(t.TempDir()), poke.For(events.Broadcast, geom.Vec{})
	title := func(h *host.Host) host.Menu {
		return host.Menu{Running: true, Items: []host.MenuItem{host.Item("Play", func() error { h.Submit(command); return nil })}}
	}
	r := newRig(t, newGame(titled), host.Config{StateMenus: map[string]func(*host.Host) host.Menu{"title": title}})
	r.ticks(2)
	assert.NoError(t, store.Save("title", r.game, engine.SaveConfig{}))
	r.press("Play")
	r.frame(0)
	wantEqual(t, "open before the command's tick", r.InMenu(), false)
	r.ticks(2)
	wantEqual(t, "state", scene.CurrentState(r.World()), "playing")

	assert.NoError(t, store.Load("title", r.game))
	r.frame(0)
	wantEqual(t, "open after a load", r.InMenu(), true)
	r.Submit(command)
	r.ticks(2)
	wantEqual(t, "open once the state is left by other means", r.InMenu(), false)
}

func TestSlotMenusSaveListAndLoad(t *testing.T) {
	saves := host.SaveSlots{Store: slots.OpenDir(t.TempDir())}
	assert.NoError(t, saves.Store.Write("3", []byte("no save")))
	r := newRig(t, newGame(), host.Config{PauseMenu: func(h *host.Host) host.Menu {
		return host.Menu{Items: []host.MenuItem{h.SaveItem("Save", saves, "Cellar"), h.LoadItem("Load", saves)}}
	}})
	r.ticks(3)
	r.frame(0, input.KeyEscape)
	r.choose("Save", "2: empty")
	r.ticks(5)

	r.frame(0, input.KeyEscape)
	r.choose("Load", "3: unreadable")
	r.wantShown("This save cannot be loaded.")
	r.choose("1: empty")
	r.wantShown("Nothing is saved there.")
	r.wantTick(8)
	list, err := saves.Store.List()
	assert.NoError(t, err)
	r.press("2: Cellar, " + list[0].Date.Local().Format("2 Jan 15:04"))
	r.wantTick(3)
	wantEqual(t, "player", r.Player(), 1)
}

func TestAMatchOffersNoSlots(t *testing.T) {
	r := newRaceRig(t)
	saves := host.SaveSlots{Store: slots.OpenDir(t.TempDir())}
	r.ShowMenu(host.Menu{Items: []host.MenuItem{r.SaveItem("Save", saves, ""), r.LoadItem("Load", saves), host.Item("Leave", nil)}})
	r.frame(0, input.KeyEnter)
	wantEqual(t, "open after choosing the first item", r.InMenu(), false)
	wantEqual(t, "player", r.Player(), r.own.Player())
}

func TestAStatesMenuComesBackIfItsCommandChangesNothing(t *testing.T) {
	title := func(h *host.Host) host.Menu {
		return host.Menu{Items: []host.MenuItem{h.CommandItem("Play", poke.For(events.Broadcast, geom.Vec{})), host.Item("Hide", nil)}}
	}
	r := newRig(t, newGame(titled), host.Config{StateMenus: map[string]func(*host.Host) host.Menu{"title": title}})
	poke.Disable(r.World())
	r.press("Play")
	r.ticks(45)
	wantEqual(t, "open while the command may be on its way", r.InMenu(), false)
	r.ticks(10)
	poke.Enable(r.World())
	r.press("Play")
	r.ticks(100)
	wantEqual(t, "state", scene.CurrentState(r.World()), "playing")
	wantEqual(t, "open in play", r.InMenu(), false)

	r.Submit(poke.For(events.Broadcast, geom.Vec{}))
	r.ticks(2)
	r.press("Hide")
	r.ticks(100)
	wantEqual(t, "open after a plain item", r.InMenu(), false)
}
