package host

import (
	"cmp"
	"errors"
	"log"
	"strconv"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/host/internal/menu"
	"github.com/tickwork/tickwork/internal/phrases"
	"github.com/tickwork/tickwork/slots"
)

// SaveSlots are the numbered saves that [Host.SaveItem] and [Host.LoadItem]
// offer. In the store they are named "1", "2" and so on.
type SaveSlots struct {
	Store *slots.Store
	// Count is how many there are, 3 by default.
	Count int
	// WhyNot, if set, returns the reason that the game cannot be saved now, for
	// the player to read, or else "".
	WhyNot func(w *ecs.World) string
}

func (s SaveSlots) refusal(w *ecs.World) error {
	if s.WhyNot != nil {
		if reason := s.WhyNot(w); reason != "" {
			return errors.New(reason)
		}
	}
	return nil
}

// SaveItem opens a list of the slots, in which the player chooses one to save to.
// The list shows each save's date, and the title that was given here. It asks before
// it overwrites a save, and says whether it has worked. A match has no such item.
func (h *Host) SaveItem(label string, s SaveSlots, title string) MenuItem {
	save := func(slot string) error {
		if err := s.refusal(h.world); err != nil { // the game may have run on behind the menu
			return err
		}
		switch err := s.Store.Save(slot, h.game, engine.SaveConfig{Meta: engine.Meta{Title: title}, Compress: true}); {
		case errors.Is(err, slots.ErrFull):
			return explain(err, phrases.NoRoom)
		case err != nil:
			return explain(err, phrases.NotSaved)
		}
		h.ShowNotice(phrases.Saved)
		return nil
	}
	return h.aloneOnly(menu.Sub(label, func() (Menu, error) {
		if err := s.refusal(h.world); err != nil {
			return Menu{}, err
		}
		return h.slotMenu(s, label, func(slot, label string, used bool) MenuItem {
			item := Item(label, func() error { return save(slot) })
			if used {
				return menu.AskWith(item, h.Translate(phrases.OverwriteAsk, label), phrases.Overwrite)
			}
			return item
		})
	}))
}

// LoadItem is [Host.SaveItem] for choosing a save to load.
func (h *Host) LoadItem(label string, s SaveSlots) MenuItem {
	return h.aloneOnly(menu.Sub(label, func() (Menu, error) {
		return h.slotMenu(s, label, func(slot, label string, used bool) MenuItem {
			return Item(label, func() error {
				if !used {
					return errors.New(phrases.NothingSaved)
				}
				return explain(s.Store.Load(slot, h.game), phrases.NotLoaded)
			})
		})
	}))
}

func (h *Host) aloneOnly(item MenuItem) MenuItem {
	if h.InMatch() {
		return MenuItem{}
	}
	return item
}

// slotMenu makes a menu with an item for each slot.
func (h *Host) slotMenu(s SaveSlots, title string, item func(slot, label string, used bool) MenuItem) (Menu, error) {
	saves, err := s.Store.List()
	contents := map[string]string{}
	for _, save := range saves {
		contents[save.Name] = h.Translate(phrases.SlotSaved, h.Translate(cmp.Or(save.Title, phrases.SlotUntitled)), save.Date.Local().Format(h.Translate(phrases.SlotDate)))
		if save.Err != nil {
			contents[save.Name] = h.Translate(phrases.SlotUnreadable)
		}
	}
	m := Menu{Title: title}
	for i := range cmp.Or(s.Count, 3) {
		slot := strconv.Itoa(i + 1)
		m.Items = append(m.Items, item(slot, h.Translate(phrases.ItemValue, slot, cmp.Or(contents[slot], h.Translate(phrases.SlotEmpty))), contents[slot] != ""))
	}
	return m, explain(err, phrases.NotListed)
}

// explain logs an error for the author, and returns a sentence for the player. Nil stays nil.
func explain(err error, sentence string) error {
	if err == nil {
		return nil
	}
	log.Printf("host: %v", err)
	return errors.New(sentence)
}
