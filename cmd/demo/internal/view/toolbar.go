package view

import (
	"strings"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// A tool is something to do, with a button and a key.
type tool struct {
	control            host.Control
	title, sprite, tip string
	cost               int    // in wood, for a building
	use                func() // nil if the control is read elsewhere
}

var bottom = geom.V(.5, 1)

// drawToolbar returns its top edge.
func (v *View) drawToolbar(f *host.Frame) float64 {
	size, narrow := geom.V(68, 86), f.Size.X < 320
	if narrow {
		size = geom.V(48, 44)
	}
	whole, cells := f.Row(bottom, len(v.tools), size)
	f.Card(whole)
	for i, t := range v.tools {
		options := host.ButtonOptions{Icon: v.art.still(t.sprite), Tooltip: t.tip}
		if t.cost > 0 {
			t.title += "\n" + woodText(t.cost)
		} else if t.control == host.TogglePause && v.paused() {
			t.title, options.Lit = "Play", true
		}
		if t.cost > village.Wood(v.world, v.game.Hero()) {
			options.Disabled, options.Tooltip = true, explain(behaviors.ReasonUnaffordable)
		}
		if narrow {
			t.title, options.Tooltip = "", strings.TrimSpace(t.title+"\n"+options.Tooltip)
		}
		f.Button(t.control, t.title, cells[i], options)
	}
	return min(whole.Min.Y, f.Size.Y)
}

// drawPrompt shows the buttons for confirming and cancelling, where they are needed.
func (v *View) drawPrompt(f *host.Frame) {
	var confirm, cancel string
	left, right := host.Control("confirm"), host.Control("cancel")
	switch site, doing := v.site(), action.Current(v.world, v.game.Hero()); {
	case v.chosen() != nil:
		confirm, cancel = "Take it down", "Keep it"
	case !v.byTouch():
	case site != nil && !site.Reserved:
		confirm, cancel = "Build here", "Cancel"
	case site != nil || doing != "" && doing != behaviors.Locomotion.Name():
		cancel, right = "Stop work", "stop"
	}
	if confirm == "" && v.byTouch() && v.paused() {
		confirm, left = "Timeline", host.ToggleTimeline
	}
	if confirm == "" && cancel == "" {
		return
	}
	_, cells := f.Row(bottom, 2, geom.V(150, 48))
	if confirm != "" {
		f.Button(left, confirm, cells[0])
	}
	if cancel != "" {
		f.Button(right, cancel, cells[1])
	}
}
