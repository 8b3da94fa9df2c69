package host

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// TextStyle says how text looks. The zero value is white, of 14 points.
type TextStyle struct {
	// Font is Go Medium by default.
	Font  *text.GoTextFaceSource
	Size  float64
	Color color.NRGBA
	// Background, if set, fills a box a little larger than the text.
	Background color.NRGBA
	// Anchor is the part of the text's box that is put at its position: 0,0 is
	// the top left corner, 0.5,0.5 the middle and 1,1 the bottom right.
	Anchor geom.Vec
	// Fade and Scale are as in [Placement]. Use them to fade or shrink to nothing,
	// since a zero Color or Size means the default. Text scales about its Anchor.
	Fade  float64
	Scale Scaling
}

var (
	plainFont = embeddedFont(gomedium.TTF)
	monoFont  = embeddedFont(gomono.TTF)
)

func embeddedFont(ttf []byte) func() *text.GoTextFaceSource {
	return sync.OnceValue(func() *text.GoTextFaceSource {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(ttf))
		if err != nil {
			panic("host: an embedded font is damaged: " + err.Error())
		}
		return source
	})
}

func (s TextStyle) face(scale float64) text.GoTextFace {
	if s.Font == nil {
		s.Font = plainFont()
	}
	return text.GoTextFace{Source: s.Font, Size: cmp.Or(s.Size, 14) * scale}
}

// Printf adds a line of text in the top left corner, below the frame's earlier ones.
func (f *Frame) Printf(format string, args ...any) {
	line, style := fmt.Sprintf(format, args...), TextStyle{Size: 16, Background: color.NRGBA{A: 0x90}}
	f.Text(line, geom.V(14, 10+f.printed), style)
	f.printed += f.Measure(line, style).Y + 8
}

// Text adds text, which may have several lines, at a position in points.
func (f *Frame) Text(s string, at geom.Vec, style TextStyle) {
	scale, opacity := style.Scale.factors(), opacityOf(style.Fade)
	if s == "" || opacity == 0 || !positive(scale.X) || !positive(scale.Y) {
		return
	}
	if style.Anchor != (geom.Vec{}) || style.Background.A > 0 {
		size := f.Measure(s, style)
		at = at.Sub(times(size, style.Anchor))
		padding := times(geom.V(5, 2), scale)
		f.fill(geom.Rect{Min: at.Sub(padding), Max: at.Add(size).Add(padding)}, faded(style.Background, opacity))
	}
	f.hud = append(f.hud, hudItem{
		area: image.Rectangle{Min: f.pixel(at)}, text: s, face: style.face(f.Scale), scale: style.Scale,
		color: faded(cmp.Or(style.Color, white), opacity),
	})
}

var white = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(whole(float64(c.A) * opacity))
	return c
}

// WorldText is [Frame.Text] at a position in the world. Zoom does not change its size.
func (f *Frame) WorldText(s string, at geom.Vec, style TextStyle) {
	f.Text(s, f.areas.Point(f.Camera.ToScreen(at)), style)
}

// Measure returns the size of text in points.
func (f *Frame) Measure(s string, style TextStyle) geom.Vec {
	face := style.face(f.Scale)
	return times(geom.V(text.Measure(s, &face, face.Size*ui.LineSpacing)), style.Scale.factors()).Scale(1 / f.Scale)
}

// Panel adds a rectangle, in points, through which clicks do not reach the world.
func (f *Frame) Panel(r geom.Rect, c color.NRGBA) {
	f.areas.Add(ui.Area{Rect: r})
	f.fill(r, c)
}

func (f *Frame) fill(r geom.Rect, c color.NRGBA) {
	if area := f.pixels(r); c.A > 0 && !area.Empty() {
		f.hud = append(f.hud, hudItem{area: area, color: c})
	}
}

// disc adds a filled circle, in points.
func (f *Frame) disc(center geom.Vec, radius float64, c color.NRGBA) {
	f.hud = append(f.hud, hudItem{area: f.pixels(geom.Rect{Min: center, Max: center}.Grow(radius)), color: c, round: true})
}

// A hudItem is text at the corner of area, or else the filled area.
type hudItem struct {
	area  image.Rectangle
	color color.NRGBA
	text  string
	face  text.GoTextFace
	scale Scaling
	round bool
}

func (f *Frame) drawHUD() {
	f.painter.begin(f.Screen, ebiten.BlendSourceOver)
	for i := range f.hud {
		item := &f.hud[i]
		if item.text == "" {
			q := flatQuad(item.color)
			if item.round {
				q.setSource(shapeImage(), shapeImage().Bounds())
			}
			q.setBox(pointVec(item.area.Min), pointVec(item.area.Max))
			f.painter.paint(&q)
			continue
		}
		f.painter.flush()
		var options text.DrawOptions
		if item.scale != (Scaling{}) {
			options.GeoM.Scale(item.scale.factors().X, item.scale.factors().Y)
			options.Filter = ebiten.FilterLinear
		}
		options.GeoM.Translate(float64(item.area.Min.X), float64(item.area.Min.Y))
		options.ColorScale, options.LineSpacing = Tint(item.color), item.face.Size*ui.LineSpacing
		text.Draw(f.Screen, item.text, &item.face, &options)
	}
	f.painter.end()
}
