package core

import "slices"

// A holder keeps things that end with their entity, in lists by [OwnerList].
type holder struct {
	lists   *Lists
	release func(e Handle)
}

// OwnerList numbers the list of what e owns. The zero handle has one too.
func OwnerList(e Handle) uint32 { return e.Index() + uint32(e&1) }

// OnDespawn has release called before the detach hooks of an entity whose list
// is not empty. Later holders go first, as they may be built on earlier ones.
func (w *World) OnDespawn(lists *Lists, release func(e Handle)) {
	w.holders = slices.Insert(w.holders, 0, holder{lists, release})
}

func (w *World) held(e Handle) bool {
	for i := range w.holders {
		if !w.holders[i].lists.Empty(OwnerList(e)) {
			return true
		}
	}
	return false
}

func (w *World) releaseHeld(e Handle) {
	for _, h := range w.holders {
		if !h.lists.Empty(OwnerList(e)) {
			h.release(e)
		}
	}
}
