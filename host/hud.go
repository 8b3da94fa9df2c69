package host

import (
	"image/color"
	"iter"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// Place returns a rectangle of the screen, in points, that overlaps none that it has
// returned in this frame. anchor says where: 0,0 is the top left corner, and 0.5,1 the
// middle of the bottom edge. If that is taken, it lies further in, above or below.
//
// It is no wider than the screen. If there is no room it lies far off the screen, where
// nothing shows, so place first what matters most.
func (f *Frame) Place(anchor, size geom.Vec) geom.Rect { return f.hud.Place(anchor, size) }

// Row is [Frame.Place] for count cells of one size, side by side. On a screen that is too
// narrow they wrap into even rows. whole has room around them for a [Frame.Card].
func (f *Frame) Row(anchor geom.Vec, count int, size geom.Vec) (whole geom.Rect, cells []geom.Rect) {
	return f.hud.Row(anchor, count, size, drawing.Rim(f.hud.Theme.Card))
}

// Fill adds a rectangle of one colour, in points. It takes no clicks.
func (f *Frame) Fill(area geom.Rect, c color.NRGBA) { f.hud.Fill(area, c) }

// Panel is [Frame.Fill] for a rectangle through which clicks do not reach the world.
func (f *Frame) Panel(area geom.Rect, c color.NRGBA) { ui.Panel(f.surface(), area, c) }

// Card is [Frame.Panel] in the look of the [Theme]. It returns what lies within its rim.
func (f *Frame) Card(area geom.Rect) (inside geom.Rect) {
	f.hud.Add(ui.Area{Rect: area})
	f.hud.Box(area, f.hud.Theme.Card)
	return area.Grow(-drawing.Rim(f.hud.Theme.Card))
}

// Image adds a sprite's picture in the middle of an area, as large as fits. It takes no clicks.
func (f *Frame) Image(s Sprite, area geom.Rect) { f.hud.Image(s, area) }

// Bar adds a bar that is filled from the left, by a share from 0 to 1. It looks empty
// or full only when it is, and takes no clicks.
func (f *Frame) Bar(area geom.Rect, share float64, c color.NRGBA) { f.hud.Bar(area, share, c) }

// WorldBar is [Frame.Bar] for an area of the world, in cells. It lies above all sprites.
func (f *Frame) WorldBar(area geom.Rect, share float64, c color.NRGBA) {
	corner, cell := f.hud.Point(f.Camera.ToScreen(area.Min)), f.Camera.CellSize().Scale(1/f.Scale)
	// The size is rounded apart from the corner, so that it holds as the bar moves.
	size := f.hud.Rounded(geom.V(area.Size().X*cell.X, area.Size().Y*cell.Y))
	f.Bar(geom.Rect{Min: corner, Max: corner.Add(size)}, share, c)
}

// ButtonOptions give a button an Icon, a Badge and a Tooltip, show it Disabled or Lit, and have
// it call OnPress. See [drawing.ButtonOptions].
type ButtonOptions = drawing.ButtonOptions

// Button adds a button, in points, that holds a control while the mouse or a finger
// presses it. Its words are translated. For a look of your own, draw that and give
// neither label nor icon. It takes at most one [ButtonOptions].
func (f *Frame) Button(c Control, label string, area geom.Rect, options ...ButtonOptions) {
	b := drawing.Button{Control: string(c), Label: f.Translate(label)}
	if len(options) > 1 {
		panic("host: Frame.Button was given several ButtonOptions; put all fields in one")
	} else if len(options) == 1 {
		b.ButtonOptions = options[0]
		b.Tooltip = f.Translate(b.Tooltip)
	}
	if c != "" {
		b.Held, b.Key = f.host.input.Held(c), f.host.input.KeyName(c)
	}
	f.hud.Button(area, b)
}

// Texts yields each text that the last frame showed, and the pixels that it covers. What
// lies behind a menu is left out. A test reads the screen so, and finds where to click.
func (h *Host) Texts() iter.Seq2[string, geom.Rect] {
	return func(yield func(string, geom.Rect) bool) {
		hud := &h.frame.hud
		for _, t := range hud.Texts {
			if area := hud.Pixels(t.Area); area.Overlaps(hud.Bounds) && !yield(t.Text, geom.R(float64(area.Min.X), float64(area.Min.Y), float64(area.Max.X), float64(area.Max.Y))) {
				return
			}
		}
	}
}

func (f *Frame) surface() ui.Surface { return drawing.Surface{HUD: &f.hud} }
