package core

import (
	"math/bits"
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A sourcePage is the values of one page, in a snapshot or in another world.
type sourcePage struct {
	present uint64
	// One of these is set.
	block unsafe.Pointer   // by bit
	row   unsafe.Pointer   // with no gaps
	boxes []unsafe.Pointer // likewise
}

// at returns the value at a bit.
func (p *sourcePage) at(t *untyped.Type, bit int) unsafe.Pointer {
	switch {
	case p.block != nil:
		return t.At(p.block, bit)
	case p.row != nil:
		return t.At(p.row, rank(p.present, uint32(bit)))
	}
	return p.boxes[rank(p.present, uint32(bit))]
}

// A restorer writes the values of one store in a restore. It never writes to a slice or
// a map, but leaves alone those that are equal: see [plain.Type.DetachLike].
type restorer struct {
	def *Def
	// exact has it find which values differ. Otherwise it copies those that are flat
	// unseen, which is as quick as comparing them.
	exact bool

	made    [][]unsafe.Pointer // by page: the references of each value in turn
	used    bool               // since memory was last let go of
	listed  bool               // in the world's restorers
	scratch unsafe.Pointer
	arena   plain.Arena
}

// block makes a block equal to a page, and returns the values that may have changed.
// It forgets the others that it held before.
func (r *restorer) block(number int, block unsafe.Pointer, before uint64, from *sourcePage) (changed uint64) {
	t := r.def.spec.Memory
	for gone := before &^ from.present; gone != 0 && !t.PointerFree; gone &= gone - 1 {
		t.Forget(t.At(block, bits.TrailingZeros64(gone)))
	}
	flat := r.def.spec.Type.Flat()
	switch {
	case flat && from.block != nil && bits.OnesCount64(from.present) > fewValues:
		return r.run(block, from.block, PageSize) & from.present
	case flat && from.boxes == nil:
		for left := from.present; left != 0; {
			first, n := takeRun(&left)
			changed |= r.run(t.At(block, first), from.at(t, first), n) << first
		}
	default:
		for left := from.present; left != 0; left &= left - 1 {
			bit := bits.TrailingZeros64(left)
			changed |= r.value(number, bit, t.At(block, bit), from.at(t, bit)) << bit
		}
	}
	return changed
}

// run copies up to 64 flat values in a row, and returns a bit for each that may have changed.
func (r *restorer) run(dst, src unsafe.Pointer, n int) (changed uint64) {
	const group = 8
	t := r.def.spec.Memory
	if r.exact && untyped.SameBytes(dst, src, uintptr(n)*t.Size) {
		return 0
	}
	if !r.exact || n == 1 {
		t.Copy(dst, src, n)
		return fullPage >> (PageSize - n)
	}
	step := 1
	if n > group {
		step = group
	}
	for i := 0; i < n; i += step {
		if a, b, n := t.At(dst, i), t.At(src, i), min(step, n-i); !untyped.SameBytes(a, b, uintptr(n)*t.Size) {
			changed |= r.run(a, b, n) << i
		}
	}
	return changed
}

// value makes a deep copy of one value, and returns 1 if that may have changed it.
func (r *restorer) value(number, bit int, dst, src unsafe.Pointer) (changed uint64) {
	t, plan := r.def.spec.Memory, r.def.spec.Type
	if plan.Flat() {
		return r.run(dst, src, 1)
	}
	n := plan.References()
	if number >= len(r.made) || len(r.made[number]) < (bit+1)*n {
		r.grow(number, bit)
	}
	t.Copy(r.scratch, src, 1)
	plan.DetachLike(r.scratch, dst, r.made[number][bit*n:], &r.arena)
	if untyped.SameBytes(dst, r.scratch, t.Size) {
		return 0
	}
	t.Copy(dst, r.scratch, 1)
	return 1
}

func (r *restorer) grow(number, bit int) {
	if r.scratch == nil {
		r.scratch = r.def.spec.Memory.New(1)
	}
	if bit > 0 { // a resource has only one value
		bit = PageSize - 1
	}
	Extend(&r.made, number+1)
	Extend(&r.made[number], (bit+1)*r.def.spec.Type.References())
}

// finish ends the restore of a store.
func (r *restorer) finish(w *World) {
	if r.scratch == nil {
		return
	}
	r.def.spec.Memory.Forget(r.scratch)
	r.arena.Release()
	if !r.listed {
		r.listed, w.restorers = true, append(w.restorers, r)
	}
	r.used = true
}

// release lets go of what no recent restore has needed.
func (r *restorer) release() {
	if !r.used {
		r.made = nil
	}
	r.used = false
}
