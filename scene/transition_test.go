package scene_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// leave's payload is a level and two numbers of ticks, or "now" and a level, or "restart".
var leave = events.New[string]("leave")

func newJourney() *engine.Game {
	return engine.New(engine.Config{Rate: 10}, scene.Transitions, func(w *ecs.World) {
		w.Use(leave)
		for _, name := range []string{"a", "b", "c"} {
			scene.DefineLevel(w, name, func(*ecs.World) {})
		}
		leave.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
			var name string
			var before, after time.Duration
			switch _, _ = fmt.Sscan(e.Data, &name, &before, &after); name {
			case "restart":
				scene.Restart(w)
			case "now":
				scene.ChangeLevel(w, e.Data[4:])
			default:
				scene.ChangeLevelAfter(w, name, before*time.Second/10, after*time.Second/10)
			}
		})
		scene.Begin(w, func(w *ecs.World) { scene.ChangeLevel(w, "a") })
	})
}

func TestALevelChangesAfterItsWaitAndASaveOnAnyTickHoldsThat(t *testing.T) {
	// Each letter is the level after a tick: a capital if that tick was frozen, and with a star in a transition.
	for orders, want := range map[string]string{
		"b 2 2":          "a* A* B* B* B* b b",
		"b 0 2":          "b* B* B* b b b b",
		"b 2 0":          "a* A* B* b b b b",
		"b 0 0":          "b* b b b b b b",
		"b 2 2,c 9 9":    "a* A* C* C* C* c c",
		"b 2 2,,c 9 9":   "a* A* C* C* C* c c",
		"b 1 2,,c 1 1":   "a* B* B* C* C* c c",
		"b 2 1,now c":    "a* C C C c c c",
		"b 2 2,restart":  "a* A a a a a a",
		"b 2 2,,restart": "a* A* A a a a a",
	} {
		g, commands := newJourney(), strings.Split(orders+",,,,,,", ",")[:7]
		var got []string
		for _, order := range commands {
			if order == "" {
				g.Step()
			} else {
				g.Step(leave.For(events.Broadcast, order))
			}
			level := scene.CurrentLevel(g.World())
			if systems.Frozen(g.World(), ecs.None) {
				level = strings.ToUpper(level)
			}
			if _, ok := scene.CurrentTransition(g.World()); ok {
				level += "*"
			}
			got = append(got, level)

			var file bytes.Buffer
			assert.NoError(t, g.Save(&file))
			g = newJourney()
			assert.NoError(t, g.Load(&file))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", orders, got, want)
		}
	}
}

func TestATransitionNeedsItsPluginAndALevel(t *testing.T) {
	w := engine.New(engine.Config{}, scene.Plugin).World()
	assert.Panics(t, "scene.Transitions", func() { scene.ChangeLevelAfter(w, "a", 0, 0) })
	assert.Panics(t, `no level is named "z"`, func() { scene.ChangeLevelAfter(newJourney().World(), "z", 0, 0) })
}
