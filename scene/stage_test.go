package scene_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

var (
	word  = events.New[string]("word")
	order = events.New[string]("order") // "level NAME", "state NAME", "restart" and so on
	hero  = ecs.NewResource[ecs.Entity]("hero")
	gold  = ecs.NewResource[[]int]("gold")
	best  = ecs.NewResource[int]("best")

	// crier says its locals once a second.
	crier = script.New("crier", func(s *script.Steps[string]) {
		s.Forever(func() {
			s.Sleep(time.Second)
			s.Do(func(r script.Run[string]) { events.Send(r.World, word.To(events.Broadcast, *r.Locals)) })
		})
	})
)

// A stage is a game of two levels and three states, and a log of its words.
type stage struct {
	*engine.Game
	t   *testing.T
	w   *ecs.World
	log []string
}

// newStage calls the plugins just before Begin.
func newStage(t *testing.T, plugins ...func(w *ecs.World)) *stage {
	s := &stage{t: t}
	s.Game = engine.New(engine.Config{}, systems.Movement, func(w *ecs.World) {
		s.w = w
		w.Use(word, order, hero, gold, best, crier, Name)
		*gold.Get(w) = []int{5}
		word.On(w, 0, func(w *ecs.World, e *events.Event[string]) { s.log = append(s.log, fmt.Sprint(e.Data, "@", w.Tick())) })
		order.On(w, 0, func(w *ecs.World, e *events.Event[string]) { obey(w, e.Data) })
		scene.DefineLevel(w, "one", func(w *ecs.World) {
			*systems.Grid.Get(w) = *nav.NewGrid(40, 40)
			populate(w, "one")
		})
		scene.DefineLevel(w, "two", func(w *ecs.World) { populate(w, "two") })
		scene.DefineState(w, scene.State{Name: "playing"})
		scene.DefineState(w, scene.State{Name: "over"})
		scene.DefineState(w, scene.State{Name: "paused", Freezes: true})
		for _, plugin := range plugins {
			plugin(w)
		}
		scene.Begin(w, func(w *ecs.World) {
			scene.ChangeLevel(w, "one")
			scene.ChangeState(w, "playing")
			*hero.Get(w) = w.Spawn(Name.With("hero"), systems.Position.With(systems.At(geom.V(1.5, 1.5))),
				systems.Walker.With(systems.Body{Speed: 6, Radius: 0.3}))
		}, best)
	})
	return s
}

// populate makes one of each thing that a level can own.
func populate(w *ecs.World, name string) {
	e := w.Spawn(Name.With(name))
	systems.Every(w, time.Second, word.To(events.Broadcast, name))
	systems.Every(w, time.Second, word.To(e, name))
	crier.Start(w, ecs.None, name)
	crier.Start(w, e, name)
}

func obey(w *ecs.World, text string) {
	switch verb, name, _ := strings.Cut(text, " "); verb {
	case "level":
		scene.ChangeLevel(w, name)
	case "state":
		scene.ChangeState(w, name)
	case "restart":
		scene.Restart(w)
	case "freeze":
		scene.Freeze(w, name)
	case "thaw":
		scene.Thaw(w, name)
	case "hit":
		scene.FreezeFor(w, time.Duration(len(name))*time.Second/60)
	}
}

// do runs one tick with these orders.
func (s *stage) do(orders ...string) {
	var commands []events.Command
	for _, text := range orders {
		commands = append(commands, order.For(events.Broadcast, text))
	}
	s.Step(commands...)
}

func (s *stage) run(ticks int) {
	for range ticks {
		s.Step()
	}
}

func (s *stage) heard(want string) {
	s.t.Helper()
	assert.Equal(s.t, strings.Join(s.log, " "), want)
	s.log = nil
}

func (s *stage) has(want string) {
	s.t.Helper()
	var names []string
	ecs.NewQuery1(Name).Each(s.w, func(_ ecs.Entity, name *string) { names = append(names, *name) })
	slices.Sort(names)
	assert.Equal(s.t, strings.Join(names, " "), want)
}

func (s *stage) loadFrom(other *stage) {
	s.t.Helper()
	var file bytes.Buffer
	assert.NoError(s.t, other.Save(&file))
	assert.NoError(s.t, s.Load(&file))
}

func fourTimes(what string) string { return strings.TrimSpace(strings.Repeat(what+" ", 4)) }
