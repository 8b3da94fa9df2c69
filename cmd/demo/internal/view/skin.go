package view

import (
	"image/color"
	"math"

	nine "github.com/ebitenui/ebitenui/image"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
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

// A skin is the UI's art at one display scale.
type skin struct {
	art           *art
	scale         float64
	panel, button *nine.NineSlice
	icons         map[string]*ebiten.Image
}

func newSkin(a *art, scale float64) *skin {
	s := &skin{art: a, scale: scale, icons: map[string]*ebiten.Image{}}
	s.panel, s.button = s.nineSlice("ui/panel"), s.nineSlice("ui/button/idle")
	return s
}

func (s *skin) pixels(points float64) int { return max(int(math.Round(points*s.scale)), 1) }

func (s *skin) nineSlice(name string) *nine.NineSlice {
	const border = 4
	return nine.NewNineSliceBorder(s.art.enlarged(name, s.pixels(2)), border*s.pixels(2))
}

// drawPanel draws a panel that takes clicks, under any text that has been added.
func (s *skin) drawPanel(f *host.Frame, r geom.Rect) { s.drawBox(f, s.panel, r) }

func (s *skin) drawBox(f *host.Frame, look *nine.NineSlice, r geom.Rect) {
	f.Panel(r, color.NRGBA{})
	look.Draw(f.Screen, s.pixels(r.Size().X), s.pixels(r.Size().Y), func(options *ebiten.DrawImageOptions) {
		options.GeoM.Translate(float64(s.pixels(r.Min.X)), float64(s.pixels(r.Min.Y)))
	})
}

// icon returns a sprite at two points to a texel.
func (s *skin) icon(name string) *ebiten.Image {
	if s.icons[name] == nil {
		s.icons[name] = s.art.enlarged(name, s.pixels(2))
	}
	return s.icons[name]
}

func (s *skin) drawIcon(f *host.Frame, name string, at geom.Vec) {
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(s.pixels(at.X)), float64(s.pixels(at.Y)))
	f.Screen.DrawImage(s.icon(name), &options)
}
