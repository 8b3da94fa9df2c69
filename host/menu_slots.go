package host

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/slots"
)

// SaveSlots are the numbered saves that [Host.SaveItem] and [Host.LoadItem]
// offer. In the store they are named "1", "2" and so on.
type SaveSlots struct {
	Store *slots.Store
	// Count is how many there are, 3 by default.
	Count int
}

// SaveItem opens a list of the slots, in which the player chooses one to save to.
// The list shows each save's date, and the title that was given here. It
// reads the store now, so make it anew for each menu. A match has no such item.
func (h *Host) SaveItem(label string, s SaveSlots, title string) MenuItem {
	return h.slotMenu(label, s, func(slot string, _ bool) error {
		return s.Store.Save(slot, h.game, engine.SaveConfig{Meta: engine.Meta{Title: title}, Compress: true})
	})
}

// LoadItem is [Host.SaveItem] for choosing a save to load.
func (h *Host) LoadItem(label string, s SaveSlots) MenuItem {
	return h.slotMenu(label, s, func(slot string, empty bool) error {
		if empty {
			return errors.New("nothing is saved there")
		}
		return s.Store.Load(slot, h.game)
	})
}

func (h *Host) slotMenu(label string, s SaveSlots, choose func(slot string, empty bool) error) MenuItem {
	if h.config.Session != nil {
		return MenuItem{}
	}
	saves, err := s.Store.List()
	if err != nil {
		return Item(label, func() error { return err })
	}
	contents := map[string]string{}
	for _, save := range saves {
		contents[save.Name] = fmt.Sprintf("%s, %s", cmp.Or(save.Title, "saved"), save.Date.Local().Format("2 Jan 15:04"))
		if save.Err != nil {
			contents[save.Name] = "unreadable"
		}
	}
	menu := Menu{Title: label}
	for i := range cmp.Or(s.Count, 3) {
		slot := strconv.Itoa(i + 1)
		menu.Items = append(menu.Items, Item(slot+": "+cmp.Or(contents[slot], "empty"), func() error { return choose(slot, contents[slot] == "") }))
	}
	return Submenu(label, menu)
}
