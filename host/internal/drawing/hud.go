package drawing

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/typeset"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// A HUD collects a frame's text, boxes and pictures, in points, and the areas among them that take clicks.
type HUD struct {
	ui.Areas
	Layout
	Theme   Theme // with its defaults
	Pointer ui.Pointer
	// Texts are all that the frame has been given.
	Texts []ShownText

	items   []hudItem
	tooltip ShownText // with the area of its button
	setter  typeset.Setter
	painter painter
}

// ShownText is a text and where it lies.
type ShownText struct {
	Text string
	Area geom.Rect
}

// Begin starts a frame on some of the screen's pixels.
func (h *HUD) Begin(bounds image.Rectangle, scale float64, theme *Theme) {
	h.Clear()
	h.Bounds, h.Scale, h.Theme = bounds, scale, theme.withDefaults()
	h.Texts, h.tooltip = h.Texts[:0], ShownText{}
	h.setter.Font, h.setter.Fallback = theme.Font, theme.Fallback
	h.setter.NextFrame()
}

// Cover has all that has been added lie behind a menu, where it takes neither clicks nor room.
func (h *HUD) Cover() {
	h.Clear()
	h.Reset(h.Room)
	h.Texts, h.tooltip = h.Texts[:0], ShownText{}
	h.Add(ui.Area{Rect: h.Room})
	h.Fill(h.Room, h.Theme.Shade)
}

// Pixels returns the part of the screen that a rectangle in points covers.
func (h *HUD) Pixels(r geom.Rect) image.Rectangle {
	return image.Rectangle{Min: h.pixel(r.Min), Max: h.pixel(r.Max)}
}

func (h *HUD) pixel(point geom.Vec) image.Point {
	return h.Bounds.Min.Add(image.Pt(int(whole(point.X*h.Scale)), int(whole(point.Y*h.Scale))))
}

// Rounded returns a size in points that is a whole number of pixels, at least one.
func (h *HUD) Rounded(size geom.Vec) geom.Vec {
	return geom.V(max(whole(size.X*h.Scale), 1), max(whole(size.Y*h.Scale), 1)).Scale(1 / h.Scale)
}

var white = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(whole(float64(c.A) * opacity))
	return c
}

// Fill adds a filled rectangle.
func (h *HUD) Fill(r geom.Rect, c color.NRGBA) { h.stretch(shapeImage(), flatSource, h.Pixels(r), c) }

// Disc adds a filled circle.
func (h *HUD) Disc(center geom.Vec, radius float64, c color.NRGBA) {
	h.stretch(shapeImage(), shapeImage().Bounds(), h.Pixels(geom.Rect{Min: center, Max: center}.Grow(radius)), c)
}

func (h *HUD) stretch(img *ebiten.Image, source, area image.Rectangle, tint color.NRGBA) {
	if tint.A > 0 && !source.Empty() && area.Overlaps(h.Bounds) {
		h.items = append(h.items, hudItem{area: area, color: tint, image: img, source: source})
	}
}

var rimColor, troughColor = color.NRGBA{R: 0x14, G: 0x11, B: 0x1a, A: 0xff}, color.NRGBA{R: 0x4a, G: 0x45, B: 0x58, A: 0xff}

// Bar adds a trough that is filled from the left, by a share from 0 to 1. It looks
// empty or full only when it is.
func (h *HUD) Bar(r geom.Rect, share float64, c color.NRGBA) {
	h.Fill(r, rimColor)
	inside := h.Pixels(r)
	if rim := max(int(h.Scale), 1); inside.Dy() > 2*rim {
		inside = inside.Inset(rim)
	}
	h.stretch(shapeImage(), flatSource, inside, troughColor)
	if share < 1 {
		inside.Max.X = inside.Min.X + max(int(float64(inside.Dx())*max(share, 0)), 1)
	}
	if share > 0 {
		h.stretch(shapeImage(), flatSource, inside, c)
	}
}

// Image adds a picture in the middle of an area, as large as fits with its shape kept.
func (h *HUD) Image(s Sprite, area geom.Rect) { h.picture(s, area, white, false) }

// picture is Image. With sharp set, it is magnified by a whole number if it can be.
func (h *HUD) picture(s Sprite, area geom.Rect, tint color.NRGBA, sharp bool) {
	if s.Image == nil {
		panic("host: Frame.Image: the Sprite has no Image; set it, or use Frame.Fill for a flat colour")
	}
	if s.Source == (image.Rectangle{}) {
		s.Source = s.Image.Bounds()
	}
	size := pointVec(s.Source.Size())
	zoom := min(area.Size().X/size.X, area.Size().Y/size.Y) * h.Scale
	if sharp && zoom > 1 {
		zoom = float64(int(zoom + tolerance))
	}
	if size = size.Scale(zoom); size.X >= 1 && size.Y >= 1 && size.Finite() {
		corner := h.pixel(area.Center().Sub(size.Scale(.5 / h.Scale)))
		covered := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(int(whole(size.X)), int(whole(size.Y))))}
		h.items = append(h.items, hudItem{area: covered, color: tint, image: s.Image, source: s.Source, filtered: true})
	}
}

// A hudItem is text at the corner of area, or else part of an image that is stretched over it.
type hudItem struct {
	area  image.Rectangle
	color color.NRGBA

	image    *ebiten.Image
	source   image.Rectangle
	filtered bool

	text   *typeset.Block
	scale  geom.Vec
	align  Align
	reveal Reveal
}

// Draw draws what has been added, and forgets it. The areas stay.
func (h *HUD) Draw(screen *ebiten.Image) {
	h.painter.begin(screen, ebiten.BlendSourceOver)
	for i := range h.items {
		switch item := &h.items[i]; {
		case item.text != nil:
			h.painter.flush()
			item.drawText(screen)
		case item.filtered:
			h.painter.flush()
			options := ebiten.DrawImageOptions{ColorScale: Tint(item.color), Filter: ebiten.FilterPixelated}
			options.GeoM.Scale(float64(item.area.Dx())/float64(item.source.Dx()), float64(item.area.Dy())/float64(item.source.Dy()))
			options.GeoM.Translate(float64(item.area.Min.X), float64(item.area.Min.Y))
			screen.DrawImage(item.image.SubImage(item.source).(*ebiten.Image), &options)
		default:
			q := flatQuad(item.color)
			q.setSource(item.image, item.source)
			q.setBox(pointVec(item.area.Min), pointVec(item.area.Max))
			h.painter.paint(&q)
		}
	}
	h.painter.end()
	clear(h.items)
	h.items = h.items[:0]
}
