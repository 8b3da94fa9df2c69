package host

import (
	"fmt"
	"image/color"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// TextStyle says how text looks: its Font, Size, Color and Background, the Anchor
// by which it is placed, and its Fade and Scale. The zero value is white, of 14
// points. See [drawing.TextStyle].
type TextStyle = drawing.TextStyle

// Printf adds a line of text in the top left corner, below the frame's earlier ones.
func (f *Frame) Printf(format string, args ...any) {
	line, style := fmt.Sprintf(format, args...), TextStyle{Size: 16, Background: color.NRGBA{A: 0x90}}
	f.Text(line, geom.V(14, 10+f.printed), style)
	f.printed += f.Measure(line, style).Y + 8
}

// Text adds text, which may have several lines, at a position in points.
func (f *Frame) Text(s string, at geom.Vec, style TextStyle) { f.hud.Text(s, at, style) }

// WorldText is [Frame.Text] at a position in the world. Zoom does not change its size.
func (f *Frame) WorldText(s string, at geom.Vec, style TextStyle) {
	f.Text(s, f.hud.Point(f.Camera.ToScreen(at)), style)
}

// Measure returns the size of text in points.
func (f *Frame) Measure(s string, style TextStyle) geom.Vec { return f.hud.Measure(s, style) }

// Panel adds a rectangle, in points, through which clicks do not reach the world.
func (f *Frame) Panel(r geom.Rect, c color.NRGBA) { ui.Panel(f.surface(), r, c) }

func (f *Frame) surface() ui.Surface { return drawing.Surface{HUD: &f.hud} }
