package view

import (
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// onlineLabel names the menu by which the player enters a match, or leaves one.
func (v *View) onlineLabel() string {
	if v.game.Match != nil {
		return "Match"
	}
	return "Online"
}

func (v *View) openOnline() {
	if v.Online != nil && v.host.Input().Pressed("online") {
		v.host.ShowMenu(host.Menu{Title: v.onlineLabel(), Back: "Resume", Items: v.Online()})
	}
}

// drawOnline draws that menu's button, and returns where the next thing may go.
func (v *View) drawOnline(f *host.Frame, top float64) float64 {
	if v.Online == nil {
		return top
	}
	card, style := geom.R(gap, top, gap+106, top+44), v.bold(14, ink)
	v.skin.drawPanel(f, card)
	f.Button("online", "", card)
	style.Anchor = geom.V(.5, .5)
	f.Text(v.onlineLabel(), card.Center(), style)
	return card.Max.Y + 6
}
