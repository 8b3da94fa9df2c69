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

const lineSpacing = 1.3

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
	if s == "" {
		return
	}
	if style.Anchor != (geom.Vec{}) || style.Background.A > 0 {
		size := f.Measure(s, style)
		at = at.Sub(geom.V(size.X*style.Anchor.X, size.Y*style.Anchor.Y))
		f.fill(geom.R(at.X-5, at.Y-2, at.X+size.X+5, at.Y+size.Y+2), style.Background)
	}
	f.hud = append(f.hud, hudItem{
		area: image.Rectangle{Min: f.pixel(at)}, text: s, face: style.face(f.Scale),
		color: cmp.Or(style.Color, color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}),
	})
}

// WorldText is [Frame.Text] at a position in the world. Zoom does not change its size.
func (f *Frame) WorldText(s string, at geom.Vec, style TextStyle) {
	f.Text(s, f.point(f.Camera.ToScreen(at)), style)
}

// Measure returns the size of text in points.
func (f *Frame) Measure(s string, style TextStyle) geom.Vec {
	face := style.face(f.Scale)
	return geom.V(text.Measure(s, &face, face.Size*lineSpacing)).Scale(1 / f.Scale)
}

// Panel adds a rectangle, in points, through which clicks do not reach the world.
func (f *Frame) Panel(r geom.Rect, c color.NRGBA) {
	f.panels = append(f.panels, f.pixels(r))
	f.fill(r, c)
}

func (f *Frame) fill(r geom.Rect, c color.NRGBA) {
	if area := f.pixels(r); c.A > 0 && !area.Empty() {
		f.hud = append(f.hud, hudItem{area: area, color: c})
	}
}

// A hudItem is text at the corner of area, or else the filled area.
type hudItem struct {
	area  image.Rectangle
	color color.NRGBA
	text  string
	face  text.GoTextFace
}

func (f *Frame) drawHUD() {
	f.painter.begin(f.Screen, ebiten.BlendSourceOver)
	for i := range f.hud {
		item := &f.hud[i]
		if item.text == "" {
			q := flatQuad(item.color)
			q.setBox(pointVec(item.area.Min), pointVec(item.area.Max))
			f.painter.paint(&q)
			continue
		}
		f.painter.flush()
		var options text.DrawOptions
		options.GeoM.Translate(float64(item.area.Min.X), float64(item.area.Min.Y))
		options.ColorScale, options.LineSpacing = Tint(item.color), item.face.Size*lineSpacing
		text.Draw(f.Screen, item.text, &item.face, &options)
	}
	f.painter.end()
}
