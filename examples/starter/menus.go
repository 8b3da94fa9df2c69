package main

import (
	"fmt"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/starter/internal/rules"
	"github.com/tickwork/tickwork/host"
)

var again = rules.Again.For(events.Broadcast, ecs.Tag{})

func (v *view) pauseMenu(h *host.Host) host.Menu {
	return host.Menu{Back: "Resume", Items: []host.MenuItem{
		h.SaveItem("Save", v.saves, fmt.Sprintf("Stars: %d", rules.Score.Get(h.World()).Stars)),
		h.LoadItem("Load", v.saves),
		host.Submenu("Controls", host.Menu{Title: "Controls", Items: []host.MenuItem{
			host.KeyItem("Left", host.Left), host.KeyItem("Right", host.Right), host.KeyItem("Jump", "jump"),
		}}),
		h.CommandItem("Start again", again).Ask("Lose all that is not saved?"),
	}}
}

func (v *view) wonMenu(h *host.Host) host.Menu {
	return host.Menu{
		Title: "Every star!",
		Text:  fmt.Sprintf("It took you %d jumps.", rules.Score.Get(h.World()).Jumps),
		Items: []host.MenuItem{h.CommandItem("Play again", again), h.LoadItem("Load", v.saves)},
	}
}
