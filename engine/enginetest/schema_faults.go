package enginetest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/runner"
)

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// resolve finds what a saved key stands for today, or nil if it was dropped.
func resolve(l *core.Loader, key string) (*core.Def, error) {
	kind, name, _ := strings.Cut(key, "/")
	d, _, err := l.Resolve(core.Kind(kind), name)
	return d, err
}

func keyOf(d *core.Def) string { return core.Key(core.SpecOf(d).Kind, d.Name()) }

// faults lists the reasons for which w would refuse some save of this schema. It
// asks the code that a load uses.
func (s *schema) faults(w *core.World) (faults []string) {
	l, err := w.Release().Loader(s.Version)
	if err != nil {
		return []string{err.Error() + "; raise Config.Version"}
	}
	if s.Rate != w.Rate() {
		faults = append(faults, fmt.Sprintf("the rate was %d ticks a second and is %d; no migration covers that, so change it back", s.Rate, w.Rate()))
	}
	version := max(w.Release().Version, s.Version+1) // for the migration that is missing
	sources := map[*core.Def]string{}
	for _, key := range sortedKeys(s.Definitions) {
		d, err := resolve(&l, key)
		_, name, _ := strings.Cut(key, "/")
		switch property, isTween := strings.CutPrefix(name, core.OwnPrefix+"tween."); {
		case err != nil && isTween && strings.HasPrefix(key, core.Key(core.KindComponent, "")):
			if !s.Names.Has("tween", property) {
				faults = append(faults, nameFault("tween", property, version))
			}
		case err != nil:
			faults = append(faults, fmt.Sprintf("%s is gone; add engine.Rename(%d, ..., %q) or engine.Drop(%d, %q)", key, version, name, version, key))
		case d == nil:
		case sources[d] != "":
			faults = append(faults, fmt.Sprintf("%s and %s both become %s; engine.Drop one of them", sources[d], key, keyOf(d)))
		default:
			sources[d] = key
			faults = append(faults, valueFaults(&l, key, s.Definitions[key], d, version)...)
			faults = append(faults, s.waitFaults(&l, key)...)
		}
	}
	l.Defined = s.Names.Has
	for _, kind := range sortedKeys(s.Names) {
		for _, name := range s.Names[kind] {
			// A load checks no empty name, such as that of plain ground.
			if _, err := l.CheckName(kind, name); err != nil && name != "" {
				faults = append(faults, nameFault(kind, name, version))
			}
		}
	}
	return faults
}

func nameFault(kind, name string, version int) string {
	return fmt.Sprintf(`%s %q is gone; add engine.RenameName(%d, %[1]q, "...", %[2]q) or engine.DropName(%[3]d, %[1]q, %[2]q)`, kind, name, version)
}

func valueFaults(l *core.Loader, key string, shape *plain.Shape, d *core.Def, version int) (faults []string) {
	if shape != nil && shape.Leaf == enginesOwn {
		return nil
	}
	for _, stage := range l.Stages(d) {
		misfits, _ := stage.Type.Compare(shape, stage.Renames)
		for _, m := range misfits {
			faults = append(faults, where(key, m)+" "+remedy(m, stage, version))
		}
		if stage.Conversion != nil {
			shape, key = stage.Conversion.To.Shape(), fmt.Sprintf("%s after its Convert for version %d", keyOf(d), stage.Version)
		}
	}
	return faults
}

func where(key string, c plain.Change) string {
	if c.Path == "$" {
		return key
	}
	return key + ", field " + strings.TrimLeft(c.Path, "$.")
}

func remedy(m plain.Change, stage core.Stage, version int) string {
	switch {
	case stage.Conversion != nil:
		return fmt.Sprintf("does not fit %v, which the engine.Convert for version %d reads; give that the type as it was saved", stage.Type, stage.Version)
	case m.In == nil:
		return fmt.Sprintf("was %s and is %s; add an engine.Convert for version %d", m.Was, m.Is, version)
	}
	for _, r := range stage.Renames {
		if r.In.Same(m.In) && r.New == m.Field && slices.Contains(m.Unclaimed, r.Old) {
			return fmt.Sprintf("is gone; swap the names in its engine.RenameField, which takes the new one first: (%d, %q, %q)", r.Version, r.Old, r.New)
		}
	}
	drop := fmt.Sprintf("engine.DropField[%v](%d, %q)", m.In, version, m.Field)
	if len(m.Unclaimed) == 0 {
		return "is gone; add " + drop + ", or an engine.Convert if it has moved"
	}
	newName := "..."
	if len(m.Unclaimed) == 1 {
		newName = fmt.Sprintf("%q", m.Unclaimed[0])
	}
	return fmt.Sprintf("is gone; add engine.RenameField[%v](%d, %s, %q) or %s", m.In, version, newName, m.Field, drop)
}

func (s *schema) waitFaults(l *core.Loader, key string) (faults []string) {
	name, isScript := strings.CutPrefix(key, core.Key(core.KindScript, ""))
	if !isScript {
		return nil
	}
	script := s.Scripts[name]
	for _, old := range script.Waits {
		if err := runner.Of(l.World).CheckWait(l, name, script.Shape, runner.Wait(old)); err != nil {
			faults = append(faults, fmt.Sprintf("%s, %s: %v", key, old.name(), err)+swapNote(l, old.Label))
		}
	}
	return faults
}

// swapNote is for a label that is missing, and that a migration claims to give.
func swapNote(l *core.Loader, label string) string {
	for _, m := range l.Migrations {
		if m.Wait != nil && m.Wait.Handling == core.Resume && m.Wait.New == label {
			return fmt.Sprintf(". If the names of an engine.RenameLabel are swapped, put the new one first: %q, %q", m.Wait.Old, label)
		}
	}
	return ""
}

func (w wait) name() string {
	if w.Label == "" {
		return fmt.Sprintf("the unlabelled wait at step %d", w.Step)
	}
	return fmt.Sprintf("wait %q", w.Label)
}
