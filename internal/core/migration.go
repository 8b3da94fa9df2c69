package core

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
)

// A Migration brings part of a state from before Version up to that version.
type Migration struct {
	Version int
	// Def is the definition that is renamed or converted, or whose wait changed.
	Def *Def
	// OldKey is the key that is renamed to Def's, or dropped if there is no Def.
	OldKey string
	// Conversion rewrites each value of Def.
	Conversion *Conversion
	// Field renames or drops a field, in every definition.
	Field *plain.Rename
	// Name renames or drops a name that states hold as text.
	Name *NameChange
	// Wait renames or retires a wait of the script Def.
	Wait *WaitChange
	// Upgrade runs on the loaded world.
	Upgrade func(w *World) error
}

// A Conversion rewrites values of one type as another.
type Conversion struct {
	From, To *plain.Type
	Apply    func(d *plain.Decoder, raw plain.Raw) (plain.Raw, error)
}

// A WaitChange says what became of the wait that had the label Old. An empty Old
// stands for all waits without a label.
type WaitChange struct {
	Old      string
	New      string // with Resume
	Handling Handling
}

// A Handling is what becomes of a run that was saved at a wait.
type Handling uint8

// The ways of handling it.
const (
	Resume Handling = iota
	Restart
	End
)

// Wait returns today's label of a wait that a run of script was saved at, and
// what is to become of the run. At most one change of each version applies, so
// two labels can be swapped.
func (l *Loader) Wait(script *Def, label string) (string, Handling) {
	applied := 0
	for _, m := range l.Migrations {
		if m.Def != script || m.Wait == nil || m.Wait.Old != label || m.Version == applied {
			continue
		}
		if m.Wait.Handling != Resume {
			return label, m.Wait.Handling
		}
		label, applied = m.Wait.New, m.Version
	}
	return label, Resume
}

// Resolve finds what a saved name stands for today. It returns no definition
// and no error if a migration drops it.
func (l *Loader) Resolve(kind Kind, name string) (*Def, Store, error) {
	entry, err := l.resolve(Key(kind, name))
	return entry.def, entry.store, err
}

func (l *Loader) resolve(key string) (declared, error) {
	if i := slices.IndexFunc(l.Migrations, func(m Migration) bool { return m.OldKey == key }); i >= 0 && key != "" {
		if l.Migrations[i].Def == nil {
			return declared{}, nil
		}
		key = l.Migrations[i].Def.spec.key()
	}
	for _, m := range l.Migrations {
		if m.Name != nil && m.Name.KeyPrefix != "" && key == m.Name.KeyPrefix+m.Name.Old {
			name, dropped := l.Renamed(m.Name.Kind, m.Name.Old)
			if dropped {
				return declared{}, nil
			}
			key = m.Name.KeyPrefix + name
			break
		}
	}
	if entry, ok := l.World.named[key]; ok && entry.def.spec.holdsState() {
		return entry, nil
	}
	if l.Lenient {
		return declared{}, nil
	}
	remedy := "Rename or engine.Drop"
	if strings.Contains(key, "/"+OwnPrefix+"tween.") {
		remedy = "RenameName or engine.Drop"
	}
	return declared{}, fmt.Errorf("it holds %.80q, which this game does not declare; pass it to w.Use, or add an engine.%s", key, remedy)
}

// A Stage is one reading of a saved value on the way to its definition's type.
type Stage struct {
	// Type is what the value is read as, under the Renames.
	Type    *plain.Type
	Renames []plain.Rename
	// Conversion, from that Version, leads to the next stage. The last has none.
	Conversion *Conversion
	Version    int
}

// Stages returns the readings that bring a saved value of d up to date.
func (l *Loader) Stages(d *Def) []Stage {
	if stages, ok := l.stages[d]; ok {
		return stages
	}
	var renames []plain.Rename
	for _, m := range l.Migrations {
		if m.Field != nil {
			renames = append(renames, *m.Field)
		}
	}
	var stages []Stage
	pending := renames
	for _, m := range l.Migrations {
		if m.Def != d || m.Conversion == nil {
			continue
		}
		stages = append(stages, Stage{m.Conversion.From, pending, m.Conversion, m.Version})
		// A type that the conversion writes is today's, and has today's names.
		pending = slices.DeleteFunc(slices.Clone(renames), func(r plain.Rename) bool {
			return r.Version < m.Version || m.Conversion.To.Contains(r.In)
		})
	}
	if l.stages == nil {
		l.stages = map[*Def][]Stage{}
	}
	l.stages[d] = append(stages, Stage{Type: d.spec.Type, Renames: pending})
	return l.stages[d]
}

// DecodeValue migrates a saved value of definition d and reads it into value, which is zero.
func (l *Loader) DecodeValue(d *Def, raw plain.Raw, value unsafe.Pointer) (err error) {
	converted := 0
	if len(l.Migrations) > 0 {
		defer func() { l.Renames = nil }()
		for _, stage := range l.Stages(d) {
			l.Renames = stage.Renames
			if stage.Conversion == nil {
				break
			}
			converted = stage.Version
			raw, err = stage.Conversion.Apply(&l.Decoder, raw)
			if err != nil {
				return fmt.Errorf("migrating to version %d: %w", stage.Version, err)
			}
		}
	}
	err = l.Decoder.Decode(d.spec.Type, raw, value)
	if err == nil {
		err = d.spec.Type.ReplaceNames(value, l.World.release.holders[d], l.CheckName)
	}
	switch {
	case err == nil && l.Unvalidated:
		return nil
	case err == nil:
		return d.spec.Type.Validate(value)
	case !errors.Is(err, plain.ErrMismatch):
		return err
	case converted > 0:
		return fmt.Errorf("%w; make the engine.Convert for version %d return %v, or add a later one", err, converted, d.spec.Type)
	default:
		return fmt.Errorf("%w; add an engine.Convert for a version above the file's, which is %d, or for one field an engine.RenameField or DropField", err, l.Version)
	}
}
