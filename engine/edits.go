package engine

// editCounts change with every call that changes saved state. They miss a write
// through a pointer to a component or resource.
type editCounts struct{ edits, events, rand uint64 }

func (g *Game) editCounts() editCounts {
	return editCounts{g.world.Edits(), g.queue.Serial(), *g.world.Rand()}
}

// noticeEdits calls edited if the world was changed from outside since the last
// tick.
func (g *Game) noticeEdits() {
	if g.editCounts() != g.accounted {
		g.edited()
	}
}

// edited follows a change that no command would reproduce, so the recorder and
// the history each take the whole state again.
func (g *Game) edited() {
	g.accounted = g.editCounts()
	g.recorder.restart()
	g.history.noteEdit()
}

// jumped follows a move to another state, such as a rewind.
func (g *Game) jumped() {
	g.jumps++
	g.accounted = g.editCounts()
	g.recorder.restart()
}

// replaced follows a jump to a state that the history does not lead to.
func (g *Game) replaced() {
	g.jumped()
	g.history.restart()
}
