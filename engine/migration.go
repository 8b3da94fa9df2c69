package engine

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// A Migration is one change that a game made in one of its versions. It applies
// to saves and recordings whose [Config.Version] is lower.
//
// Adding or reordering fields, components, resources, events and scripts needs
// none: a new field starts as zero. enginetest.CheckSchema finds the changes
// that lack one.
type Migration struct{ change core.Migration }

// Rename says that d was called oldName before version.
func Rename(version int, d ecs.Definition, oldName string) Migration {
	def := core.DefOf(d)
	kind := core.SpecOf(def).Kind
	return Migration{core.Migration{Version: version, Def: def, OldKey: core.Key(kind, oldName), Name: nameChange(string(kind), d.Name(), oldName)}}
}

// Drop says that a definition was removed in version, and that what saves hold
// of it is to be discarded. A dropped script's clean-ups do not run. The key is
// as a failed load prints it: "component/", "resource/", "event/" or "script/",
// then the name.
func Drop(version int, key string) Migration {
	if property, ok := strings.CutPrefix(key, tweenKeyPrefix); ok {
		return DropName(version, tweenKind, property)
	}
	kind, name, _ := strings.Cut(key, "/")
	if !slices.Contains([]core.Kind{core.KindComponent, core.KindResource, core.KindEvent, core.KindScript}, core.Kind(kind)) {
		panic(fmt.Sprintf(`engine: Drop was given %q; start the key with "component/", "resource/", "event/" or "script/"`, key))
	}
	return Migration{core.Migration{Version: version, OldKey: key, Name: nameChange(kind, "", name)}}
}

// RenameName says that the level, clip or other thing that the game defines under a
// name was called oldName before version. It applies wherever a state holds a name of
// that kind: see [ecs.World.DefineName]. Several old names may get the same new one.
func RenameName(version int, kind, name, oldName string) Migration {
	if name == "" {
		panic("engine: RenameName was given no new name; to remove one, use DropName")
	}
	return Migration{core.Migration{Version: version, Name: nameChange(kind, name, oldName)}}
}

// DropName says that the game lost a name in version, and that saves which hold it
// may load all the same. A freeze for that reason ends, and so does such a clip or
// tween. Elsewhere the text stays, for an [Upgrade] to deal with.
func DropName(version int, kind, oldName string) Migration {
	return Migration{core.Migration{Version: version, Name: nameChange(kind, "", oldName)}}
}

// Package tween keeps the tweens of each property in a component that is named after it.
const (
	tweenKind      = "tween"
	tweenKeyPrefix = string(core.KindComponent) + "/" + core.OwnPrefix + "tween."
)

func nameChange(kind, name, oldName string) *core.NameChange {
	change := &core.NameChange{Kind: kind, Old: oldName, New: name}
	if kind == tweenKind {
		change.KeyPrefix = tweenKeyPrefix
	}
	return change
}

// RenameField says that a field of the struct T was called oldName before
// version. It applies wherever a T is saved, at any depth and in any definition.
// Two renames in one version can swap names.
func RenameField[T any](version int, name, oldName string) Migration {
	if name == "" {
		panic("engine: RenameField was given no new name; to remove a field, use DropField")
	}
	return fieldChange[T](version, name, oldName)
}

// DropField says that the struct T lost a field in version, and that what saves
// hold of it is to be discarded, wherever a T is saved.
func DropField[T any](version int, oldName string) Migration {
	return fieldChange[T](version, "", oldName)
}

func fieldChange[T any](version int, name, oldName string) Migration {
	t, err := plain.Of[T]()
	if err != nil || !t.IsStruct() {
		panic(fmt.Sprintf("engine: the field %q cannot be migrated in %T; give the saved struct that holds it", oldName, *new(T)))
	}
	return Migration{core.Migration{Version: version, Field: &plain.Rename{Version: version, In: t, Old: oldName, New: name}}}
}

