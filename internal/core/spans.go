package core

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

// A Span is a stretch of the entities of a locked query. It has one of two forms:
//
//   - One page whose values are all in blocks. Order has the bits of its entities.
//   - A list of pointers for each component, from any number of pages. Order counts
//     from zero. It spares a query over a scattered few the cost of each page.
type Span struct {
	Order  []uint8
	Values [MaxValues]unsafe.Pointer // each a block, or the first pointer of a list
	Listed bool
	// Joined is how many of the next spans are, with this one, full pages in a row in memory.
	Joined uint16

	next    uint32         // the number of matches up to its end
	first   uint32         // the index at which the page begins, or zero
	indexes unsafe.Pointer // *[PageSize]uint32: by place, each entity's index less first
	live    uint64         // a bit for each place in Order
}

// A spanPlan is the spans of one query. They hold until an entity gains or loses
// one of its components.
type spanPlan struct {
	with, without []*Column
	given         int
	stamp         uint64
	used          bool // since memory was last let go of

	spans  []Span
	orders []uint8
	lists  spanLists
}

// plan returns the plan for the cursor's columns. A game may make a filter anew in every tick.
func (c *Cursor) plan() *spanPlan {
	plans := &c.with[0].plans
	for _, p := range *plans {
		if p.given == c.given && slices.Equal(p.with, c.with) && slices.Equal(p.without, c.without) {
			p.used = true
			return p
		}
	}
	p := &spanPlan{with: slices.Clone(c.with), without: slices.Clone(c.without), given: c.given, used: true}
	*plans = append(*plans, p)
	return p
}

// dropUnusedPlans forgets those that no query has run since it was last called.
func (c *Column) dropUnusedPlans() {
	c.plans = slices.DeleteFunc(c.plans, func(p *spanPlan) (unused bool) {
		unused, p.used = !p.used, false
		return unused
	})
}

// stamp rises whenever one of the columns gains or loses a value. It is never zero.
func (c *Cursor) stamp() uint64 {
	stamp := uint64(1)
	for _, column := range c.with {
		stamp += column.changes()
	}
	for _, column := range c.without {
		stamp += column.changes()
	}
	return stamp
}

func (p *spanPlan) make(c *Cursor) {
	c.markBoxed()
	// Flush finds the recent writes by the page that a query is in.
	joins := !slices.ContainsFunc(c.with[:c.given], func(column *Column) bool { return column.indexed })
	p.spans, p.orders = p.spans[:0], p.orders[:0]
	p.lists.begin(joins)
	for i := 0; i < len(c.Matches); {
		p.spans = append(p.spans, Span{})
		s, m := &p.spans[len(p.spans)-1], &c.Matches[i]
		if m.Boxed {
			i = p.lists.list(s, c, i)
		} else {
			s.Order, s.live, s.first, s.indexes = p.order(m.Live), m.Live, m.Page*PageSize, unsafe.Pointer(&countingWords)
			for nth := range c.given {
				s.Values[nth] = c.Block(nth, m)
			}
			i++
		}
		s.next = uint32(i)
	}
	p.lists.end(c)
	for i := len(p.spans) - 1; i > 0 && joins; i-- {
		a, b := &p.spans[i-1], &p.spans[i]
		if a.live&b.live == fullPage && !a.Listed && !b.Listed && b.first == a.first+PageSize && b.Joined < math.MaxUint16 && c.adjoins(b.first/PageSize) {
			a.Joined = b.Joined + 1
		}
	}
}

func (c *Cursor) adjoins(number uint32) bool {
	for _, column := range c.with[:c.given] {
		if !column.adjoins(number) {
			return false
		}
	}
	return true
}

// order returns the positions of the bits that are set.
func (p *spanPlan) order(set uint64) []uint8 {
	if set == fullPage {
		return counting[:]
	}
	const ones = 0x0101010101010101
	p.orders = slices.Grow(p.orders, PageSize+8)
	first := len(p.orders)
	room, n := p.orders[first:first+PageSize+8], 0
	for shift := uint64(0); shift < PageSize; shift += 8 {
		b := uint8(set >> shift)
		binary.LittleEndian.PutUint64(room[n:], bitsOfByte[b]+shift*ones)
		n += bits.OnesCount8(b)
	}
	p.orders = p.orders[:first+n]
	return room[:n]
}

// Fixed tables: the numbers from 0, and the positions of each byte's bits, one to a byte.
var counting, countingWords, bitsOfByte = func() (counting [PageSize]uint8, words [PageSize]uint32, positions [256]uint64) {
	for i := range counting {
		counting[i], words[i] = uint8(i), uint32(i)
	}
	for b := range positions {
		for bit := 7; bit >= 0; bit-- {
			if b>>bit&1 != 0 {
				positions[b] = positions[b]<<8 | uint64(bit)
			}
		}
	}
	return counting, words, positions
}()

// What follows is inlined into the loops of locked queries.

// Enter notes that the loop has come to a span, and returns a bit for each place in it.
func (c *Cursor) Enter(s *Span) uint64 {
	c.next = uint(s.next)
	return s.live
}

// Index returns the entity index at a place in the span.
func (s *Span) Index(place uint8) uint32 {
	return s.first + *(*uint32)(unsafe.Add(s.indexes, 4*uintptr(place)))
}

// TakeRun clears the lowest places whose values are neighbours in memory, and returns
// the first and their number.
func (s *Span) TakeRun(left *uint64) (first uint8, n int) {
	if s.Listed {
		first = uint8(bits.TrailingZeros64(*left))
		*left &= *left - 1
		return first, 1
	}
	bit, n := takeRun(left)
	return uint8(bit), n + int(s.Joined)*PageSize
}

// Generation returns that of an entity index that is in use. Those of the next follow it.
func (c *Cursor) Generation(index uint32) *uint32 {
	return (*uint32)(unsafe.Add(c.generations, 4*uintptr(index)))
}
