package core

import (
	"math/bits"
	"slices"
)

// A Filter selects entities by their components. With is never empty.
type Filter struct{ With, Without []*Def }

// A Cursor is a running query: the entities that matched when it began, by
// page. The world keeps Live current, so no change has to be deferred.
type Cursor struct {
	With    []*Column
	Matches []Match
	without []*Column
	serial  uint64 // counts the queries that have begun; zero once this one has ended
	recent  int    // the match that was looked up last
}

// A Match is the entities of one page that a query selected.
type Match struct {
	Live  uint64 // those that still match
	began uint64
	Page  uint32
}

// After returns the live entities that follow the first of left. They include
// any that stopped matching during the walk and match again.
func (m *Match) After(left uint64) uint64 { return m.Live & (-left ^ left) }

// Begin starts a query. It costs a few words for each page that could match,
// and allocates only while its buffers grow.
func (w *World) Begin(f *Filter) *Cursor {
	if w.running == len(w.cursors) {
		w.cursors = append(w.cursors, new(Cursor))
	}
	c := w.cursors[w.running]
	c.With, c.without, c.Matches = c.With[:0], c.without[:0], c.Matches[:0]
	for _, d := range f.With {
		c.With = append(c.With, w.Column(d))
	}
	for _, d := range f.Without {
		c.without = append(c.without, w.Column(d))
	}
	// EntitiesIn reads whole pages.
	w.entities.Generations = slices.Grow(w.entities.Generations, PageSize)
	groups := len(c.With[0].occupied)
	for _, column := range c.With[1:] {
		groups = min(groups, len(column.occupied))
	}
	for group := range groups {
		pages := ^uint64(0)
		for _, column := range c.With {
			pages &= column.occupied[group]
		}
		for ; pages != 0; pages &= pages - 1 {
			number := uint32(group*64 + bits.TrailingZeros64(pages))
			if matching := c.matching(number); matching != 0 {
				c.Matches = append(c.Matches, Match{matching, matching, number})
			}
		}
	}
	w.running++
	w.queries++
	c.serial = w.queries
	return c
}

// Serial changes when the query is ended. The cursor may then serve another.
func (c *Cursor) Serial() uint64 { return c.serial }

// End finishes a query. Under iter.Pull that need not be the latest.
func (w *World) End(c *Cursor) {
	for i := w.running - 1; i >= 0; i-- {
		if w.cursors[i] == c {
			w.running--
			w.cursors[i], w.cursors[w.running], c.serial = w.cursors[w.running], c, 0
			return
		}
	}
}

// OpenQueries returns a mark for [World.EndQueries].
func (w *World) OpenQueries() uint64 { return w.queries }

// EndQueries ends the queries that have begun since the mark, which a panic may
// have left open. Those before may be live: a tick can be stepped from inside one.
func (w *World) EndQueries(mark uint64) {
	for i := w.running - 1; i >= 0; i-- {
		if c := w.cursors[i]; c.serial > mark {
			w.End(c)
		}
	}
}

// An EntityPage gives the handles of one page without bounds checks.
type EntityPage struct {
	first       Handle
	generations *[PageSize]uint32
}

// EntitiesIn returns the handles of a page that a running query matched.
func (w *World) EntitiesIn(number uint32) EntityPage {
	first := number * PageSize
	return EntityPage{MakeHandle(first, 0), (*[PageSize]uint32)(w.entities.Generations[first : first+PageSize])}
}

// At returns the handle at a bit of the page.
func (p EntityPage) At(bit int) Handle { return p.first + Handle(bit)<<32 + Handle(p.generations[bit]) }

func (c *Cursor) matching(number uint32) uint64 {
	matching := ^uint64(0)
	for _, column := range c.With {
		matching &= column.pages[number].present
	}
	for _, column := range c.without {
		matching &^= column.Present(number)
	}
	return matching
}

func (c *Cursor) find(index uint32) *Match {
	number := index / PageSize
	if c.recent >= len(c.Matches) || c.Matches[c.recent].Page != number {
		i, found := slices.BinarySearchFunc(c.Matches, number, func(m Match, number uint32) int {
			return int(m.Page) - int(number)
		})
		if !found {
			return nil
		}
		c.recent = i
	}
	return &c.Matches[c.recent]
}

// forget keeps the query from visiting whichever entity gets this index next.
func (c *Cursor) forget(index uint32) {
	if m := c.find(index); m != nil {
		m.began &^= 1 << (index % PageSize)
		m.Live &= m.began
	}
}

func (c *Cursor) recheck(index uint32) {
	if m := c.find(index); m != nil {
		m.Live = m.began & c.matching(m.Page)
	}
}

// exhaust leaves the query nothing more to visit.
func (c *Cursor) exhaust() {
	for i := range c.Matches {
		c.Matches[i].Live, c.Matches[i].began = 0, 0
	}
}
