package ecs

import (
	"math/bits"

	"github.com/tickwork/tickwork/internal/core"
)

// inlined calls loop. Wrapping each Each in it keeps Each small enough to be
// inlined, after which the compiler inlines the loop and the caller's function
// too, so a query costs no call for each entity.
//
// A game's package can inline only those plain functions of core that this package
// has inlined itself, in code that is not generic. [filter.Entities] does so for
// all that the loops use.
func inlined(loop func()) { loop() }

// A Query1 selects the entities that have one component, and gives its value.
// A query is immutable and belongs to no world, so keep it in a package variable.
type Query1[A any] struct{ filter }

// NewQuery1 returns a query over one component.
func NewQuery1[A any](a Component[A]) Query1[A] {
	return Query1[A]{newFilter(a.def)}
}

// With returns a query that also requires the components.
func (q Query1[A]) With(components ...AnyComponent) Query1[A] {
	return Query1[A]{q.with(components)}
}

// Without returns a query that excludes entities with any of the components.
func (q Query1[A]) Without(components ...AnyComponent) Query1[A] {
	return Query1[A]{q.without(components)}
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
			aBlock := core.BlockOf[A](cursor, 0, m)
			entities := cursor.Entities(m)
			for left := m.Live; left != 0; left = m.After(left) {
				j := bits.TrailingZeros64(left) & (core.PageSize - 1)
				var a *A
				if !m.Boxed {
					a = aBlock.At(j)
				} else {
					a = core.Unboxed[A](cursor, 0, j)
				}
				visit(Entity(entities.At(j)), a)
			}
		}
		w.core().End(cursor)
	})
}

// A Query2 is a [Query1] that gives two components.
type Query2[A, B any] struct{ filter }

// NewQuery2 returns a query over two components.
func NewQuery2[A, B any](a Component[A], b Component[B]) Query2[A, B] {
	return Query2[A, B]{newFilter(a.def, b.def)}
}

// With returns a query that also requires the components.
func (q Query2[A, B]) With(components ...AnyComponent) Query2[A, B] {
	return Query2[A, B]{q.with(components)}
}

// Without returns a query that excludes entities with any of the components.
func (q Query2[A, B]) Without(components ...AnyComponent) Query2[A, B] {
	return Query2[A, B]{q.without(components)}
}

// Each visits the matching entities, as [Query1.Each] does.
func (q Query2[A, B]) Each(w *World, visit func(e Entity, a *A, b *B)) {
	inlined(func() {
		cursor := w.core().Begin(&q.core, 2)
		for m := cursor.Next(); m != nil; m = cursor.Next() {
			if m.Boxed {
				cursor.Unbox(m)
			}
			aBlock := core.BlockOf[A](cursor, 0, m)
			bBlock := core.BlockOf[B](cursor, 1, m)
			entities := cursor.Entities(m)
			for left := m.Live; left != 0; left = m.After(left) {
				j := bits.TrailingZeros64(left) & (core.PageSize - 1)
				var a *A
				var b *B
				if !m.Boxed {
					a, b = aBlock.At(j), bBlock.At(j)
				} else {
					a, b = core.Unboxed[A](cursor, 0, j), core.Unboxed[B](cursor, 1, j)
				}
				visit(Entity(entities.At(j)), a, b)
			}
		}
		w.core().End(cursor)
	})
}

// A Query3 is a [Query1] that gives three components.
type Query3[A, B, C any] struct{ filter }

// NewQuery3 returns a query over three components.
func NewQuery3[A, B, C any](a Component[A], b Component[B], c Component[C]) Query3[A, B, C] {
	return Query3[A, B, C]{newFilter(a.def, b.def, c.def)}
}

// With returns a query that also requires the components.
func (q Query3[A, B, C]) With(components ...AnyComponent) Query3[A, B, C] {
	return Query3[A, B, C]{q.with(components)}
}

// Without returns a query that excludes entities with any of the components.
func (q Query3[A, B, C]) Without(components ...AnyComponent) Query3[A, B, C] {
	return Query3[A, B, C]{q.without(components)}
}

// Each visits the matching entities, as [Query1.Each] does.
func (q Query3[A, B, C]) Each(w *World, visit func(e Entity, a *A, b *B, c *C)) {
	inlined(func() {
		cursor := w.core().Begin(&q.core, 3)
		for m := cursor.Next(); m != nil; m = cursor.Next() {
			if m.Boxed {
				cursor.Unbox(m)
			}
			aBlock := core.BlockOf[A](cursor, 0, m)
			bBlock := core.BlockOf[B](cursor, 1, m)
			cBlock := core.BlockOf[C](cursor, 2, m)
			entities := cursor.Entities(m)
			for left := m.Live; left != 0; left = m.After(left) {
				j := bits.TrailingZeros64(left) & (core.PageSize - 1)
				var a *A
				var b *B
				var c *C
				if !m.Boxed {
					a, b, c = aBlock.At(j), bBlock.At(j), cBlock.At(j)
				} else {
					a, b, c = core.Unboxed[A](cursor, 0, j), core.Unboxed[B](cursor, 1, j), core.Unboxed[C](cursor, 2, j)
				}
				visit(Entity(entities.At(j)), a, b, c)
			}
		}
		w.core().End(cursor)
	})
}

// A Query4 is a [Query1] that gives four components.
type Query4[A, B, C, D any] struct{ filter }

// NewQuery4 returns a query over four components.
func NewQuery4[A, B, C, D any](a Component[A], b Component[B], c Component[C], d Component[D]) Query4[A, B, C, D] {
	return Query4[A, B, C, D]{newFilter(a.def, b.def, c.def, d.def)}
}

// With returns a query that also requires the components.
func (q Query4[A, B, C, D]) With(components ...AnyComponent) Query4[A, B, C, D] {
	return Query4[A, B, C, D]{q.with(components)}
}

// Without returns a query that excludes entities with any of the components.
func (q Query4[A, B, C, D]) Without(components ...AnyComponent) Query4[A, B, C, D] {
	return Query4[A, B, C, D]{q.without(components)}
}

// Each visits the matching entities, as [Query1.Each] does.
func (q Query4[A, B, C, D]) Each(w *World, visit func(e Entity, a *A, b *B, c *C, d *D)) {
	inlined(func() {
		cursor := w.core().Begin(&q.core, 4)
		for m := cursor.Next(); m != nil; m = cursor.Next() {
			if m.Boxed {
				cursor.Unbox(m)
			}
			aBlock := core.BlockOf[A](cursor, 0, m)
			bBlock := core.BlockOf[B](cursor, 1, m)
			cBlock := core.BlockOf[C](cursor, 2, m)
			dBlock := core.BlockOf[D](cursor, 3, m)
			entities := cursor.Entities(m)
			for left := m.Live; left != 0; left = m.After(left) {
				j := bits.TrailingZeros64(left) & (core.PageSize - 1)
				var a *A
				var b *B
				var c *C
				var d *D
				if !m.Boxed {
					a, b, c, d = aBlock.At(j), bBlock.At(j), cBlock.At(j), dBlock.At(j)
				} else {
					a, b, c, d = core.Unboxed[A](cursor, 0, j), core.Unboxed[B](cursor, 1, j), core.Unboxed[C](cursor, 2, j), core.Unboxed[D](cursor, 3, j)
				}
				visit(Entity(entities.At(j)), a, b, c, d)
			}
		}
		w.core().End(cursor)
	})
}
