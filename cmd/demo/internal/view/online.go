package view

import "github.com/tickwork/tickwork/host"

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
