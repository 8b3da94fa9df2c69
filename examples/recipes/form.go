package recipes

import (
	"image"

	"github.com/ebitenui/ebitenui"
	"github.com/ebitenui/ebitenui/themes"
	"github.com/ebitenui/ebitenui/widget"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/host"
)

// Rename is the command that the form sends.
var Rename = events.New[string]("rename")

// A Form is ebitenui's widgets for naming the hero.
type Form struct {
	UI    ebitenui.UI
	Name  *widget.TextInput
	OK    *widget.Button
	panel *widget.Container
	host  *host.Host
}

// NewForm returns one that lies in the top left corner.
func NewForm() *Form {
	form := &Form{Name: widget.NewTextInput(widget.TextInputOpts.WidgetOpts(widget.WidgetOpts.MinSize(200, 40)))}
	form.OK = widget.NewButton(widget.ButtonOpts.TextLabel("OK"), widget.ButtonOpts.ClickedHandler(func(*widget.ButtonClickedEventArgs) {
		form.host.Submit(Rename.For(events.Broadcast, form.Name.GetText()))
		form.UI.ClearFocus()
	}))
	form.panel = widget.NewContainer(widget.ContainerOpts.Layout(widget.NewRowLayout(widget.RowLayoutOpts.Spacing(8))))
	form.panel.AddChild(form.Name, form.OK)
	root := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewAnchorLayout()))
	root.AddChild(form.panel)
	form.UI = ebitenui.UI{Container: root, PrimaryTheme: themes.GetBasicDarkTheme()}
	return form
}

// Over returns a game's configuration with the form on top of it.
func (form *Form) Over(game host.Config) host.Config {
	config := game
	config.OverUI = func(pixel image.Point) bool { return pixel.In(form.panel.GetWidget().Rect) }
	config.Update = func(h *host.Host) {
		if form.host = h; !h.InMenu() {
			form.UI.Update()
		}
		if form.Name.IsFocused() {
			h.TakeKeyboard()
		}
		game.Update(h)
	}
	config.Draw = func(f *host.Frame) {
		game.Draw(f)
		f.Flush()
		form.UI.Draw(f.Screen)
	}
	return config
}
