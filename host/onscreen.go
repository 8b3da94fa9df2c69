package host

import (
	"image/color"
	"strings"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/controls"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// Sizes in points.
const (
	stickRadius  = controls.StickRadius
	buttonRadius = 34
	thumbMargin  = 28
)

var (
	touchColor     = color.NRGBA{R: 0x80, G: 0x80, B: 0x90, A: 0x60}
	heldTouchColor = color.NRGBA{R: 0xf0, G: 0xf0, B: 0xff, A: 0x90}
)

// Button adds a button, in points, that holds a control while the mouse or a
// finger presses it. For a look of your own, draw that and give no label: then it draws nothing.
func (f *Frame) Button(c Control, label string, area geom.Rect) {
	back, ink := ui.Raised, ui.Plain
	if f.addButton(c, area) {
		back, ink = ui.Accent, ui.Back
	}
	if label != "" {
		f.hud.Fill(area, back)
		f.Text(label, area.Center(), TextStyle{Color: ink, Anchor: geom.V(.5, .5)})
	}
}

// addButton reports whether the control is held.
func (f *Frame) addButton(c Control, area geom.Rect) bool {
	f.hud.Add(ui.Area{Rect: area, Control: string(c)})
	return f.host.input.Held(c)
}

func (f *Frame) showsTouchControls() bool {
	return f.host.input.LastDevice() == input.TouchDevice && !f.host.InMenu()
}

// TouchStick adds a stick in the bottom left corner, which holds [Up], [Down],
// [Left] and [Right] and counts as the left stick. It shows only while
// the touch screen is in use and no menu is open.
func (f *Frame) TouchStick() {
	if !f.showsTouchControls() {
		return
	}
	center := geom.V(thumbMargin+stickRadius, f.Size.Y-thumbMargin-stickRadius)
	// The zone is larger than the stick, since a thumb aims without looking.
	f.hud.Add(ui.Area{Rect: geom.Rect{Min: center, Max: center}.Grow(2 * stickRadius), Stick: true})
	f.hud.Disc(center, stickRadius, touchColor)
	f.hud.Disc(center.Add(f.host.input.TouchTilt().Scale(stickRadius*.7)), stickRadius*.45, heldTouchColor)
}

// TouchButtons adds a round button for each control, labelled with its name, from
// the bottom right corner upward in two columns. They show when [Frame.TouchStick] does.
func (f *Frame) TouchButtons(controls ...Control) {
	if !f.showsTouchControls() {
		return
	}
	const pitch = 2*buttonRadius + 12
	corner := f.Size.Sub(geom.V(thumbMargin/2+buttonRadius, thumbMargin+buttonRadius))
	for i, c := range controls {
		name := string(c)
		f.roundButton(c, name[strings.LastIndex(name, ".")+1:], corner.Sub(geom.V(float64(i%2)*pitch, float64(i)*pitch/2)), buttonRadius)
	}
}

func (f *Frame) roundButton(c Control, label string, center geom.Vec, radius float64) {
	back := touchColor
	if f.addButton(c, geom.Rect{Min: center, Max: center}.Grow(radius+6)) {
		back = heldTouchColor
	}
	f.hud.Disc(center, radius, back)
	f.Text(label, center, TextStyle{Anchor: geom.V(.5, .5)})
}
