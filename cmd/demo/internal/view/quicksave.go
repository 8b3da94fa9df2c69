package view

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/host"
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

// askToSave is for the toolbar, on which a finger may miss. The keys do not ask.
func (v *View) askToSave() { v.askIfSaved("Save", "Replace the quick save?", v.save) }

func (v *View) askToLoad() {
	v.askIfSaved("Load", "Lose all that you have done since the quick save?", v.load)
}

func (v *View) askIfSaved(answer, question string, do func()) {
	err := v.withSlot(func(store *slots.Store, name string) error {
		_, err := store.Read(name)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		do()
		return
	}
	yes := host.Item(answer, func() error { do(); return nil })
	v.host.ShowMenu(host.Menu{Title: answer, Text: question, Back: "Cancel", Items: []host.MenuItem{yes}})
}

func (v *View) save() {
	err := v.withSlot(func(store *slots.Store, name string) error {
		meta := engine.Meta{Title: "Quick save", Extra: map[string]string{"log": v.log.encode()}}
		return store.Save(name, v.game.Game, engine.SaveConfig{Meta: meta, Compress: true})
	})
	if err != nil {
		v.refuse("Not saved: " + err.Error())
	} else {
		v.announce("Saved. Load returns here.")
	}
}

func (v *View) load() {
	err := v.withSlot(func(store *slots.Store, name string) error {
		file, err := store.Read(name)
		if err != nil {
			return err
		}
		info, err := engine.ReadSaveInfo(bytes.NewReader(file))
		if err == nil {
			err = v.game.Load(bytes.NewReader(file))
		}
		if err == nil {
			v.log.decode(info.Extra["log"])
		}
		return err
	})
	switch {
	case errors.Is(err, fs.ErrNotExist):
		v.refuse("There is no quick save yet.")
	case err != nil:
		v.refuse("Not loaded: " + err.Error())
	default:
		v.player.panned = false
		v.intendWaiting()
		v.announce("Loaded.")
	}
}
