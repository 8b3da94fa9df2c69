package enginetest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// changes lists how now differs from s, all of whose saves load in w. It leaves
// out what a migration renames or removes, and the engine's new definitions: a release
// of the engine must not fail a game's test.
func (s *schema) changes(w *core.World, now *schema) (changes []string) {
	l, _ := w.Release().Loader(s.Version) // faults has made one
	added := maps.Clone(now.Definitions)
	for _, oldKey := range sortedKeys(s.Definitions) {
		d, _ := resolve(&l, oldKey)
		if d == nil {
			continue
		}
		key := keyOf(d)
		delete(added, key)
		changes = append(changes, fieldChanges(&l, s.Definitions[oldKey], d)...)
		if name, isScript := strings.CutPrefix(oldKey, core.Key(core.KindScript, "")); isScript {
			changes = append(changes, differences(key+", ", s.Scripts[name].migrated(&l, d), now.Scripts[d.Name()].facts())...)
		}
	}
	for _, key := range sortedKeys(added) {
		if kind, name, _ := strings.Cut(key, "/"); !isOwn(name) {
			changes = append(changes, key+" is new"+consequences[core.Kind(kind)])
		}
	}
	clips := map[string]clip{}
	for _, old := range sortedKeys(s.Clips) {
		if name, dropped := l.Renamed("clip", old); !dropped {
			clips[name] = s.Clips[old]
		}
	}
	return slices.Concat(changes, differences("", clipFacts(clips), clipFacts(now.Clips)), s.newNames(&l, now))
}

// newNames leaves out clips, which are described in full.
func (s *schema) newNames(l *core.Loader, now *schema) (changes []string) {
	for _, kind := range sortedKeys(now.Names) {
		known := map[string]bool{"": true}
		for _, old := range s.Names[kind] {
			name, _ := l.Renamed(kind, old)
			known[name] = true
		}
		for _, name := range now.Names[kind] {
			if s.Names != nil && !known[name] && kind != "clip" && !isOwn(name) {
				changes = append(changes, fmt.Sprintf("%s %q is new", kind, name))
			}
		}
	}
	return changes
}

var consequences = map[core.Kind]string{
	core.KindComponent: ": old entities lack it, unless an engine.Upgrade adds it",
	core.KindResource:  ": it has its starting value, with no handles, unless an engine.Upgrade sets it",
	core.KindScript:    ": it does not run, unless the game or an engine.Upgrade starts it",
}

func fieldChanges(l *core.Loader, old *plain.Shape, d *core.Def) (changes []string) {
	stages := l.Stages(d)
	if isOwn(d.Name()) {
		return nil
	}
	if len(stages) > 1 {
		old = stages[len(stages)-2].Conversion.To.Shape()
	}
	last := stages[len(stages)-1]
	_, harmless := last.Type.Compare(old, last.Renames)
	for _, c := range harmless {
		if c.Was == "" {
			changes = append(changes, where(keyOf(d), c)+" is new: it starts as zero")
		} else {
			changes = append(changes, fmt.Sprintf("%s was %s and is %s", where(keyOf(d), c), c.Was, c.Is))
		}
	}
	return changes
}

// facts are descriptions, by the name of what they describe.
type facts map[string]string

func differences(prefix string, old, now facts) (lines []string) {
	all := maps.Clone(old)
	maps.Copy(all, now)
	for _, name := range sortedKeys(all) {
		switch was, is := old[name], now[name]; {
		case was == "":
			lines = append(lines, fmt.Sprintf("%s%s is new: %s", prefix, name, is))
		case is == "":
			lines = append(lines, prefix+name+" is gone")
		case was != is:
			lines = append(lines, fmt.Sprintf("%s%s was (%s) and is (%s)", prefix, name, was, is))
		}
	}
	return lines
}

func (o outline) facts() facts {
	f := facts{}
	for _, w := range o.Waits {
		f[w.name()] = w.Kind + ", timeout " + cmp.Or(w.Timeout, "none")
	}
	return f
}

// migrated returns the facts of the waits at which runs resume, by today's labels.
func (o outline) migrated(l *core.Loader, script *core.Def) facts {
	var kept outline
	for _, w := range o.Waits {
		if label, handling := l.Wait(script, w.Label); handling == core.Resume {
			w.Label = label
			kept.Waits = append(kept.Waits, w)
		}
	}
	return kept.facts()
}

func clipFacts(clips map[string]clip) facts {
	f := facts{}
	for name, c := range clips {
		parts := []string{c.Duration}
		if c.Loop {
			parts = append(parts, "looping")
		}
		f[fmt.Sprintf("clip %q", name)] = strings.Join(append(parts, c.Markers...), ", ")
	}
	return f
}
