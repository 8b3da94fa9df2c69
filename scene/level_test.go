package scene_test

import (
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

func TestChangingLevelEndsItsEntitiesTasksAndScriptsEmptiesTheGridAndKeepsThePlayer(t *testing.T) {
	resets := 0
	s := newStage(t, func(w *ecs.World) { scene.OnLevelEnd(w, func(w *ecs.World) { resets += w.Len() }) })
	changes := enginetest.Record(s.Game, scene.LevelChanged)
	s.has("hero one")
	systems.After(s.w, 100*time.Second/60, word.To(*hero.Get(s.w), "poison"))
	s.run(60)
	s.heard(fourTimes("one@60"))
	s.do("level two")
	s.has("hero two")
	assert.Equal(t, systems.Grid.Get(s.w).Contains(nav.Cell{}), false)
	s.run(60)
	s.heard("poison@100 " + fourTimes("two@121"))
	assert.Equal(t, changes.Data(), []string{"one", "two"})
	assert.Equal(t, resets, 1)
}

func TestALevelChangesAfterTheLastSystemAndTheLastRequestWins(t *testing.T) {
	s := newStage(t)
	var seen []string
	s.w.AddSystem("added later", func(w *ecs.World) { seen = append(seen, scene.CurrentLevel(w)) })
	s.do("level one", "level two")
	s.do()
	assert.Equal(t, seen, []string{"one", "two"})
}

func TestWhatNoLevelMadeOutlivesLevelsAndWhatPrecededBeginOutlivesARestart(t *testing.T) {
	s := newStage(t, func(w *ecs.World) { populate(w, "fixed") })
	for _, change := range []string{"level two", "restart", "level two"} {
		s.do(change)
	}
	s.run(57)
	s.has("fixed hero two")
	s.heard(fourTimes("fixed@60"))
}

func TestKeepCoversChildrenAndFreesARiderFromALevelsParent(t *testing.T) {
	s := newStage(t)
	player := *hero.Get(s.w)
	sword, gem := s.w.Spawn(Name.With("sword")), s.w.Spawn(Name.With("gem"))
	scene.SetParent(s.w, sword, player, geom.Vec{})
	scene.SetParent(s.w, gem, sword, geom.Vec{})
	scene.SetParent(s.w, player, s.w.Spawn(Name.With("lift")), geom.Vec{})
	pet := s.w.Spawn(Name.With("pet"), scene.Keep.With(ecs.Tag{}))
	s.do("level two")
	s.has("gem hero pet sword two")
	assert.Equal(t, scene.ParentOf(s.w, gem), sword)
	scene.Keep.Remove(s.w, pet)
	scene.ClearParent(s.w, sword)
	s.do("level two")
	s.has("hero two")
}

func TestAKeptWalkerForgetsItsGoalButNotItsSteering(t *testing.T) {
	s := newStage(t)
	player := *hero.Get(s.w)
	systems.Travel(s.w, player, systems.Order{Goal: nav.To(nav.Cell{X: 30, Y: 30})})
	s.do("level one")
	assert.Equal(t, systems.Walker.Get(s.w, player).State(), systems.Idle)
	systems.Steer(s.w, player, geom.V(1, 0))
	s.do("level one")
	assert.Equal(t, systems.Walker.Get(s.w, player).State(), systems.Walking)
}

func TestWhatTheEndOfALevelSetsOffEndsWithItAndAsksForNothing(t *testing.T) {
	s := newStage(t, func(w *ecs.World) {
		script.Ended.On(w, 0, func(w *ecs.World, _ *events.Event[script.Result]) {
			w.Spawn(Name.With("loot"))
			systems.After(w, 0, word.To(events.Broadcast, "late"))
			scene.ChangeLevel(w, "one")
			scene.ChangeState(w, "over")
			scene.Restart(w)
		})
	})
	s.do("level two")
	s.run(5)
	s.has("hero two")
	s.heard("")
	assert.Equal(t, scene.CurrentState(s.w), "playing")
}

func TestChangesThatNeverSettlePanicWithTheRemedy(t *testing.T) {
	s := newStage(t, func(w *ecs.World) {
		Name.OnDetach(w, func(w *ecs.World, _ ecs.Entity, _ *string) { w.Spawn(Name.With("again")) })
	})
	assert.Panics(t, "CurrentLevel", func() { s.do("level two") })
	s = newStage(t)
	scene.DefineLevel(s.w, "loop", func(w *ecs.World) { scene.ChangeLevel(w, "loop") })
	assert.Panics(t, "break the cycle", func() { s.do("level loop") })
}

func TestAChangeThatAPanicCutShortGoesOnInTheNextTickAndInASave(t *testing.T) {
	s := newStage(t)
	cancel := Name.OnDetach(s.w, func(*ecs.World, ecs.Entity, *string) { panic("bug") })
	assert.Panics(t, "bug", func() { s.do("level two") })
	cancel()
	loaded := newStage(t)
	loaded.loadFrom(s)
	s.do()
	loaded.do()
	s.has("hero two")
	assert.Equal(t, loaded.Hash(), s.Hash())
}

func TestMistakesWithScenesPanicWithTheRemedy(t *testing.T) {
	s := newStage(t)
	assert.Panics(t, `["one" "two"]`, func() { scene.ChangeLevel(s.w, "three") })
	assert.Panics(t, `["over" "paused" "playing"]`, func() { scene.ChangeState(s.w, "title") })
	assert.Panics(t, `"plaing"`, func() { scene.In("playing", "plaing")(s.w) })
	assert.Panics(t, "used twice", func() { scene.DefineLevel(s.w, "one", func(*ecs.World) {}) })
	assert.Panics(t, "empty", func() { scene.DefineState(s.w, scene.State{}) })
	assert.Panics(t, "call Restart", func() { scene.Begin(s.w, func(*ecs.World) {}) })
	assert.Panics(t, "call Begin", func() { scene.Restart(engine.New(engine.Config{}, scene.Plugin).World()) })
	assert.Panics(t, "scene.Plugin", func() { scene.Freeze(engine.New(engine.Config{}).World(), "menu") })
}

func TestOnLevelEndAloneChangesNoHash(t *testing.T) {
	g := engine.New(engine.Config{}, func(w *ecs.World) { scene.OnLevelEnd(w, func(*ecs.World) {}) })
	assert.Equal(t, g.Hash(), engine.New(engine.Config{}).Hash())
}

func TestASaveInLevelTwoLoadsIntoAGameInLevelOneAndARewindCrossesTheChange(t *testing.T) {
	s := newStage(t)
	history := s.KeepHistory(engine.HistoryConfig{})
	s.run(30)
	inOne := s.Hash()
	s.do("level two")
	s.run(30)

	fresh := newStage(t)
	fresh.loadFrom(s)
	assert.Equal(t, scene.CurrentLevel(fresh.w), "two")
	fresh.run(30)
	fresh.heard(fourTimes("two@91"))
	fresh.do("level one")
	fresh.has("hero one")

	assert.NoError(t, history.Rewind(30))
	assert.Equal(t, s.Hash(), inOne)
	s.run(30)
	s.heard(fourTimes("one@60"))
}

func TestChangingLevel1000TimesKeepsAFlatHeapAndFiresNoOldTimer(t *testing.T) {
	s := newStage(t)
	heapAfter := func(changes int) int64 {
		for i := range changes {
			s.do([]string{"level two", "level one"}[i%2])
			s.run(3)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	warm := heapAfter(50)
	if grown := heapAfter(1000) - warm; grown > 16<<10 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	s.heard("")
	s.has("hero one")
}

func TestRestartMakesANewGameButForTheResourcesThatAreKept(t *testing.T) {
	s := newStage(t)
	for range 2 {
		old := *hero.Get(s.w)
		(*gold.Get(s.w))[0], *best.Get(s.w) = 99, 7
		s.w.Spawn(Name.With("pet"), scene.Keep.With(ecs.Tag{}))
		s.do("level two", "state paused", "freeze menu")
		s.do("level two", "restart")
		s.has("hero one")
		assert.Equal(t, s.w.Alive(old), false)
		assert.Equal(t, []int{(*gold.Get(s.w))[0], *best.Get(s.w)}, []int{5, 7})
		assert.Equal(t, scene.CurrentState(s.w), "playing")
		assert.Equal(t, scene.Frozen(s.w), false)
	}
	s.do("restart", "level two", "state over")
	s.has("hero two")
	assert.Equal(t, scene.CurrentState(s.w), "over")
	s.run(60)
	s.heard(fourTimes("two@65"))
}

func randomOrders(w *ecs.World) []events.Command {
	orders := strings.Split("level one,level two,state paused,state playing,state over,restart,freeze a,thaw a,thaw a,hit xxx", ",")
	if i := rand.New(rand.NewPCG(1, uint64(w.Tick()))).IntN(8 * len(orders)); i < len(orders) {
		return []events.Command{order.For(events.Broadcast, orders[i])}
	}
	return nil
}

func TestGoldenHashOfRandomChangesThatStayInSync(t *testing.T) {
	newGame := func() *engine.Game { return newStage(t).Game }
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: newGame, Duration: 10 * time.Second, Commands: randomOrders}))
	g := newGame()
	for range 600 {
		g.Step(randomOrders(g.World())...)
	}
	enginetest.CheckHash(t, g, "0cb203927d59fb9e")
}
