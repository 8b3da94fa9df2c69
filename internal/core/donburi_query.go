package core

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/internal/rows"
)

// A visit is an entity that a donburi filter matched, and where it was then.
type visit struct {
	entity    Handle
	archetype *rows.Archetype
}

// eachMatching calls visit for the archetypes that have rows and match.
func (d *donburiWorld) eachMatching(f filter.LayoutFilter, visit func(a *rows.Archetype)) {
	for _, a := range d.archetypes.rows.Archetypes() {
		if len(a.Entities()) > 0 && f.MatchesLayout(a.Types()) {
			visit(a)
		}
	}
}

// CountEntries returns the number of entities that a filter matches.
func (w *World) CountEntries(f filter.LayoutFilter) (n int) {
	w.openDonburi().eachMatching(f, func(a *rows.Archetype) { n += len(a.Entities()) })
	return n
}

// EachEntry yields the entities that match a filter when it begins and at their
// turn, in index order. A restore ends it.
func (w *World) EachEntry(f filter.LayoutFilter, yield func(*donburi.Entry) bool) {
	d, epoch := w.openDonburi(), w.epoch
	visits := d.listMatches(f)
	defer func() { d.visited = append(d.visited, visits) }()
	for _, v := range visits {
		if w.epoch != epoch {
			return
		}
		if !w.entities.Live(v.entity) {
			continue
		}
		now := d.archetypeOf(v.entity.Index())
		if now != v.archetype && !f.MatchesLayout(now.Types()) {
			continue
		}
		if !yield(d.entry(v.entity)) {
			return
		}
	}
}

// listMatches sorts by way of a bitmap, which is quicker than comparing.
func (d *donburiWorld) listMatches(f filter.LayoutFilter) (visits []visit) {
	if last := len(d.visited) - 1; last >= 0 {
		visits, d.visited = d.visited[last][:0], d.visited[:last]
	}
	d.matched = d.matched[:0]
	d.eachMatching(f, func(a *rows.Archetype) {
		for _, e := range a.Entities() {
			setBit(&d.matched, rows.IndexOf(e))
		}
	})
	for index := range indexesIn(d.matched) {
		visits = append(visits, visit{d.world.entities.At(index), d.archetypeOf(index)})
	}
	return visits
}

// archetypeOf returns where an entity's row is, even if an Entry has moved it.
func (d *donburiWorld) archetypeOf(index uint32) *rows.Archetype {
	return d.archetypes.rows.Archetypes()[d.archetypes.rows.Find(index)]
}
