package scene

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// LevelChanged is broadcast with the name of each level that has been built.
var LevelChanged = events.New[string]("tickwork.scene.level")

// DefineLevel adds a level. build spawns its entities, sets its grid and starts
// its tasks and scripts. A load does not call it. DefineLevel panics if the name is
// empty or taken, and in a tick.
func DefineLevel(w *ecs.World, name string, build func(w *ecs.World)) {
	Plugin(w)
	define(w, &wirings.Get(w).levels, "level", name, build)
}

func define[T any](w *ecs.World, table *map[string]T, kind, name string, value T) {
	if _, taken := (*table)[name]; taken || name == "" {
		panic(fmt.Sprintf("scene: the name %q of a %s is empty or used twice; give each its own", name, kind))
	}
	w.RequireSetup(fmt.Sprintf("scene: the %s %q was defined", kind, name))
	w.DefineName(kind, name)
	if *table == nil {
		*table = map[string]T{}
	}
	(*table)[name] = value
}

func requireDefined[T any](table map[string]T, kind, name string) {
	if _, ok := table[name]; !ok {
		panic(fmt.Sprintf("scene: no %s is named %q; define it in a plugin, or use one of %q", kind, name, slices.Sorted(maps.Keys(table))))
	}
}

// ChangeLevel ends the current level and builds the named one, which may be the
// same, at the end of the tick. Between ticks, that is the end of the next one.
// Of several calls the last wins. It panics if the level is not defined.
//
// All that was made while the level was current ends with it: entities, apart
// from those with [Keep] or [During], and tasks and runs that have no entity.
// Their clean-ups and hooks run, and whatever those make ends too. An entity that
// stays is freed from a parent that goes, and forgets where it was walking to.
// The map is emptied.
func ChangeLevel(w *ecs.World, name string) {
	p := progressOf(w)
	requireDefined(wirings.Get(w).levels, "level", name)
	if !p.Clearing {
		p.Asked.Level = name
	}
}

// CurrentLevel returns the name of the level. It is "" before the first, and
// while one is being ended: a hook can so tell that from a death in play.
// Requests for a level, a state or a restart are ignored in that time.
func CurrentLevel(w *ecs.World) string { return progressOf(w).Level }

// OnLevelEnd calls reset whenever a level has ended, when its entities are gone
// and before the next is built. It does not need [Plugin] or add it, so a
// package that holds something of a level can always call it.
func OnLevelEnd(w *ecs.World, reset func(w *ecs.World)) {
	w.RequireSetup("scene: OnLevelEnd was called")
	w.Use(wirings)
	wired := wirings.Get(w)
	wired.levelEnded = append(wired.levelEnded, reset)
}

func buildLevel(w *ecs.World, p *progress) {
	if !p.InLevels {
		p.InLevels, p.Kept = true, claimAll(w, Keep)
	}
	p.Level, p.Asked.Level = p.Asked.Level, ""
	events.Send(w, LevelChanged.To(events.Broadcast, p.Level))
	if build := wirings.Get(w).levels[p.Level]; build != nil {
		build(w)
	}
}

var walkers = ecs.NewQuery1(systems.Walker)

func resetLevel(w *ecs.World) {
	if w.Uses(systems.Grid) {
		systems.SetMap(w, new(nav.Map))
	}
	if w.Uses(systems.Walker) {
		ecs.Locked1(w, walkers, func(e ecs.Entity, b *systems.Body) {
			if _, ordered := b.Order(); ordered { // its goal was in the old level
				systems.Halt(w, e)
			}
		})
	}
	for _, reset := range wirings.Get(w).levelEnded {
		reset(w)
	}
}
