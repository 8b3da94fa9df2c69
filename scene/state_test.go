package scene_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

func saying(text string) func(w *ecs.World) {
	return func(w *ecs.World) { events.Send(w, word.To(events.Broadcast, text+":"+scene.CurrentLevel(w))) }
}

func TestSystemsRunOnlyInTheirStatesAndEachTickHasOne(t *testing.T) {
	s := newStage(t, func(w *ecs.World) {
		w.Schedule(ecs.System{Name: "play", If: scene.In("playing"), Run: saying("play")})
		w.Schedule(ecs.System{Name: "menu", If: scene.In("paused", "over"), WhileFrozen: true, Run: saying("menu")})
	})
	changes := enginetest.Record(s.Game, scene.StateChanged)
	for _, state := range []string{"paused", "paused", "over", "playing", "playing"} {
		s.do("state " + state)
	}
	s.heard("play:one@1 menu:one@2 menu:one@3 menu:one@4 play:one@5")
	assert.Equal(t, changes.Data(), []string{"playing", "paused", "over", "playing"})
}

func TestAStateIsLeftBeforeTheLevelEndsAndEnteredAfterTheNextIsBuilt(t *testing.T) {
	s := newStage(t)
	scene.DefineState(s.w, scene.State{Name: "shop", Exit: saying("exit"), Enter: func(w *ecs.World) {
		saying("enter")(w)
		w.Spawn(Name.With("sign"), scene.During.With("shop"))
	}})
	s.do("state shop", "level two")
	s.do("level one")
	s.has("hero one sign")
	s.do("level two", "state playing")
	s.has("hero two")
	s.heard("enter:two@1 exit:one@3")
}

func TestA1sTimerWithAFreezeOf30TicksInTheMiddleFiresOnThe90thStep(t *testing.T) {
	for name, orders := range map[string]map[int64][]string{
		"a reason":     {20: {"freeze menu"}, 50: {"thaw menu"}},
		"a state":      {20: {"state paused"}, 50: {"state playing"}},
		"a hit-stop":   {20: {"hit 123456789012345678901234567890"}},
		"two reasons":  {20: {"freeze a", "freeze a"}, 25: {"freeze b"}, 30: {"thaw a", "thaw c"}, 50: {"thaw b"}},
		"two hits":     {20: {"hit 12345678901234567890"}, 22: {"hit 1"}, 30: {"hit 12345678901234567890"}},
		"a hit in one": {20: {"freeze a"}, 22: {"hit 1"}, 45: {"hit 12345", "thaw a"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			walker := *hero.Get(s.w)
			systems.Steer(s.w, walker, geom.V(1, 0))
			s.w.Schedule(ecs.System{Name: "count", If: scene.In("playing"), Run: func(w *ecs.World) { *best.Get(w)++ }})
			for step := int64(1); step <= 90; step++ {
				s.do(orders[step]...)
				assert.Equal(t, scene.Frozen(s.w), step >= 20 && step < 50)
				if step%7 == 0 {
					s.loadFrom(s)
				}
			}
			s.heard(fourTimes("one@90"))
			assert.Equal(t, *best.Get(s.w), 60)
			if at, _ := systems.PointOf(s.w, walker); at.Sub(geom.V(7.5, 1.5)).Len() > 1e-9 {
				t.Errorf("a second's walk led to %v", at)
			}
		})
	}
}

func TestAFreezeBetweenTicksCountsFromTheNextAndIsRewound(t *testing.T) {
	s := newStage(t)
	history := s.KeepHistory(engine.HistoryConfig{})
	s.run(30)
	scene.Freeze(s.w, "menu")
	s.run(30)
	scene.Thaw(s.w, "menu")
	s.run(30)
	s.heard(fourTimes("one@90"))
	end := s.Hash()
	assert.NoError(t, history.Rewind(90))
	assert.Equal(t, s.Hash(), end)
}

func TestASteadyTickDoesNotAllocateFrozenOrNot(t *testing.T) {
	g := engine.New(engine.Config{}, Rules)
	g.Step(Pressed.For(events.Broadcast, "start"))
	assert.Equal(t, testing.AllocsPerRun(3, func() {
		scene.FreezeFor(g.World(), time.Second/10)
		enginetest.Run(g, time.Second)
	}), 0.0)
}
