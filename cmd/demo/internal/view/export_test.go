package view

import (
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/host"
)

// Visited returns how many entities the last frame looked at.
func (v *View) Visited() int { return len(v.visible) }

// DrawScene draws the world without the HUD.
func (v *View) DrawScene(f *host.Frame) { v.drawScene(f) }

// Log returns the lines of the log that are on show.
func (v *View) Log() (lines []string) {
	for _, e := range v.log.recent() {
		lines = append(lines, e.Text)
	}
	return lines
}

// Site returns the hero's site as it is drawn, or nil.
func (v *View) Site() *behaviors.Site { return v.site() }

// Signs returns the words that the last frame had about places in the world.
func (v *View) Signs() (words []string) {
	for _, s := range v.signs {
		words = append(words, s.words)
	}
	return words
}

// Help returns the lines of the help.
func (v *View) Help() [][2]string { return v.help() }

// QuestPrompt returns how the quest's card says to take it.
func (v *View) QuestPrompt() string { return v.prompt("quest", "Tap here") }
