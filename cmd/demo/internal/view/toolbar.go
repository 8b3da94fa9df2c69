package view

import (
	"image/color"

	"github.com/ebitenui/ebitenui"
	"github.com/ebitenui/ebitenui/widget"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// The toolbar's measures, in points.
const (
	toolWidth, toolHeight = 68, 90
	lowToolHeight         = 58 // in a second row
	toolGap, toolPadding  = 3, 10
)

// A tool is something to do, with a button and a key.
type tool struct {
	control host.Control
	title   string
	key     host.Control // whose key is shown
	sprite  string
	cost    int    // in wood, for a building
	use     func() // nil if the control is read elsewhere
}

// A toolbar is the buttons at the bottom. ebitenui lays them out and draws them,
// and the host takes their clicks and touches.
type toolbar struct {
	skin    *skin
	columns int
	oneRow  bool // only then is there room for the keys
	ui      ebitenui.UI
	panel   *widget.Container
	height  float64 // in points, from the bottom of the screen
	buttons []toolButton
}

type toolButton struct {
	tool
	widget  *widget.Container
	name    *widget.Text
	keyName *widget.Text
	price   *widget.Text
}

func toolColumns(screenWidth float64) int {
	return max(int((screenWidth-2*toolPadding+toolGap)/(toolWidth+toolGap)), 1)
}

// newToolbar has up to two rows. Tools that find no room keep their keys.
func newToolbar(s *skin, tools []tool, columns int) *toolbar {
	t := &toolbar{skin: s, columns: columns, oneRow: len(tools) <= columns, height: toolHeight + 2*toolPadding + gap}
	if len(tools) > columns {
		tools, t.height = tools[:min(len(tools), 2*columns)], t.height+toolGap+lowToolHeight
		columns = (len(tools) + 1) / 2
	}
	t.panel = widget.NewContainer(
		widget.ContainerOpts.BackgroundImage(s.panel),
		widget.ContainerOpts.Layout(widget.NewGridLayout(
			widget.GridLayoutOpts.Columns(min(columns, len(tools))),
			widget.GridLayoutOpts.Spacing(s.pixels(toolGap), s.pixels(toolGap)),
			widget.GridLayoutOpts.Padding(widget.NewInsetsSimple(s.pixels(toolPadding))),
		)),
		widget.ContainerOpts.WidgetOpts(anchored(widget.AnchorLayoutPositionCenter, widget.AnchorLayoutPositionEnd, widget.Insets{Bottom: s.pixels(gap)})),
	)
	look := &widget.ButtonImage{Idle: s.button, Hover: s.nineSlice("ui/button/hover"), Pressed: s.nineSlice("ui/button/pressed")}
	for i, tool := range tools {
		b := t.button(tool, look, i >= columns)
		t.buttons = append(t.buttons, b)
		t.panel.AddChild(b.widget)
	}
	root := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewAnchorLayout()))
	root.AddChild(t.panel)
	t.ui = ebitenui.UI{Container: root, DisableDefaultFocus: true}
	return t
}

func anchored(x, y widget.AnchorLayoutPosition, padding widget.Insets) widget.WidgetOpt {
	return widget.WidgetOpts.LayoutData(widget.AnchorLayoutData{HorizontalPosition: x, VerticalPosition: y, Padding: &padding})
}

func (t *toolbar) button(tool tool, look *widget.ButtonImage, low bool) toolButton {
	const start, centre, end = widget.AnchorLayoutPositionStart, widget.AnchorLayoutPositionCenter, widget.AnchorLayoutPositionEnd
	s, b := t.skin, toolButton{tool: tool}
	label := func(words string, font *text.GoTextFaceSource, size float64, c color.Color, place widget.WidgetOpt) *widget.Text {
		var face text.Face = &text.GoTextFace{Source: font, Size: size * s.scale}
		return widget.NewText(widget.TextOpts.Text(words, &face, c), widget.TextOpts.WidgetOpts(place))
	}
	above := func(points float64) widget.WidgetOpt {
		return anchored(centre, end, widget.Insets{Bottom: s.pixels(points)})
	}
	height, pictureFoot, titleFoot, picture := float64(toolHeight), 33.0, 13.0, s.icon(tool.sprite)
	if low {
		height, pictureFoot, titleFoot = lowToolHeight, 20, 6
	}
	face := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewAnchorLayout()))
	if tool.cost > 0 {
		picture, titleFoot = s.art.enlarged(tool.sprite, s.pixels(1)), 18
		b.price = label(woodText(tool.cost), s.art.plain, 11, ink, above(6))
		face.AddChild(b.price)
	}
	b.keyName = label("", s.art.bold, 11, faintInk, anchored(start, start, widget.Insets{Left: s.pixels(6), Top: s.pixels(5)}))
	b.name = label(tool.title, s.art.bold, 12, ink, above(titleFoot))
	face.AddChild(
		widget.NewGraphic(widget.GraphicOpts.Image(picture), widget.GraphicOpts.WidgetOpts(above(pictureFoot))),
		b.keyName, b.name,
	)
	b.widget = widget.NewContainer(widget.ContainerOpts.Layout(widget.NewStackedLayout()))
	b.widget.AddChild(widget.NewButton(
		widget.ButtonOpts.Image(look),
		widget.ButtonOpts.DisableDefaultKeys(),
		widget.ButtonOpts.WidgetOpts(widget.WidgetOpts.MinSize(s.pixels(toolWidth), s.pixels(height))),
	), face)
	return b
}

func (t *toolbar) draw(f *host.Frame, wood int, keyName func(host.Control) string, paused bool) {
	for _, b := range t.buttons {
		b.name.Label = b.title
		if b.control == host.TogglePause && paused {
			b.name.Label = "Play"
		}
		b.keyName.Label = ""
		if t.oneRow {
			b.keyName.Label = keyName(b.key)
		}
		if b.cost > wood {
			b.price.SetColor(redInk)
		} else if b.price != nil {
			b.price.SetColor(ink)
		}
	}
	t.ui.Draw(f.Screen)
	area := func(c *widget.Container) geom.Rect {
		r := c.GetWidget().Rect
		return geom.R(float64(r.Min.X)/f.Scale, float64(r.Min.Y)/f.Scale, float64(r.Max.X)/f.Scale, float64(r.Max.Y)/f.Scale)
	}
	f.Panel(area(t.panel), color.NRGBA{})
	for _, b := range t.buttons {
		f.Button(b.control, "", area(b.widget))
	}
}
