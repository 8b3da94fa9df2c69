package host

import (
	"image/color"
	"strings"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

var menuShade = color.NRGBA{R: 0x0c, G: 0x0a, B: 0x12, A: 0xb8}

// drawMenu draws the open menu, or else the button that opens one by touch.
func (h *Host) drawMenu(f *Frame) {
	if !h.InMenu() {
		if h.config.PauseMenu != nil && f.showsTouchControls() {
			f.roundButton(ToggleMenu, "II", geom.V(f.Size.X-34, 34), 22)
		}
		return
	}
	m := h.topMenu()
	f.onScreen.clear()
	f.Panel(geom.Rect{Max: f.Size}, menuShade)

	// All of it shrinks to fit a low screen, and each text to fit a narrow one.
	const rowHeight, gap = 50, 16
	title, text := TextStyle{Size: 44}, TextStyle{Size: 16, Color: ui.Plain}
	height := f.Measure(m.Title, title).Y + f.Measure(m.Text, text).Y + 2*gap + float64(len(m.Items)*rowHeight)
	shrink := min(f.Size.Y/(height+5*gap), 1)
	x, y := f.Size.X/2, (f.Size.Y-height*shrink)/2
	paragraph := func(s string, style TextStyle) {
		style.Size, style.Anchor = style.Size*shrink, geom.V(.5, 0)
		for line := range strings.Lines(s) {
			f.fittedText(strings.TrimSpace(line), geom.V(x, y), f.Size.X-2*gap, style)
			y += style.Size * lineSpacing
		}
		y += gap * shrink
	}
	paragraph(m.Title, title)
	paragraph(m.Text, text)

	half := min(170, x-gap)
	for i, item := range m.Items {
		area := geom.R(x-half, y, x+half, y+(rowHeight-6)*shrink)
		y += rowHeight * shrink
		if h.input.moved != (geom.Vec{}) && area.Contains(h.input.pointer.At) && !m.waiting && h.input.typing == nil {
			m.selected = i
		}
		back, ink := ui.Raised, ui.Plain
		if i == m.selected {
			back, ink = ui.Accent, ui.Back
		}
		label := item.text(&h.input)
		f.fill(area, back)
		f.fittedText(label, area.Center(), 2*half-gap, TextStyle{Size: 18 * shrink, Color: ink, Anchor: geom.V(.5, .5)})
		f.buttons = append(f.buttons, button{area, label, func() { m.selected, m.clicked = i, true }})
	}
	if m.problem != nil {
		style := ui.Style{Size: 14, Ink: ui.Alarm}
		paragraph(ui.Wrap(surface{f}, m.problem.Error(), style, f.Size.X-2*gap), textStyle(style))
	}
}

// fittedText is Text, made smaller if it is wider than width.
func (f *Frame) fittedText(s string, at geom.Vec, width float64, style TextStyle) {
	if measured := f.Measure(s, style).X; measured > width {
		style.Size *= width / measured
	}
	if style.Size >= 1 {
		f.Text(s, at, style)
	}
}

// text returns the label, with its value or a control's keys on the device in use.
func (item MenuItem) text(in *Input) string {
	switch {
	case item.choice != nil:
		return item.label + ": " + item.choice.names[item.choice.index()]
	case item.typed != nil && item.typed == in.typing:
		return item.label + ": " + *item.typed + "_"
	case item.typed != nil:
		return item.label + ": " + *item.typed
	case item.control == "":
		return item.label
	case item.control == in.rebinding:
		return item.label + ": press a key"
	}
	var names []string
	for _, key := range in.bound(item.control) {
		if isGamepad(key) == (in.lastDevice == input.GamepadDevice) {
			names = append(names, strings.ReplaceAll(strings.TrimPrefix(key.String(), "gamepad_"), "_", " "))
		}
	}
	return item.label + ": " + strings.ToUpper(strings.Join(names, ", "))
}
