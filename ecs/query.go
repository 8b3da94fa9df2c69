package ecs

import (
	"math/bits"
	"unsafe"

	"github.com/tickwork/tickwork/internal/core"
)

// A Query1 selects the entities that have one component, and gives its value.
// A query is immutable and belongs to no world, so keep it in a package variable.
type Query1[A any] struct{ *filter }

// NewQuery1 returns a query over one component.
func NewQuery1[A any](a Component[A]) Query1[A] {
	return Query1[A]{newFilter(a.def)}
}

// With returns a query that also requires the components.
func (q Query1[A]) With(components ...AnyComponent) Query1[A] {
	return Query1[A]{with(q.filter, components)}
}

// Without returns a query that excludes entities with any of the components.
func (q Query1[A]) Without(components ...AnyComponent) Query1[A] {
	return Query1[A]{without(q.filter, components)}
}

// Each calls visit once for each entity that matched when it began and still
// does, and for no other. visit may spawn, despawn, add, remove and run other
// queries, and each change takes effect at once. The order is that of the
// [Entity] values, so it depends only on saved state. Each does not allocate.
func (q Query1[A]) Each(w *World, visit func(e Entity, a *A)) {
	inlined(func() {
		cursor := w.core().Begin(&q.core, 1)
		for m := cursor.Next(); m != nil; m = cursor.Next() {
			if m.Boxed {
				cursor.Unbox(m)
			}
			aBlock := block(cursor, 0, m)
			entities := cursor.Entities(m)
			for left := m.Live; left != 0; left = m.After(left) {
				j := bits.TrailingZeros64(left) & (core.PageSize - 1)
				var a *A
				if !m.Boxed {
					a = (*A)(unsafe.Add(aBlock, uintptr(j)*unsafe.Sizeof(*a)))
				} else {
					a = (*A)(unboxed(cursor, 0, j))
				}
				visit(Entity(entities.At(j)), a)
			}
		}
		w.core().End(cursor)
	})
}

// A Query2 is a [Query1] that gives two components.
type Query2[A, B any] struct{ *filter }

// NewQuery2 returns a query over two components.
func NewQuery2[A, B any](a Component[A], b Component[B]) Query2[A, B] {
	return Query2[A, B]{newFilter(a.def, b.def)}
}

// With returns a query that also requires the components.
func (q Query2[A, B]) With(components ...AnyComponent) Query2[A, B] {
	return Query2[A, B]{with(q.filter, components)}
}

// Without returns a query that excludes entities with any of the components.
func (q Query2[A, B]) Without(components ...AnyComponent) Query2[A, B] {
	return Query2[A, B]{without(q.filter, components)}
}

// Each visits the matching entities, as [Query1.Each] does.
func (q Query2[A, B]) Each(w *World, visit func(e Entity, a *A, b *B)) {
	inlined(func() {
		cursor := w.core().Begin(&q.core, 2)
		for m := cursor.Next(); m != nil; m = cursor.Next() {
			if m.Boxed {
				cursor.Unbox(m)
			}
			aBlock := block(cursor, 0, m)
			bBlock := block(cursor, 1, m)
			entities := cursor.Entities(m)
			for left := m.Live; left != 0; left = m.After(left) {
				j := bits.TrailingZeros64(left) & (core.PageSize - 1)
				var a *A
				var b *B
				if !m.Boxed {
					a = (*A)(unsafe.Add(aBlock, uintptr(j)*unsafe.Sizeof(*a)))
					b = (*B)(unsafe.Add(bBlock, uintptr(j)*unsafe.Sizeof(*b)))
				} else {
					a = (*A)(unboxed(cursor, 0, j))
					b = (*B)(unboxed(cursor, 1, j))
				}
				visit(Entity(entities.At(j)), a, b)
			}
		}
		w.core().End(cursor)
	})
}

// A Query3 is a [Query1] that gives three components.
type Query3[A, B, C any] struct{ *filter }

// NewQuery3 returns a query over three components.
func NewQuery3[A, B, C any](a Component[A], b Component[B], c Component[C]) Query3[A, B, C] {
	return Query3[A, B, C]{newFilter(a.def, b.def, c.def)}
}

