package menu

import (
	"strings"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// Measures in points.
const (
	rowWidth, rowPitch = 340, 50
	rowGap             = rowPitch - ui.FingerSize
	textWidth, gap     = 560, 16
)

// BarSize is that of a progress bar.
var BarSize = geom.V(rowWidth, 12)

// shown tells one look of a page from another, so that a double click does not go through both.
type shown struct {
	*page
	rebinding bool
}

// A part is a text of a page, and its place from the middle of the page's top edge.
type part struct {
	text  string
	style drawing.TextStyle
	area  geom.Rect
}

// A layout is a page in the player's language, on a screen of some width.
type layout struct {
	headings, rows []part
	bar            geom.Rect
	whole          geom.Rect
}

func (s *Stack) layOut(hud *drawing.HUD, width float64) (l layout) {
	p, theme := s.top(), &hud.Theme
	add := func(width, height, below float64) geom.Rect {
		area := geom.R(-width/2, l.whole.Max.Y, width/2, l.whole.Max.Y+height)
		half := max(l.whole.Max.X, width/2)
		l.whole = geom.R(-half, 0, half, area.Max.Y+below)
		return area
	}
	heading := func(text string, style drawing.TextStyle) {
		style.Color, style.Align, style.Width = theme.Menu.Text, drawing.AlignCenter, min(width, textWidth)
		if size := hud.Measure(text, style); text != "" {
			l.headings = append(l.headings, part{text, style, add(max(size.X, min(width, rowWidth)), size.Y, gap)})
		}
	}
	title := drawing.TextStyle{Font: theme.TitleFont, Size: 44}
	for _, smaller := range []float64{36, 28} {
		if hud.Measure(s.words.Say(p.Title), title).X > min(width, textWidth) || hud.Room.Size().Y < 11*title.Size {
			title.Size = smaller
		}
	}
	heading(s.words.Say(p.Title), title)
	heading(strings.Trim(s.words.Say(p.Text)+"\n"+s.words.Say(p.note), " \r\n"), drawing.TextStyle{Size: 16})

	width = min(width, rowWidth)
	if p.hasBar {
		l.bar = add(width, BarSize.Y, gap)
	}
	var line geom.Rect
	for i, c := range p.cells() {
		row := part{text: p.rows[i].text(s.in, s.words), style: drawing.TextStyle{Size: 18, Width: width - gap, Align: drawing.AlignCenter, Anchor: geom.V(.5, .5)}}
		if c.column == 0 {
			line = add(width, max(ui.FingerSize, hud.Measure(row.text, row.style).Y+gap), rowGap)
		}
		pitch := (width + rowGap) / float64(c.columns)
		row.area = geom.R(0, line.Min.Y, pitch-rowGap, line.Max.Y).Add(geom.V(line.Min.X+pitch*float64(c.column), 0))
		l.rows = append(l.rows, row)
	}
	l.whole.Max.Y -= rowGap
	return l
}

// Draw draws the open menu on a HUD that has been covered, below what is placed at its top.
func (s *Stack) Draw(hud *drawing.HUD) {
	p, in, theme := s.top(), s.in, &hud.Theme
	hud.Menu = shown{p, in.Rebinding() != ""}
	room, rim := hud.Room.Grow(-gap), 0.0
	room.Min.Y = max(room.Min.Y, hud.Place(geom.V(.5, 0), geom.V(1, 1)).Max.Y)
	if theme.Menu.Art != nil || theme.Menu.Color.A > 0 {
		rim = drawing.Rim(theme.Menu) + 2*rowGap
	}
	room = room.Grow(-rim)
	l := s.layOut(hud, max(room.Size().X, 2*gap))
	origin := geom.V(room.Center().X, p.top(hud, &l, room))

	hud.Box(l.whole.Add(origin).Grow(rim), theme.Menu)
	for _, h := range l.headings {
		hud.TextIn(h.text, h.area.Add(origin), h.style)
	}
	if p.hasBar {
		DrawBar(hud, l.bar.Add(origin), p.bar)
	}
	hovers := in.Pointer().Hovers && in.CursorMoved() != (geom.Vec{}) && in.Rebinding() == "" && in.Editing() == nil
	for i, row := range l.rows {
		if hovers && row.area.Add(origin).Contains(in.Pointer().At) {
			p.selected, p.followed = i, i
		}
	}
	for i, row := range l.rows {
		area, look, item := row.area.Add(origin), theme.Button, p.rows[i]
		if i == p.selected {
			look = theme.Lit
		}
		row.style.Color = look.Text
		hud.Box(area, look)
		hud.TextIn(row.text, area.Grow(-rowGap), row.style)
		hud.Add(ui.Area{
			Rect: area, Label: row.text, AwaitsKey: item.control != "" && item.control == in.Rebinding(),
			Press: func() {
				if s.IsOpen() && s.top() == p && i < len(p.rows) { // two updates may follow one picture
					p.selected, p.clicked = i, true
				}
			},
		})
	}
}

// DrawBar draws progress, from 0 to 1.
func DrawBar(hud *drawing.HUD, area geom.Rect, progress float64) {
	hud.Bar(area, progress, hud.Theme.Lit.Color)
	area.Max.X = area.Min.X + area.Size().X*progress
	hud.Add(ui.Area{Rect: area, Label: "progress"})
}

// top returns where the page begins. One that is too long for its room scrolls, to a row
// that has just been selected too, and has a bar that shows how far.
func (p *page) top(hud *drawing.HUD, l *layout, room geom.Rect) float64 {
	height, visible := l.whole.Size().Y, room.Size().Y
	if hud.Scrolls = height > visible; !hud.Scrolls {
		p.scroll = 0
		return room.Center().Y - height/2
	}
	if p.selected != p.followed && p.followed >= 0 && p.selected < len(l.rows) {
		row := l.rows[p.selected].area.Grow(rowPitch / 2)
		if p.selected == 0 {
			row.Min.Y = 0
		}
		p.scroll = max(min(p.scroll, row.Min.Y), row.Max.Y-visible)
	}
	p.followed, p.scroll = p.selected, min(max(p.scroll, 0), height-visible)
	thumb := geom.R(-7, p.scroll/height*visible, -3, (p.scroll+visible)/height*visible)
	hud.Fill(thumb.Add(geom.V(hud.Room.Max.X, room.Min.Y)), hud.Theme.Lit.Color)
	return room.Min.Y - p.scroll
}
