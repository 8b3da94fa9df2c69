package core

import (
	"fmt"
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
)

// typed implements [typedColumn] for values of type T.
type typed[T any] struct {
	slab      [][PageSize]T // pages that are allocated and not yet in use
	allocated int
}

// newPage cuts pages from growing slabs, so that a large column is contiguous
// enough for the processor to prefetch and a small one wastes little.
func (t *typed[T]) newPage() unsafe.Pointer {
	if len(t.slab) == 0 {
		t.slab = make([][PageSize]T, 1+t.allocated/8)
		t.allocated += len(t.slab)
	}
	page := &t.slab[0]
	t.slab = t.slab[1:]
	return unsafe.Pointer(page)
}

func (*typed[T]) assign(c *Column, index uint32, value Value) { store(c, index, *(*T)(value.value)) }

func store[T any](c *Column, index uint32, value T) {
	at := At[T](c, index)
	*at = value
	if !c.viewOnly() {
		plain.Detach(c.def.spec.Type, at)
	}
}

func (*typed[T]) zero(c *Column, index uint32) {
	var zero T
	*At[T](c, index) = zero
}

// describe does not follow a view's pointer, which leads into some library's insides.
func (*typed[T]) describe(c *Column, index uint32) string {
	value := *At[T](c, index)
	if c.donburi.rtype.Kind() == reflect.Pointer {
		return fmt.Sprintf("%T %p", value, any(value))
	}
	return fmt.Sprintf("%+v", value)
}

func (*typed[T]) encode(c *Column, e *Encoder, index uint32) { EncodeValue(e, c.def, At[T](c, index)) }

func (*typed[T]) decode(c *Column, l *Loader, index uint32, raw plain.Raw) error {
	return DecodeValue(l, c.def, raw, At[T](c, index))
}

func (*typed[T]) snapshot(c *Column, reuse any) (any, int) {
	s := Reuse[packed[T]](reuse)
	count := 0
	for _, p := range c.pages {
		count += bits.OnesCount64(p.present)
	}
	s.begin(count)
	for number, p := range c.pages {
		s.addBlock(number, p.present, (*[PageSize]T)(p.values))
	}
	return s, s.finish(c.def)
}

func (*typed[T]) restore(c *Column, snapshot any) {
	s := Reuse[packed[T]](snapshot)
	clear(c.occupied)
	values := s.values
	var arena plain.Arena
	for number := range uint32(max(len(c.pages), len(s.present))) {
		var present uint64
		if int(number) < len(s.present) {
			present = s.present[number]
		}
		before := c.Present(number)
		switch {
		case present != 0:
			c.reserve(number)
			c.occupied[number/64] |= 1 << (number % 64)
			values = unpackBlock(c.def, Page[T](c, number), before, present, values, &arena)
		case before != 0:
			clear(Page[T](c, number)[:])
		default:
			continue
		}
		c.pages[number].present = present
		c.world.storage.displace(number, before^present)
	}
}

func (*typed[T]) pointer(c *Column, index uint32) any { return At[T](c, index) }
