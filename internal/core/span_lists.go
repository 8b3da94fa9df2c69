package core

import (
	"math/bits"
	"slices"
	"unsafe"
)

// A spanList has the addresses of the values of some boxed matches that follow one another.
type spanList struct {
	from, to int // its matches
	count    int
	values   [MaxValues][PageSize]unsafe.Pointer
	indexes  [PageSize]uint32
}

// spanLists are the lists of one plan. When that is made again, only the lists whose pages have changed are.
type spanLists struct {
	now, spare []*spanList
	joins      bool // a list may have several pages

	// Of the plan before:
	old     []*spanList
	passed  int // how many of old are kept or spare by now
	matches []Match
	losses  [MaxValues]uint64
}

func (ls *spanLists) begin(joins bool) {
	ls.now, ls.old, ls.passed = ls.old[:0], ls.now, 0
	if joins != ls.joins {
		ls.joins = joins
		ls.dropOld()
	}
}

func (ls *spanLists) dropOld() {
	ls.spare, ls.passed = append(ls.spare, ls.old[ls.passed:]...), len(ls.old)
}

func (ls *spanLists) end(c *Cursor) {
	ls.dropOld()
	if ls.matches = ls.matches[:0]; len(ls.now) > 0 {
		ls.matches = append(ls.matches, c.Matches...)
	}
	for nth, column := range c.with[:c.given] {
		ls.losses[nth] = column.losses
	}
}

// list makes s a list that begins with a match, and returns the match after its last.
func (ls *spanLists) list(s *Span, c *Cursor, from int) (to int) {
	l := ls.oldAt(c.Matches[from].Page)
	if l != nil && ls.holds(l, c, c.Matches[from:]) {
		l.from, l.to = from, from+l.to-l.from
		ls.passed++
	} else {
		l = ls.fill(c, from)
	}
	ls.now = append(ls.now, l)
	for nth := range c.given {
		s.Values[nth] = unsafe.Pointer(&l.values[nth])
	}
	s.Order, s.Listed, s.live, s.indexes = counting[:l.count], true, fullPage>>(PageSize-l.count), unsafe.Pointer(&l.indexes)
	return l.to
}

// oldAt returns the old list that begins at a page, or nil. Those that begin before it become spare.
func (ls *spanLists) oldAt(page uint32) *spanList {
	for ; ls.passed < len(ls.old); ls.passed++ {
		l := ls.old[ls.passed]
		if first := ls.matches[l.from].Page; first == page {
			return l
		} else if first > page {
			break
		}
		ls.spare = append(ls.spare, l)
	}
	return nil
}

// holds reports whether an old list has the entities of the first matches, and their values are where they were.
func (ls *spanLists) holds(l *spanList, c *Cursor, matches []Match) bool {
	had := ls.matches[l.from:l.to]
	if len(matches) < len(had) || !slices.Equal(had, matches[:len(had)]) {
		return false
	}
	for nth, column := range c.with[:c.given] {
		if column.movedSince(ls.losses[nth], had[0].Page, had[len(had)-1].Page) {
			return false
		}
	}
	return true
}

// fill lists a match and, if pages are joined, the boxed ones that follow and fit. It takes
// all of an old list or none, so that one change does not shift every list after it.
func (ls *spanLists) fill(c *Cursor, from int) *spanList {
	var l *spanList
	if last := len(ls.spare) - 1; last >= 0 {
		l, ls.spare = ls.spare[last], ls.spare[:last]
	} else {
		l = new(spanList)
	}
	for l.from, l.to, l.count = from, from, 0; l.to < len(c.Matches); l.to++ {
		m := &c.Matches[l.to]
		end := l.count + bits.OnesCount64(m.Live)
		if l.to > from {
			if !ls.joins || !m.Boxed || end > PageSize {
				break
			}
			if next := ls.oldAt(m.Page); next != nil && l.count+next.count > PageSize {
				break
			}
		}
		indexes := l.indexes[l.count:end]
		listIndexes(indexes, m)
		for nth, column := range c.with[:c.given] {
			column.addresses(l.values[nth][l.count:end], indexes, m)
		}
		l.count = end
	}
	return l
}

// listIndexes is not inlined, so that its loop has the registers to itself.
//
//go:noinline
func listIndexes(indexes []uint32, m *Match) {
	first, left := m.Page*PageSize, m.Live
	for i := 0; i < len(indexes) && left != 0; i++ {
		indexes[i], left = first+uint32(bits.TrailingZeros64(left)), left&(left-1)
	}
}

// addresses finds the values of a match, whose entities have those indexes.
func (t *pageTable) addresses(values []unsafe.Pointer, indexes []uint32, m *Match) {
	p, size := t.pages[m.Page], t.size
	values = values[:len(indexes)]
	switch {
	case p.block != nil:
		for i, index := range indexes {
			values[i] = unsafe.Add(p.block, uintptr(index%PageSize)*size)
		}
	case p.present == m.Live:
		copy(values, t.boxes[m.Page])
	default:
		for i, index := range indexes {
			values[i] = t.boxes[m.Page][rank(p.present, index)]
		}
	}
}
