package core

// Settle finishes the work that waits for a pause in the game's code: it takes up
// what was done through donburi's entries, and notes the births of new entities.
func (w *World) Settle() {
	if w.archetypes.door != nil {
		w.archetypes.door.takeUpAll()
	}
	if w.views.noting {
		w.noteBirths()
	}
}

// tidyInterval is in ticks. Memory that a game fills and empties all the time is
// then made again too rarely to matter. It is prime so as to miss any rhythm.
const tidyInterval = 127

// tidy lets go of the memory of what is gone. It has no effect on any result.
func (w *World) tidy() {
	if s := &w.archetypes; len(s.raw.archetypes) > s.limit {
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
	}
	w.archetypes.trimRows(released)
}

// DropEmptyArchetypes frees those that are kept in case an entity returns to them.
func (w *World) DropEmptyArchetypes() {
	w.Settle()
	w.archetypes.dropEmpty(w.columns)
}
