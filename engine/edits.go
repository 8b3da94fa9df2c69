package engine

// A footprint changes with nearly every call that changes saved state. It misses
// writes through a pointer to a component or resource, and Disable and Enable.
type footprint struct{ edits, events, rand uint64 }

func (g *Game) footprint() footprint {
	return footprint{g.world.Edits(), g.queue.Serial(), *g.world.Rand()}
}

// noticeEdits tells the recorder and the history if the world was changed from
// outside since the last tick. No command would reproduce that, so each takes
// the whole state again.
func (g *Game) noticeEdits() {
	if now := g.footprint(); now != g.settled {
		g.settled = now
		g.recorder.restart()
		g.history.noteEdit()
	}
}

// replaced follows a change of the whole state.
func (g *Game) replaced() {
	g.settled = g.footprint()
	g.recorder.restart()
	g.history.restart()
}
