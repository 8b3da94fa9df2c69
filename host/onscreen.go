package host

import (
	"image/color"
	"slices"
	"strings"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// Sizes in points.
const (
	stickRadius  = 52
	buttonRadius = 34
	thumbMargin  = 28
)

var (
	glass    = color.NRGBA{R: 0x80, G: 0x80, B: 0x90, A: 0x60}
	litGlass = color.NRGBA{R: 0xf0, G: 0xf0, B: 0xff, A: 0x90}
)

// onScreen is the controls that a frame has drawn, in points.
type onScreen struct {
	buttons  []controlButton
	stick    geom.Vec
	hasStick bool
}

type controlButton struct {
	control Control
	area    geom.Rect
}

func (o *onScreen) clear() { *o = onScreen{buttons: o.buttons[:0]} }

// controlAt returns the control of the topmost button at a point, or else "".
func (o *onScreen) controlAt(point geom.Vec) Control {
	for _, b := range slices.Backward(o.buttons) {
		if b.area.Contains(point) {
			return b.control
		}
	}
	return ""
}

// stickZone is larger than the stick, since a thumb aims without looking.
func (o *onScreen) stickZone() geom.Rect {
	if !o.hasStick {
		return geom.Rect{}
	}
	return geom.Rect{Min: o.stick, Max: o.stick}.Grow(2 * stickRadius)
}

// Button adds a button, in points, that holds a control while the mouse or a
// finger presses it. For a look of your own, draw that and give no label: then it draws nothing.
func (f *Frame) Button(c Control, label string, area geom.Rect) {
	back, ink := ui.Raised, ui.Plain
	if f.addButton(c, area) {
		back, ink = ui.Accent, ui.Back
	}
	if label != "" {
		f.fill(area, back)
		f.Text(label, area.Center(), TextStyle{Color: ink, Anchor: geom.V(.5, .5)})
	}
}

// addButton reports whether the control is held.
func (f *Frame) addButton(c Control, area geom.Rect) bool {
	f.panels = append(f.panels, f.pixels(area))
	f.onScreen.buttons = append(f.onScreen.buttons, controlButton{c, area})
	return f.host.input.Held(c)
}

func (f *Frame) showsTouchControls() bool {
	return f.host.input.lastDevice == input.TouchDevice && !f.host.InMenu()
}

// TouchStick adds a stick in the bottom left corner, which holds [Up], [Down],
// [Left] and [Right] and counts as the left stick. It shows only while
// [Input.LastDevice] is the touch screen and no menu is open.
func (f *Frame) TouchStick() {
	if !f.showsTouchControls() {
		return
	}
	center := geom.V(thumbMargin+stickRadius, f.Size.Y-thumbMargin-stickRadius)
	f.onScreen.stick, f.onScreen.hasStick = center, true
	f.disc(center, stickRadius, glass)
	f.disc(center.Add(f.host.input.sources[0].sticks[0].Scale(stickRadius*.7)), stickRadius*.45, litGlass)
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
	back := glass
	if f.addButton(c, geom.Rect{Min: center, Max: center}.Grow(radius+6)) {
		back = litGlass
	}
	f.disc(center, radius, back)
	f.Text(label, center, TextStyle{Anchor: geom.V(.5, .5)})
}

// showControls works the controls that the last frame drew.
func (in *Input) showControls(shown *Frame) {
	s, o := &in.sources[0], &shown.onScreen
	var heldRoom, pressedRoom [8]Control
	held, pressed := heldRoom[:0], pressedRoom[:0]
	hold := func(c Control, landed bool) {
		if c == "" {
			return
		}
		held = with(held, c)
		if landed || !slices.Contains(s.controls.held, c) && !slices.Contains(s.controls.taken, c) {
			pressed = with(pressed, c)
		}
	}

	click := anyOf(toolClicks[:], s.pressed)
	if click {
		in.clicked = o.controlAt(in.pointer.At)
	} else if !anyOf(toolClicks[:], s.held) {
		in.clicked = ""
	}
	hold(in.clicked, click)

	s.sticks[0] = geom.Vec{}
	for _, f := range in.fingers.down {
		switch point := shown.point(f.Pos); {
		case f.role == onButtons: // a thumb may roll from one to the next
			hold(o.controlAt(point), f.landed)
		case f.role == onStick && o.hasStick:
			tilt := point.Sub(o.stick).Scale(1 / (stickRadius * .7))
			s.sticks[0] = beyond(tilt, in.deadZone)
			for _, way := range ways {
				if leans(tilt, way.unit, slices.Contains(s.controls.held, way.control)) {
					hold(way.control, false)
				}
			}
		}
	}
	s.controls.update(pressed, held)
}
