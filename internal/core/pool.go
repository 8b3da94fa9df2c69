package core

import (
	"math/bits"
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A Pool holds event payloads or script locals, unboxed, at addresses that do
// not move. Slot numbers are never saved: a value is encoded with its holder.
type Pool struct {
	def    *Def
	memory *untyped.Type
	pages  []unsafe.Pointer // each a block
	taken  []uint64         // by page: a bit for each slot
	free   []uint32
	used   uint32 // the slots below it are taken or in free

	world    *World
	restorer restorer
}

// NewPool returns an empty pool for the values of d.
func NewPool(w *World, d *Def) Pool {
	return Pool{def: d, memory: d.spec.Memory, world: w, restorer: restorer{def: d}}
}

// Put stores a deep copy of a value, which it does not keep, and returns its slot.
func (p *Pool) Put(value unsafe.Pointer) (slot uint32) {
	slot = p.take()
	at := p.At(slot)
	p.memory.Copy(at, untyped.Borrow(value), 1)
	p.def.spec.Type.Detach(at)
	return slot
}

// PutZero stores a zero value, and returns its slot.
func (p *Pool) PutZero() (slot uint32) {
	slot = p.take()
	p.memory.Zero(p.At(slot))
	return slot
}

func (p *Pool) take() (slot uint32) {
	if last := len(p.free) - 1; last >= 0 {
		slot, p.free = p.free[last], p.free[:last]
	} else {
		slot = p.used
		p.used++
		p.reserve(p.used)
	}
	p.taken[slot/PageSize] |= 1 << (slot % PageSize)
	return slot
}

func (p *Pool) reserve(slots uint32) {
	for len(p.pages)*PageSize < int(slots) {
		p.pages, p.taken = append(p.pages, p.memory.New(PageSize)), append(p.taken, 0)
	}
}

// At returns the value in a slot.
func (p *Pool) At(slot uint32) unsafe.Pointer {
	return p.memory.At(p.pages[slot/PageSize], int(slot%PageSize))
}

// Expose is [Pool.At] for code that may write the value.
func (p *Pool) Expose(w *World, slot uint32) unsafe.Pointer {
	if w.watch.on {
		w.watch.add(p, slot)
	}
	return p.At(slot)
}

func (p *Pool) digestPart(e *Encoder, slot uint32) { e.EncodeValue(p.def, p.At(slot)) }

// Pointer is [Pool.At] with the value's Go type.
func (p *Pool) Pointer(slot uint32) any { return p.memory.Pointer(p.At(slot)) }

// Release frees a slot.
func (p *Pool) Release(slot uint32) {
	p.memory.Forget(p.At(slot))
	p.taken[slot/PageSize] &^= 1 << (slot % PageSize)
	p.free = append(p.free, slot)
}

// Prefetch adds up the first bytes in slots, to bring them into the cache.
func (p *Pool) Prefetch(slots []uint32) (sum uint32) {
	if p.memory.Size > 0 {
		for _, slot := range slots {
			sum += uint32(*(*byte)(p.At(slot)))
		}
	}
	return sum
}

// Encode returns the encoded value in a slot.
func (p *Pool) Encode(e *Encoder, slot uint32) plain.Raw { return e.EncodeRaw(p.def, p.At(slot)) }

// Decode reads a saved value into a new slot.
func (p *Pool) Decode(l *Loader, raw plain.Raw) (uint32, error) {
	slot := p.PutZero()
	return slot, l.DecodeValue(p.def, raw, p.At(slot))
}

// Snapshot implements [Store]. It holds only the slots that are taken.
func (p *Pool) Snapshot(reuse any) (any, int) {
	s := Reuse[packed](reuse)
	s.begin(p.memory, int(p.used)-len(p.free))
	for number, taken := range p.taken {
		s.addBlock(number, taken, p.pages[number])
	}
	return s, s.finish(p.def)
}

// Lend implements [Lender].
func (p *Pool) Lend() any { return p }

// Restore implements [Store].
func (p *Pool) Restore(snapshot any) {
	s, pages := sourceOf(snapshot)
	p.used, p.free = uint32(pages*PageSize), p.free[:0]
	p.reserve(p.used)
	for number, before := range p.taken {
		from := s.page(number)
		p.taken[number] = from.present
		p.restorer.block(number, p.pages[number], before, &from)
	}
	p.restorer.finish(p.world)
	// The lowest slots are given out first, which keeps the next snapshot short.
	for number := pages - 1; number >= 0; number-- {
		for left := ^p.taken[number]; left != 0; left &= left - 1 {
			p.free = append(p.free, uint32(number*PageSize+bits.TrailingZeros64(left)))
		}
	}
}
