package view

import (
	"image/color"

	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/pixelfont"
)

var (
	ink      = color.NRGBA{R: 0x3b, G: 0x2a, B: 0x33, A: 0xff}
	faintInk = color.NRGBA{R: 0x74, G: 0x54, B: 0x46, A: 0xff}
	redInk   = color.NRGBA{R: 0xa8, G: 0x2c, B: 0x2c, A: 0xff}
	greenInk = color.NRGBA{R: 0x2c, G: 0x6e, B: 0x36, A: 0xff}
	cream    = color.NRGBA{R: 0xff, G: 0xf6, B: 0xdc, A: 0xff}
	gold     = color.NRGBA{R: 0xff, G: 0xd3, B: 0x5e, A: 0xff}
	green    = color.NRGBA{R: 0x6c, G: 0xf0, B: 0x7a, A: 0xff}
	red      = color.NRGBA{R: 0xff, G: 0x4a, B: 0x40, A: 0xff}
	shade    = color.NRGBA{R: 0x24, G: 0x1c, B: 0x28, A: 0xc0}
	bare     = color.NRGBA{R: 0x56, G: 0x5e, B: 0x5a, A: 0xff}
	night    = color.NRGBA{R: 0x24, G: 0x1c, B: 0x28, A: 0xff}
)

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * min(max(opacity, 0), 1))
	return c
}

// theme is the village's panels and buttons, and a font for names in any script.
func (a *art) theme() host.Theme {
	look := func(name string) host.Look {
		return host.Look{Art: a.NinePatch("village/" + name), Text: ink}
	}
	return host.Theme{
		Font: a.bold, Fallback: []*host.Font{pixelfont.Font()},
		Card: look("ui/panel"), Menu: look("ui/panel"),
		Button: look("ui/button/idle"), Hover: look("ui/button/hover"), Lit: host.Look{Color: gold, Text: ink},
	}
}
