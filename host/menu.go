package host

import (
	"cmp"
	"fmt"
	"slices"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/menu"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/internal/phrases"
)

// A Menu is a list of choices over the game, such as a title or a pause screen.
// Keys, a gamepad, the mouse and touch all work it. While it is open the game
// waits, and [Config.Update] sees no input. Its fields are told in full at [menu.Menu]:
//
//   - Title, Text and Items are what it shows, through [Config.Translate]. A long one scrolls.
//   - Back labels an item that leaves it. Without one the player must choose.
//   - Running lets the game go on behind it.
//   - Update, if set, may change it in each frame.
type Menu = menu.Menu

// A MenuItem is made by [Item], [Submenu], [KeyItem], [ChoiceItem], [TextItem],
// [Host.CommandItem], [Host.SaveItem] or [Host.LoadItem]. The zero value is left
// out of its menu. Its method Ask has it put a question first: see [menu.MenuItem].
type MenuItem = menu.MenuItem

// Item closes the menu and calls choose, which may be nil, and may load a game or
// show another menu. After an error the menu stays, and the player reads the error.
func Item(label string, choose func() error) MenuItem { return menu.Action(label, choose) }

// Submenu opens another menu, from which the player can go back.
func Submenu(label string, m Menu) MenuItem {
	return menu.Sub(label, func() (Menu, error) { return m, nil })
}

// KeyItem shows a control's keys, and lets the player rebind it. If the control of
// another of the menu's items has the new key it loses that, and gets the old ones if
// it has no other. A menu with a KeyItem gains an item that resets all keys.
func KeyItem(label string, c Control) MenuItem { return menu.Key(label, c) }

// ChoiceItem shows choices[*chosen], as for a volume or a switch. Left and right
// change it, and choosing the item takes the next, round to the first. Read it in
// [Config.Update], which goes on while a menu is open. It panics without choices.
func ChoiceItem(label string, chosen *int, choices ...string) MenuItem {
	if len(choices) == 0 {
		panic(fmt.Sprintf("host: the ChoiceItem %q has no choices; give at least one", label))
	}
	return menu.Choice(label, chosen, slices.Clone(choices))
}

// TextItem shows a line of up to 64 bytes, such as the player's name. Once it is
// chosen the keyboard edits it, until Enter, Escape or a press on another device.
// A touch on a web page opens the browser's own box, and the game stands still meanwhile.
// A gamepad cannot type, so start with a text that will do.
func TextItem(label string, text *string) MenuItem { return menu.Text(label, text) }

// ShowMenu opens a menu in place of any other. A rewind on the timeline closes it.
func (h *Host) ShowMenu(m Menu) { h.menus.Show(m) }

// CloseMenu closes the menu, if one is open.
func (h *Host) CloseMenu() { h.menus.Close() }

// InMenu reports whether a menu is open.
func (h *Host) InMenu() bool { return h.menus.IsOpen() }

// ShowNotice tells the player something for a few seconds, such as "Saved", over the game or a menu.
func (h *Host) ShowNotice(text string) { h.menus.Tell(text) }

func (h *Host) updateMenu() {
	if h.showStateMenu() {
		h.input.TakeAll() // the player has not seen it yet
	}
	opens := !h.InMenu() && h.config.PauseMenu != nil && h.input.Pressed(ToggleMenu)
	h.menus.Update(h.elapsed)
	if opens {
		h.ShowMenu(h.pauseMenu())
		h.input.TakeAll()
	}
}

// pauseMenu says whether the game is paused, which in a match it is not.
func (h *Host) pauseMenu() Menu {
	m, title := h.config.PauseMenu(h), phrases.Paused
	if h.InMatch() || m.Running {
		title = phrases.MatchMenu
	}
	if h.InMatch() {
		m = menu.WithNote(m, phrases.MatchGoesOn)
	}
	m.Title = cmp.Or(m.Title, title)
	return m
}

// placePauseButton keeps a corner for the button that opens the menu by touch, if there is one.
func (h *Host) placePauseButton(f *Frame) geom.Rect {
	if h.config.PauseMenu == nil || h.input.LastDevice() != input.TouchDevice {
		return geom.Rect{}
	}
	return f.Place(geom.V(1, 0), geom.V(52, 52))
}

// drawOverGame draws the open menu or else its button, and the notices.
func (h *Host) drawOverGame(f *Frame, pauseButton geom.Rect) {
	if h.InMenu() {
		f.hud.Cover()
	}
	h.drawNotice(f)
	if h.InMenu() {
		h.menus.Draw(&f.hud)
	} else if middle := pauseButton.Center(); !pauseButton.Empty() {
		f.roundButton(ToggleMenu, "", middle, 22)
		f.Fill(geom.R(-6, -7, -2, 7).Add(middle), ui.Plain)
		f.Fill(geom.R(2, -7, 6, 7).Add(middle), ui.Plain)
	}
	h.menus.DrawNotice(&f.hud)
	f.hud.Tooltip()
}
