package ecs

import (
	"unsafe"

	"github.com/tickwork/tickwork/internal/core"
)

// A Run is the entities whose values a call of [Slices1] gives. It is valid during that call.
type Run struct {
	first       uint32
	n           int
	generations *uint32
}

// Len returns the number of entities, which is the length of each slice.
func (r Run) Len() int { return r.n }

// At returns the entity whose values are at index i of the slices.
func (r Run) At(i int) Entity {
	return Entity(core.MakeHandle(r.first+uint32(i), unsafe.Slice(r.generations, r.n)[i]))
}

// Slices1 is [Locked1] that gives each run of neighbouring values as a slice. It is the
// fastest loop over entities that were spawned together. Among many gaps the runs are
// short, and Locked1 is faster.
//
// Where a run ends depends on the layout of memory, which is not saved. So no result may
// depend on it: treat each entity alike, and keep one sum for the whole query.
func Slices1[A any](w *World, q Query1[A], visit func(run Run, a []A)) {
	inlined(func() {
		cursor, spans := w.core().Lock(&q.core, 1)
		for i := 0; i < len(spans); i += 1 + int(spans[i].Joined) {
			s := &spans[i]
			for left := enter(cursor, s); left != 0; {
				j, n := takeRun(s, &left)
				a := (*A)(valueAt(s, 0, j, unsafe.Sizeof(*new(A))))
				visit(runAt(cursor, s, j, n), unsafe.Slice(a, n))
			}
		}
		w.core().End(cursor)
	})
}

// Slices2 is [Slices1] for a [Query2].
func Slices2[A, B any](w *World, q Query2[A, B], visit func(run Run, a []A, b []B)) {
	inlined(func() {
		cursor, spans := w.core().Lock(&q.core, 2)
		for i := 0; i < len(spans); i += 1 + int(spans[i].Joined) {
			s := &spans[i]
			for left := enter(cursor, s); left != 0; {
				j, n := takeRun(s, &left)
				a := (*A)(valueAt(s, 0, j, unsafe.Sizeof(*new(A))))
				b := (*B)(valueAt(s, 1, j, unsafe.Sizeof(*new(B))))
				visit(runAt(cursor, s, j, n), unsafe.Slice(a, n), unsafe.Slice(b, n))
			}
		}
		w.core().End(cursor)
	})
}

// Slices3 is [Slices1] for a [Query3].
func Slices3[A, B, C any](w *World, q Query3[A, B, C], visit func(run Run, a []A, b []B, c []C)) {
	inlined(func() {
		cursor, spans := w.core().Lock(&q.core, 3)
		for i := 0; i < len(spans); i += 1 + int(spans[i].Joined) {
			s := &spans[i]
			for left := enter(cursor, s); left != 0; {
				j, n := takeRun(s, &left)
				a := (*A)(valueAt(s, 0, j, unsafe.Sizeof(*new(A))))
				b := (*B)(valueAt(s, 1, j, unsafe.Sizeof(*new(B))))
				c := (*C)(valueAt(s, 2, j, unsafe.Sizeof(*new(C))))
				visit(runAt(cursor, s, j, n), unsafe.Slice(a, n), unsafe.Slice(b, n), unsafe.Slice(c, n))
			}
		}
		w.core().End(cursor)
	})
}

// Slices4 is [Slices1] for a [Query4].
func Slices4[A, B, C, D any](w *World, q Query4[A, B, C, D], visit func(run Run, a []A, b []B, c []C, d []D)) {
	inlined(func() {
		cursor, spans := w.core().Lock(&q.core, 4)
		for i := 0; i < len(spans); i += 1 + int(spans[i].Joined) {
			s := &spans[i]
			for left := enter(cursor, s); left != 0; {
				j, n := takeRun(s, &left)
				a := (*A)(valueAt(s, 0, j, unsafe.Sizeof(*new(A))))
				b := (*B)(valueAt(s, 1, j, unsafe.Sizeof(*new(B))))
				c := (*C)(valueAt(s, 2, j, unsafe.Sizeof(*new(C))))
				d := (*D)(valueAt(s, 3, j, unsafe.Sizeof(*new(D))))
				visit(runAt(cursor, s, j, n), unsafe.Slice(a, n), unsafe.Slice(b, n), unsafe.Slice(c, n), unsafe.Slice(d, n))
			}
		}
		w.core().End(cursor)
	})
}
