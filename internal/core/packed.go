package core

import (
	"math/bits"
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/untyped"
)

// packed is the snapshot of a column, a pool or a resource: deep copies of the
// values, in order and with no gaps.
type packed struct {
	present []uint64 // by page: a bit for each value. The last is not zero
	values  untyped.Slice
	arena   plain.Arena
}

const fullPage = ^uint64(0)

// spareBytes is how much unused memory a store keeps without a second thought.
const spareBytes = 64 << 10

// begin empties s and makes room for count values. It keeps the room that it has,
// unless that is far too much, or was for another type.
func (s *packed) begin(t *untyped.Type, count int) {
	switch room := s.values.Cap(); {
	case s.values.Type() != t:
		*s = packed{values: t.Slice(count)}
	case room == 0:
		s.values = t.Slice(count)
	case room < count || room > 2*count && s.values.Bytes() > spareBytes:
		s.values = t.Slice(count + count/8)
	}
	s.present = s.present[:0]
	s.values.Reset()
	s.arena.Reset()
}

// addPage notes which values of a page follow. Pages come in rising order.
func (s *packed) addPage(number int, present uint64) {
	for len(s.present) < number {
		s.present = append(s.present, 0)
	}
	s.present = append(s.present, present)
}

func (s *packed) addBlock(number int, present uint64, block unsafe.Pointer) {
	if present != 0 {
		s.addPage(number, present)
	}
	if present == fullPage {
		s.values.Append(block, PageSize)
		return
	}
	for present != 0 {
		first, n := takeRun(&present)
		s.values.Append(s.values.Type().At(block, first), n)
	}
}

// takeRun clears the lowest run of set bits, and returns its start and length.
func takeRun(set *uint64) (first, n int) {
	first = bits.TrailingZeros64(*set)
	carried := *set + *set&-*set
	*set &= carried
	return first, bits.TrailingZeros64(carried) - first
}

// finish makes the copies deep, and returns the bytes that s holds.
func (s *packed) finish(d *Def) int {
	d.spec.Type.DetachAll(s.values.At(0), s.values.Len(), &s.arena)
	return BufferSize(s.present) + s.values.Bytes() + s.arena.Size()
}

func (s *packed) presentIn(number int) uint64 {
	if number < len(s.present) {
		return s.present[number]
	}
	return 0
}

// EachText implements [TextHolder].
func (s *packed) EachText(t *plain.Type, visit func(string)) {
	t.EachText(s.values.At(0), s.values.Len(), visit)
}

// A source gives the pages of a snapshot, or of another world's store, in rising order.
type source struct {
	packed *packed
	next   int // of its values
	column *Column
	pool   *Pool
}

// sourceOf takes what [Store.Restore] is given.
func sourceOf(from any) (s source, pages int) {
	switch from := from.(type) {
	case *packed:
		return source{packed: from}, len(from.present)
	case *Column:
		return source{column: from}, len(from.pages)
	case *Pool:
		pages = len(from.taken)
		for pages > 0 && from.taken[pages-1] == 0 {
			pages--
		}
		return source{pool: from}, pages
	}
	return s, 0
}

func (s *source) page(number int) (p sourcePage) {
	switch {
	case s.packed != nil && s.packed.presentIn(number) != 0:
		p.present, p.row = s.packed.present[number], s.packed.values.At(s.next)
		s.next += bits.OnesCount64(p.present)
		if p.present == fullPage {
			p.block = p.row
		}
	case s.column != nil && s.column.Present(uint32(number)) != 0:
		if p.present, p.block = s.column.pages[number].present, s.column.pages[number].block; p.block == nil {
			p.boxes = s.column.boxes[number]
		}
	case s.pool != nil && number < len(s.pool.taken):
		p.present, p.block = s.pool.taken[number], s.pool.pages[number]
	}
	return p
}
