package enginetest

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
)

// A visit is one way of being at a place.
type visit struct {
	trail *trail
	tick  int64
	score float64
	state *engine.Snapshot // or nil
}

func (v visit) betterThan(o visit) bool {
	return cmp.Or(cmp.Compare(v.score, o.score), cmp.Compare(o.tick, v.tick)) > 0
}

type place struct {
	name  string
	best  visit
	tries int
	words []*word

	// For dead ends: whether some run has led on to the goal, and the places before and after.
	wins          bool
	before, after []*place
}

// A word is a part of the names of places. One that has been tried little, such as a new
// level's, marks progress better than a new mixture of old ones does.
type word struct {
	places []*place
	tries  int
}

type wordKey struct {
	position int
	text     string
}

// places is all that a search has seen. Workers call only wants.
type places struct {
	lock   sync.RWMutex
	byName map[string]*place
	all    []*place
	byWord map[wordKey]*word
	words  []*word

	linked bool
	// Half of limit is for records, which stay. The rest is for states, which can be let go.
	limit, records, states int
}

// About what each takes, in bytes. A place counts a run's moves as its own.
const placeSize, wordSize, linkSize = 1500, 100, 32

func (ps *places) init(limit int, linked bool) {
	ps.byName, ps.byWord, ps.limit, ps.linked = map[string]*place{}, map[wordKey]*word{}, limit, linked
}

// wants reports whether add may keep a visit. Once it says no, it always would, so a
// worker that asks early only takes a snapshot in vain.
func (ps *places) wants(name string, v visit) bool {
	ps.lock.RLock()
	defer ps.lock.RUnlock()
	if p := ps.byName[name]; p != nil {
		return v.betterThan(p.best)
	}
	return !ps.full()
}

func (ps *places) full() bool { return ps.records > ps.limit/2 }

// add takes in a visit that follows one to last. It returns its place, or last if there is no room.
func (ps *places) add(name string, v visit, last *place) *place {
	ps.lock.Lock()
	defer ps.lock.Unlock()
	p := ps.byName[name]
	switch {
	case p == nil && ps.full():
		return last
	case p == nil:
		p = ps.newPlace(name)
		ps.keep(p, v)
	case v.betterThan(p.best):
		if v.score > p.best.score {
			p.tries = 0
		}
		ps.keep(p, v)
	}
	if ps.linked && last != nil && last != p && !ps.full() && !slices.Contains(last.after, p) {
		last.after, p.before, ps.records = append(last.after, p), append(p.before, last), ps.records+linkSize
	}
	if p.wins {
		ps.win(last)
	}
	return p
}

func (ps *places) newPlace(name string) *place {
	p := &place{name: name}
	ps.byName[name], ps.all = p, append(ps.all, p)
	for i, text := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' }) {
		w := ps.byWord[wordKey{i, text}]
		if w == nil {
			w = new(word)
			ps.byWord[wordKey{i, text}], ps.words, ps.records = w, append(ps.words, w), ps.records+wordSize
		}
		w.places, p.words = append(w.places, p), append(p.words, w)
	}
	ps.records += placeSize + len(name) + linkSize*len(p.words)
	return p
}

func (ps *places) keep(p *place, v visit) {
	if p.best.state != nil {
		ps.states -= p.best.state.Size()
	}
	p.best, ps.states = v, ps.states+v.state.Size()
	if ps.states+ps.records <= ps.limit {
		return
	}
	// The first place stays, so that there is always one to choose.
	held := slices.DeleteFunc(slices.Clone(ps.all[1:]), func(o *place) bool { return o.best.state == nil || o == p })
	slices.SortStableFunc(held, func(a, b *place) int { return cmp.Compare(b.tries, a.tries) })
	for _, old := range held {
		if ps.states <= (ps.limit-ps.records)/4*3 {
			return
		}
		old.best.state, ps.states = nil, ps.states-old.best.state.Size()
	}
}

// choose returns a place that has a state, and counts a try of it.
func (ps *places) choose(random *ecs.Rand) *place {
	among := ps.all
	if len(ps.words) > 0 && random.IntN(4) > 0 {
		among = leastOf(ps.words, random, func(a, b *word) int {
			return cmp.Or(cmp.Compare(a.tries, b.tries), cmp.Compare(b.places[0].best.tick, a.places[0].best.tick))
		}).choose()
	}
	p := leastOf(among, random, comparePlaces)
	if p.best.state == nil {
		p = slices.MinFunc(ps.all, comparePlaces)
	}
	p.tries++
	for _, w := range p.words {
		w.tries++
	}
	return p
}

func (w *word) choose() []*place {
	w.tries++ // even if none of its places has a state
	return w.places
}

// comparePlaces puts first the one that is more worth going on from.
func comparePlaces(a, b *place) int {
	effort := func(p *place) int {
		switch {
		case p.best.state == nil:
			return 1 << 30
		case p.wins:
			return 4*p.tries + 4
		}
		return p.tries
	}
	return cmp.Or(cmp.Compare(effort(a), effort(b)), cmp.Compare(b.best.score, a.best.score), cmp.Compare(b.best.tick, a.best.tick))
}

// leastOf returns the least of the latest items and a sample of the others.
func leastOf[T any](items []T, random *ecs.Rand, compare func(a, b T) int) T {
	const sample = 32
	others := max(len(items)-sample, 0)
	least := slices.MinFunc(items[others:], compare)
	for range min(others, sample) {
		if item := items[random.IntN(others)]; compare(item, least) < 0 {
			least = item
		}
	}
	return least
}
