package enginetest

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/systems"
)

// InterruptEveryTick tests the clean-ups of the action that e is performing. At
// each tick until that action ends, it cancels the action, calls check, and
// restores the game; check may step the game, to see what follows. It leaves the
// game where the action, uninterrupted, has ended.
//
// It stops the test at the first tick at which check returns an error, and also
// if e has no action, or the action outlasts limit.
func InterruptEveryTick(t testing.TB, g *engine.Game, e ecs.Entity, limit time.Duration, check func(w *ecs.World) error) {
	t.Helper()
	w := g.World()
	name, deadline := action.Current(w, e), w.Tick()+systems.Ticks(w, limit)
	if name == "" {
		t.Fatalf("enginetest: entity %v has no action to interrupt; start one first", e)
		return
	}
	var before engine.Snapshot
	for ; action.Current(w, e) == name; g.Step() {
		tick := w.Tick()
		if tick >= deadline {
			t.Fatalf("enginetest: action %q has not ended after %v", name, limit)
			return
		}
		err := g.Snapshot(&before)
		if err == nil {
			action.Cancel(w, e)
			err = check(w)
		}
		if err == nil {
			err = g.Restore(&before)
		}
		if err != nil {
			t.Fatalf("enginetest: action %q, interrupted after tick %d: %v", name, tick, err)
			return
		}
	}
}
