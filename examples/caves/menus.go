package main

import (
	"fmt"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/caves/internal/rules"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/scene"
)

var controls = host.Submenu("Controls", host.Menu{Title: "Controls", Items: []host.MenuItem{
	host.KeyItem("Left", host.Left), host.KeyItem("Right", host.Right), host.KeyItem("Drop", host.Down),
	host.KeyItem("Jump", "jump"), host.KeyItem("Fire", "fire"),
}})

func (v *view) titleMenu(h *host.Host) host.Menu {
	return host.Menu{Title: "CAVES", Text: "The Moth Queen is eating the light.\nArrows run, Space jumps, X fires.", Running: true,
		Items: []host.MenuItem{order(h, "Play", rules.Play), h.LoadItem("Load", v.saves), controls}}
}

func (v *view) pauseMenu(h *host.Host) host.Menu {
	save := h.SaveItem("Save", v.saves, "The "+scene.CurrentLevel(h.World()))
	return host.Menu{Title: "Paused", Back: "Resume",
		Items: []host.MenuItem{save, h.LoadItem("Load", v.saves), controls, order(h, "Give up", rules.Quit)}}
}

func (v *view) lostMenu(h *host.Host) host.Menu {
	return host.Menu{Title: "Game over", Text: "Your gems roll away into the dark.",
		Items: []host.MenuItem{order(h, "Try again", rules.Play), h.LoadItem("Load", v.saves), order(h, "Give up", rules.Quit)}}
}

func wonMenu(h *host.Host) host.Menu {
	return host.Menu{Title: "The light is back", Text: fmt.Sprintf("You climb out with %d gems.", *rules.Gems.Get(h.World())),
		Items: []host.MenuItem{order(h, "The end", rules.Quit)}}
}

// order is an item that gives the game a command.
func order(h *host.Host, label string, command events.Type[ecs.Tag]) host.MenuItem {
	return host.Item(label, func() error {
		h.Submit(command.For(events.Broadcast, ecs.Tag{}))
		return nil
	})
}
