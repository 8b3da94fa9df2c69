package core

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tickwork/tickwork/internal/plain"
)

// A Loader reads untrusted saved values for a world's definitions.
type Loader struct {
	plain.Decoder
	World *World
	// Version is that of the game that wrote the data.
	Version int
	// Updated is set if this game's version is a later one.
	Updated bool
	// Migrations are those that the data needs, oldest first.
	Migrations []Migration
	// Defined reports whether the game that wrote the data had a name. Nil is none.
	Defined func(kind, name string) bool
	// Unvalidated takes values without asking their Validate methods.
	Unvalidated bool
	// Note is set along with Lenient, and hears what was done in place of an error.
	Note func(format string, args ...any)

	later  []func(w *World)
	stages map[*Def][]Stage
}

// A Release is what a game has for reading files: its version and the ways to
// bring older ones up to date.
type Release struct {
	Version int
	// Migrations are in order of version.
	Migrations []Migration

	// Names are those that the game defines.
	Names Names

	holders map[*Def]string // the kind of name that a whole value is
	world   *World
	hooks   []func(l *Loader) error
}

// Release returns the world's release.
func (w *World) Release() *Release { return &w.release }

// Loader returns a loader for data from a version of the game.
func (r *Release) Loader(version int) (Loader, error) {
	if version > r.Version {
		return Loader{}, fmt.Errorf("it is from version %d of the game, and this is version %d", version, r.Version)
	}
	needed := r.Migrations
	for len(needed) > 0 && needed[0].Version <= version {
		needed = needed[1:]
	}
	return Loader{World: r.world, Version: version, Updated: version < r.Version, Migrations: needed}, nil
}

// OnDecode calls hook on every load, when l.World holds the decoded state and no
// wiring. The hook may fit that state to w's wiring, or refuse it.
func (w *World) OnDecode(hook func(l *Loader) error) {
	w.RequireSetup("ecs: OnLoad was called")
	r := w.Release()
	r.hooks = append(r.hooks, hook)
}

var sectionsType = plain.MustOf[map[string]plain.Raw]()

// Resources holds copies of a world's resources.
type Resources map[*Def]startingValue

type startingValue struct {
	snapshot any
	valid    bool
}

// Resources returns a copy of each saved resource, for loads that lack it. Its
// handles are zero, since in a loaded world they would name something else.
func (w *World) Resources() Resources {
	copies := Resources{}
	for _, r := range w.resources {
		snapshot, _ := r.Snapshot(nil)
		plan, value := r.def.spec.Type, snapshot.(*packed).values.At(0)
		plan.ClearHandles(value)
		copies[r.def] = startingValue{snapshot, !plan.HasHandles() || plan.Validate(value) == nil}
	}
	return copies
}

// Later takes work for the real world, with all its wiring, once that holds the
// loaded state and the upgrades have run. A panic there refuses the load. Any
// such work costs the load two more restores.
func (l *Loader) Later(work func(w *World)) { l.later = append(l.later, work) }

// Decode reads an encoded state into a snapshot that l.World can restore, and
// leaves that world as it is. Resources that the state lacks come from initial.
// It also returns the work that [Loader.Later] was given.
func (l Loader) Decode(raw plain.Raw, initial Resources) (_ *Snapshot, later []func(w *World), _ error) {
	live, staged := l.World, NewWorld(l.World.rate, 0)
	for _, entry := range live.declared {
		staged.Use(entry.def)
	}
	l.World, staged.release.Names, staged.release.holders = staged, live.release.Names, live.release.holders
	if err := l.decodeSections(raw, initial); err != nil {
		return nil, nil, err
	}
	if staged.views.noting || len(live.Release().hooks) > 0 {
		staged.remakeAllRows() // nothing else reads its rows
	}
	staged.views.recallBirths(&live.views, raw)
	for _, hook := range live.Release().hooks {
		if err := hook(&l); err != nil {
			return nil, nil, err
		}
	}
	s := new(Snapshot)
	staged.Snapshot(s)
	return s, l.later, nil
}

func (l *Loader) decodeSections(raw plain.Raw, initial Resources) error {
	var saved map[string]plain.Raw
	if err := plain.Decode(&l.Decoder, sectionsType, raw, &saved); err != nil {
		return err
	}
	if err := l.decodeWorld(saved[WorldKey]); err != nil {
		return err
	}
	delete(saved, WorldKey)
	sections, err := l.resolveSections(saved)
	if err != nil {
		return err
	}
	// The order of declaration puts each store after those that it needs.
	for _, entry := range l.World.declared {
		if raw, ok := sections[entry.def]; ok {
			if err := l.decodeSection(entry, raw, initial); err != nil {
				return fmt.Errorf("%s: %w", entry.def.spec.key(), err)
			}
		} else if value, ok := initial[entry.def]; ok {
			entry.store.Restore(value.snapshot)
			if !value.valid {
				l.Later(func(*World) {}) // has the state checked, once an upgrade could mend it
			}
		}
	}
	return nil
}

// decodeSection gives a table of tuning its starting value if an update refuses the saved
// one, as it may the zero of a new field. The file's numbers replace that one anyway.
func (l *Loader) decodeSection(entry declared, raw plain.Raw, initial Resources) error {
	start, declaredAtStart := initial[entry.def]
	if !entry.def.spec.Lasts || !l.Updated || !declaredAtStart || !start.valid {
		return entry.store.(Section).Decode(l, raw)
	}
	defer func(was bool) { l.Unvalidated = was }(l.Unvalidated)
	l.Unvalidated = true
	table := entry.store.(*resource)
	err := table.Decode(l, raw)
	if err == nil && entry.def.spec.Type.Validate(table.value) != nil {
		table.Restore(start.snapshot)
	}
	return err
}

// Peek returns the tick and the rate of an encoded state.
func Peek(d *plain.Decoder, raw plain.Raw) (tick int64, rate int, err error) {
	var saved map[string]plain.Raw
	var record worldRecord
	err = plain.Decode(d, sectionsType, raw, &saved)
	if err == nil {
		err = plain.Decode(d, worldRecordType, saved[WorldKey], &record)
	}
	return record.Tick, record.Rate, err
}

// Definitions returns the declared definitions that hold state.
func (w *World) Definitions() (defs []*Def) {
	for _, entry := range w.declared {
		if entry.def.spec.holdsState() {
			defs = append(defs, entry.def)
		}
	}
	return defs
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
			return nil, fmt.Errorf("it has a section too many for %s", entry.def.spec.key())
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
