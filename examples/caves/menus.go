package main

import (
	"fmt"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/caves/internal/rules"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/scene"
)

var play, quit = rules.Play.For(events.Broadcast, ecs.Tag{}), rules.Quit.For(events.Broadcast, ecs.Tag{})

var controls = host.Submenu("Controls", host.Menu{Title: "Controls", Items: []host.MenuItem{
	host.KeyItem("Left", host.Left), host.KeyItem("Right", host.Right), host.KeyItem("Drop", host.Down),
	host.KeyItem("Jump", "jump"), host.KeyItem("Fire", "fire"),
}})

func (v *view) titleMenu(h *host.Host) host.Menu {
	items := append([]host.MenuItem{h.CommandItem("Play", play), h.LoadItem("Load", v.saves)}, v.lobby.Items()...)
	return host.Menu{Title: "CAVES", Running: true, Items: append(items, controls),
		Update: func(m *host.Menu) { m.Text = "The Moth Queen is eating the light.\n" + hint(h.Input()) }}
}

// hint names the keys as they are bound now. A touch screen has none.
func hint(in *host.Input) string {
	jump, fire := in.KeyName("jump"), in.KeyName("fire")
	if jump == "" || fire == "" {
		return "Run, jump and fire."
	}
	return fmt.Sprintf("%s jumps, and %s fires.", jump, fire)
}

func (v *view) pauseMenu(h *host.Host) host.Menu {
	save := h.SaveItem("Save", v.saves, "The "+scene.CurrentLevel(h.World()))
	return host.Menu{Back: "Resume", Items: append([]host.MenuItem{save, h.LoadItem("Load", v.saves), controls}, v.waysOut(h)...)}
}

func whyNotSave(w *ecs.World) string {
	if rules.AllFallen(w) {
		return "A fallen hero cannot save."
	}
	return ""
}

// waysOut are "Give up", or in a match the code, a rematch and leaving.
func (v *view) waysOut(h *host.Host) []host.MenuItem {
	if h.InMatch() {
		return v.lobby.Items()
	}
	return []host.MenuItem{h.CommandItem("Give up", quit).Ask("Lose all that is not saved?")}
}

func (v *view) lostMenu(h *host.Host) host.Menu {
	return host.Menu{Title: "Game over", Text: "Your gems roll away into the dark.",
		Items: append([]host.MenuItem{h.CommandItem("Try again", play), h.LoadItem("Load", v.saves)}, v.waysOut(h)...)}
}

func (v *view) wonMenu(h *host.Host) host.Menu {
	items := []host.MenuItem{h.CommandItem("The end", quit)}
	if h.InMatch() {
		items = v.lobby.Items()
	}
	return host.Menu{Title: "The light is back", Text: fmt.Sprintf("You climb out with %d gems.", *rules.Gems.Get(h.World())), Items: items}
}
