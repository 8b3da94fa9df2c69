package core

import (
	"math/bits"

	"github.com/tickwork/tickwork/internal/plain"
)

// A Pool holds event payloads or script locals, unboxed, at addresses that do
// not move. Slot numbers are never saved: a value is encoded with its holder.
type Pool[T any] struct {
	def   *Def
	pages []*[PageSize]T
	taken []uint64 // by page: a bit for each slot
	free  []uint32
	used  uint32 // the slots below it are taken or in free
}

// Values is the part of a [Pool] that does not depend on its type.
type Values interface {
	// Release zeroes a slot and frees it.
	Release(slot uint32)
	// Pointer returns the *T in a slot.
	Pointer(slot uint32) any
	// Prefetch adds up the first bytes in slots, to bring them into the cache.
	Prefetch(slots []uint32) (sum uint32)
	// Encode returns the encoded value in a slot.
	Encode(e *Encoder, slot uint32) plain.Raw
	// Decode reads a saved value into a new slot.
	Decode(l *Loader, raw plain.Raw) (slot uint32, err error)
}

// NewPool returns an empty pool for the values of d.
func NewPool[T any](d *Def) Pool[T] { return Pool[T]{def: d} }

// Put stores a deep copy of value and returns its slot.
func (p *Pool[T]) Put(value T) (slot uint32) {
	if last := len(p.free) - 1; last >= 0 {
		slot, p.free = p.free[last], p.free[:last]
	} else {
		slot = p.used
		p.used++
		p.reserve(p.used)
	}
	p.taken[slot/PageSize] |= 1 << (slot % PageSize)
	at := p.At(slot)
	*at = value
	plain.Detach(p.def.spec.Type, at)
	return slot
}

func (p *Pool[T]) reserve(slots uint32) {
	for len(p.pages)*PageSize < int(slots) {
		p.pages, p.taken = append(p.pages, new([PageSize]T)), append(p.taken, 0)
	}
}

// At returns the value in a slot.
func (p *Pool[T]) At(slot uint32) *T { return &p.pages[slot/PageSize][slot%PageSize] }

// Expose is [Pool.At] for code that may write the value.
func (p *Pool[T]) Expose(w *World, slot uint32) *T {
	if w.watch.on {
		w.watch.add(p, slot)
	}
	return p.At(slot)
}

func (p *Pool[T]) digestPart(e *Encoder, slot uint32) { EncodeValue(e, p.def, p.At(slot)) }

// Release implements [Values].
func (p *Pool[T]) Release(slot uint32) {
	var zero T
	*p.At(slot) = zero
	p.taken[slot/PageSize] &^= 1 << (slot % PageSize)
	p.free = append(p.free, slot)
}

// Pointer implements [Values].
func (p *Pool[T]) Pointer(slot uint32) any { return p.At(slot) }

// Prefetch implements [Values].
func (p *Pool[T]) Prefetch(slots []uint32) (sum uint32) {
	for _, slot := range slots {
		sum += uint32(firstByte(p.At(slot)))
	}
	return sum
}

// Encode implements [Values].
func (p *Pool[T]) Encode(e *Encoder, slot uint32) plain.Raw {
	return EncodeRaw(e, p.def, p.At(slot))
}

// Decode implements [Values].
func (p *Pool[T]) Decode(l *Loader, raw plain.Raw) (uint32, error) {
	var zero T
	slot := p.Put(zero)
	return slot, DecodeValue(l, p.def, raw, p.At(slot))
}

// Snapshot implements [Store]. It holds only the slots that are taken.
func (p *Pool[T]) Snapshot(reuse any) (any, int) {
	s := Reuse[packed[T]](reuse)
	s.begin(int(p.used) - len(p.free))
	for number, taken := range p.taken {
		s.addBlock(number, taken, p.pages[number])
	}
	return s, s.finish(p.def)
}

// Restore implements [Store].
func (p *Pool[T]) Restore(snapshot any) {
	s := Reuse[packed[T]](snapshot)
	var arena plain.Arena
	values := s.values
	p.used, p.free = uint32(len(s.present)*PageSize), p.free[:0]
	p.reserve(p.used)
	for number, before := range p.taken {
		p.taken[number] = s.presentIn(number)
		values = unpackBlock(p.def, p.pages[number], before, p.taken[number], values, &arena)
	}
	// The lowest slots are given out first, which keeps the next snapshot short.
	for number := len(s.present) - 1; number >= 0; number-- {
		for left := ^s.present[number]; left != 0; left &= left - 1 {
			p.free = append(p.free, uint32(number*PageSize+bits.TrailingZeros64(left)))
		}
	}
}
