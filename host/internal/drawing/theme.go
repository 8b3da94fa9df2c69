package drawing

import (
	"cmp"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/typeset"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// A Theme is the look of menus, notices, cards and buttons. A zero field takes its default.
type Theme struct {
	// Font is for all text that names none, Go Medium by default. TitleFont is for the titles of menus.
	Font, TitleFont *typeset.Font
	// Fallback are tried in turn for each letter that a text's font lacks, and then Go
	// Medium. A letter that none has is drawn as a box, and logged once.
	Fallback []*typeset.Font

	// Card is the look of cards, notices and tooltips.
	Card Look
	// Menu lies behind a menu's title and rows. By default only the shade does.
	Menu Look
	// Button is the look of buttons and of a menu's rows, and faded of a disabled
	// button. Hover is that under the mouse. Lit is that of the selected row, and of a
	// button that is down or lit. Its Color also fills progress bars and the box of a selection.
	Button, Hover, Lit Look

	// Shade covers the game behind a menu.
	Shade color.NRGBA
	// Warning is the colour of a notice's text when something has failed: a red by default.
	Warning color.NRGBA
}

// A Look is a background, and the colour of the text on it.
type Look struct {
	// Art, if set, is drawn in place of the flat Color.
	Art         *NinePatch
	Color, Text color.NRGBA
}

// A NinePatch is a picture that fills a rectangle of any size. Its corners keep their
// size, and its edges and its middle stretch.
type NinePatch struct {
	// Source is the part of Image to draw, and Center the part of that which stretches both ways.
	Image          *ebiten.Image
	Source, Center image.Rectangle
	// Zoom is the points to one of its pixels, 2 by default.
	Zoom float64
}

func (t *Theme) withDefaults() Theme {
	full := *t
	full.Card = t.Card.or(Look{Color: ui.Back, Text: ui.Plain})
	full.Menu = t.Menu.or(Look{Text: ui.Plain})
	full.Button = t.Button.or(Look{Color: ui.Raised, Text: ui.Plain})
	full.Hover = t.Hover.or(Look{Color: mixed(full.Button.Color, white, .12), Text: full.Button.Text})
	if t.Hover == (Look{}) {
		full.Hover.Art = t.Button.Art
	}
	full.Lit = t.Lit.or(Look{Color: ui.Accent, Text: ui.Back})
	full.Shade, full.Warning = cmp.Or(t.Shade, color.NRGBA{R: 0x0c, G: 0x0a, B: 0x12, A: 0xb8}), cmp.Or(t.Warning, ui.Alarm)
	if full.Card.Text.G < 0x80 { // so the card is pale
		full.Warning = cmp.Or(t.Warning, color.NRGBA{R: 0xa8, G: 0x2c, B: 0x2c, A: 0xff})
	}
	return full
}

func (l Look) or(other Look) Look {
	return Look{l.Art, cmp.Or(l.Color, other.Color), cmp.Or(l.Text, other.Text)}
}

// Rim returns how far from the edges of a look its contents stay, in points.
func Rim(l Look) float64 {
	rim := 6.0
	if p := l.Art; p != nil {
		near, far := p.Center.Min.Sub(p.Source.Min), p.Source.Max.Sub(p.Center.Max)
		rim = max(rim, float64(max(near.X, near.Y, far.X, far.Y))*p.zoom())
	}
	return rim
}

func (p *NinePatch) zoom() float64 { return cmp.Or(p.Zoom, 2) }

// Box adds the background of a look.
func (h *HUD) Box(r geom.Rect, l Look) { h.box(r, l, white) }

func (h *HUD) box(r geom.Rect, l Look, tint color.NRGBA) {
	p, area := l.Art, h.Pixels(r)
	if p == nil {
		h.Fill(r, faded(l.Color, float64(tint.R)/0xff))
		return
	}
	if p.Image == nil || p.Center.Empty() || !p.Center.In(p.Source) {
		panic("host: a NinePatch needs an Image, and a Center that lies within its Source")
	}
	zoom := p.zoom() * h.Scale
	if zoom > 1 {
		zoom = whole(zoom)
	}
	// cuts returns the four edges of the parts along one axis. The corners shrink where there is no room for them.
	cuts := func(lo, hi int, source [4]int) [4]int {
		near, far := float64(source[1]-source[0]), float64(source[3]-source[2])
		fit := min(zoom, float64(hi-lo)/max(near+far, 1))
		return [4]int{lo, lo + int(near*fit), hi - int(far*fit), hi}
	}
	u, v := [4]int{p.Source.Min.X, p.Center.Min.X, p.Center.Max.X, p.Source.Max.X}, [4]int{p.Source.Min.Y, p.Center.Min.Y, p.Center.Max.Y, p.Source.Max.Y}
	x, y := cuts(area.Min.X, area.Max.X, u), cuts(area.Min.Y, area.Max.Y, v)
	for part := 0; part < 9 && !area.Empty(); part++ {
		i, j := part%3, part/3
		h.stretch(p.Image, image.Rect(u[i], v[j], u[i+1], v[j+1]), image.Rect(x[i], y[j], x[i+1], y[j+1]), tint)
	}
}
