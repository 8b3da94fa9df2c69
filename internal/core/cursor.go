package core

import (
	"math/bits"
	"slices"
	"unsafe"
)

// A Filter selects entities by their components. With is never empty.
type Filter struct{ With, Without []*Def }

// A Cursor is a running query: the entities that matched when it began, by
// page. The world keeps Live current, so no change has to be deferred.
type Cursor struct {
	Matches []Match

	with, without []*Column
	serial        uint64 // counts the queries that have begun; zero once this one has ended
	next          uint   // the match after the one that is being visited
	recent        int    // the match that was looked up last

	given   int  // how many of with it gives the values of
	exposes bool // one of those is watched
	locks   bool // see [World.Lock]
	noted   uint // see [Cursor.noteVisits]

	generations unsafe.Pointer // *uint32, with room for whole pages
	values      [MaxValues]*Column
	unboxed     [MaxValues][PageSize]unsafe.Pointer // of the page that is being visited
}

// A Match is the entities of one page that a query selected.
type Match struct {
	Live  uint64 // those that still match
	began uint64
	Page  uint32
	Boxed bool // its values are found by [Cursor.Unbox], and not in blocks
}

// After returns the live entities that follow the first of left. They include
// any that stopped matching during the walk and match again.
func (m *Match) After(left uint64) uint64 { return m.Live & (-left ^ left) }

// Begin starts a query that gives the values of its first few components. It costs a few words for each page that could match,
// and allocates only while its buffers grow.
func (w *World) Begin(f *Filter, given int) *Cursor {
	c := w.open(f, given)
	c.findMatches()
	c.markBoxed()
	c.expose()
	return c
}

// open returns a running cursor that is yet to find its matches.
func (w *World) open(f *Filter, given int) *Cursor {
	w.RequireSerial()
	if w.running == len(w.cursors) {
		w.cursors = append(w.cursors, new(Cursor))
	}
	c := w.cursors[w.running]
	c.with, c.without, c.next = c.with[:0], c.without[:0], 0
	c.given, c.exposes, c.noted = given, false, 0
	for _, d := range f.With {
		c.with = append(c.with, w.Column(d))
	}
	for nth := range given {
		c.values[nth] = c.with[nth]
	}
	for _, d := range f.Without {
		c.without = append(c.without, w.Column(d))
	}
	w.entities.Generations = slices.Grow(w.entities.Generations, PageSize)
	c.generations = unsafe.Pointer(unsafe.SliceData(w.entities.Generations))
	w.running++
	w.queries++
	c.serial = w.queries
	return c
}

func (c *Cursor) findMatches() {
	// Most queries have two components at most, and need no loop over columns.
	first, last := c.with[0].pages, c.with[len(c.with)-1].pages
	simple := len(c.with) <= 2 && len(c.without) == 0
	groups := len(c.with[0].occupied)
	for _, column := range c.with[1:] {
		groups = min(groups, len(column.occupied))
	}
	matches := c.Matches[:0]
	for group := range groups {
		pages := ^uint64(0)
		for _, column := range c.with {
			pages &= column.occupied[group]
		}
		for ; pages != 0; pages &= pages - 1 {
			number := group*64 + bits.TrailingZeros64(pages)
			matching := first[number].present & last[number].present
			if !simple && matching != 0 {
				matching = c.matching(uint32(number))
			}
			if matching != 0 {
				matches = append(matches, Match{matching, matching, uint32(number), false})
			}
		}
	}
	c.Matches = matches
}

// Serial changes when the query is ended. The cursor may then serve another.
func (c *Cursor) Serial() uint64 { return c.serial }

// End finishes a query. Under iter.Pull that need not be the latest.
func (w *World) End(c *Cursor) {
	c.noteVisits()
	for i := w.running - 1; i >= 0; i-- {
		if w.cursors[i] == c {
			w.running--
			if c.locks {
				c.locks = false
				w.locks--
			}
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

func (c *Cursor) matching(number uint32) uint64 {
	matching := ^uint64(0)
	for _, column := range c.with {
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
		if c.exposes {
			c.exposeAgain(m, index)
		}
		if m.Boxed && uint(c.recent)+1 == c.next {
			c.Unbox(m) // a value that was removed and added again is in another box
		}
	}
}

// exhaust leaves the query nothing more to visit.
func (c *Cursor) exhaust() {
	clear(c.Matches)
	c.next = uint(len(c.Matches))
}
