package engine

// editCounts change whenever the saved state does. To see a write through a pointer
// they need a watch, from before the write.
type editCounts struct{ edits, events, rand uint64 }

func (g *Game) editCounts() editCounts {
	return editCounts{edits: g.world.Edits(), events: g.queue.Serial(), rand: *g.world.Rand()}
}

// account notes that the recorder and the history know of the present state.
func (g *Game) account() {
	g.accounted = g.editCounts()
	if g.recorder != nil || g.history != nil {
		g.world.WatchWrites()
	}
}

// noticeEdits tells the recorder and the history if the world was changed from
// outside since the last tick. No command would reproduce that, so each takes
// the whole state again.
func (g *Game) noticeEdits() {
	g.world.Settle()
	if now := g.editCounts(); now != g.accounted {
		g.accounted = now
		g.recorder.restart()
		g.history.noteEdit()
	}
}

// panicked follows a tick that was left undone. The history never runs it again.
func (g *Game) panicked() {
	g.account()
	g.recorder.notePanic()
	g.history.noteEdit()
}

// jumped follows a move to another state, such as a rewind.
func (g *Game) jumped() {
	g.jumps++
	g.waiting = nil // their handles may now name something else
	g.account()
	g.recorder.restart()
}

// replaced follows a jump to a state that the history does not lead to.
func (g *Game) replaced() {
	g.jumped()
	g.history.restart()
}
