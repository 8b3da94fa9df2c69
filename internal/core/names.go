package core

import (
	"fmt"
	"slices"
)

// A state holds some of a game's wiring by name: a level, a clip, a kind of building.
// A file lists the names that its game defined. One of those that the file holds, and
// that today's game lacks, needs a migration. Any other text is left as it is.

// Names lists names by their kind, such as "level". Each list is sorted.
type Names map[string][]string

// Has reports whether a name is listed.
func (n Names) Has(kind, name string) bool {
	_, found := slices.BinarySearch(n[kind], name)
	return found
}

// DefineName adds a name to those of the world's release.
func (w *World) DefineName(kind, name string) {
	names := &w.release.Names
	at, found := slices.BinarySearch((*names)[kind], name)
	if found {
		return
	}
	w.RequireSetup(fmt.Sprintf("ecs: the %s %q was defined", kind, name))
	if *names == nil {
		*names = Names{}
	}
	(*names)[kind] = slices.Insert((*names)[kind], at, name)
}

// HoldsNames says that the values of d are names of a kind, as a field's tag does.
func (w *World) HoldsNames(d *Def, kind string) {
	if w.release.holders == nil {
		w.release.holders = map[*Def]string{}
	}
	w.release.holders[d] = kind
}

// A NameChange says that a name of some kind became New, or was dropped if New is empty.
type NameChange struct {
	Kind, Old, New string
	// KeyPrefix, if set, makes the key of a definition that goes with the name.
	KeyPrefix string
}

// Renamed returns today's form of a saved name. A name that a migration drops stays
// as it was then. At most one change of each version applies, so two can be swapped.
func (l *Loader) Renamed(kind, name string) (today string, dropped bool) {
	applied := 0
	for _, m := range l.Migrations {
		if m.Name == nil || m.Name.Old != name || m.Name.Kind != kind || m.Version == applied {
			continue
		}
		if m.Name.New == "" {
			return name, true
		}
		name, applied = m.Name.New, m.Version
		if m.Def != nil {
			break // a definition has today's name
		}
	}
	return name, false
}

// CheckName is [Loader.Renamed] that refuses a name which the game has lost. Every name
// in a file passes through it.
func (l *Loader) CheckName(kind, saved string) (string, error) {
	name, dropped := l.Renamed(kind, saved)
	if dropped && l.Lenient {
		l.Note("the %s %q is gone, though the state holds its name", kind, saved)
	}
	if dropped || l.World.release.Names.Has(kind, name) || l.Defined == nil || !l.Defined(kind, saved) {
		return name, nil
	}
	remedy := "RenameName or engine.DropName"
	if Kind(kind) == KindScript {
		remedy = "Rename or engine.Drop"
	}
	return "", fmt.Errorf("it holds the %s %.80q, which this game does not define; add an engine.%s", kind, name, remedy)
}

// Dropped returns the names of a kind that the migrations drop.
func (l *Loader) Dropped(kind string) (names []string) {
	for _, m := range l.Migrations {
		if m.Name != nil && m.Name.Kind == kind && m.Name.New == "" {
			names = append(names, m.Name.Old)
		}
	}
	return names
}
