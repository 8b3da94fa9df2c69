package engine_test

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// inATick runs do as part of the game's next tick.
func inATick(g *engine.Game, do func(w *ecs.World)) {
	systems.AfterFunc(g.World(), 0, func() { do(g.World()) })
	g.Step()
}

func TestATickCannotChangeWhatNoSaveHolds(t *testing.T) {
	hut := behaviors.BuildingKind{Name: "hut", Width: 1, Height: 1, Cost: behaviors.Goods{"gold": 100}}
	clip := systems.Clip{Name: "run", Duration: time.Second}
	var cancelMoves func()
	setUp := func(w *ecs.World) {
		behaviors.DefineBuilding(w, hut)
		systems.DefineClip(w, clip)
		systems.SetPathBudget(w, 9)
		scene.Plugin(w)
		w.Use(doze)
	}
	for name, change := range map[string]func(w *ecs.World){
		"DefineBuilding": func(w *ecs.World) {
			behaviors.DefineBuilding(w, behaviors.BuildingKind{Name: "hut", Width: 1, Height: 1})
		},
		"DefineClip":    func(w *ecs.World) { systems.DefineClip(w, systems.Clip{Name: "run", Duration: time.Minute}) },
		`level "cave"`:  func(w *ecs.World) { scene.DefineLevel(w, "cave", nil) },
		`state "title"`: func(w *ecs.World) { scene.DefineState(w, scene.State{Name: "title"}) },
		`freeze "menu"`: func(w *ecs.World) { scene.DefineFreeze(w, "menu") },
		`item "sword"`:  func(w *ecs.World) { w.DefineName("item", "sword") },
		"Begin":         func(w *ecs.World) { scene.Begin(w, func(*ecs.World) {}) },
		"OnLevelEnd":    func(w *ecs.World) { scene.OnLevelEnd(w, nil) },
		"OnLoad":        func(w *ecs.World) { w.OnLoad(nil) },
		"OnMove":        func(w *ecs.World) { systems.OnMove(w, nil) },
		"cancelled":     func(*ecs.World) { cancelMoves() },
		"SetPathBudget": func(w *ecs.World) { systems.SetPathBudget(w, 10) },
		"Register":      func(w *ecs.World) { _ = script.Register(w, doze, nil) },
		`system "late"`: func(w *ecs.World) { w.AddSystem("late", func(*ecs.World) {}) },
		`event "said"`:  func(w *ecs.World) { w.Use(said) },
		"tween":         tween.Plugin,
		"configured": func(w *ecs.World) {
			_, err := events.Configure[int](w, "late")
			panic(err)
		},
	} {
		g := engine.New(engine.Config{}, setUp)
		cancelMoves = systems.OnMove(g.World(), func(*ecs.World, systems.Move) {})
		assert.Mentions(t, panicOf(func() { inATick(g, change) }), name, "in a tick", "in a plugin")
		kind, _ := behaviors.FindBuildingKind(g.World(), "hut")
		assert.Equal(t, kind, hut)
	}
	inATick(engine.New(engine.Config{}, setUp), setUp) // to repeat a plugin changes nothing
}

func TestListenersAndHooksThatATickChangesStopASaveUntilARestoreUndoesThat(t *testing.T) {
	tag := ecs.NewComponent[ecs.Tag]("tag")
	var heard string
	for name, wire := range map[string]func(w *ecs.World, letter string) (cancel func()){
		"listener": func(w *ecs.World, letter string) func() {
			return said.On(w, events.Default, func(*ecs.World, *events.Event[string]) { heard += letter }).Cancel
		},
		"handler": func(w *ecs.World, letter string) func() {
			return events.AddHandler(w, tag, said, events.Default, func(*ecs.World, *events.Event[string], *ecs.Tag) { heard += letter }).Cancel
		},
		"after each": func(w *ecs.World, letter string) func() {
			return said.AfterEach(w, func(*ecs.World, *events.Event[string]) { heard += letter }).Cancel
		},
		"attach": func(w *ecs.World, letter string) func() {
			return tag.OnAttach(w, func(*ecs.World, ecs.Entity, *ecs.Tag) { heard += letter })
		},
		"any attach": func(w *ecs.World, letter string) func() {
			return w.OnAttach(func(*ecs.World, ecs.Entity, string) { heard += letter })
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := engine.New(engine.Config{}, using(said, tag))
			hear := func() string {
				heard = ""
				g.Step(said.For(g.World().Spawn(tag.With(ecs.Tag{})), ""))
				return heard
			}
			cancelA := wire(g.World(), "a")
			wire(g.World(), "b")
			before, history := snapshot(t, g), g.KeepHistory(engine.HistoryConfig{})

			var cancelC func()
			inATick(g, func(w *ecs.World) { cancelC = wire(w, "c") })
			assert.Mentions(t, g.Save(io.Discard), "in a tick", "wiring_test.go")
			equal(t, "with one more", hear(), "abc")
			inATick(g, func(*ecs.World) { cancelC() })
			assert.NoError(t, g.Save(io.Discard))

			for _, undo := range []func() error{func() error { return history.Rewind(0) }, func() error { return g.Restore(before) }} {
				inATick(g, func(w *ecs.World) {
					cancelA()
					wire(w, "d")
				})
				equal(t, "after the change", hear(), "bd")
				assert.Mentions(t, g.Snapshot(new(engine.Snapshot)), "in a tick")
				assert.NoError(t, undo())
				equal(t, "after undoing it", hear(), "ab")
			}
		})
	}
}

func TestARestoreBringsBackTheHandlerThatATickReplacedAndAFailedLoadDoesNot(t *testing.T) {
	tag := ecs.NewComponent[ecs.Tag]("tag")
	failing := engine.Upgrade(1, func(*ecs.World) error { return errors.New("no") })
	g, heard := engine.New(engine.Config{Version: 1, Migrations: []engine.Migration{failing}}, using(said, tag)), ""
	handle := func(letter string) {
		events.Handle(g.World(), tag, said, events.Default, func(*ecs.World, *events.Event[string], *ecs.Tag) { heard += letter })
	}
	e := g.World().Spawn(tag.With(ecs.Tag{}))
	handle("a")
	before := snapshot(t, g)
	for _, letter := range []string{"b", "c"} {
		inATick(g, func(*ecs.World) { handle(letter) })
		assert.Mentions(t, g.Load(bytes.NewReader(saved(t, engine.New(engine.Config{})))), "upgrade")
		g.Step(said.For(e, ""))
		assert.NoError(t, g.Restore(before))
		g.Step(said.For(e, ""))
	}
	equal(t, "heard", heard, "baca")
}
