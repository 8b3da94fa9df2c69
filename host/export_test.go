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

// InspectorText returns the lines that the inspector last drew.
func (h *Host) InspectorText() string {
	var lines []string
	for _, r := range h.inspector.rows.shown {
		lines = append(lines, r.text)
	}
	return strings.Join(lines, "\n")
}

// Button returns where the last frame drew the first button or row whose label has a text.
func (h *Host) Button(text string) (geom.Rect, bool) {
	for _, b := range h.frame.buttons {
		if strings.Contains(b.label, text) {
			return b.area, true
		}
	}
	return geom.Rect{}, false
}
