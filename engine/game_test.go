package engine_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

var said = events.New[string]("said")

func TestATickRunsCommandsThenTimersThenSystemsAndDrainsAfterEach(t *testing.T) {
	var log []string
	g := engine.New(engine.Config{}, func(w *ecs.World) {
		w.Use(said)
		said.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
			log = append(log, e.Data)
			if !strings.HasSuffix(e.Data, "!") {
				events.Send(w, said.To(0, e.Data+"!"))
			}
		})
		said.Observe(w, func(e events.Effect[string]) { log = append(log, fmt.Sprint(e.Tick)) })
		for _, name := range []string{"s1", "s2"} {
			w.AddSystem(name, func(w *ecs.World) { events.Send(w, said.To(0, name)) })
		}
		systems.After(w, 0, said.To(0, "t1"))
		systems.After(w, 0, said.To(0, "t2"))
		events.Send(w, said.To(0, "early"))
	})
	g.Step(said.For(0, "c1"), said.For(0, "c2"))
	equal(t, "the order", strings.Join(log, " "), "early early! c1 c1! c2 c2! t1 t1! t2 t2! s1 s1! s2 s2!"+strings.Repeat(" 1", 14))
}

func TestTheRateIsASetting(t *testing.T) {
	equal(t, "the default rate", engine.New(engine.Config{}).World().Rate(), 60)
	g := engine.New(engine.Config{Rate: 20})
	for range 30 {
		g.Step()
	}
	equal(t, "seconds", g.World().Seconds(), 1.5)
	for _, rate := range []int{-1, 10_001} {
		assert.Mentions(t, panicOf(func() { engine.New(engine.Config{Rate: rate}) }), "engine:", "out of range")
	}
}

func TestABadCommandPanicsBeforeTheTickBegins(t *testing.T) {
	g := engine.New(engine.Config{})
	assert.Mentions(t, panicOf(func() { g.Step(said.For(0, "")) }), `"said"`, "w.Use")
	assert.Mentions(t, panicOf(func() { g.Step(events.Command{}) }), "zero")
	equal(t, "the tick", g.World().Tick(), 0)
}

func TestTheSimulationCannotStepOrCaptureItsOwnGame(t *testing.T) {
	tag := ecs.NewComponent[ecs.Tag]("tag")
	inside := map[string]func(g *engine.Game, call func()){
		"system": func(g *engine.Game, call func()) {
			g.World().AddSystem("s", func(*ecs.World) { call() })
			g.Step()
		},
		"listener": func(g *engine.Game, call func()) {
			said.On(g.World(), 0, func(*ecs.World, *events.Event[string]) { call() })
			_, _ = events.Propagate(g.World(), said.To(0, ""))
		},
		"hook": func(g *engine.Game, call func()) {
			tag.OnAttach(g.World(), func(*ecs.World, ecs.Entity, *ecs.Tag) { call() })
			g.World().Spawn(tag.With(ecs.Tag{}))
		},
		"script": func(g *engine.Game, call func()) {
			s := script.New("s", func(s *script.Steps[int]) { s.Do(func(script.Run[int]) { call() }) })
			g.World().Use(s)
			s.Start(g.World(), 0, 0)
		},
	}
	for name, run := range inside {
		t.Run(name, func(t *testing.T) {
			g := engine.New(engine.Config{}, using(said, tag))
			assert.Mentions(t, panicOf(func() { run(g, func() { g.Hash() }) }), "Hash", "between ticks")
			assert.NoError(t, g.Restore(snapshot(t, g)))
		})
	}
}

func TestAnObserverMaySaveTheGame(t *testing.T) {
	g := engine.New(engine.Config{}, using(said))
	var file []byte
	said.Observe(g.World(), func(events.Effect[string]) { file = saved(t, g) })
	g.Step(said.For(0, "checkpoint"))
	equal(t, "the save", string(file), string(saved(t, g)))
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	counter := ecs.NewComponent[int]("counter")
	counters := ecs.NewQuery1(counter)
	pulse := script.New("pulse", func(s *script.Steps[int]) {
		s.Forever(func() {
			s.Sleep(50 * time.Millisecond)
			script.Await(s, said, nil)
		})
	})
	heard := 0
	g := engine.New(engine.Config{}, using(counter, pulse), func(w *ecs.World) {
		pulse.Start(w, w.Spawn(counter.With(0)), 0)
		systems.Every(w, 10*time.Millisecond, said.To(0, "tick"))
		said.Observe(w, func(events.Effect[string]) { heard++ })
		w.AddSystem("churn", func(w *ecs.World) {
			counters.Each(w, func(_ ecs.Entity, n *int) { w.Despawn(w.Spawn(counter.With(*n))) })
		})
	})
	loop := engine.NewLoop(g, engine.LoopConfig{})
	second := func() {
		for range 20 {
			loop.Advance(50 * time.Millisecond)
		}
	}
	equal(t, "allocations", testing.AllocsPerRun(10, second), 0)
	equal(t, "events", heard, 1100)
}

func TestGamesOnManyGoroutinesAgree(t *testing.T) {
	want := play(newArena(), 100, 1)[99]
	var group sync.WaitGroup
	for range 16 {
		group.Go(func() {
			if got := play(newArena(), 100, 1)[99]; got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	group.Wait()
}
