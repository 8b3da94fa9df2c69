package engine

import (
	"cmp"
	"fmt"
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
// none: a new field starts as zero.
type Migration struct{ change core.Migration }

// Rename says that d was called oldName before version.
func Rename(version int, d ecs.Definition, oldName string) Migration {
	def := core.DefOf(d)
	return Migration{core.Migration{Version: version, Def: def, OldKey: core.Key(core.SpecOf(def).Kind, oldName)}}
}

// Convert says that the values of d changed from type Old to type New in version:
// a field was renamed or removed, or has another type or meaning. The values are
// those of a component or resource, an event's payloads, or a script's locals.
// Conversions of one definition chain in order of version.
func Convert[Old, New any](version int, d ecs.Definition, convert func(Old) New) Migration {
	def := core.DefOf(d)
	kind := core.SpecOf(def).Kind
	from := core.StateType[Old]("engine", kind, d.Name(), "a migration reads plain data")
	to := core.StateType[New]("engine", kind, d.Name(), "a migration writes plain data")
	return Migration{core.Migration{Version: version, Def: def, Convert: func(l *core.Loader, raw plain.Raw) (plain.Raw, error) {
		var old Old
		if err := plain.Decode(&l.Decoder, from, raw, &old); err != nil {
			return nil, err
		}
		var e plain.Encoder
		converted := convert(old)
		plain.Encode(&e, to, &converted)
		l.Budget += e.Weight // the game asked for this memory, not the file
		return e.Bytes, e.Err
	}}}
}

// Drop says that a definition was removed in version, and that what saves hold
// of it is to be discarded. A dropped script's clean-ups do not run. The key is
// as a failed load prints it: "component/", "resource/", "event/" or "script/",
// then the name.
func Drop(version int, key string) Migration {
	kind, _, _ := strings.Cut(key, "/")
	if !slices.Contains([]core.Kind{core.KindComponent, core.KindResource, core.KindEvent, core.KindScript}, core.Kind(kind)) {
		panic(fmt.Sprintf(`engine: Drop was given %q; start the key with "component/", "resource/", "event/" or "script/"`, key))
	}
	return Migration{core.Migration{Version: version, OldKey: key}}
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

// loader returns a loader for a file of a given size and version of the game.
func (g *Game) loader(version, size int) (core.Loader, error) {
	if version > g.version {
		return core.Loader{}, fmt.Errorf("it is from version %d of the game, and this is version %d", version, g.version)
	}
	needed := g.migrations
	for len(needed) > 0 && needed[0].Version <= version {
		needed = needed[1:]
	}
	return core.Loader{Decoder: plain.Decoder{Budget: memoryFor(size)}, World: g.world, Version: version, Migrations: needed}, nil
}
