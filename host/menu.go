package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/menu"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// A Menu is a list of choices over the game, such as a title or a pause screen.
// Keys, a gamepad, the mouse and touch all work it. While it is open the game
// waits, and [Config.Update] sees no input. Its fields are told in full at [menu.Menu]:
//
//   - Title, Text and Items are what it shows.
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
// It opens no keyboard on a touch screen, so start with a text that will do.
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
	m, title := h.config.PauseMenu(h), ui.Paused
	if h.InMatch() || m.Running {
		title = ui.MatchMenu
	}
	if h.InMatch() {
		m.Text = strings.TrimSpace(m.Text + "\n" + ui.MatchGoesOn.Say())
	}
	m.Title = cmp.Or(m.Title, title.Say())
	return m
}

// drawMenu draws the open menu, or else the button that opens one by touch.
func (h *Host) drawMenu(f *Frame) {
	if h.InMenu() {
		h.menus.Draw(f.surface(), f.Size)
	} else if h.config.PauseMenu != nil && f.showsTouchControls() {
		f.roundButton(ToggleMenu, "II", geom.V(f.Size.X-34, 34), 22)
	}
	h.menus.DrawNotice(f.surface(), f.Size)
}
