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

// OnStore has track called when a value has been written, through a pointer too.
func OnStore[T any](c *Column, track func(e Handle, value *T)) (cancel func()) {
	c.world.compareCopies() // a new tracker hears of no earlier write
	c.trackers.any = true
	if !c.viewOnly() {
		c.indexed, c.watched = true, true
	}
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

// trackStore tells of the value that e has.
func (c *Column) trackStore(e Handle) {
	if len(c.trackers.stored) == 0 {
		return
	}
	if c.hasCopy(e.Index()) {
		c.EndWrite(e)
	}
	c.world.trackValue(c.trackers.stored, e, c.address(e.Index()))
}

// trackDrop tells of the value that the trackers know e to have.
func (c *Column) trackDrop(e Handle) {
	switch {
	case len(c.trackers.dropped) == 0:
	case c.hasCopy(e.Index()):
		c.world.trackValue(c.trackers.dropped, e, c.copyAt(e.Index()))
	default:
		c.world.trackValue(c.trackers.dropped, e, c.address(e.Index()))
	}
}

const trackerRemedy = "ecs: a function given to OnStore or OnDrop spawned, despawned or changed a component; use OnAttach or OnDetach for that"

func (w *World) trackValue(list Callbacks[tracker], e Handle, value unsafe.Pointer) {
	w.tracking = true
	defer func() { w.tracking = false }()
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
