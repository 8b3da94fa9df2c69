package menu

import (
	"image/color"
	"strings"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// Measures in points.
const rowHeight, rowWidth, barHeight, gap = 50, 340, 10, 16

var shade = color.NRGBA{R: 0x0c, G: 0x0a, B: 0x12, A: 0xb8}

// shown tells one look of a page from another, so that a double click does not go through both.
type shown struct {
	*page
	rebinding bool
}

// Draw draws the open menu over a screen, and makes it all that takes a click there.
func (s *Stack) Draw(surface ui.Surface, screen geom.Vec) {
	p, in, areas := s.top(), s.in, surface.Areas()
	areas.Clear()
	areas.Menu = shown{p, in.Rebinding() != ""}
	ui.Panel(surface, geom.Rect{Max: screen}, shade)

	// All of it shrinks to fit a low screen. The text wraps on a narrow one, where other lines shrink.
	title, text := ui.Style{Size: 44}, ui.Style{Size: 16, Ink: ui.Plain}
	var wrapped []string
	for line := range strings.Lines(p.Text) {
		wrapped = append(wrapped, ui.Wrap(surface, line, text, screen.X-2*gap))
	}
	body, cells := strings.Join(wrapped, "\n"), p.cells()
	height := surface.Measure(p.Title, title).Y + surface.Measure(body, text).Y + 2*gap
	if len(cells) > 0 {
		height += float64((cells[len(cells)-1].line + 1) * rowHeight)
	}
	if p.hasBar {
		height += barHeight + gap
	}
	shrink := min(screen.Y/(height+5*gap), 1)
	x, y := screen.X/2, (screen.Y-height*shrink)/2
	paragraph := func(lines string, style ui.Style) {
		style.Size, style.Anchor = style.Size*shrink, geom.V(.5, 0)
		for line := range strings.Lines(lines) {
			fittedText(surface, strings.TrimSpace(line), geom.V(x, y), screen.X-2*gap, style)
			y += style.Size * ui.LineSpacing
		}
		y += gap * shrink
	}
	paragraph(p.Title, title)
	paragraph(body, text)
	if p.hasBar {
		DrawBar(surface, geom.V(x, y), screen.X, p.bar)
		y += (barHeight + gap) * shrink
	}

	half := min(rowWidth/2, x-gap)
	hovers := in.CursorMoved() != (geom.Vec{}) && in.Rebinding() == "" && in.Editing() == nil
	rowArea := func(i int) geom.Rect {
		const between = rowHeight - ui.FingerSize
		width := (2*half + between) / float64(cells[i].columns)
		left, top := x-half+width*float64(cells[i].column), y+float64(cells[i].line)*rowHeight*shrink
		return geom.R(left, top, left+width-between, top+ui.FingerSize*shrink)
	}
	for i := range p.rows {
		if hovers && rowArea(i).Contains(in.Pointer().At) {
			p.selected = i
		}
	}
	for i, item := range p.rows {
		area, label, back, ink := rowArea(i), item.text(in), ui.Raised, ui.Plain
		if i == p.selected {
			back, ink = ui.Accent, ui.Back
		}
		surface.Fill(area, back)
		fittedText(surface, label, area.Center(), area.Size().X-gap, ui.Style{Size: 18 * shrink, Ink: ink, Anchor: geom.V(.5, .5)})
		areas.Add(ui.Area{
			Rect: area, Label: label, AwaitsKey: item.control != "" && item.control == in.Rebinding(),
			Press: func() {
				if s.IsOpen() && s.top() == p && i < len(p.rows) { // two updates may follow one picture
					p.selected, p.clicked = i, true
				}
			},
		})
	}
}

// DrawBar draws progress, from 0 to 1, below a point and as wide as a menu's rows.
func DrawBar(surface ui.Surface, top geom.Vec, screenWidth, progress float64) {
	half := min(rowWidth/2, screenWidth/2-gap)
	bar := geom.R(top.X-half, top.Y, top.X+half, top.Y+barHeight)
	surface.Fill(bar, ui.Raised)
	bar.Max.X = bar.Min.X + 2*half*progress
	surface.Fill(bar, ui.Accent)
	surface.Areas().Add(ui.Area{Rect: bar, Label: "progress"})
}

// fittedText draws a line, made smaller if it is wider than width.
func fittedText(surface ui.Surface, line string, at geom.Vec, width float64, style ui.Style) {
	if measured := surface.Measure(line, style).X; measured > width {
		style.Size *= width / measured
	}
	if style.Size >= 1 {
		surface.Text(line, at, style)
	}
}
