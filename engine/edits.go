package engine

import (
	"github.com/tickwork/tickwork/internal/core"
)

// editCounts change whenever the saved state does. To see a write through a pointer
// they need a watch, from before the write.
type editCounts struct{ edits, events, rand uint64 }

func (g *Game) editCounts() editCounts {
	return editCounts{edits: g.world.Edits(), events: g.queue.Serial(), rand: *g.world.Rand()}
}

// markRecorded notes that the recorder and the history know of the present state.
func (g *Game) markRecorded() {
	g.recorded = g.editCounts()
	if g.recorder != nil || g.history != nil {
		g.world.WatchWrites()
	}
}

// noticeEdits tells the recorder and the history if the world was changed from
// outside since the last tick. No command would reproduce that, so each takes
// the whole state again.
func (g *Game) noticeEdits() {
	g.world.Settle()
	if now := g.editCounts(); now != g.recorded {
		g.recorded = now
		g.recorder.restart()
		g.history.noteEdit()
	}
}

// panicked follows a tick that was left undone. The history never runs it again.
func (g *Game) panicked() {
	g.world.DoubtCaches()
	g.markRecorded()
	g.recorder.notePanic()
	g.history.noteEdit()
}

// replaced hears the world's notice of each new state.
func (g *Game) replaced(r core.Replacement) {
	if r.Why == core.Tried {
		return
	}
	g.waiting = nil // their handles may now name something else
	g.markRecorded()
	g.recorder.restart()
	if r.Why != core.Rewound { // a rewind and a seek see to the history themselves
		g.history.restart()
	}
}
