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
	size     int
}

// traps leaves out an entrance that leads into an earlier trap's places and adds none of
// its own, and one that leads to a place that has hardly been tried.
func (ps *places) traps() (found []trap) {
	const fewestTries = 3
	entrances := slices.DeleteFunc(slices.Clone(ps.all), func(p *place) bool {
		return p.wins || !slices.ContainsFunc(p.before, func(before *place) bool { return before.wins })
	})
	slices.SortStableFunc(entrances, func(a, b *place) int { return cmp.Compare(a.best.tick, b.best.tick) })
	seen := map[*place]bool{}
	for _, entrance := range entrances {
		t, tried := trap{entrance: entrance}, true
		for next := []*place{entrance}; len(next) > 0; next = next[1:] {
			if p := next[0]; !seen[p] {
				seen[p], t.size, tried = true, t.size+1, tried && p.tries >= fewestTries
				next = append(next, p.after...)
			}
		}
		if t.size > 0 && tried {
			found = append(found, t)
		}
	}
	slices.SortStableFunc(found, func(a, b trap) int { return cmp.Compare(b.size, a.size) })
	return found
}

func (s *search) deadEnds() (ends []DeadEnd) {
	const most = 10
	traps := s.places.traps()
	for _, t := range traps[:min(len(traps), most)] {
		f := &finding{kind: reachedPlace, place: t.entrance.name}
		recording, _ := s.record(s.shrink(t.entrance.best.trail.moves(), f), f)
		ends = append(ends, DeadEnd{f.place, recording})
	}
	return ends
}
