package core

import (
	"math/bits"

	"github.com/tickwork/tickwork/internal/plain"
)

// packed is the snapshot of a column, a pool or a resource: deep copies of the
// values, in order and with no gaps.
type packed[T any] struct {
	present []uint64 // by page: a bit for each value. The last is not zero
	values  []T
	arena   plain.Arena
}

const fullPage = ^uint64(0)

// begin empties s and makes room for count values. It keeps the room that it has,
// unless that is far too much.
func (s *packed[T]) begin(count int) {
	switch room := cap(s.values); {
	case room == 0:
		s.values = make([]T, 0, count)
	case room < count || room > 2*count && BufferSize(s.values) > spareBytes:
		s.values = make([]T, 0, count+count/8)
	}
	s.present, s.values = s.present[:0], s.values[:0]
	s.arena.Reset()
}

// addPage notes which values of a page follow. Pages come in rising order.
func (s *packed[T]) addPage(number int, present uint64) {
	for len(s.present) < number {
		s.present = append(s.present, 0)
	}
	s.present = append(s.present, present)
}

func (s *packed[T]) addBlock(number int, present uint64, block *[PageSize]T) {
	if present == 0 {
		return
	}
	s.addPage(number, present)
	if present == fullPage {
		s.values = append(s.values, block[:]...)
		return
	}
	values := s.values
	for ; present != 0; present &= present - 1 {
		values = append(values, block[bits.TrailingZeros64(present)%PageSize])
	}
	s.values = values
}

// finish makes the copies deep, and returns the bytes that s holds.
func (s *packed[T]) finish(d *Def) int {
	plain.DetachAll(d.spec.Type, s.values, &s.arena)
	return BufferSize(s.present) + BufferSize(s.values) + s.arena.Size()
}

func (s *packed[T]) presentIn(number int) uint64 {
	if number < len(s.present) {
		return s.present[number]
	}
	return 0
}

// unpackBlock fills the present slots of a block from values, zeroes the others
// that held something before, and returns the values that are left. It makes new
// slices and maps: the game may have pointed the old ones at a table of its own.
func unpackBlock[T any](d *Def, block *[PageSize]T, before, present uint64, values []T, arena *plain.Arena) []T {
	var zero T
	for gone := before &^ present; gone != 0; gone &= gone - 1 {
		block[bits.TrailingZeros64(gone)%PageSize] = zero
	}
	switch present {
	case 0:
		return values
	case fullPage:
		values = values[copy(block[:], values):]
	default:
		for ; present != 0; present &= present - 1 {
			block[bits.TrailingZeros64(present)%PageSize], values = values[0], values[1:]
		}
	}
	plain.DetachAll(d.spec.Type, block[:], arena)
	return values
}

// spareBytes is how much unused memory a store keeps without a second thought.
const spareBytes = 64 << 10
