package plain

import (
	"reflect"
	"unsafe"
)

// An Arena supplies the slices and maps for copies of one type's values. It cuts
// the slices from a few large blocks. The zero value is ready.
type Arena struct {
	stocks []stock // by the number of the slice or map type
	size   int
	reused bool
	keys   []string // some that its maps have had
}

// A stock is the memory for one slice type, or one map type.
type stock struct {
	blocks []sliceHeader    // len counts the elements that are given out
	maps   []unsafe.Pointer // kept only in an arena that is reset
	next   int              // the block in use, or the first spare map
	total  int              // the elements that the blocks have room for
	each   int              // the bytes in an element
	entry  entry
}

// An entry is room for a key and a value, on their way from one map to another.
type entry struct{ key, value reflect.Value }

// Reset takes back all the memory, so nothing may still use the earlier copies.
// It lets go of what those did not need. Call it before the first copy too, if it
// will be called at all.
func (a *Arena) Reset() {
	a.size, a.reused = 0, true
	for i := range a.stocks {
		s := &a.stocks[i]
		s.blocks, s.maps = keepFirst(s.blocks, s.next+1), keepFirst(s.maps, s.next)
		s.next, s.total = 0, 0
		for j := range s.blocks {
			s.blocks[j].len = 0
			s.total += s.blocks[j].cap
		}
	}
}

func keepFirst[T any](s []T, n int) []T {
	n = min(n, len(s))
	clear(s[n:])
	return s[:n]
}

// Size returns about how many bytes the arena holds.
func (a *Arena) Size() int {
	size := a.size
	for i := range a.stocks {
		size += a.stocks[i].total * a.stocks[i].each
	}
	return size
}

func (a *Arena) stockOf(t *Type) *stock {
	for t.number >= len(a.stocks) {
		a.stocks = append(a.stocks, stock{})
	}
	return &a.stocks[t.number]
}

// elements returns room for n elements of a slice type.
func (a *Arena) elements(t *Type, n int) unsafe.Pointer {
	s := a.stockOf(t)
	if s.next >= len(s.blocks) || s.blocks[s.next].cap-s.blocks[s.next].len < n {
		s.nextBlock(t, n)
	}
	b := &s.blocks[s.next]
	first := t.element(b.data, b.len)
	b.len += n
	return first
}

// nextBlock moves on to an empty block with room for n elements.
func (s *stock) nextBlock(t *Type, n int) {
	if s.next < len(s.blocks) && s.blocks[s.next].len > 0 {
		s.next++
	}
	if s.next == len(s.blocks) {
		s.blocks = append(s.blocks, sliceHeader{})
	}
	if b := &s.blocks[s.next]; b.cap < n {
		s.total -= b.cap
		t.resize(unsafe.Pointer(b), max(n, s.total/4))
		b.len = 0
		s.total, s.each = s.total+b.cap, int(t.elem.size)
	}
}

// The methods below take a nil arena as one that has and keeps nothing.

// spareMap returns a map from before the last reset, or nil.
func (a *Arena) spareMap(t *Type) unsafe.Pointer {
	if a == nil {
		return nil
	}
	if s := a.stockOf(t); s.next < len(s.maps) {
		return s.maps[s.next]
	}
	return nil
}

// noteMap counts the map at p as given out, to hold that many entries.
func (a *Arena) noteMap(t *Type, p unsafe.Pointer, entries int) {
	if a == nil || !a.reused {
		return
	}
	const header, leastEntries = 48, 4 // even the smallest map has eight slots
	a.size += header + max(entries, leastEntries)*t.entrySize()
	s := a.stockOf(t)
	if s.next == len(s.maps) {
		s.maps = append(s.maps, *(*unsafe.Pointer)(p))
	}
	s.next++
}

// borrowEntry takes the stock's entry away, as a map may hold another of its type.
func (a *Arena) borrowEntry(t *Type) (e entry) {
	if a != nil {
		s := a.stockOf(t)
		e, s.entry = s.entry, entry{}
	}
	if !e.key.IsValid() {
		e = entry{reflect.New(t.key.rtype).Elem(), reflect.New(t.elem.rtype).Elem()}
	}
	return e
}

func (a *Arena) returnEntry(t *Type, e entry) {
	if a != nil {
		a.stockOf(t).entry = e
	}
}
