package view

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/slots"
)

// withSlot calls use with the level's own slot, so that a save on one level
// replaces none on another.
func (v *View) withSlot(use func(store *slots.Store, name string) error) error {
	store, err := slots.Open("tickwork")
	if err != nil {
		return err
	}
	return use(store, fmt.Sprintf("quick-%016x", village.StateOf(v.world).Level))
}

func (v *View) save() {
	err := v.withSlot(func(store *slots.Store, name string) error {
		return store.Save(name, v.game.Game, engine.SaveConfig{Meta: engine.Meta{Title: "Quick save"}, Compress: true})
	})
	if err != nil {
		v.news.warn("Not saved: " + err.Error())
	} else {
		v.news.announce("Saved. F9 returns here.")
	}
}

func (v *View) load() {
	err := v.withSlot(func(store *slots.Store, name string) error { return store.Load(name, v.game.Game) })
	switch {
	case errors.Is(err, fs.ErrNotExist):
		v.news.warn("There is no quick save yet. Ctrl+S makes one.")
	case err != nil:
		v.news.warn("Not loaded: " + err.Error())
	default:
		v.player.panned = false
		v.news.announce("Loaded.")
	}
}
