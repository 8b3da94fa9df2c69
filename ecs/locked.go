package ecs

import "unsafe"

// These are functions, and not methods of the queries, so that a game compiles only those that it calls.

// Locked1 is a faster [Query1.Each] in which no entity comes or goes. Until it returns, a
// Spawn, Despawn, Add, Set or Remove panics. visit may write values, Replace them, move
// entities, send events and run other queries.
//
// The world remembers where the values are until an entity gains or loses one of the
// query's components. It allocates only while that list grows.
func Locked1[A any](w *World, q Query1[A], visit func(e Entity, a *A)) {
	inlined(func() {
		cursor, spans := w.core().Lock(&q.core, 1)
		for i := range spans {
			s := &spans[i]
			enter(cursor, s)
			listed, as := s.Listed, s.Values[0]
			for _, j := range s.Order {
				var a *A
				if listed {
					a = (*A)(inList(as, j))
				} else {
					a = (*A)(unsafe.Add(as, uintptr(j)*unsafe.Sizeof(*a)))
				}
				visit(entityAt(cursor, s, j), a)
			}
		}
		w.core().End(cursor)
	})
}

// Locked2 is [Locked1] for a [Query2].
func Locked2[A, B any](w *World, q Query2[A, B], visit func(e Entity, a *A, b *B)) {
	inlined(func() {
		cursor, spans := w.core().Lock(&q.core, 2)
		for i := range spans {
			s := &spans[i]
			enter(cursor, s)
			listed, as, bs := s.Listed, s.Values[0], s.Values[1]
			for _, j := range s.Order {
				var a *A
				var b *B
				if listed {
					a = (*A)(inList(as, j))
					b = (*B)(inList(bs, j))
				} else {
					a = (*A)(unsafe.Add(as, uintptr(j)*unsafe.Sizeof(*a)))
					b = (*B)(unsafe.Add(bs, uintptr(j)*unsafe.Sizeof(*b)))
				}
				visit(entityAt(cursor, s, j), a, b)
			}
		}
		w.core().End(cursor)
	})
}

// Locked3 is [Locked1] for a [Query3].
func Locked3[A, B, C any](w *World, q Query3[A, B, C], visit func(e Entity, a *A, b *B, c *C)) {
	inlined(func() {
		cursor, spans := w.core().Lock(&q.core, 3)
		for i := range spans {
			s := &spans[i]
			enter(cursor, s)
			listed, as, bs, cs := s.Listed, s.Values[0], s.Values[1], s.Values[2]
			for _, j := range s.Order {
				var a *A
				var b *B
				var c *C
				if listed {
					a = (*A)(inList(as, j))
					b = (*B)(inList(bs, j))
					c = (*C)(inList(cs, j))
				} else {
					a = (*A)(unsafe.Add(as, uintptr(j)*unsafe.Sizeof(*a)))
					b = (*B)(unsafe.Add(bs, uintptr(j)*unsafe.Sizeof(*b)))
					c = (*C)(unsafe.Add(cs, uintptr(j)*unsafe.Sizeof(*c)))
				}
				visit(entityAt(cursor, s, j), a, b, c)
			}
		}
		w.core().End(cursor)
	})
}

// Locked4 is [Locked1] for a [Query4].
func Locked4[A, B, C, D any](w *World, q Query4[A, B, C, D], visit func(e Entity, a *A, b *B, c *C, d *D)) {
	inlined(func() {
		cursor, spans := w.core().Lock(&q.core, 4)
		for i := range spans {
			s := &spans[i]
			enter(cursor, s)
			listed, as, bs, cs, ds := s.Listed, s.Values[0], s.Values[1], s.Values[2], s.Values[3]
			for _, j := range s.Order {
				var a *A
				var b *B
				var c *C
				var d *D
				if listed {
					a = (*A)(inList(as, j))
					b = (*B)(inList(bs, j))
					c = (*C)(inList(cs, j))
					d = (*D)(inList(ds, j))
				} else {
					a = (*A)(unsafe.Add(as, uintptr(j)*unsafe.Sizeof(*a)))
					b = (*B)(unsafe.Add(bs, uintptr(j)*unsafe.Sizeof(*b)))
					c = (*C)(unsafe.Add(cs, uintptr(j)*unsafe.Sizeof(*c)))
					d = (*D)(unsafe.Add(ds, uintptr(j)*unsafe.Sizeof(*d)))
				}
				visit(entityAt(cursor, s, j), a, b, c, d)
			}
		}
		w.core().End(cursor)
	})
}
