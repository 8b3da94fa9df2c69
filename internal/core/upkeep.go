package core

// Unsettled reports whether [World.CatchUp] may have work.
func (w *World) Unsettled() bool { return w.unsettled }

// CatchUp follows a command, a timer or a system. It takes up what that did through
// the pointers and the donburi entries that it was given.
func (w *World) CatchUp() {
	if !w.unsettled {
		return
	}
	if w.donburi != nil {
		w.donburi.takeUpEntriesOut()
	}
	w.compareCopies()
	w.dropCopies()
	w.unsettled = false
}

// Settle precedes a reading of the whole state. It also finds what was done through
// entries that the game has kept, and notes the births of new entities.
func (w *World) Settle() {
	if w.donburi != nil {
		w.donburi.takeUpAll()
	}
	w.compareCopies()
	if w.views.noting {
		w.noteBirths()
	}
}

// tidyInterval is in ticks. Memory that a game fills and empties all the time is
// then made again too rarely to matter. It is prime so as to miss any rhythm.
const tidyInterval = 127

// tidy lets go of the memory of what is gone. It has no effect on any result.
func (w *World) tidy() {
	if s := &w.archetypes; len(s.rows.Archetypes()) > s.limit {
		w.DropEmptyArchetypes()
	}
	w.untidy++
	if w.untidy < tidyInterval || w.running > 0 {
		return
	}
	w.untidy = 0
	released := false
	for _, c := range w.columns {
		released = c.release() || released
		if !c.copies.used {
			c.copies.spare = nil
		}
		c.copies.used = false
		c.dropUnusedPlans()
	}
	for _, r := range w.restorers {
		r.release()
	}
	w.archetypes.rows.Trim(released)
}

// DropEmptyArchetypes frees those that are kept in case an entity returns to them.
func (w *World) DropEmptyArchetypes() {
	w.Settle()
	w.archetypes.dropEmpty()
}
