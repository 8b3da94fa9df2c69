package view

import (
	"slices"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// Notice returns the last notice that the player was given.
func (v *View) Notice() string { return v.news.notice }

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

// Tool returns the middle of the toolbar's button with a title, in pixels.
func (v *View) Tool(title string) geom.Vec {
	i := slices.IndexFunc(v.toolbar.buttons, func(b toolButton) bool { return b.title == title })
	r := v.toolbar.buttons[i].widget.GetWidget().Rect
	return geom.R(float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)).Center()
}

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
