package ecs

import (
	"iter"
	"unsafe"

	"github.com/tickwork/tickwork/internal/core"
)

// Slot returns the entity's number, for indexing a slice. No two living entities
// share one, and all are below the most entities that were ever alive at once.
// A later entity may be given the same. The order of slots is that of queries.
func (e Entity) Slot() int { return int(core.Handle(e).Index()) }

// OnStore calls track whenever Spawn, Add, Set or Replace has written a value,
// before any attach hook. With [Component.OnDrop] and [World.OnRestore] it keeps
// a cache right, inside hooks and after their panics too. None of the three may
// change the world, and a spawn, despawn, add or remove in the first two panics.
//
// A saved value that is changed through a pointer counts as dropped and stored. The
// trackers hear of that when the running command, timer or system returns, or at
// [Direct.Flush]. To find it, the world copies each value of the component that Get
// or a query gives. A change inside a slice or a map is not found.
func (c Component[T]) OnStore(w *World, track func(w *World, e Entity, value *T)) (cancel func()) {
	return w.hear(c.def, onStore, unsafe.Pointer(&track))
}

// OnDrop calls track whenever a value is about to be erased or replaced, after
// any detach hook. For a view component that includes a restore or load that
// drops it, so this is where to free an image. track may read only that value.
func (c Component[T]) OnDrop(w *World, track func(w *World, e Entity, value *T)) (cancel func()) {
	return w.hear(c.def, onDrop, unsafe.Pointer(&track))
}

// A Cause is why the whole state was replaced.
type Cause uint8

// The causes.
const (
	// Restored is Game.Restore.
	Restored = Cause(core.Restored)
	// Loaded is a save, a state in a recording, or one that a match has sent.
	Loaded = Cause(core.Loaded)
	// Rewound is a rewind of the history, or a seek in a recording.
	Rewound = Cause(core.Rewound)
	// Corrected is a match going back a few ticks, in order to run them again.
	Corrected = Cause(core.Corrected)
	// Tried is a load running its upgrades, or putting the present state back after them.
	Tried = Cause(core.Tried)
)

// A Replacement tells that the whole state has been replaced, which runs no hooks.
type Replacement struct {
	Why   Cause
	world *World
}

// Changed yields, in order, each slot in which one of the saved components has come, gone,
// or got another value or address. With it comes the entity that is now in that slot, or
// [None]. So a cache drops what it has for the slot, and files the entity if that belongs.
// Its entries for all other slots are still right, and so are their pointers.
//
// It may yield slots that have not changed: all of them after a load, or for a component
// that has no [Component.OnStore]. Call it only inside the function that was given r.
func (r Replacement) Changed(components ...AnyComponent) iter.Seq2[int, Entity] {
	return func(yield func(int, Entity) bool) { r.world.eachChanged(components, yield) }
}

func (w *World) eachChanged(components []AnyComponent, yield func(int, Entity) bool) {
	columns := make([]*core.Column, 0, 8)
	for _, c := range components {
		columns = append(columns, w.column(core.DefOf(c)))
	}
	w.core().EachChanged(columns, func(index uint32, e core.Handle) bool { return yield(int(index), Entity(e)) })
}

// Jump reports whether the game will go on from a state that does not follow from what
// the player has seen. A view then drops its particles, messages and the like.
func (r Replacement) Jump() bool { return r.Why != Corrected && r.Why != Tried }

// OnReplace calls track when the state has been replaced, before any tick runs on it.
// That may happen on every frame, so mend a cache with [Replacement.Changed], or mark
// it as stale and rebuild it when it is next read.
func (w *World) OnReplace(track func(w *World, r Replacement)) (cancel func()) {
	return w.core().OnReplace(func(r core.Replacement) { track(w, Replacement{Cause(r.Why), w}) })
}

// OnRestore is [World.OnReplace] for a cache that is rebuilt whole.
func (w *World) OnRestore(track func(w *World)) (cancel func()) {
	return w.OnReplace(func(w *World, _ Replacement) { track(w) })
}

// Epoch counts the replacements of the state, whatever their cause. It is not state, so
// the game's outcome must not depend on it.
func (w *World) Epoch() uint64 { return w.core().Epoch() }

// NoteEdit is for a write between ticks through a pointer that was kept from before
// the last tick: it has a recording and the history take the whole state again. They
// notice every other write by themselves, and that one too if the resource, or all
// the values of the component, take under 4 KiB.
func (w *World) NoteEdit() { w.core().NoteEdit() }

// Direct is access to a component for the package that keeps a cache of it. Unlike
// a [Lookup], it makes no copies for the trackers of [Component.OnStore].
type Direct[T any] struct{ column *core.Column }

// DirectIn returns direct access to c in w. It is valid for as long as the world is.
func DirectIn[T any](w *World, c Component[T]) Direct[T] { return Direct[T]{w.column(c.def)} }

// Get returns e's value, or nil. It is for reading, or for [Direct.Write].
func (d Direct[T]) Get(e Entity) *T { return (*T)(peekIn(d.column, e)) }

// Write calls write, which changes e's value and does nothing else. No tracker hears
// of that change, so the caller brings the caches up to date.
func (d Direct[T]) Write(e Entity, write func()) {
	inlined(func() {
		copied := beginWrite(d.column, e)
		write()
		if copied {
			d.column.EndWrite(core.Handle(e))
		}
	})
}

// Flush has the trackers hear now of what was just written through pointers. Call it
// before reading the cache. It takes constant time for each pointer that was given.
func (d Direct[T]) Flush() { flush(d.column) }
