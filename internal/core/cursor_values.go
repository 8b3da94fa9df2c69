package core

import (
	"math/bits"
	"unsafe"
)

// What is here gives a query's loop its handles and values. It is small, so that
// the compiler inlines it and the loop has no call for each entity.

// MaxValues is how many of a filter's first components a query can give the values of.
const MaxValues = 4

// Next returns the next match, or nil after the last.
func (c *Cursor) Next() *Match {
	if c.next >= uint(len(c.Matches)) {
		return nil
	}
	c.next++
	return &c.Matches[c.next-1]
}

// An EntityPage gives the handles of one page without bounds checks.
type EntityPage struct {
	first       Handle
	generations *[PageSize]uint32
}

// Entities returns the handles of a match's page, as they were when the query began.
func (c *Cursor) Entities(m *Match) EntityPage {
	first := uintptr(m.Page) * PageSize
	return EntityPage{Handle(first) << 32, (*[PageSize]uint32)(unsafe.Add(c.generations, 4*first))}
}

// At returns the handle at a bit of the page.
func (p EntityPage) At(bit int) Handle { return p.first + Handle(bit)<<32 + Handle(p.generations[bit]) }

// Block returns the values of a match that is not boxed, for the filter's nth component.
func (c *Cursor) Block(nth int, m *Match) unsafe.Pointer { return c.values[nth].pages[m.Page].block }

// Unboxed returns the value at a bit of the page that was unboxed last, for the
// filter's nth component.
func (c *Cursor) Unboxed(nth, bit int) unsafe.Pointer { return c.unboxed[nth][bit] }

// Unbox finds the values of a boxed match. Inlined, it would take the registers
// of the query's loop.
//
//go:noinline
func (c *Cursor) Unbox(m *Match) {
	for nth, column := range c.with[:c.given] {
		p, values := column.pages[m.Page], &c.unboxed[nth]
		if p.block != nil {
			for left := m.Live; left != 0; left &= left - 1 {
				bit := bits.TrailingZeros64(left) & (PageSize - 1)
				values[bit] = unsafe.Add(p.block, uintptr(bit)*column.size)
			}
			continue
		}
		for _, box := range column.boxes[m.Page] {
			values[bits.TrailingZeros64(p.present)&(PageSize-1)] = box
			p.present &= p.present - 1
		}
	}
}

// markBoxed finds the matches in which a component has boxes.
func (c *Cursor) markBoxed() {
	for _, column := range c.with[:c.given] {
		if len(column.boxes) == 0 {
			continue
		}
		for i := range c.Matches {
			if m := &c.Matches[i]; column.pages[m.Page].block == nil {
				m.Boxed = true
			}
		}
	}
}
