package host

import (
	"image/color"
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// The look of the tools.
var (
	toolBack   = color.NRGBA{R: 0x1e, G: 0x1b, B: 0x26, A: 0xff}
	toolRaised = color.NRGBA{R: 0x37, G: 0x33, B: 0x45, A: 0xff}
	toolText   = color.NRGBA{R: 0xe8, G: 0xe4, B: 0xee, A: 0xff}
	toolDim    = color.NRGBA{R: 0xa0, G: 0x9a, B: 0xb2, A: 0xff}
	toolAccent = color.NRGBA{R: 0xf6, G: 0xc8, B: 0x5a, A: 0xff}
	toolAlarm  = color.NRGBA{R: 0xff, G: 0x85, B: 0x78, A: 0xff}
	toolGood   = color.NRGBA{R: 0x8f, G: 0xe0, B: 0xa0, A: 0xff}
)

// A button is a part of a tool, in points, that answers a click in the next frame.
type button struct {
	area  geom.Rect
	label string
	press func()
}

func (f *Frame) button(area geom.Rect, label string, lit bool, press func()) {
	back, ink := toolRaised, toolText
	if lit {
		back, ink = toolAccent, toolBack
	}
	f.fill(area, back)
	f.Text(label, area.Center(), TextStyle{Size: 12, Color: ink, Anchor: geom.V(.5, .5)})
	f.buttons = append(f.buttons, button{area, label, press})
}

func (f *Frame) click(point geom.Vec) {
	if i := slices.IndexFunc(f.buttons, func(b button) bool { return b.area.Contains(point) }); i >= 0 {
		f.buttons[i].press()
	}
}
