package core

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// A visit is an entity that a donburi filter matched, and where it was then.
type visit struct {
	entity    Handle
	archetype *rawArchetype
}

// eachMatching calls visit for the archetypes that have rows and match.
func (d *door) eachMatching(f filter.LayoutFilter, visit func(a *rawArchetype)) {
	for _, a := range d.archetypes.raw.archetypes {
		if len(a.entities) > 0 && f.MatchesLayout(a.layout.componentTypes) {
			visit(a)
		}
	}
}

// CountEntries returns the number of entities that a filter matches.
func (w *World) CountEntries(f filter.LayoutFilter) (n int) {
	w.openDoor().eachMatching(f, func(a *rawArchetype) { n += len(a.entities) })
	return n
}

// EachEntry yields the entities that match a filter when it begins and at their
// turn, in index order. A restore ends it.
func (w *World) EachEntry(f filter.LayoutFilter, yield func(*donburi.Entry) bool) {
	d, epoch := w.openDoor(), w.epoch
	visits := d.listMatches(f)
	defer func() { d.visited = append(d.visited, visits) }()
	for _, v := range visits {
		if w.epoch != epoch {
			return
		}
		if !w.entities.Live(v.entity) {
			continue
		}
		now := d.archetypes.raw.archetypes[d.archetypes.location(v.entity.Index()).Archetype]
		if now != v.archetype && !f.MatchesLayout(now.layout.componentTypes) {
			continue
		}
		if !yield(d.entry(v.entity)) {
			return
		}
	}
}

// listMatches sorts by way of a bitmap, which is quicker than comparing.
func (d *door) listMatches(f filter.LayoutFilter) (visits []visit) {
	if last := len(d.visited) - 1; last >= 0 {
		visits, d.visited = d.visited[last][:0], d.visited[:last]
	}
	s := d.archetypes
	d.matched = d.matched[:0]
	d.eachMatching(f, func(a *rawArchetype) {
		for _, e := range a.entities {
			setBit(&d.matched, uint32(e.Id())-1)
		}
	})
	for index := range indexesIn(d.matched) {
		visits = append(visits, visit{d.world.entities.At(index), s.raw.archetypes[s.location(index).Archetype]})
	}
	return visits
}
