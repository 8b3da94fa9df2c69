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
	thumbMargin  = 20 // beside that of Frame.Place
)

var (
	touchColor     = color.NRGBA{R: 0x80, G: 0x80, B: 0x90, A: 0x60}
	heldTouchColor = color.NRGBA{R: 0xf0, G: 0xf0, B: 0xff, A: 0x90}
)

func (f *Frame) showsTouchControls() bool {
	return f.host.input.LastDevice() == input.TouchDevice && !f.host.InMenu()
}

// TouchStick places a stick in the bottom left corner, which holds [Up], [Down],
// [Left] and [Right] and counts as the left stick. It shows only while
// the touch screen is in use and no menu is open.
func (f *Frame) TouchStick() {
	if !f.showsTouchControls() {
		return
	}
	const side = 2*stickRadius + thumbMargin
	center := f.Place(geom.V(0, 1), geom.V(side, side)).Min.Add(geom.V(thumbMargin+stickRadius, stickRadius))
	// The zone is larger than the stick, since a thumb aims without looking.
	f.hud.Add(ui.Area{Rect: geom.Rect{Min: center, Max: center}.Grow(2 * stickRadius), Stick: true})
	f.hud.Disc(center, stickRadius, touchColor)
	f.hud.Disc(center.Add(f.host.input.TouchTilt().Scale(stickRadius*.7)), stickRadius*.45, heldTouchColor)
}

// TouchButtons places a round button for each control, from the bottom right corner upward
// in two columns. Its label is the control's name, translated. They show when [Frame.TouchStick] does.
func (f *Frame) TouchButtons(controls ...Control) {
	if !f.showsTouchControls() {
		return
	}
	const pitch = 2*buttonRadius + 12
	size := geom.V(float64(min(len(controls), 2))*pitch-6, float64(len(controls)-1)*pitch/2+2*buttonRadius+thumbMargin)
	corner := f.Place(geom.V(1, 1), size).Max.Sub(geom.V(6+buttonRadius, thumbMargin+buttonRadius))
	for i, c := range controls {
		name := string(c)
		f.roundButton(c, name[strings.LastIndex(name, ".")+1:], corner.Sub(geom.V(float64(i%2)*pitch, float64(i)*pitch/2)), buttonRadius)
	}
}

func (f *Frame) roundButton(c Control, label string, center geom.Vec, radius float64) {
	back := touchColor
	point := geom.Rect{Min: center, Max: center}
	f.hud.Add(ui.Area{Rect: point.Grow(radius + 6), Control: string(c)})
	if f.host.input.Held(c) {
		back = heldTouchColor
	}
	f.hud.Disc(center, radius, back)
	f.TextIn(f.Translate(label), point.Grow(radius*.8), TextStyle{Align: AlignCenter, Anchor: geom.V(.5, .5)})
}
