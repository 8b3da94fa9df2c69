package view

import (
	"image"
	"image/color"

	"github.com/ebitenui/ebitenui"
	"github.com/ebitenui/ebitenui/widget"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/tickwork/tickwork/host"
)

// The toolbar's measures, in points.
const (
	toolWidth, toolHeight = 68, 90
	toolGap, toolPadding  = 3, 10
	toolbarHeight         = toolHeight + 2*toolPadding + gap
)

// A tool is something to do, with a button and a key.
type tool struct {
	control host.Control
	title   string
	key     string // as shown
	sprite  string
	cost    int // in wood, for a building
	use     func()
}

// A toolbar is the row of buttons at the bottom, made with ebitenui.
type toolbar struct {
	skin  *skin
	tools int
	ui    ebitenui.UI
	row   *widget.Container
	costs map[*widget.Text]int
}

// fitting returns the first tools, as many as a screen has room for. The others keep their keys.
func fitting(tools []tool, screenWidth float64) []tool {
	return tools[:min(max(int((screenWidth-2*toolPadding)/(toolWidth+toolGap)), 1), len(tools))]
}

func newToolbar(s *skin, tools []tool) *toolbar {
	t := &toolbar{skin: s, tools: len(tools), costs: map[*widget.Text]int{}}
	t.row = widget.NewContainer(
		widget.ContainerOpts.BackgroundImage(s.panel),
		widget.ContainerOpts.Layout(widget.NewRowLayout(
			widget.RowLayoutOpts.Spacing(s.pixels(toolGap)),
			widget.RowLayoutOpts.Padding(widget.NewInsetsSimple(s.pixels(toolPadding))),
		)),
		widget.ContainerOpts.WidgetOpts(anchored(widget.AnchorLayoutPositionCenter, widget.AnchorLayoutPositionEnd, widget.Insets{Bottom: s.pixels(gap)})),
	)
	look := &widget.ButtonImage{Idle: s.nineSlice("ui/button/idle"), Hover: s.nineSlice("ui/button/hover"), Pressed: s.nineSlice("ui/button/pressed")}
	for _, tool := range tools {
		t.row.AddChild(t.button(tool, look))
	}
	root := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewAnchorLayout()))
	root.AddChild(t.row)
	t.ui = ebitenui.UI{Container: root, DisableDefaultFocus: true}
	return t
}

func anchored(x, y widget.AnchorLayoutPosition, padding widget.Insets) widget.WidgetOpt {
	return widget.WidgetOpts.LayoutData(widget.AnchorLayoutData{HorizontalPosition: x, VerticalPosition: y, Padding: &padding})
}

func (t *toolbar) button(tool tool, look *widget.ButtonImage) *widget.Container {
	const start, centre, end = widget.AnchorLayoutPositionStart, widget.AnchorLayoutPositionCenter, widget.AnchorLayoutPositionEnd
	s := t.skin
	label := func(words string, font *text.GoTextFaceSource, size float64, c color.Color, place widget.WidgetOpt) *widget.Text {
		var face text.Face = &text.GoTextFace{Source: font, Size: size * s.scale}
		return widget.NewText(widget.TextOpts.Text(words, &face, c), widget.TextOpts.WidgetOpts(place))
	}
	picture := s.icon(tool.sprite)
	if tool.cost > 0 {
		picture = s.art.enlarged(tool.sprite, s.pixels(1))
	}
	face := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewAnchorLayout()))
	face.AddChild(
		widget.NewGraphic(widget.GraphicOpts.Image(picture), widget.GraphicOpts.WidgetOpts(anchored(centre, end, widget.Insets{Bottom: s.pixels(33)}))),
		label(tool.key, s.art.bold, 11, faintInk, anchored(start, start, widget.Insets{Left: s.pixels(6), Top: s.pixels(5)})),
	)
	titleFoot := 13.0
	if tool.cost > 0 {
		cost := label(woodText(tool.cost), s.art.plain, 11, ink, anchored(centre, end, widget.Insets{Bottom: s.pixels(6)}))
		t.costs[cost], titleFoot = tool.cost, 18
		face.AddChild(cost)
	}
	face.AddChild(label(tool.title, s.art.bold, 12, ink, anchored(centre, end, widget.Insets{Bottom: s.pixels(titleFoot)})))

	stack := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewStackedLayout()))
	stack.AddChild(widget.NewButton(
		widget.ButtonOpts.Image(look),
		widget.ButtonOpts.DisableDefaultKeys(),
		widget.ButtonOpts.WidgetOpts(widget.WidgetOpts.MinSize(s.pixels(toolWidth), s.pixels(toolHeight))),
		// On the press, since on a slow frame the cursor may have left before the release is seen.
		widget.ButtonOpts.PressedHandler(func(*widget.ButtonPressedEventArgs) { tool.use() }),
	), face)
	return stack
}

func (t *toolbar) covers(pixel image.Point) bool { return t != nil && pixel.In(t.row.GetWidget().Rect) }

func (t *toolbar) draw(screen *ebiten.Image, wood int) {
	for label, cost := range t.costs {
		label.SetColor(ink)
		if cost > wood {
			label.SetColor(redInk)
		}
	}
	t.ui.Draw(screen)
}
