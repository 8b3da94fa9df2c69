package scene

import (
	"slices"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/systems"
)

// Keep marks an entity that outlives levels, with its children, tasks and runs.
// Those that exist when the first level is built, and have no parent, are given
// it: no level made them. Removing it leaves the entity to the current level.
var Keep = ecs.NewComponent[ecs.Tag]("tickwork.scene.keep")

// fixed marks the entities that were there before [Begin].
var fixed = ecs.NewComponent[ecs.Tag]("tickwork.scene.fixed")

// unowned lists tasks and runs that have no entity, each in ascending order.
type unowned struct {
	Tasks []systems.Task
	Runs  []script.Handle
}

// claimAll marks the entities, and returns all else that a sweep would end.
func claimAll(w *ecs.World, mark ecs.Component[ecs.Tag]) unowned {
	for e := range w.Entities() {
		if mark == fixed || ParentOf(w, e) == ecs.None {
			mark.Add(w, e, ecs.Tag{})
		}
	}
	return unowned{systems.Tasks(w, ecs.None), script.Runs(w, ecs.None)}
}

// sweep ends what belongs to the level or, in a restart, to the game. It reports
// whether there was any, as its clean-ups may then have made more.
func sweep(w *ecs.World, p *progress) bool {
	spared := p.Kept
	if p.Asked.Restart {
		spared = p.Fixed
	}
	runs := without(script.Runs(w, ecs.None), spared.Runs)
	for _, run := range runs {
		run.Cancel(w)
	}
	entities := toDespawn(w, p.Asked.Restart)
	for _, e := range entities {
		w.Despawn(e)
	}
	tasks := without(systems.Tasks(w, ecs.None), spared.Tasks)
	for _, task := range tasks {
		task.Cancel(w)
	}
	return len(runs)+len(entities)+len(tasks) > 0
}

func without[H ~uint64](handles, sorted []H) []H {
	return slices.DeleteFunc(handles, func(h H) bool {
		_, found := slices.BinarySearch(sorted, h)
		return found
	})
}

// toDespawn returns the entities that a sweep despawns. It first frees the others
// from such parents, so that a player who rides a level's lift is not lost.
func toDespawn(w *ecs.World, restart bool) []ecs.Entity {
	all := slices.Collect(w.Entities())
	stays := map[ecs.Entity]bool{}
	var below []ecs.Entity
	for _, e := range all {
		if fixed.Has(w, e) || !restart && (Keep.Has(w, e) || During.Has(w, e)) {
			below = append(below, e)
		}
	}
	for len(below) > 0 {
		e := below[len(below)-1]
		below = below[:len(below)-1]
		if !stays[e] && !restart {
			below = Children(w, e, below)
		}
		stays[e] = true
	}
	for _, e := range all {
		if stays[e] && !stays[ParentOf(w, e)] {
			ClearParent(w, e)
		}
	}
	return slices.DeleteFunc(all, func(e ecs.Entity) bool { return stays[e] })
}
