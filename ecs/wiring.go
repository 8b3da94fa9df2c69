package ecs

import "github.com/tickwork/tickwork/internal/core"

// RequireSetup panics if a tick is running. It is for a function that changes what no
// save holds, such as a table of kinds. call says what was tried, as in
// "shop: DefineItem was called".
func (w *World) RequireSetup(call string) { w.core().RequireSetup(call) }

// DefineName says that the game has a name of some kind, such as the "item" "sword".
// A new name panics in a tick.
//
// State holds a name in a field with the tag `tickwork:"item"`: a string, a slice of
// strings, or the keys of a map. If an update no longer defines a name that a save
// holds, the save is refused until an engine.RenameName or engine.DropName says what
// became of it, and enginetest.CheckSchema reports that. Text that was never defined
// is left alone.
//
// The engine's kinds include "level", "state", "freeze", "clip", "marker", "tween",
// "building" and "goods". A game may tag its own fields with them.
func (w *World) DefineName(kind, name string) { w.core().DefineName(kind, name) }

// HoldsNames does for the whole value of d what a tag does for a field: see
// [World.DefineName].
func (w *World) HoldsNames(d Definition, kind string) { w.core().HoldsNames(core.DefOf(d), kind) }

// A Load is a state that is being loaded, after its migrations and before any upgrade.
type Load struct {
	// World holds the state, and no view resources, hooks or listeners.
	World *World
	// Updated is set if an earlier version of the game saved it.
	Updated bool

	loader *core.Loader
}

// Dropped returns the names of a kind that the state may hold, though an
// engine.DropName has removed them from the game.
func (l Load) Dropped(kind string) []string { return l.loader.Dropped(kind) }

// OnLoad calls fit for each save, and each state in a recording, before it takes
// effect. It lets a package bring its own older state up to date, and must leave a
// state of today as it is. An error refuses the load.
func (w *World) OnLoad(fit func(l Load) error) {
	w.core().OnDecode(func(l *core.Loader) error { return fit(Load{(*World)(l.World), l.Updated, l}) })
}
