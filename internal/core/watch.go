package core

import "github.com/zeebo/xxh3"

// A watch finds the values that are written through pointers between two ticks,
// which no command would reproduce. It keeps a digest of each part of the state
// that code has been given a pointer into. A pointer may also be kept from an
// earlier tick, so small stores are watched from the start.
type watch struct {
	on      bool
	digests map[watchedPart]uint64
	last    watchedPart
	encoder Encoder
}

type watchedPart struct {
	store  watchable
	number uint32
}

// A watchable is a store whose values can be reached by pointers.
type watchable interface {
	// digestPart writes a page of a column, a slot of a pool, or a resource.
	digestPart(e *Encoder, number uint32)
}

// smallStore is the most bytes in a store that is watched from the start.
const smallStore = 4 << 10

func (w *watch) add(store watchable, number uint32) {
	part := watchedPart{store, number}
	if part == w.last {
		return
	}
	w.last = part
	if _, known := w.digests[part]; !known {
		w.digests[part] = w.digest(part)
	}
}

func (w *watch) digest(part watchedPart) uint64 {
	e := &w.encoder
	e.Bytes, e.Err, e.Digest = e.Bytes[:0], nil, true
	part.store.digestPart(e, part.number)
	return xxh3.Hash(e.Bytes)
}

// WatchWrites has [World.Edits] count writes through pointers, until the next tick
// begins or the state is restored.
func (w *World) WatchWrites() {
	if w.watch.digests == nil {
		w.watch.digests = map[watchedPart]uint64{}
	}
	w.setWatch(true)
	for _, r := range w.resources {
		if !r.large {
			w.watch.add(r, 0)
		}
	}
	for _, c := range w.columns {
		if c.watched && c.count > 0 && !c.large && c.size > 0 && c.count <= int(smallStore/c.size) {
			for number := range indexesIn(c.occupied) {
				w.watch.add(c, number)
			}
		}
	}
}

func (w *World) stopWatching() {
	if len(w.watch.digests) > 0 || w.watch.on {
		clear(w.watch.digests)
		w.watch.last = watchedPart{}
		w.setWatch(false)
	}
}

func (w *World) setWatch(on bool) {
	w.watch.on = on
	for _, c := range w.columns {
		c.watched = c.indexed || on && !c.viewOnly()
	}
}

// Read calls read, which changes nothing, and spares it the cost of being watched.
func (w *World) Read(read func()) {
	on, tick, epoch := w.watch.on, w.tick, w.epoch
	w.setWatch(false)
	defer func() {
		if w.tick == tick && w.epoch == epoch { // or the engine has set the watch since
			w.setWatch(on || w.watch.on)
		}
	}()
	read()
}

// NoteEdit counts a change to the saved state.
func (w *World) NoteEdit() { w.edits++ }

// Edits returns that count, which is not state.
func (w *World) Edits() uint64 {
	changed := false
	for part, before := range w.watch.digests { //tickvet:ignore each pass works on its own entry
		if now := w.watch.digest(part); now != before {
			w.watch.digests[part], changed = now, true
		}
	}
	if changed {
		w.edits++
	}
	return w.edits
}

func (c *Column) digestPart(e *Encoder, number uint32) {
	c.digestPage(e, int(number))
	c.large = len(e.Bytes) > smallStore
}
