package host

import (
	"strings"

	"github.com/tickwork/tickwork/geom"
)

// SetScale stands in for Layout, which needs a display.
func (h *Host) SetScale(scale float64) { h.scale = scale }

// MenuAndToolText returns the lines of the menu, the notice and the tools, as the next frame would have them.
func (h *Host) MenuAndToolText() string {
	f := &Frame{host: h, Size: h.frame.Size}
	f.hud.Begin(h.frame.hud.Bounds, h.scale, h.Theme())
	f.hud.Reset(geom.Rect{Max: f.Size})
	h.drawOverGame(f, geom.Rect{})
	h.drawTools(f, h.layOut(f.Size))
	var lines []string
	for _, t := range f.hud.Texts {
		lines = append(lines, t.Text)
	}
	return strings.Join(lines, "\n")
}

// Button returns where the last frame drew the first button or row whose label has a text.
func (h *Host) Button(text string) (geom.Rect, bool) {
	for _, area := range h.frame.hud.List {
		if area.Press != nil && strings.Contains(area.Label, text) {
			return area.Rect, true
		}
	}
	return geom.Rect{}, false
}

// BarWidth returns how much of a progress bar the last frame filled.
func (h *Host) BarWidth() float64 {
	for _, area := range h.frame.hud.List {
		if area.Label == "progress" {
			return area.Size().X
		}
	}
	return 0
}
