package ecs

import "unsafe"

// Parallel1 calls visit for each entity that matches, on as many cores as GOMAXPROCS
// allows, and returns when all are done. The result has the same bits on any number.
//
// visit may write its own entity's values, and nothing else: tickvet checks that. It reads
// the rest with [Read] and [ReadResource], and leaves other changes to the [Job]. Those are
// made before Parallel1 returns, in the order of the entities that asked for them.
//
// If visit panics, no such change is made, and Parallel1 panics with an error that has the
// cause, entity and line of the first in that order. Some later entities will have been
// visited, the same ones on every machine.
//
// Waking a core takes tens of microseconds, so it pays for work that takes far longer. It
// allocates only while its buffers grow, or if visit captures a variable.
func Parallel1[A any](w *World, q Query1[A], visit func(job *Job, e Entity, a *A)) {
	w.core().Parallel(&q.core, 1, unsafe.Pointer(&visit))
}

// Parallel2 is [Parallel1] for a [Query2].
func Parallel2[A, B any](w *World, q Query2[A, B], visit func(job *Job, e Entity, a *A, b *B)) {
	w.core().Parallel(&q.core, 2, unsafe.Pointer(&visit))
}

// Parallel3 is [Parallel1] for a [Query3].
func Parallel3[A, B, C any](w *World, q Query3[A, B, C], visit func(job *Job, e Entity, a *A, b *B, c *C)) {
	w.core().Parallel(&q.core, 3, unsafe.Pointer(&visit))
}

// Parallel4 is [Parallel1] for a [Query4].
func Parallel4[A, B, C, D any](w *World, q Query4[A, B, C, D], visit func(job *Job, e Entity, a *A, b *B, c *C, d *D)) {
	w.core().Parallel(&q.core, 4, unsafe.Pointer(&visit))
}

// ParallelParts is [Parallel1] for a package that keeps its own list of work. It calls work
// for each part from 0 to parts-1. That may write what belongs to its part alone, and the
// parts must not depend on the number of cores.
func ParallelParts(w *World, parts int, work func(job *Job, part int)) {
	w.core().ParallelParts(parts, unsafe.Pointer(&work))
}