// Convert says that the values of d changed from type Old to type New in version:
// a field has another type or meaning, or has moved. The values are those of a
// component or resource, an event's payloads, or a script's locals. Conversions
// of one definition chain in order of version. A field migration applies to Old too,
// if that contains its struct.
func Convert[Old, New any](version int, d ecs.Definition, convert func(Old) New) Migration {
	def := core.DefOf(d)
	kind := core.SpecOf(def).Kind
	from := core.Plan(reflect.TypeFor[Old](), "engine", kind, d.Name(), "a migration reads plain data")
	to := core.Plan(reflect.TypeFor[New](), "engine", kind, d.Name(), "a migration writes plain data")
	apply := func(decoder *plain.Decoder, raw plain.Raw) (plain.Raw, error) {
		var old Old
		if err := plain.Decode(decoder, from, raw, &old); err != nil {
			return nil, err
		}
		var e plain.Encoder
		converted := convert(old)
		plain.Encode(&e, to, &converted)
		decoder.Budget += e.Weight // the game asked for this memory, not the file
		return e.Bytes, e.Err
	}
	return Migration{core.Migration{Version: version, Def: def, Conversion: &core.Conversion{From: from, To: to, Apply: apply}}}
}

// RenameLabel says that a wait of a script or action had the label oldLabel
// before version.
func RenameLabel(version int, script ecs.Definition, label, oldLabel string) Migration {
	if label == "" || oldLabel == "" {
		panic("engine: RenameLabel needs both labels; for a wait that had none, use RestartRuns or EndRuns")
	}
	return waitChange(version, script, core.WaitChange{Old: oldLabel, New: label})
}

// RestartRuns says that a wait of a script or action went, or changed its kind,
// in version. A run that was saved there starts again from the first step, with
// its handle and its locals. An empty oldLabel stands for all the waits that had
// no label.
//
// The run is first interrupted with script.ReasonUpdated, and calls the clean-ups
// above its label or, if that is gone, above the script's first wait. For a wait in a
// branch this applies to the whole run, and the branch calls no clean-up of its own
// if its wait, or its All or First, is gone.
func RestartRuns(version int, script ecs.Definition, oldLabel string) Migration {
	return waitChange(version, script, core.WaitChange{Old: oldLabel, Handling: core.Restart})
}

// EndRuns is like [RestartRuns], but such a run ends, as interrupted. A caller
// then fails at its Call.
func EndRuns(version int, script ecs.Definition, oldLabel string) Migration {
	return waitChange(version, script, core.WaitChange{Old: oldLabel, Handling: core.End})
}

func waitChange(version int, script ecs.Definition, change core.WaitChange) Migration {
	def := core.DefOf(script)
	if kind := core.SpecOf(def).Kind; kind != core.KindScript {
		panic(fmt.Sprintf("engine: %s %q has no waits to migrate; give a script or an action", kind, script.Name()))
	}
	return Migration{core.Migration{Version: version, Def: def, Wait: &change}}
}

// Upgrade runs code on the whole world after a load from before version: to give
// old entities a new component, say, or to start a new script. Upgrades run in
// order of version, once all values have today's types. Hooks and listeners run
// as they do between ticks, and observers hear nothing.
//
// An error refuses the load, and leaves the game's state as it was. So does a
// panic, which the load's error wraps as a [*Crash], or a state that could not be
// saved again. The events that an upgrade sends are delivered in the first tick.
func Upgrade(version int, upgrade func(w *ecs.World) error) Migration {
	return Migration{core.Migration{Version: version, Upgrade: func(w *core.World) error { return upgrade((*ecs.World)(w)) }}}
}

func sortMigrations(config Config) []core.Migration {
	var changes []core.Migration
	for _, m := range config.Migrations {
		if m.change.Version < 1 || m.change.Version > config.Version {
			panic(fmt.Sprintf("engine: a migration is for version %d and Config.Version is %d; raise Config.Version to the migration's, which is at least 1",
				m.change.Version, config.Version))
		}
		changes = append(changes, m.change)
	}
	slices.SortStableFunc(changes, func(a, b core.Migration) int { return cmp.Compare(a.Version, b.Version) })
	return changes
}

// loader returns a loader for a file of a given size, from a version of the game
// that defined the names.
func (g *Game) loader(version int, names core.Names, size int) (core.Loader, error) {
	l, err := g.release.Loader(version)
	l.Budget, l.Defined = memoryFor(size), names.Has
	// Release 7d4dd88 listed no names, and had games follow a renamed level or state in an Upgrade.
	if names == nil && l.Updated && !slices.ContainsFunc(l.Migrations, func(m core.Migration) bool { return m.Upgrade != nil }) {
		l.Defined = func(kind, _ string) bool { return kind == "level" || kind == "state" }
	}
	return l, err
}
