package enginetest

import (
	"cmp"
	"slices"
)

// win notes that the goal was reached from p, and so from all that lead there.
func (ps *places) win(p *place) {
	for next := []*place{p}; len(next) > 0; {
		p, next = next[len(next)-1], next[:len(next)-1]
		if p != nil && !p.wins {
			p.wins, next = true, append(next, p.before...)
		}
	}
}

// A trap is the places that can be reached from an entrance, none of which wins.
type trap struct {
	entrance *place
	places   map[*place]bool
}

// traps leaves out an entrance that leads into an earlier trap's places and adds none of
// its own, and a trap through whose places few runs have gone.
func (ps *places) traps() (found []trap) {
	const fewestRuns = 4 // for each place
	entrances := slices.DeleteFunc(slices.Clone(ps.all), func(p *place) bool {
		return p.wins || !slices.ContainsFunc(p.before, func(before *place) bool { return before.wins })
	})
	slices.SortStableFunc(entrances, func(a, b *place) int { return cmp.Compare(a.best.tick, b.best.tick) })
	seen := map[*place]bool{}
	for _, entrance := range entrances {
		t, runs := trap{entrance, map[*place]bool{}}, 0
		for next := []*place{entrance}; len(next) > 0; next = next[1:] {
			if p := next[0]; !seen[p] {
				seen[p], t.places[p], runs = true, true, runs+p.tries+p.visits
				next = append(next, p.after...)
			}
		}
		if runs > fewestRuns*len(t.places) {
			found = append(found, t)
		}
	}
	slices.SortStableFunc(found, func(a, b trap) int { return cmp.Compare(len(b.places), len(a.places)) })
	return found
}

// typical returns the earliest of a trap's places that has the word which most of them
// share, and no place that wins has. If there is no such word, it returns the entrance.
func (ps *places) typical(t trap) *place {
	most := []*place{t.entrance}
	for _, w := range ps.words {
		inside := slices.DeleteFunc(slices.Clone(w.places), func(p *place) bool { return !t.places[p] })
		if len(inside) > len(most) && !slices.ContainsFunc(w.places, func(p *place) bool { return p.wins }) {
			most = inside
		}
	}
	return slices.MinFunc(most, func(a, b *place) int { return cmp.Compare(a.best.tick, b.best.tick) })
}

func (s *search) deadEnds() (ends []DeadEnd) {
	const most = 10
	traps := s.places.traps()
	for _, t := range traps[:min(len(traps), most)] {
		p := s.places.typical(t)
		f := &finding{kind: reachedPlace, place: p.name}
		recording, _ := s.record(s.shrink(p.best.trail.moves(), f), f)
		ends = append(ends, DeadEnd{f.place, recording})
	}
	return ends
}
