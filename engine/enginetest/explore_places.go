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
	// setback says that the score has fallen since the run began.
	setback bool
	state   *engine.Snapshot // or nil
}

func (v visit) betterThan(o visit) bool {
	return cmp.Or(cmp.Compare(v.score, o.score), cmp.Compare(o.tick, v.tick)) > 0
}

type place struct {
	name string
	best visit
	// tries counts the runs that began here, and visits those that came by.
	tries, visits int
	brought       []*word // the words that it was the first to have

	// For dead ends: whether some run has led on to the goal, and the places before and after.
	wins          bool
	before, after []*place
}

// A word is a part of the names of places. A new one, such as a level's, marks progress
// better than a new mixture of old ones does, and so gets its tries before all else.
type word struct {
	places    []*place
	triesLeft int
}

func (p *place) giveTries(n int) {
	for _, w := range p.brought {
		w.triesLeft = n
	}
}

const triesOfAWord = 3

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
		if v.setback {
			p.giveTries(0)
		}
	case v.betterThan(p.best):
		if v.score > p.best.score {
			p.tries, p.visits = 0, 0
			p.giveTries(triesOfAWord)
		}
		ps.keep(p, v)
	}
	if p != last {
		p.visits++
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
			w = &word{triesLeft: triesOfAWord}
			p.brought = append(p.brought, w)
			ps.byWord[wordKey{i, text}], ps.words, ps.records = w, append(ps.words, w), ps.records+wordSize
		}
		w.places, ps.records = append(w.places, p), ps.records+linkSize
	}
	ps.records += placeSize + len(name)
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
// A place that leads nowhere in a short run may need a wait, or a long way across known
// ground, so it also says how often to double the run's length.
func (ps *places) choose(random *ecs.Rand) (p *place, longer int) {
	among := ps.all
	if len(ps.words) > 0 {
		newest := leastOf(ps.words, random, func(a, b *word) int {
			return cmp.Or(cmp.Compare(min(b.triesLeft, 1), min(a.triesLeft, 1)), cmp.Compare(b.places[0].best.tick, a.places[0].best.tick))
		})
		if newest.triesLeft > 0 {
			among, longer = newest.places, triesOfAWord-newest.triesLeft
			newest.triesLeft--
		}
	}
	p = leastOf(among, random, comparePlaces)
	if p.best.state == nil {
		p = slices.MinFunc(ps.all, comparePlaces)
	}
	for tries := p.tries; tries > 0 && random.IntN(3) == 0; tries /= 2 {
		longer++
	}
	p.tries++
	return p, longer
}

// comparePlaces puts first the one that is more worth going on from: few runs have come
// by at the edge of what is known.
func comparePlaces(a, b *place) int {
	effort := func(p *place) int {
		switch {
		case p.best.state == nil:
			return 1 << 30
		case p.wins:
			return 4 * (p.tries + p.visits)
		}
		return p.tries + p.visits
	}
	return cmp.Or(cmp.Compare(effort(a), effort(b)), cmp.Compare(b.best.score, a.best.score))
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
