package recipes

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/scene"
)

// Play is the command that leaves the title, and Quit the one that goes back to it.
var (
	Play = events.New[ecs.Tag]("play")
	Quit = events.New[ecs.Tag]("quit")
)

// Title starts the game frozen, in the game state "title".
func Title(w *ecs.World) {
	w.Use(Play, Quit)
	scene.DefineState(w, scene.State{Name: "title", Freezes: true})
	scene.DefineState(w, scene.State{Name: "playing"})
	Play.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) { scene.ChangeState(w, "playing") })
	Quit.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) { scene.Restart(w) })
	scene.Begin(w, func(w *ecs.World) { scene.ChangeState(w, "title") })
}

// Menus returns a host's configuration with a title screen and a pause menu.
func Menus() host.Config {
	return host.Config{
		StateMenus: map[string]func(*host.Host) host.Menu{
			"title": func(h *host.Host) host.Menu {
				play := h.CommandItem("Play", Play.For(events.Broadcast, ecs.Tag{}))
				return host.Menu{Title: "My game", Items: []host.MenuItem{play}}
			},
		},
		PauseMenu: func(h *host.Host) host.Menu {
			quit := h.CommandItem("Quit", Quit.For(events.Broadcast, ecs.Tag{})).Ask("Lose this game?")
			return host.Menu{Back: "Resume", Items: []host.MenuItem{quit}}
		},
	}
}
