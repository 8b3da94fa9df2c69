package drawing

import (
	"cmp"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/typeset"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// TextStyle says how text looks. The zero value is white, of 14 points, in the theme's font.
type TextStyle struct {
	Font  *typeset.Font
	Size  float64
	Color color.NRGBA
	// Background, if set, fills a box a little larger than the text.
	Background color.NRGBA
	// Width, if set, is the most points that a line may take. Lines break where
	// Unicode's rules allow, and within a word only if that is wider.
	Width float64
	// Align places the shorter lines in the text's box, which is as wide as the longest.
	Align Align
	// Anchor is the part of the text's box that is put at its position: 0,0 is
	// the top left corner, 0.5,0.5 the middle and 1,1 the bottom right.
	Anchor geom.Vec
	// Reveal shows only the start of the text, as in a dialogue. The zero value shows all; see [Letters].
	Reveal Reveal
	// Fade and Scale are as in [Placement]. Use them to fade or shrink to nothing,
	// since a zero Color or Size means the default. Text scales about its Anchor.
	Fade  float64
	Scale Scaling
}

// Align is the side of its box on which a line lies.
type Align int

// The start is the left, or the right in a paragraph that begins in Arabic or Hebrew.
const (
	AlignStart Align = iota
	AlignCenter
	AlignEnd
)

func (a Align) share() float64 { return float64(a) / 2 }

// A Reveal is how much of a text shows. The zero value is all of it.
type Reveal struct{ hidden int } // of math.MaxInt characters

// Letters shows the first n runes of a text, each where it will stay once all show.
func Letters(n int) Reveal { return Reveal{math.MaxInt - max(n, 0)} }

const defaultTextSize = 14

func (h *HUD) set(s string, style *TextStyle) *typeset.Block {
	return h.setter.Set(s, style.Font, cmp.Or(style.Size, defaultTextSize)*h.Scale, style.Width*h.Scale)
}

func (h *HUD) sizeOf(b *typeset.Block, style *TextStyle) geom.Vec {
	return times(geom.V(b.Width, b.Height), style.Scale.factors()).Scale(1 / h.Scale)
}

// Measure returns the size of text in points.
func (h *HUD) Measure(s string, style TextStyle) geom.Vec { return h.sizeOf(h.set(s, &style), &style) }

// textPadding is how far a background reaches beyond its text.
var textPadding = geom.V(5, 2)

// Text adds text. All text that the host draws comes through here.
func (h *HUD) Text(s string, at geom.Vec, style TextStyle) {
	scale, opacity := style.Scale.factors(), opacityOf(style.Fade)
	if s == "" || opacity == 0 || !positive(scale.X) || !positive(scale.Y) || !positive(cmp.Or(style.Size, defaultTextSize)) || !at.Finite() {
		return
	}
	block := h.set(s, &style)
	size, padding := h.sizeOf(block, &style), times(textPadding, scale)
	at = at.Sub(times(size, style.Anchor))
	box := geom.Rect{Min: at.Sub(padding), Max: at.Add(size).Add(padding)}
	h.Fill(box, faded(style.Background, opacity))
	h.Texts = append(h.Texts, ShownText{s, geom.Rect{Min: at, Max: at.Add(size)}})
	h.items = append(h.items, hudItem{
		area: h.Pixels(geom.Rect{Min: at, Max: at}), color: faded(cmp.Or(style.Color, white), opacity),
		text: block, scale: scale, align: style.Align, reveal: style.Reveal,
	})
}

// TextIn adds text that wraps at an area's width, and shrinks until it fits its height
// with no word split. The style's Anchor, or else its Align, places it there.
func (h *HUD) TextIn(s string, area geom.Rect, style TextStyle) {
	const smallest, smallestForAWord = 5, 9
	if area.Empty() {
		return
	}
	style.Size, style.Width = cmp.Or(style.Size, defaultTextSize), area.Size().X
	block := h.set(s, &style)
	for positive(style.Size) && style.Size > smallest {
		if block.Height <= area.Size().Y*h.Scale+1 && (!block.SplitsWord || style.Size <= smallestForAWord) {
			break
		}
		style.Size = math.Ceil(style.Size*.9) - 1 // in whole points, since each size has glyphs of its own
		block = h.set(s, &style)
	}
	style.Anchor.X = cmp.Or(style.Anchor.X, block.Across(style.Align.share()))
	h.Text(s, area.Min.Add(times(area.Size(), style.Anchor)), style)
}

// Caption places text, wrapped to the room's width or to its own if that is less.
func (h *HUD) Caption(s string, anchor geom.Vec, style TextStyle) {
	room := max(h.Room.Size().X-2*(margin+textPadding.X), 1)
	if style.Width, style.Anchor = min(cmp.Or(style.Width, room), room), geom.V(.5, .5); s != "" {
		h.Text(s, h.Place(anchor, h.Measure(s, style).Add(textPadding.Scale(2))).Center(), style)
	}
}

func (item *hudItem) drawText(screen *ebiten.Image) {
	var place ebiten.GeoM
	place.Scale(item.scale.X, item.scale.Y)
	place.Translate(float64(item.area.Min.X), float64(item.area.Min.Y))
	item.text.Draw(screen, place, Tint(item.color), item.align.share(), math.MaxInt-item.reveal.hidden)
}

// Surface is a HUD as the tools know it.
type Surface struct{ *HUD }

// Areas implements [ui.Surface].
func (s Surface) Areas() *ui.Areas { return &s.HUD.Areas }

// Text implements [ui.Surface].
func (s Surface) Text(text string, at geom.Vec, style ui.Style) {
	s.HUD.Text(text, at, toolStyle(style))
}

// Measure implements [ui.Surface].
func (s Surface) Measure(text string, style ui.Style) geom.Vec {
	return s.HUD.Measure(text, toolStyle(style))
}

func toolStyle(s ui.Style) TextStyle {
	style := TextStyle{Font: typeset.Plain(), Size: s.Size, Width: s.Width, Color: s.Ink, Background: s.Back, Anchor: s.Anchor}
	if s.Mono {
		style.Font = typeset.Mono()
	}
	return style
}
