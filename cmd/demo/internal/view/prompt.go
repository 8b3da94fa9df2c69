package view

import (
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// The measures of the buttons above the toolbar, in points. A finger needs 44.
const promptWidth, promptHeight = 150, 48

// drawPrompt shows the buttons for confirming and cancelling, where they are
// needed, and returns the top of what it and the toolbar take.
func (v *View) drawPrompt(f *host.Frame) (top float64) {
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
	top = f.Size.Y - v.toolbar.height
	if confirm == "" && cancel == "" {
		return top
	}
	top -= promptHeight + 6
	v.drawButton(f, left, confirm, geom.V(f.Size.X/2-3-promptWidth, top))
	v.drawButton(f, right, cancel, geom.V(f.Size.X/2+3, top))
	return top
}

func (v *View) drawButton(f *host.Frame, c host.Control, label string, at geom.Vec) {
	if label == "" {
		return
	}
	area, style := geom.Rect{Min: at, Max: at.Add(geom.V(promptWidth, promptHeight))}, v.bold(16, ink)
	style.Anchor = geom.V(.5, .5)
	v.skin.drawBox(f, v.skin.button, area)
	f.Text(label, area.Center(), style)
	f.Button(c, "", area)
}
