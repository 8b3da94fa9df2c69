package host

import (
	"strings"
	"time"

	"github.com/tickwork/tickwork/geom"
)

// DrawOn is Draw for a canvas that records, so that tests need no display.
func (b *Batch) DrawOn(dst canvas) { b.draw(dst) }

// DrawOn is Draw for a canvas that records.
func (m *Tilemap) DrawOn(dst canvas, camera *Camera, elapsed time.Duration) {
	m.draw(dst, camera, elapsed)
}

// SetScale stands in for Layout, which needs a display.
func (h *Host) SetScale(scale float64) { h.scale = scale }

// MenuAndToolText returns the lines of the menu, the notice and the tools, as the next frame would have them.
func (h *Host) MenuAndToolText() string {
	f := &Frame{host: h, Scale: h.scale, Size: h.frame.Size}
	h.drawMenu(f)
	h.drawTools(f, h.layOut(f.Size))
	var lines []string
	for _, item := range f.hud {
		if item.text != "" {
			lines = append(lines, item.text)
		}
	}
	return strings.Join(lines, "\n")
}

// Button returns where the last frame drew the first button or row whose label has a text.
func (h *Host) Button(text string) (geom.Rect, bool) {
	for _, area := range h.frame.areas.List {
		if area.Press != nil && strings.Contains(area.Label, text) {
			return area.Rect, true
		}
	}
	return geom.Rect{}, false
}
