//go:build tickwork_dev

package host

import (
	"maps"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/dev"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// loadedLevels adds the digests of the levels that this build has read to a copy of earlier ones.
func loadedLevels(earlier map[string]string) map[string]string {
	digests := map[string]string{}
	maps.Copy(digests, earlier)
	for _, l := range level.Loaded() {
		digests[l.Name] = l.Digest
	}
	return digests
}

// mapEdited returns a test of whether a level's map has changed since the last build. If
// both builds have not loaded one of that name, a change of any map counts.
func mapEdited(before map[string]string, changedFiles []string) func(name string) bool {
	now := loadedLevels(nil)
	return func(name string) bool {
		if before[name] != "" && now[name] != "" {
			return before[name] != now[name]
		}
		unread := len(now) < len(before) // as in a game that reads each when it builds it
		for other, digest := range now {
			if before[other] != "" && before[other] != digest {
				return true
			}
		}
		return unread && slices.ContainsFunc(changedFiles, dev.IsMap)
	}
}

func definesLevels(w *ecs.World) bool { return len((*core.World)(w).Release().Names["level"]) > 0 }

func currentLevel(w *ecs.World) string {
	if !definesLevels(w) {
		return ""
	}
	return scene.CurrentLevel(w)
}

// rebuildLevel builds the current level again, and puts those who outlive it back where
// they stood. It reports whether the hero went with the old level.
func rebuildLevel(w *ecs.World, hero ecs.Entity) (heroGone bool) {
	var kept []ecs.Entity
	var places []geom.Vec
	for e := range ecs.NewQuery1(scene.Keep).Entities(w) {
		if l := locationOf(w, e); l != nil {
			kept, places = append(kept, e), append(places, l.Point())
		}
	}
	queue := bus.Of((*core.World)(w))
	scene.RebuildLevel(w, queue.Drain)
	queue.DropEffects()
	for i, e := range kept {
		if l := locationOf(w, e); l != nil && l.Point() != places[i] {
			systems.Teleport(w, e, places[i])
		}
	}
	return !w.Alive(hero)
}
