package drawing

import (
	"bytes"
	"cmp"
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

// A HUD collects a frame's text and boxes, in points, and the areas among them that take clicks.
type HUD struct {
	ui.Areas
	items   []hudItem
	painter painter
}

// Pixels returns the part of the screen that a rectangle in points covers.
func (h *HUD) Pixels(r geom.Rect) image.Rectangle {
	return image.Rectangle{Min: h.pixel(r.Min), Max: h.pixel(r.Max)}
}

func (h *HUD) pixel(point geom.Vec) image.Point {
	return h.Bounds.Min.Add(image.Pt(int(whole(point.X*h.Scale)), int(whole(point.Y*h.Scale))))
}

// Text adds text, which may have several lines. All text that the host draws comes through here.
func (h *HUD) Text(s string, at geom.Vec, style TextStyle) {
	scale, opacity := style.Scale.factors(), opacityOf(style.Fade)
	if s == "" || opacity == 0 || !positive(scale.X) || !positive(scale.Y) {
		return
	}
	if style.Anchor != (geom.Vec{}) || style.Background.A > 0 {
		size := h.Measure(s, style)
		at = at.Sub(times(size, style.Anchor))
		padding := times(geom.V(5, 2), scale)
		h.Fill(geom.Rect{Min: at.Sub(padding), Max: at.Add(size).Add(padding)}, faded(style.Background, opacity))
	}
	h.items = append(h.items, hudItem{
		area: image.Rectangle{Min: h.pixel(at)}, text: s, face: style.face(h.Scale), scale: style.Scale,
		color: faded(cmp.Or(style.Color, white), opacity),
	})
}

var white = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(whole(float64(c.A) * opacity))
	return c
}

// Measure returns the size of text in points.
func (h *HUD) Measure(s string, style TextStyle) geom.Vec {
	face := style.face(h.Scale)
	return times(geom.V(text.Measure(s, &face, face.Size*ui.LineSpacing)), style.Scale.factors()).Scale(1 / h.Scale)
}

// Fill adds a filled rectangle.
func (h *HUD) Fill(r geom.Rect, c color.NRGBA) {
	if area := h.Pixels(r); c.A > 0 && !area.Empty() {
		h.items = append(h.items, hudItem{area: area, color: c})
	}
}

// Disc adds a filled circle, in points.
func (h *HUD) Disc(center geom.Vec, radius float64, c color.NRGBA) {
	h.items = append(h.items, hudItem{area: h.Pixels(geom.Rect{Min: center, Max: center}.Grow(radius)), color: c, round: true})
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

// Texts returns those that have been added, by which a test reads the screen.
func (h *HUD) Texts() (texts []string) {
	for _, item := range h.items {
		if item.text != "" {
			texts = append(texts, item.text)
		}
	}
	return texts
}

// Draw draws what has been added, and forgets it. The areas stay.
func (h *HUD) Draw(screen *ebiten.Image) {
	h.painter.begin(screen, ebiten.BlendSourceOver)
	for i := range h.items {
		item := &h.items[i]
		if item.text == "" {
			q := flatQuad(item.color)
			if item.round {
				q.setSource(shapeImage(), shapeImage().Bounds())
			}
			q.setBox(pointVec(item.area.Min), pointVec(item.area.Max))
			h.painter.paint(&q)
			continue
		}
		h.painter.flush()
		var options text.DrawOptions
		if item.scale != (Scaling{}) {
			options.GeoM.Scale(item.scale.factors().X, item.scale.factors().Y)
			options.Filter = ebiten.FilterLinear
		}
		options.GeoM.Translate(float64(item.area.Min.X), float64(item.area.Min.Y))
		options.ColorScale, options.LineSpacing = Tint(item.color), item.face.Size*ui.LineSpacing
		text.Draw(screen, item.text, &item.face, &options)
	}
	h.painter.end()
	clear(h.items)
	h.items = h.items[:0]
}

// Surface is a HUD as the menus and tools know it.
type Surface struct{ *HUD }

// Areas implements [ui.Surface].
func (s Surface) Areas() *ui.Areas { return &s.HUD.Areas }

// Text implements [ui.Surface].
func (s Surface) Text(text string, at geom.Vec, style ui.Style) {
	s.HUD.Text(text, at, textStyle(style))
}

// Measure implements [ui.Surface].
func (s Surface) Measure(text string, style ui.Style) geom.Vec {
	return s.HUD.Measure(text, textStyle(style))
}

func textStyle(s ui.Style) TextStyle {
	style := TextStyle{Size: s.Size, Color: s.Ink, Background: s.Back, Anchor: s.Anchor}
	if s.Mono {
		style.Font = monoFont()
	}
	return style
}
