package core

import "unsafe"

// Trackers keep caches in step with the storage. Unlike hooks they change
// nothing in the world, so they run at the very moment of a change, and no
// hook's panic can come between the two.
type trackers struct {
	any             bool
	stored, dropped Callbacks
}

// A Tracker hears of a value of e. It is also the form of a typed hook.
type Tracker = func(w *World, e Handle, value unsafe.Pointer)

// OnStore has track called when a value has been written, through a pointer too.
func (c *Column) OnStore(track Tracker) (cancel func()) {
	c.world.compareCopies() // a new tracker hears of no earlier write
	c.trackers.any = true
	if !c.viewOnly() {
		c.indexed, c.watched, c.world.indexed = true, true, true
		c.losses++ // the plans of locked queries depend on it
	}
	c.markHooked()
	return c.trackers.stored.Add(track)
}

// OnDrop has track called when a value is about to be erased or overwritten.
// A restore calls it only for a view-only component.
func (c *Column) OnDrop(track Tracker) (cancel func()) {
	c.trackers.any = true
	return c.trackers.dropped.Add(track)
}

// trackStore tells of the value that e has.
func (c *Column) trackStore(e Handle) {
	if c.trackers.stored.Len() == 0 {
		return
	}
	if c.hasCopy(e.Index()) {
		c.EndWrite(e)
	}
	c.world.trackValue(&c.trackers.stored, e, c.address(e.Index()))
}

// trackDrop tells of the value that the trackers know e to have.
func (c *Column) trackDrop(e Handle) {
	switch {
	case c.trackers.dropped.Len() == 0:
	case c.hasCopy(e.Index()):
		c.world.trackValue(&c.trackers.dropped, e, c.copyAt(e.Index()))
	default:
		c.world.trackValue(&c.trackers.dropped, e, c.address(e.Index()))
	}
}

const trackerRemedy = "ecs: a function given to OnStore or OnDrop spawned, despawned or changed a component; use OnAttach or OnDetach for that"

func (w *World) trackValue(list *Callbacks, e Handle, value unsafe.Pointer) {
	w.tracking = true
	defer func() { w.tracking = false }()
	for _, t := range list.Current() {
		if t.Call != nil {
			t.Call.(Tracker)(w, e, value)
		}
	}
}
