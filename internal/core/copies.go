package core

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/tickwork/tickwork/internal/untyped"
)

// Code writes values through pointers, unseen. So when it gets a pointer to a value
// that trackers follow, the column keeps a copy of the value. If the two differ
// later, the trackers hear that the copy was dropped and the value stored.
//
// Copies last until the running command, timer or system has returned or, between
// ticks, until the next tick begins.
type copies struct {
	pages  []copiedPage // by number
	listed []uint32     // the pages that have copies
	recent []uint32     // those among them that the next Flush compares
	latest uint32       // the page that was exposed last

	spare []unsafe.Pointer // blocks that are not in use
	used  bool             // since memory was last let go of
}

type copiedPage struct {
	present uint64
	block   unsafe.Pointer // *[PageSize]T
	recent  bool
}

// fewValues is how many are quicker to copy or compare one by one than as a block.
const fewValues = 12

// Expose returns the value of an index that has one, for code that may write it.
// It is also Get for a page of boxes, and is kept out of each caller of that.
//
//go:noinline
func (c *Column) Expose(index uint32) unsafe.Pointer {
	if c.watched {
		c.exposePage(index/PageSize, 1<<(index%PageSize))
	}
	return c.address(index)
}

// exposePage is for a column that is watched.
func (c *Column) exposePage(number uint32, values uint64) {
	if c.world.watch.on && !c.world.parallel {
		c.world.watch.add(c, number)
	}
	if c.indexed {
		c.world.RequireSerial()
		c.keepCopies(number, values)
	}
}

func (c *Column) keepCopies(number uint32, values uint64) {
	k := &c.copies
	Extend(&k.pages, int(number)+1)
	p := &k.pages[number]
	if p.block == nil {
		c.listPage(number)
	}
	k.makeRecent(number)
	k.latest = number
	missing := values &^ p.present
	if block := c.pages[number].block; block != nil && p.present == 0 && bits.OnesCount64(missing) > fewValues {
		c.memory.Copy(p.block, block, PageSize)
	} else {
		for left := missing; left != 0; left &= left - 1 {
			index := number*PageSize + uint32(bits.TrailingZeros64(left))
			c.memory.Copy(c.copyAt(index), c.address(index), 1)
		}
	}
	p.present |= missing
}

func (c *Column) listPage(number uint32) {
	k := &c.copies
	if len(k.listed) == 0 {
		c.world.copied, c.world.unsettled = append(c.world.copied, c), true
	}
	k.listed, k.used = append(k.listed, number), true
	if last := len(k.spare) - 1; last >= 0 {
		k.pages[number].block, k.spare = k.spare[last], k.spare[:last]
	} else {
		k.pages[number].block = c.memory.New(PageSize)
	}
}

func (k *copies) makeRecent(number uint32) {
	if int(number) < len(k.pages) && k.pages[number].block != nil && !k.pages[number].recent {
		k.pages[number].recent, k.recent = true, append(k.recent, number)
	}
}

func (c *Column) hasCopy(index uint32) bool {
	return uint(index/PageSize) < uint(len(c.copies.pages)) && c.copies.pages[index/PageSize].present>>(index%PageSize)&1 != 0
}

func (c *Column) copyAt(index uint32) unsafe.Pointer {
	return unsafe.Add(c.copies.pages[index/PageSize].block, uintptr(index%PageSize)*c.size)
}

// comparePage tells the trackers of a page's values that differ from their copies.
func (c *Column) comparePage(number uint32) {
	p, block := c.copies.pages[number], c.pages[number].block
	if block != nil && bits.OnesCount64(p.present) > fewValues && untyped.SameBytes(block, p.block, PageSize*c.size) {
		return
	}
	for left := p.present; left != 0; left &= left - 1 {
		c.compareValue(number*PageSize + uint32(bits.TrailingZeros64(left)))
	}
}

func (c *Column) compareValue(index uint32) {
	w, known, value := c.world, c.copyAt(index), c.address(index)
	if untyped.SameBytes(known, value, c.size) || w.tracking || c.def.spec.Type.ShallowEqual(known, value) {
		return
	}
	w.edits++
	c.trackDrop(w.entities.At(index))
	c.trackStore(w.entities.At(index))
}

// Flush tells the trackers of the writes so far, for code that is about to read a
// cache. It may be called for each entity of a query, so among many copies it
// looks only at those that were exposed or visited since the last call, and
// the last few before.
func (c *Column) Flush() {
	c.world.RequireSerial()
	if len(c.copies.listed) > 0 && !c.world.tracking {
		c.flush()
	}
}

func (c *Column) flush() {
	const kept = 2
	k := &c.copies
	for _, cursor := range c.world.cursors[:c.world.running] {
		cursor.noteVisits()
	}
	for i := 0; i < len(k.recent); i++ {
		c.comparePage(k.recent[i])
	}
	old := max(len(k.recent)-kept, 0)
	for _, number := range k.recent[:old] {
		k.pages[number].recent = false
	}
	k.recent = slices.Delete(k.recent, 0, old)
	k.makeRecent(k.latest)
}

// compareCopies tells the trackers of every write so far.
func (w *World) compareCopies() {
	for i := 0; i < len(w.copied); i++ {
		for c, j := w.copied[i], 0; j < len(c.copies.listed); j++ {
			c.comparePage(c.copies.listed[j])
		}
	}
}

func (w *World) dropCopies() {
	for _, c := range w.copied {
		k := &c.copies
		for _, number := range k.listed {
			k.spare, k.pages[number] = append(k.spare, k.pages[number].block), copiedPage{}
		}
		k.listed, k.recent = k.listed[:0], k.recent[:0]
	}
	w.copied = w.copied[:0]
}

// BeginWrite precedes a write of e's value that its trackers are not to hear of.
// If it reports true, EndWrite must follow the write.
func (c *Column) BeginWrite(e Handle) (copied bool) {
	inlineGet(func() {
		c.world.RequireSerial()
		c.world.edits++
		if copied = c.hasCopy(e.Index()); copied {
			c.compareValue(e.Index())
		}
	})
	return copied
}

// EndWrite brings the copy of e's value up to date.
func (c *Column) EndWrite(e Handle) { c.memory.Copy(c.copyAt(e.Index()), c.address(e.Index()), 1) }

// expose is for the values that a query is about to give.
func (c *Cursor) expose() {
	for _, column := range c.with[:c.given] {
		if !column.watched {
			continue
		}
		c.exposes = true
		for _, m := range c.Matches {
			column.exposePage(m.Page, m.Live)
		}
	}
}

// noteVisits makes the pages recent that the query has been in since the last call.
func (c *Cursor) noteVisits() {
	if !c.exposes || c.next == 0 {
		return
	}
	for _, column := range c.with[:c.given] {
		for _, m := range c.Matches[c.noted:c.next] {
			column.copies.makeRecent(m.Page)
		}
	}
	c.noted = c.next - 1
}

// exposeAgain is for an entity that may have lost a value and gained another.
func (c *Cursor) exposeAgain(m *Match, index uint32) {
	if m.Live>>(index%PageSize)&1 != 0 {
		for _, column := range c.with[:c.given] {
			column.Expose(index)
		}
	}
}
