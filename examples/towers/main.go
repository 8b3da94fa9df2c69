// Towers is the tower defence that docs/tutorial.md builds. Click to build,
// choose a tower with 1, 2 and 3, save with F5 and load with F9.
package main

import (
	"image"
	"image/color"
	"log"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/towers/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/nav"
)

var keys = host.Keymap{
	"arrow": {input.Key1}, "frost": {input.Key2}, "shock": {input.Key3},
	"save": {input.KeyF5, input.KeyWithModifier(input.KeyS, input.ModControl)}, "load": {input.KeyF9}, // a browser keeps F5
}

// ui is what the window knows and the game does not.
type ui struct {
	game     *engine.Game
	saveFile string
	plan     rules.Plan
	pointing bool
	notice   string
	hint     string
}

func main() {
	u := newUI("towers.save")
	if err := host.Run(u.game, u.config()); err != nil {
		log.Fatal(err)
	}
}

func newUI(saveFile string) *ui {
	game := rules.New()
	game.World().Use(picture)
	return &ui{game: game, saveFile: saveFile, plan: rules.Plan{Kind: rules.Arrow}}
}

func (u *ui) config() host.Config {
	return host.Config{
		Title:      "Towers",
		Update:     u.update,
		Draw:       u.draw,
		Keys:       keys,
		Background: color.NRGBA{R: 24, G: 30, B: 38, A: 255},
		Camera:     host.CameraConfig{CellSize: image.Pt(48, 48), Bounds: geom.R(0, -0.75, rules.Width, rules.Height+1.5), Fit: true},
	}
}

func (u *ui) update(h *host.Host) {
	in := h.Input()
	for kind := range rules.Specs {
		if in.Pressed(host.Control(kind)) {
			u.plan.Kind = kind
		}
	}
	u.plan.Cell, u.pointing = nav.CellAt(in.CursorWorld()), !in.OverUI()
	u.hint = ""
	if in.KeyName("save") != "" { // there are no keys on a phone
		u.hint = in.KeyName("save") + " save   F9 load   F1 inspect"
	}
	if in.Pressed("save") && rules.Player.Get(h.World()).Lives == 0 {
		u.notice = "A fallen keep cannot be saved"
		return
	}
	switch {
	case in.Pressed(host.Click):
		h.Submit(rules.Build.For(events.Broadcast, u.plan))
	case in.Pressed("save"):
		u.report("Saved", u.game.SaveFile(u.saveFile))
	case in.Pressed("load"):
		u.report("Loaded", u.game.LoadFile(u.saveFile))
	}
}

func (u *ui) report(done string, err error) {
	u.notice = done
	if err != nil {
		u.notice = err.Error()
	}
}
