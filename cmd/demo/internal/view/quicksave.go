package view

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
)

// slot is the level's own, so that a save on one level replaces none on another.
func (v *View) slot() slot { return slot(fmt.Sprintf("quick-%016x", village.StateOf(v.world).Level)) }

func (v *View) save() {
	if err := v.slot().save(v.game); err != nil {
		v.news.warn("Not saved: " + err.Error())
	} else {
		v.news.announce("Saved. F9 returns here.")
	}
}

func (v *View) load() {
	switch err := v.slot().load(v.game); {
	case errors.Is(err, fs.ErrNotExist):
		v.news.warn("There is no quick save yet. F5 makes one.")
	case err != nil:
		v.news.warn("Not loaded: " + err.Error())
	default:
		v.player.panned = false
		v.news.announce("Loaded.")
	}
}
