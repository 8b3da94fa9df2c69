package ecs

import "github.com/tickwork/tickwork/internal/core"

// Slot returns the entity's number, for indexing a slice. No two living entities
// share one, and all are below the most entities that were ever alive at once.
// A later entity may be given the same. The order of slots is that of queries.
func (e Entity) Slot() int { return int(core.Handle(e).Index()) }

// OnStore calls track whenever Spawn, Add, Set or Replace has written a value,
// before any attach hook. With [Component.OnDrop] and [World.OnRestore] it keeps
// a cache right at every moment, inside hooks and after their panics too. None of
// the three may change the world.
func (c Component[T]) OnStore(w *World, track func(w *World, e Entity, value *T)) (cancel func()) {
	return core.OnStore(w.core().Column(c.def), func(e core.Handle, value *T) { track(w, Entity(e), value) })
}

// OnDrop calls track whenever a value is about to be erased or replaced, after
// any detach hook. For a view component that includes a restore or load that
// drops it, so this is where to free an image. track may read only that value.
func (c Component[T]) OnDrop(w *World, track func(w *World, e Entity, value *T)) (cancel func()) {
	return core.OnDrop(w.core().Column(c.def), func(e core.Handle, value *T) { track(w, Entity(e), value) })
}

// OnRestore calls track when a restore, load, rewind or seek has replaced the
// state, before any tick runs on it. That may happen on every frame, so mark a
// cache as stale here and rebuild it when it is next read.
func (w *World) OnRestore(track func(w *World)) (cancel func()) {
	return w.core().OnRestore(func() { track(w) })
}

// Epoch changes whenever a restore, load, rewind or seek replaces the state,
// which runs no hooks. A cache or a view compares it to know when to rebuild.
// It is not state, so the game's outcome must not depend on it.
func (w *World) Epoch() uint64 { return w.core().Epoch() }

// NoteEdit says that saved state was written through a pointer. Between ticks no
// command would reproduce that, so a recording and the history then take the
// whole state again. Inside a tick it has no effect. A package's functions call
// it when they write; the engine's own do.
func (w *World) NoteEdit() { w.core().NoteEdit() }
