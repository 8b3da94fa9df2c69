//go:build tickwork_dev

package engine_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// carry takes a state to another build, through JSON as the host does.
func carry(t *testing.T, from, to *engine.Game) (notes []string, err error) {
	t.Helper()
	carried, err := from.Carry()
	assert.NoError(t, err)
	text, err := json.Marshal(carried)
	assert.NoError(t, err)
	carried = engine.Carried{}
	assert.NoError(t, json.Unmarshal(text, &carried))
	return to.Resume(carried)
}

func TestDevResumingTheSameCodeChangesNothing(t *testing.T) {
	old, next := firstVersion(), firstVersion()
	for range 70 {
		notes, err := carry(t, old, next)
		assert.NoError(t, err)
		assert.Equal(t, len(notes), 0)
		assert.Equal(t, next.Hash(), old.Hash())
		old.Step()
	}
}

func TestDevChangedTypesNeedNoMigrationAndAPlainLoadStillRefusesThem(t *testing.T) {
	type was struct{ Speed, Gone, Kept int }
	type is struct {
		Speed     float64
		Kept, New int
	}
	before, after := ecs.NewComponent[was]("unit"), ecs.NewComponent[is]("unit")
	cloak, ring, gold := ecs.NewComponent[int]("cloak"), events.New[int]("ring"), ecs.NewResource[int]("gold")
	old := engine.New(engine.Config{Version: 2}, func(w *ecs.World) {
		w.Use(before, cloak, ring)
		systems.DefineClip(w, slashClip(time.Second/2))
		systems.PlayClip(w, w.Spawn(before.With(was{3, 4, 5}), cloak.With(1)), "slash")
		systems.After(w, time.Second, ring.To(hero, 1))
	})
	old.Step()
	next := engine.New(engine.Config{Version: 1}, func(w *ecs.World) {
		w.Use(after, gold)
		systems.DefineClip(w, systems.Clip{Name: "stab", Duration: time.Second})
		*gold.Get(w) = 9
	})
	notes, err := carry(t, old, next)
	assert.NoError(t, err)
	assert.Mentions(t, strings.Join(notes, "\n"), `component "cloak" is gone`, `event "ring" is gone`, `the clip "slash" is gone`,
		"the field Gone is gone", "the field New is new", "the field Speed was int and is float64")
	w := next.World()
	assert.Equal(t, []any{w.Tick(), *after.Get(w, hero), *gold.Get(w)}, []any{int64(1), is{Speed: 3, Kept: 5}, 9})
	enginetest.Run(next, 2*time.Second)
	assert.NoError(t, next.Save(new(bytes.Buffer)))

	var save bytes.Buffer
	assert.NoError(t, old.Save(&save))
	strict := engine.New(engine.Config{Version: 2}, func(w *ecs.World) { w.Use(after) })
	assert.Mentions(t, strict.Load(&save), "does not declare")
}

func TestDevARunAtAWaitThatIsGoneStartsAgain(t *testing.T) {
	type steps = script.Steps[int]
	starts, ring := ecs.NewResource[int]("starts"), events.New[int]("ring")
	nap := script.New("nap", func(s *steps) { s.Sleep(time.Hour) })
	doze := script.New("doze", func(s *steps) { s.Sleep(time.Hour) })
	sleep := func(s *steps) { s.Sleep(time.Hour).Label("rest") }
	unlabelled := func(s *steps) { s.Sleep(time.Hour) }
	call := func(callee script.Script[int]) func(*steps) {
		return func(s *steps) { script.Call(s, callee, func(script.Run[int]) int { return 0 }).Label("rest") }
	}
	branched := func(s *steps) { s.All(func() { sleep(s) }, func() { s.Sleep(time.Hour).Label("other") }).Label("both") }
	build := func(body func(*steps)) *engine.Game {
		patrol := script.New("patrol", func(s *steps) {
			s.Do(func(r script.Run[int]) { *starts.Get(r.World) += *r.Locals })
			body(s)
		})
		return engine.New(engine.Config{}, func(w *ecs.World) {
			w.Use(starts, ring, patrol)
			patrol.Start(w, w.Spawn(), 10)
		})
	}
	for name, c := range map[string]struct {
		before, after func(*steps)
		starts        int
	}{
		"a step before a label": {sleep, func(s *steps) { s.Sleep(time.Second); sleep(s) }, 10},
		"a step before none":    {unlabelled, func(s *steps) { s.Sleep(time.Second); unlabelled(s) }, 20},
		"another label":         {sleep, func(s *steps) { s.Sleep(time.Hour).Label("wait") }, 20},
		"another kind":          {sleep, func(s *steps) { script.Await(s, ring, nil).Label("rest") }, 20},
		"no wait":               {sleep, func(*steps) {}, 20},
		"another callee":        {call(nap), call(doze), 20},
		"no call":               {call(nap), sleep, 20},
		"into a branch":         {sleep, branched, 20},
		"out of a branch":       {branched, sleep, 20},
		"a branch's wait":       {branched, func(s *steps) { s.All(func() { sleep(s) }, func() { unlabelled(s) }).Label("both") }, 20},
	} {
		t.Run(name, func(t *testing.T) {
			old, next := build(c.before), build(c.after)
			old.Step()
			notes, err := carry(t, old, next)
			assert.NoError(t, err)
			next.Step()
			assert.Equal(t, *starts.Get(next.World()), c.starts)
			assert.Equal(t, strings.Contains(strings.Join(notes, "\n"), `script "patrol" starts again`), c.starts == 20)
			_, err = carry(t, next, build(c.after))
			assert.NoError(t, err)
		})
	}
}

func TestDevAStateThatCannotGoOnIsRefusedAndTheGameStaysNew(t *testing.T) {
	build := func(rate int, level string) *engine.Game {
		return engine.New(engine.Config{Rate: rate}, func(w *ecs.World) {
			scene.DefineLevel(w, level, func(*ecs.World) {})
			scene.Begin(w, func(w *ecs.World) { scene.ChangeLevel(w, level) })
		})
	}
	old := build(60, "cave")
	old.Step()
	for why, next := range map[string]*engine.Game{"60 ticks a second": build(30, "cave"), `level "cave"`: build(60, "grotto")} {
		fresh := next.Hash()
		_, err := carry(t, old, next)
		assert.Mentions(t, err, why)
		assert.Equal(t, next.Hash(), fresh)
	}
}
