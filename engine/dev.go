//go:build tickwork_dev

package engine

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// This file exists only in the builds of "tickwork dev". Nothing else makes a load lenient.

// A Carried is a state on its way to the next build of the game.
type Carried struct {
	Save   []byte
	Shapes map[string]*plain.Shape // by the key of each definition
}

// Carry returns the state, for [Game.Resume].
func (g *Game) Carry() (Carried, error) {
	save, err := g.saveBytes(SaveConfig{})
	shapes := map[string]*plain.Shape{}
	for _, def := range g.world.Definitions() {
		if spec := core.SpecOf(def); spec.Type != nil {
			shapes[core.Key(spec.Kind, spec.Name)] = spec.Type.Shape()
		}
	}
	return Carried{save, shapes}, err
}

// Resume is [Game.Load] for the state of another build, which needs no migration. It
// returns a sentence for each thing that it did in place of one.
func (g *Game) Resume(c Carried) (notes []string, err error) {
	g.requireIdle("Resume")
	body, loader, err := g.lenientLoader(c, func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) })
	if err != nil {
		return nil, err
	}
	waiting, err := commandsOf(&loader, body.Commands)
	if err != nil {
		return nil, err
	}
	if body.Version >= g.release.Version { // or the game's own migrations tell
		g.noteShapes(c.Shapes, loader.Note)
	}
	if err := g.loadState(loader, body.State, Meta{}); err != nil {
		return nil, err
	}
	g.waiting = waiting
	slices.Sort(notes)
	return slices.Compact(notes), nil
}

func (g *Game) lenientLoader(c Carried, note func(string, ...any)) (saveBody, core.Loader, error) {
	body, size, err := readSave(bytes.NewReader(c.Save))
	if err != nil {
		return body, core.Loader{}, err
	}
	loader, err := g.loader(min(body.Version, g.release.Version), body.Names, size)
	g.loosen(&loader, body.Names, note)
	return body, loader, err
}

// ReplayEdited is [Game.Replay] for a recording of another build. It checks no hash.
func (g *Game) ReplayEdited(data []byte) (*Playback, error) {
	return g.replay(bytes.NewReader(data), &recording{loosen: func(l *core.Loader, defined core.Names) {
		g.loosen(l, defined, func(string, ...any) {})
	}})
}

// loosen makes a loader lenient, for the data of a game that defined some names.
func (g *Game) loosen(loader *core.Loader, defined core.Names, note func(string, ...any)) {
	loader.Lenient, loader.Updated, loader.Note = true, true, note
	loader.Budget *= 64 // a type may have grown by any amount
	loader.Migrations = slices.Clone(loader.Migrations)
	for _, kind := range slices.Sorted(maps.Keys(defined)) {
		for _, name := range defined[kind] {
			today, _ := loader.Renamed(kind, name)
			// A game cannot go on in a level or a state that is gone.
			if !g.release.Names.Has(kind, today) && kind != "level" && kind != "state" {
				loader.Migrations = append(loader.Migrations, DropName(g.release.Version+1, kind, today).change)
			}
		}
	}
}

// noteShapes tells how the definitions differ from those of the last build.
func (g *Game) noteShapes(old map[string]*plain.Shape, note func(string, ...any)) {
	gone := maps.Clone(old)
	for _, def := range g.world.Definitions() {
		spec := core.SpecOf(def)
		key := core.Key(spec.Kind, spec.Name)
		delete(gone, key)
		if old[key] == nil || spec.Type == nil {
			continue
		}
		misfits, harmless := spec.Type.Compare(old[key], nil)
		for _, c := range slices.Concat(misfits, harmless) {
			part := "its value"
			if path := strings.TrimLeft(c.Path, "$."); path != "" {
				part = "the field " + path
			}
			switch {
			case c.Field != "":
				note("%s %q: %s is gone, and was dropped", spec.Kind, spec.Name, part)
			case c.Was == "":
				note("%s %q: %s is new, and is zero", spec.Kind, spec.Name, part)
			default:
				note("%s %q: %s was %s and is %s; what does not fit is zero", spec.Kind, spec.Name, part, c.Was, c.Is)
			}
		}
	}
	for key := range gone {
		kind, name, _ := strings.Cut(key, "/")
		note("%s %q is gone, and was dropped", kind, name)
	}
}
