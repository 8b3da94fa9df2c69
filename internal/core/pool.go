package core

import "github.com/tickwork/tickwork/internal/plain"

// A Pool holds event payloads or script locals, unboxed, at addresses that do
// not move. Slot numbers are never saved: a value is encoded with its holder.
type Pool[T any] struct {
	def   *Def
	pages []*[PageSize]T
	free  []uint32
	used  uint32 // the slots below it are taken or in free
}

// Values is the part of a [Pool] that does not depend on its type.
type Values interface {
	// Release zeroes a slot and frees it.
	Release(slot uint32)
	// Pointer returns the *T in a slot.
	Pointer(slot uint32) any
	// Peek returns the first byte in a slot, to bring it into the cache.
	Peek(slot uint32) byte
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
	at := p.At(slot)
	*at = value
	plain.Detach(p.def.spec.Type, at)
	return slot
}

func (p *Pool[T]) reserve(slots uint32) {
	for len(p.pages)*PageSize < int(slots) {
		p.pages = append(p.pages, new([PageSize]T))
	}
}

// At returns the value in a slot.
func (p *Pool[T]) At(slot uint32) *T { return &p.pages[slot/PageSize][slot%PageSize] }

// Release implements [Values].
func (p *Pool[T]) Release(slot uint32) {
	var zero T
	*p.At(slot) = zero
	p.free = append(p.free, slot)
}

// Pointer implements [Values].
func (p *Pool[T]) Pointer(slot uint32) any { return p.At(slot) }

// Peek implements [Values].
func (p *Pool[T]) Peek(slot uint32) byte { return firstByte(p.At(slot)) }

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

// Snapshot implements [Store].
func (p *Pool[T]) Snapshot(reuse any) (any, int) {
	s := Reuse[Pool[T]](reuse)
	s.used = p.used
	s.reserve(p.used)
	size := CopySlice(&s.free, p.free) + len(s.pages)*sizeOf[[PageSize]T]()
	for i := 0; i*PageSize < int(p.used); i++ {
		size += snapshotPage(p.def.spec.Type, s.pages[i], p.pages[i])
	}
	return s, size
}

// Restore implements [Store].
func (p *Pool[T]) Restore(snapshot any) {
	s := Reuse[Pool[T]](snapshot)
	p.reserve(s.used)
	for i := 0; i*PageSize < int(max(p.used, s.used)); i++ {
		if i*PageSize < int(s.used) {
			restorePage(p.def.spec.Type, p.pages[i], s.pages[i])
		} else {
			clear(p.pages[i][:])
		}
	}
	p.used = s.used
	CopySlice(&p.free, s.free)
}

// snapshotPage reuses the slices and maps in dst, which only the snapshot has.
func snapshotPage[T any](t *plain.Type, dst, src *[PageSize]T) (held int) {
	if t.Flat() {
		copy(dst[:], src[:])
		return 0
	}
	for i := range src {
		held += plain.Copy(t, &dst[i], &src[i])
	}
	return held
}

// restorePage makes new slices and maps: the game may have pointed the live
// ones at a table of its own, which must not be overwritten.
func restorePage[T any](t *plain.Type, dst, src *[PageSize]T) {
	copy(dst[:], src[:])
	if !t.Flat() {
		for i := range dst {
			plain.Detach(t, &dst[i])
		}
	}
}
