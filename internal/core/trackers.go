package core

import "unsafe"

// Trackers keep caches in step with the storage. Unlike hooks they change
// nothing in the world, so they run at the very moment of a change, and no
// hook's panic can come between the two.
type trackers struct {
	any             bool
	stored, dropped Callbacks[tracker]
}

type tracker func(e Handle, value unsafe.Pointer)

// OnStore has track called when a value has been written by Spawn, Add or Set.
func OnStore[T any](c *Column, track func(e Handle, value *T)) (cancel func()) {
	c.trackers.any = true
	c.markHooked()
	return c.trackers.stored.Add(func(e Handle, value unsafe.Pointer) { track(e, (*T)(value)) })
}

// OnDrop has track called when a value is about to be erased or overwritten.
// A restore calls it only for a view-only component.
func OnDrop[T any](c *Column, track func(e Handle, value *T)) (cancel func()) {
	c.trackers.any = true
	return c.trackers.dropped.Add(func(e Handle, value unsafe.Pointer) { track(e, (*T)(value)) })
}

// OnRestore has track called when the whole state has been replaced.
func (w *World) OnRestore(track func()) (cancel func()) { return w.restored.Add(track) }

// track tells of the value that e has.
func (c *Column) track(list Callbacks[tracker], e Handle) {
	if len(list) > 0 {
		trackValue(list, e, c.address(e.Index()))
	}
}

func trackValue(list Callbacks[tracker], e Handle, value unsafe.Pointer) {
	for _, t := range list {
		if !t.Cancelled {
			t.Call(e, value)
		}
	}
}

func (w *World) trackRestore() {
	for _, t := range w.restored {
		if !t.Cancelled {
			t.Call()
		}
	}
}
