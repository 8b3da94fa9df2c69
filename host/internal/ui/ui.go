// Package ui is what the host's HUD, menus and tools share: the default colours, the
// player's language, the areas that take clicks, and a surface on which the tools draw.
// All of it is in points.
package ui

import (
	"image/color"

	"github.com/tickwork/tickwork/geom"
)

// The colours of the tools, and of the default theme.
var (
	Back   = color.NRGBA{R: 0x1e, G: 0x1b, B: 0x26, A: 0xff}
	Raised = color.NRGBA{R: 0x37, G: 0x33, B: 0x45, A: 0xff}
	Plain  = color.NRGBA{R: 0xe8, G: 0xe4, B: 0xee, A: 0xff}
	Dim    = color.NRGBA{R: 0xa0, G: 0x9a, B: 0xb2, A: 0xff}
	Accent = color.NRGBA{R: 0xf6, G: 0xc8, B: 0x5a, A: 0xff}
	Alarm  = color.NRGBA{R: 0xff, G: 0x85, B: 0x78, A: 0xff}
	Good   = color.NRGBA{R: 0x8f, G: 0xe0, B: 0xa0, A: 0xff}
	Link   = color.NRGBA{R: 0x7f, G: 0xc8, B: 0xf8, A: 0xff}
)

// Style says how text looks.
type Style struct {
	Mono      bool
	Size      float64
	Width     float64 // at which it wraps, if not 0
	Ink, Back color.NRGBA
	Anchor    geom.Vec
}

// A Surface is the frame that is being drawn.
type Surface interface {
	Fill(area geom.Rect, c color.NRGBA)
	Text(text string, at geom.Vec, style Style)
	Measure(text string, style Style) geom.Vec
	Areas() *Areas
}

// FingerSize is the least that a finger can hit.
const FingerSize = 44

// Panel fills an area through which clicks do not reach the world.
func Panel(s Surface, area geom.Rect, c color.NRGBA) {
	s.Areas().Add(Area{Rect: area})
	s.Fill(area, c)
}

// Button draws a button, which answers a click in the next frame.
func Button(s Surface, area geom.Rect, label string, lit bool, press func()) {
	back, ink := Raised, Plain
	if lit {
		back, ink = Accent, Back
	}
	s.Fill(area, back)
	s.Text(label, area.Center(), Style{Size: 12, Ink: ink, Anchor: geom.V(.5, .5)})
	s.Areas().Add(Area{Rect: area, Label: label, Press: press})
}

// A Pointer is the mouse or a finger in one frame.
type Pointer struct {
	At    geom.Vec
	Down  bool
	Wheel float64
	// Hovers is set while the mouse is in use, and Rests while a finger has been down for long.
	Hovers, Rests bool
	// Scroll is how far a finger has dragged over the UI since the last frame.
	Scroll geom.Vec
}
