package host_test

import (
	"testing"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/host"
)

func TestInspectorShowsEachBranchOfAScript(t *testing.T) {
	boss := script.New("boss", func(s *script.Steps[purse]) {
		s.First(func() { s.Sleep(2 * time.Second).Label("charging") }, func() { script.Call(s, doze, nil) }, func() {
			script.AwaitRun(s, func(r script.Run[purse]) script.Handle { return doze.Start(r.World, r.Entity, napping{}) })
		}).Label("fighting")
	})
	r := newRig(t, newGame(func(w *ecs.World) {
		w.Use(boss)
		boss.Start(w, w.Spawn(), purse{3})
	}), host.Config{})
	r.frame(0, input.KeyF1)
	r.press("World")
	r.press("0v1")
	r.wantShown("fighting: first", "→ branch 1, step 2\n  charging: sleep, 2.00 s left",
		"→ branch 2, step 4\n  call doze\n→ → doze, step 1", "→ branch 3, step 6\n  await the end of doze")
}
