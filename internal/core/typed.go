package core

import (
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
)

// typedColumn is the work that needs the Go type of a column's values. Each
// pointer is to a value of that type.
type typedColumn interface {
	goType() reflect.Type
	allocate(n int) unsafe.Pointer
	// assign makes a deep copy, or with a nil plan a shallow one.
	assign(plan *plain.Type, dst, src unsafe.Pointer)
	copy(dst, src unsafe.Pointer, n int)
	zero(value unsafe.Pointer)
	pointer(value unsafe.Pointer) any
	encode(e *Encoder, d *Def, value unsafe.Pointer)
	decode(l *Loader, d *Def, raw plain.Raw, value unsafe.Pointer) error
	snapshot(c *Column, reuse any) (any, int)
	restore(c *Column, snapshot any)
}

// typed implements [typedColumn] for values of type T.
type typed[T any] struct{}

func (typed[T]) goType() reflect.Type { return reflect.TypeFor[T]() }

func (typed[T]) allocate(n int) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(make([]T, n))) }

func (typed[T]) assign(plan *plain.Type, dst, src unsafe.Pointer) {
	*(*T)(dst) = *(*T)(src)
	if plan != nil {
		plain.Detach(plan, (*T)(dst))
	}
}

func (typed[T]) copy(dst, src unsafe.Pointer, n int) {
	copy(unsafe.Slice((*T)(dst), n), unsafe.Slice((*T)(src), n))
}

func (typed[T]) zero(value unsafe.Pointer) {
	var zero T
	*(*T)(value) = zero
}

func (typed[T]) pointer(value unsafe.Pointer) any { return (*T)(value) }

func (typed[T]) encode(e *Encoder, d *Def, value unsafe.Pointer) { EncodeValue(e, d, (*T)(value)) }

func (typed[T]) decode(l *Loader, d *Def, raw plain.Raw, value unsafe.Pointer) error {
	return DecodeValue(l, d, raw, (*T)(value))
}

func (typed[T]) snapshot(c *Column, reuse any) (any, int) {
	s := Reuse[packed[T]](reuse)
	s.begin(c.count)
	for number, p := range c.pages {
		if p.block != nil {
			s.addBlock(number, p.present, (*[PageSize]T)(p.block))
		} else if p.present != 0 {
			s.addPage(number, p.present)
			for _, box := range c.boxes[number] {
				s.values = append(s.values, *(*T)(box))
			}
		}
	}
	return s, s.finish(c.def)
}

func (typed[T]) restore(c *Column, snapshot any) {
	s := Reuse[packed[T]](snapshot)
	var arena plain.Arena
	values := s.values
	for number := range uint32(max(len(c.pages), len(s.present))) {
		before, present := c.Present(number), s.presentIn(int(number))
		if before|present == 0 {
			continue
		}
		c.restoreBits(number, present)
		if block := c.pages[number].block; block != nil {
			values = unpackBlock(c.def, (*[PageSize]T)(block), before, present, values, &arena)
			continue
		}
		for _, box := range c.boxes[number] {
			*(*T)(box), values = values[0], values[1:]
			plain.DetachAll(c.def.spec.Type, unsafe.Slice((*T)(box), 1), &arena)
		}
	}
}

// restoreBits gives a page room for exactly the present values, and notes the
// entities whose rows no longer fit. A restore ends every pointer, so a page of
// boxes that has filled up becomes a block here.
func (c *Column) restoreBits(number uint32, present uint64) {
	before, count := c.Present(number), bits.OnesCount64(present)
	boxed := before != 0 && c.pages[number].block == nil
	moved := before ^ present
	if boxed && present != 0 && c.wantsBlock(count) {
		moved = before | present
	}
	if moved == 0 {
		return
	}
	if !c.isLoose() {
		c.world.archetypes.displace(number, moved)
	}
	if boxed {
		for left := before & moved; left != 0; left &= left - 1 {
			c.erase(number*PageSize + uint32(bits.TrailingZeros64(left)))
		}
	}
	if c.Present(number) == 0 && present != 0 {
		c.occupy(number, count)
	}
	p := &c.pages[number]
	if p.block == nil {
		for left := present &^ p.present; left != 0; left &= left - 1 {
			c.insertBox(number*PageSize + uint32(bits.TrailingZeros64(left)))
		}
		return
	}
	c.count += count - bits.OnesCount64(p.present)
	p.present = present
	if present == 0 {
		c.vacate(number)
	}
}