// With returns a query that also requires the components.
func (q Query3[A, B, C]) With(components ...AnyComponent) Query3[A, B, C] {
	return Query3[A, B, C]{with(q.filter, components)}
}

// Without returns a query that excludes entities with any of the components.
func (q Query3[A, B, C]) Without(components ...AnyComponent) Query3[A, B, C] {
	return Query3[A, B, C]{without(q.filter, components)}
}

// Each visits the matching entities, as [Query1.Each] does.
func (q Query3[A, B, C]) Each(w *World, visit func(e Entity, a *A, b *B, c *C)) {
	inlined(func() {
		cursor := w.core().Begin(&q.core, 3)
		for m := cursor.Next(); m != nil; m = cursor.Next() {
			if m.Boxed {
				cursor.Unbox(m)
			}
			aBlock := block(cursor, 0, m)
			bBlock := block(cursor, 1, m)
			cBlock := block(cursor, 2, m)
			entities := cursor.Entities(m)
			for left := m.Live; left != 0; left = m.After(left) {
				j := bits.TrailingZeros64(left) & (core.PageSize - 1)
				var a *A
				var b *B
				var c *C
				if !m.Boxed {
					a = (*A)(unsafe.Add(aBlock, uintptr(j)*unsafe.Sizeof(*a)))
					b = (*B)(unsafe.Add(bBlock, uintptr(j)*unsafe.Sizeof(*b)))
					c = (*C)(unsafe.Add(cBlock, uintptr(j)*unsafe.Sizeof(*c)))
				} else {
					a = (*A)(unboxed(cursor, 0, j))
					b = (*B)(unboxed(cursor, 1, j))
					c = (*C)(unboxed(cursor, 2, j))
				}
				visit(Entity(entities.At(j)), a, b, c)
			}
		}
		w.core().End(cursor)
	})
}

// A Query4 is a [Query1] that gives four components.
type Query4[A, B, C, D any] struct{ *filter }

// NewQuery4 returns a query over four components.
func NewQuery4[A, B, C, D any](a Component[A], b Component[B], c Component[C], d Component[D]) Query4[A, B, C, D] {
	return Query4[A, B, C, D]{newFilter(a.def, b.def, c.def, d.def)}
}

// With returns a query that also requires the components.
func (q Query4[A, B, C, D]) With(components ...AnyComponent) Query4[A, B, C, D] {
	return Query4[A, B, C, D]{with(q.filter, components)}
}

// Without returns a query that excludes entities with any of the components.
func (q Query4[A, B, C, D]) Without(components ...AnyComponent) Query4[A, B, C, D] {
	return Query4[A, B, C, D]{without(q.filter, components)}
}

// Each visits the matching entities, as [Query1.Each] does.
func (q Query4[A, B, C, D]) Each(w *World, visit func(e Entity, a *A, b *B, c *C, d *D)) {
	inlined(func() {
		cursor := w.core().Begin(&q.core, 4)
		for m := cursor.Next(); m != nil; m = cursor.Next() {
			if m.Boxed {
				cursor.Unbox(m)
			}
			aBlock := block(cursor, 0, m)
			bBlock := block(cursor, 1, m)
			cBlock := block(cursor, 2, m)
			dBlock := block(cursor, 3, m)
			entities := cursor.Entities(m)
			for left := m.Live; left != 0; left = m.After(left) {
				j := bits.TrailingZeros64(left) & (core.PageSize - 1)
				var a *A
				var b *B
				var c *C
				var d *D
				if !m.Boxed {
					a = (*A)(unsafe.Add(aBlock, uintptr(j)*unsafe.Sizeof(*a)))
					b = (*B)(unsafe.Add(bBlock, uintptr(j)*unsafe.Sizeof(*b)))
					c = (*C)(unsafe.Add(cBlock, uintptr(j)*unsafe.Sizeof(*c)))
					d = (*D)(unsafe.Add(dBlock, uintptr(j)*unsafe.Sizeof(*d)))
				} else {
					a = (*A)(unboxed(cursor, 0, j))
					b = (*B)(unboxed(cursor, 1, j))
					c = (*C)(unboxed(cursor, 2, j))
					d = (*D)(unboxed(cursor, 3, j))
				}
				visit(Entity(entities.At(j)), a, b, c, d)
			}
		}
		w.core().End(cursor)
	})
}
