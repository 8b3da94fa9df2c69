package core

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tickwork/tickwork/internal/plain"
)

// A Migration brings part of a state from before Version up to that version.
type Migration struct {
	Version int
	// Def is the definition that is renamed or converted; nil for a drop.
	Def *Def
	// OldKey is the key that is renamed or dropped.
	OldKey string
	// Convert rewrites one value of Def.
	Convert func(l *Loader, raw plain.Raw) (plain.Raw, error)
}

// A Loader reads untrusted saved values for a world's definitions.
type Loader struct {
	plain.Decoder
	World *World
	// Version is that of the game that wrote the data.
	Version int
	// Migrations are those that the data needs, oldest first.
	Migrations []Migration
}

// Resolve finds what a saved name stands for today. It returns no definition
// and no error if a migration drops it.
func (l *Loader) Resolve(kind Kind, name string) (*Def, Store, error) {
	entry, err := l.resolve(Key(kind, name))
	return entry.def, entry.store, err
}

func (l *Loader) resolve(key string) (declared, error) {
	if i := slices.IndexFunc(l.Migrations, func(m Migration) bool { return m.OldKey == key }); i >= 0 {
		if l.Migrations[i].Def == nil {
			return declared{}, nil
		}
		key = l.Migrations[i].Def.key()
	}
	if entry, ok := l.World.named[key]; ok && entry.def.holdsState() {
		return entry, nil
	}
	return declared{}, fmt.Errorf("it holds %.80q, which this game does not declare; pass it to w.Use, or add an engine.Rename or engine.Drop", key)
}

// DecodeValue migrates a saved value of definition d and reads it into *value.
func DecodeValue[T any](l *Loader, d *Def, raw plain.Raw, value *T) (err error) {
	converted := 0
	for _, m := range l.Migrations {
		if m.Def == d && m.Convert != nil {
			converted = m.Version
			raw, err = m.Convert(l, raw)
			if err != nil {
				return fmt.Errorf("migrating to version %d: %w", m.Version, err)
			}
		}
	}
	switch err := plain.Decode(&l.Decoder, d.spec.Type, raw, value); {
	case err == nil:
		return plain.Validate(d.spec.Type, value)
	case !errors.Is(err, plain.ErrMismatch):
		return err
	case converted > 0:
		return fmt.Errorf("%w; make the engine.Convert for version %d return %v, or add a later one", err, converted, d.spec.Type)
	default:
		return fmt.Errorf("%w; add an engine.Convert for a version above the file's, which is %d", err, l.Version)
	}
}

var sectionsType = plain.MustOf[map[string]plain.Raw]()

// Resources holds copies of a world's resources.
type Resources map[*Def]any

// Resources returns a copy of each saved resource.
func (w *World) Resources() Resources {
	copies := Resources{}
	for _, entry := range w.declared {
		if entry.def.spec.Kind == KindResource {
			copies[entry.def], _ = entry.store.Snapshot(nil)
		}
	}
	return copies
}

// Decode reads an encoded state into a snapshot that l.World can restore, and
// leaves that world as it is. Resources that the state lacks come from initial.
func (l Loader) Decode(raw plain.Raw, initial Resources) (*Snapshot, error) {
	blank := NewWorld(l.World.rate, 0)
	for _, entry := range l.World.declared {
		blank.Use(entry.def)
	}
	l.World = blank

	var saved map[string]plain.Raw
	if err := plain.Decode(&l.Decoder, sectionsType, raw, &saved); err != nil {
		return nil, err
	}
	if err := l.decodeWorld(saved[WorldKey]); err != nil {
		return nil, err
	}
	delete(saved, WorldKey)
	sections, err := l.resolveSections(saved)
	if err != nil {
		return nil, err
	}
	// The order of declaration puts each store after those that it needs.
	for _, entry := range blank.declared {
		if raw, ok := sections[entry.def]; ok {
			if err := entry.store.(Section).Decode(&l, raw); err != nil {
				return nil, fmt.Errorf("%s: %w", entry.def.key(), err)
			}
		} else if value, ok := initial[entry.def]; ok {
			entry.store.Restore(value)
		}
	}
	s := new(Snapshot)
	blank.Snapshot(s)
	return s, nil
}

func (l *Loader) resolveSections(saved map[string]plain.Raw) (map[*Def]plain.Raw, error) {
	sections := map[*Def]plain.Raw{}
	for _, key := range slices.Sorted(maps.Keys(saved)) {
		entry, err := l.resolve(key)
		if err != nil {
			return nil, err
		}
		if entry.def == nil {
			continue
		}
		if _, ok := entry.store.(Section); !ok || sections[entry.def] != nil {
			return nil, fmt.Errorf("it has a section too many for %s", entry.def.key())
		}
		sections[entry.def] = saved[key]
	}
	return sections, nil
}

func (l *Loader) decodeWorld(raw plain.Raw) error {
	var record worldRecord
	if err := plain.Decode(&l.Decoder, worldRecordType, raw, &record); err != nil {
		return fmt.Errorf("%s: %w", WorldKey, err)
	}
	w := l.World
	if record.Rate != w.rate {
		return fmt.Errorf("it was made at %d ticks a second and this game runs at %d", record.Rate, w.rate)
	}
	if record.Tick < 0 || record.Tick > MaxTick {
		return fmt.Errorf("tick %d is out of range", record.Tick)
	}
	w.tick, w.rand, w.entities = record.Tick, record.Rand, record.Entities
	w.population = w.entities.Count()
	return w.entities.checkFree()
}
