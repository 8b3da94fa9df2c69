package core

// Trackers keep caches in step with the storage. Unlike hooks they change
// nothing in the world, so they run at the very moment of a change, and no
// hook's panic can come between the two.
type trackers struct {
	any             bool
	stored, dropped Callbacks[func(e Handle)]
}

// OnStore has track called when a value has been written by Spawn, Add or Set.
func (c *Column) OnStore(track func(e Handle)) (cancel func()) {
	c.trackers.any = true
	c.markHooked()
	return c.trackers.stored.Add(track)
}

// OnDrop has track called when a value is about to be erased or overwritten.
// A restore calls it only for a view-only component.
func (c *Column) OnDrop(track func(e Handle)) (cancel func()) {
	c.trackers.any = true
	return c.trackers.dropped.Add(track)
}

// OnRestore has track called when the whole state has been replaced.
func (w *World) OnRestore(track func()) (cancel func()) { return w.restored.Add(track) }

func track(list Callbacks[func(e Handle)], e Handle) {
	for _, t := range list {
		if !t.Cancelled {
			t.Call(e)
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
