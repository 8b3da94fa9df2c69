package host

import (
	"slices"

	input "github.com/quasilyte/ebitengine-input"
)

// A Menu is a list of choices over the game, such as a title or a pause screen.
// Keys, a gamepad, the mouse and touch all work it. While it is open the game
// waits, and [Config.Update] sees no input.
type Menu struct {
	// Text goes under the title, and may have several lines.
	Title, Text string
	Items       []MenuItem
	// Back labels an item that leaves the menu, as [MenuBack] does. Without it the
	// player must choose, except in a [Submenu], where it is "Back" by default.
	Back string
	// Running lets the game go on behind the menu.
	Running bool
}

// A MenuItem is made by [Item], [Submenu], [KeyItem], [ChoiceItem], [TextItem],
// [Host.CommandItem], [Host.SaveItem] or [Host.LoadItem]. The zero value is left out of its menu.
type MenuItem struct {
	label   string
	choose  func() error
	submenu *Menu
	control Control
	choice  *choice
	typed   *string
	back    bool
}

func (item MenuItem) isZero() bool {
	return item.label == "" && item.choose == nil && item.submenu == nil && item.control == "" && item.choice == nil && item.typed == nil
}

// Item closes the menu and calls choose, which may be nil, and may load a game or
// show another menu. After an error the menu stays, and shows the error.
func Item(label string, choose func() error) MenuItem { return MenuItem{label: label, choose: choose} }

// Submenu opens another menu, from which the player can go back.
func Submenu(label string, menu Menu) MenuItem { return MenuItem{label: label, submenu: &menu} }

// KeyItem shows a control's keys, and lets the player change them as [Input.Rebind]
// does. If the control of another of the menu's items has the new key, the two swap.
func KeyItem(label string, c Control) MenuItem { return MenuItem{label: label, control: c} }

type openMenu struct {
	Menu
	selected int
	clicked  bool        // the selected item, in this frame
	problem  error       // of the last choice
	oldKeys  []input.Key // of the control that is being rebound
	waiting  bool        // for its key
}

// ShowMenu opens a menu in place of any other. A rewind on the timeline closes it.
func (h *Host) ShowMenu(menu Menu) {
	h.CloseMenu()
	h.pushMenu(menu)
}

// CloseMenu closes the menu, if one is open.
func (h *Host) CloseMenu() {
	if h.InMenu() {
		h.menus, h.input.rebinding, h.input.typing = nil, "", nil
	}
}

// InMenu reports whether a menu is open.
func (h *Host) InMenu() bool { return len(h.menus) > 0 }

func (h *Host) pushMenu(menu Menu) {
	menu.Items = slices.DeleteFunc(slices.Clone(menu.Items), MenuItem.isZero)
	place := 0 // "Resume" comes first, and "Back" last
	if h.InMenu() {
		place = len(menu.Items)
		if menu.Back == "" {
			menu.Back = "Back"
		}
	}
	if menu.Back != "" {
		menu.Items = slices.Insert(menu.Items, place, MenuItem{label: menu.Back, back: true})
	}
	h.menus = append(h.menus, &openMenu{Menu: menu})
}

func (h *Host) topMenu() *openMenu { return h.menus[len(h.menus)-1] }

func (h *Host) updateMenu() {
	h.showStateMenu()
	in := &h.input
	if !h.InMenu() {
		if h.config.PauseMenu != nil && in.Pressed(ToggleMenu) {
			h.ShowMenu(h.config.PauseMenu(h))
			in.takeAll()
		}
		return
	}
	m := h.topMenu()
	if m.waiting && in.rebinding == "" {
		m.settleKeys(in)
	}
	back, confirm := in.Pressed(MenuBack), in.Pressed(MenuConfirm) || m.clicked
	// Start, which opens the pause menu, also starts the game from a title.
	if in.Pressed(ToggleMenu) && !back {
		back, confirm = m.Back != "", m.Back == ""
	}
	m.clicked = false
	m.moveSelection(in)
	if !back && !confirm {
		in.mute()
		return
	}
	in.takeAll()
	switch {
	case back && m.Back != "":
		h.menus = h.menus[:len(h.menus)-1]
	case confirm && len(m.Items) > 0:
		h.choose(m, m.Items[m.selected])
	}
}

// moveSelection takes the arrows too, so that no rebinding can lock a player out.
func (m *openMenu) moveSelection(in *Input) {
	pressed := func(c Control, fixed ...input.Key) bool {
		return in.Pressed(c) || in.all().some(func(s *source) bool { return anyOf(fixed, s.keys.pressed) })
	}
	switch n := len(m.Items); {
	case n == 0:
	case pressed(Down, input.KeyDown, input.KeyGamepadDown):
		m.selected = (m.selected + 1) % n
	case pressed(Up, input.KeyUp, input.KeyGamepadUp):
		m.selected = (m.selected + n - 1) % n
	case m.Items[m.selected].choice == nil:
	case pressed(Left, input.KeyLeft, input.KeyGamepadLeft):
		m.Items[m.selected].choice.move(-1)
	case pressed(Right, input.KeyRight, input.KeyGamepadRight):
		m.Items[m.selected].choice.move(1)
	}
}

func (h *Host) choose(m *openMenu, item MenuItem) {
	m.problem = nil
	switch {
	case item.back:
		h.menus = h.menus[:len(h.menus)-1]
	case item.submenu != nil:
		h.pushMenu(*item.submenu)
	case item.choice != nil:
		item.choice.cycle()
	case item.typed != nil:
		h.input.typing = item.typed
	case item.control != "":
		m.oldKeys, m.waiting = h.input.Keys(item.control), true
		h.input.Rebind(item.control)
	default:
		open := h.menus
		h.CloseMenu()
		if item.choose != nil {
			m.problem = item.choose()
		}
		if m.problem != nil {
			h.menus = open
		}
	}
}

// settleKeys ends a rebinding. Another control that has the new key gets the old ones for it.
func (m *openMenu) settleKeys(in *Input) {
	m.waiting = false
	rebound := m.Items[m.selected].control
	keys := in.Keys(rebound)
	if slices.Equal(keys, m.oldKeys) {
		return
	}
	key := keys[len(keys)-1]
	freed := slices.DeleteFunc(m.oldKeys, func(old input.Key) bool { return slices.Contains(keys, old) })
	for _, item := range m.Items {
		if item.control != "" && item.control != rebound && slices.Contains(in.bound(item.control), key) {
			in.change(item.control, with(without(in.Keys(item.control), key), freed...))
		}
	}
}
