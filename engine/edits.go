package engine

import (
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/nav"
)

// editCounts change with every call that changes saved state. They miss a write
// through a pointer to a component or resource.
type editCounts struct{ edits, events, rand, grid uint64 }

func (g *Game) editCounts() editCounts {
	counts := editCounts{edits: g.world.Edits(), events: g.queue.Serial(), rand: *g.world.Rand()}
	if g.grid != nil {
		counts.grid = g.grid.Stamp()
	}
	return counts
}

// gridOf returns the value of systems.Grid, whose methods know no world to tell
// of an edit. It is found by name, so that a game links systems only by choice.
func gridOf(w *core.World) *nav.Grid {
	_, store := w.Find(core.KindResource, core.OwnPrefix+"grid")
	if r, ok := store.(*core.Resource[nav.Grid]); ok {
		return &r.Value
	}
	return nil
}

// noticeEdits tells the recorder and the history if the world was changed from
// outside since the last tick. No command would reproduce that, so each takes
// the whole state again.
func (g *Game) noticeEdits() {
	if now := g.editCounts(); now != g.accounted {
		g.accounted = now
		g.recorder.restart()
		g.history.noteEdit()
	}
}

// panicked follows a tick that was left undone. The history never runs it again.
func (g *Game) panicked() {
	g.accounted = g.editCounts()
	g.recorder.notePanic()
	g.history.noteEdit()
}

// jumped follows a move to another state, such as a rewind.
func (g *Game) jumped() {
	g.jumps++
	g.waiting = nil // their handles may now name something else
	g.accounted = g.editCounts()
	g.recorder.restart()
}

// replaced follows a jump to a state that the history does not lead to.
func (g *Game) replaced() {
	g.jumped()
	g.history.restart()
}
