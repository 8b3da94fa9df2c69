package view

import "github.com/tickwork/tickwork/host"

// Notice returns the last notice that the player was given.
func (v *View) Notice() string { return v.news.notice }

// Visited returns how many entities the last frame looked at.
func (v *View) Visited() int { return len(v.visible) }

// DrawScene draws the world without the HUD.
func (v *View) DrawScene(f *host.Frame) { v.drawScene(f) }
