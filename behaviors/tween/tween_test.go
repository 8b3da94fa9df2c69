package tween_test

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

// tick is one tick of the games that newLamp makes.
const tick = time.Second / 10

func newLamp(plugins ...func(*ecs.World)) (*engine.Game, *ecs.World, ecs.Entity) {
	g := engine.New(engine.Config{Rate: 10}, append(plugins, Glow.Plugin)...)
	return g, g.World(), g.World().Spawn(Lamp.With(Light{}), systems.Position.With(systems.At(geom.Vec{})))
}

// radii steps the game, and returns the lamp's radius after each tick.
func radii(g *engine.Game, lamp ecs.Entity, ticks int) (values []float64) {
	for range ticks {
		g.Step()
		values = append(values, Lamp.Get(g.World(), lamp).Radius)
	}
	return values
}

func TestADoorSavedHalfwaySlidesOnAlike(t *testing.T) {
	a, b := engine.New(engine.Config{}, tween.Plugin), engine.New(engine.Config{}, tween.Plugin)
	door := a.World().Spawn(systems.Position.With(systems.At(geom.V(0.1, 0))))
	slide := tween.Position.By(a.World(), door, geom.V(0, 3), time.Second, tween.InOutSine)
	enginetest.Run(a, time.Second/2)
	var save bytes.Buffer
	assert.NoError(t, a.Save(&save))
	assert.NoError(t, b.Load(&save))
	for tick := 31; tick <= 60; tick++ {
		a.Step()
		b.Step()
		at := systems.Position.Get(b.World(), door).Point()
		assert.Equal(t, at, systems.Position.Get(a.World(), door).Point())
		assert.Equal(t, []bool{at.X == 0.1, at.Y == 3, !slide.Running(b.World())}, []bool{true, tick == 60, tick == 60})
	}
}

func TestOptionsShapeTheCourse(t *testing.T) {
	for _, c := range []struct {
		options []tween.Option
		want    []float64
		endless bool
	}{
		{nil, []float64{2, 4}, false},
		{[]tween.Option{tween.Times(-1), tween.Rest(tick)}, []float64{2, 4}, false},
		{[]tween.Option{tween.Delay(2 * tick)}, []float64{0, 0, 2, 4}, false},
		{[]tween.Option{tween.Times(2)}, []float64{2, 4, 2, 4}, false},
		{[]tween.Option{tween.Yoyo(), tween.InQuad}, []float64{1, 4, 1, 0}, false},
		{[]tween.Option{tween.Yoyo(), tween.Times(2), tween.Rest(tick)}, []float64{2, 4, 4, 2, 0, 0, 2, 4, 4, 2, 0}, false},
		{[]tween.Option{tween.Yoyo(), tween.Forever()}, []float64{2, 4, 2, 0, 2, 4, 2, 0}, true},
	} {
		g, w, lamp := newLamp()
		ended := enginetest.Record(g, tween.Ended)
		h := Glow.To(w, lamp, 4, 2*tick, c.options...)
		assert.Equal(t, radii(g, lamp, len(c.want)), c.want)
		assert.Equal(t, h.Running(w), c.endless)
		if !c.endless {
			assert.Equal(t, ended.Ticks(), []int64{int64(len(c.want))})
			assert.Equal(t, ended.Data(), []tween.Result{{Property: "glow", Tween: h, Completed: true}})
		}
	}
}

func TestEveryEasingEndsExactly(t *testing.T) {
	g, w, lamp := newLamp()
	for e := range tween.InOutBounce + 1 {
		from, to := Lamp.Get(w, lamp).Radius, 1e9/(7+float64(e))
		Glow.To(w, lamp, to, 3*tick, e, tween.Yoyo())
		values := radii(g, lamp, 6)
		assert.Equal(t, []float64{values[2], values[5]}, []float64{to, from})
		Glow.To(w, lamp, 0.1*float64(e), 0, e)
		assert.Equal(t, radii(g, lamp, 1)[0], 0.1*float64(e))
	}
}

func TestASecondTweenReplacesTheFirstFromThePresentValue(t *testing.T) {
	g, w, lamp := newLamp()
	ended := enginetest.Record(g, tween.Ended)
	first, other := Glow.To(w, lamp, 8, 4*tick), tween.Position.By(w, lamp, geom.V(1, 0), time.Minute)
	assert.Equal(t, radii(g, lamp, 2), []float64{2, 4})
	second := Glow.By(w, lamp, -2, 2*tick)
	assert.Equal(t, []bool{first.Stop(w), Glow.Of(w, lamp) == second, other.Running(w)}, []bool{false, true, true})
	assert.Equal(t, radii(g, lamp, 3), []float64{3, 2, 2})
	assert.Equal(t, ended.Data(), []tween.Result{{Property: "glow", Tween: first}, {Property: "glow", Tween: second, Completed: true}})
}

func TestATweenTakesTheSameTimeWhereverInTheTickItBegan(t *testing.T) {
	g, _, lamp := newLamp(func(w *ecs.World) {
		w.AddSystem("earlier", func(w *ecs.World) {
			if w.Tick() == 1 {
				Glow.To(w, lamps.First(w), 4, 2*tick)
			}
		})
	})
	assert.Equal(t, radii(g, lamp, 3), []float64{0, 2, 4})
}

var lamps = ecs.NewQuery1(Lamp)

func TestATweenEndsUncompletedOnceWithWhatItDrives(t *testing.T) {
	for _, end := range []func(w *ecs.World, e ecs.Entity) bool{
		(*ecs.World).Despawn, Lamp.Remove, func(w *ecs.World, e ecs.Entity) bool { return Glow.Of(w, e).Stop(w) },
	} {
		g, w, lamp := newLamp()
		ended := enginetest.Record(g, tween.Ended)
		h := Glow.To(w, lamp, 1, time.Second)
		g.Step()
		assert.Equal(t, end(w, lamp), true)
		enginetest.Run(g, 2*time.Second)
		assert.Equal(t, ended.Data(), []tween.Result{{Property: "glow", Tween: h}})
	}
}

func TestNothingStartsWithoutAValueOrAFiniteGoal(t *testing.T) {
	_, w, lamp := newLamp()
	for _, h := range []tween.Handle{Glow.To(w, w.Spawn(), 1, tick), Glow.To(w, ecs.None, 1, tick), Glow.By(w, lamp, math.NaN(), tick), Glow.Of(w, lamp)} {
		assert.Equal(t, []any{h, h.Running(w), h.Stop(w)}, []any{tween.Handle{}, false, false})
	}
	bare := engine.New(engine.Config{}).World()
	assert.Panics(t, "tween.Plugin", func() { tween.Position.Of(bare, ecs.None) })
	assert.Panics(t, `"glow"`, func() { Glow.To(bare, ecs.None, 1, tick) })
}

func TestAPositionGlidesAndOnlyARepeatJumps(t *testing.T) {
	g, w, lamp := newLamp()
	var moves [][2]any
	systems.OnMove(w, func(_ *ecs.World, m systems.Move) { moves = append(moves, [2]any{m.To.X, m.Teleport}) })
	tween.Position.To(w, lamp, geom.V(40, 0), 2*tick, tween.Times(2))
	enginetest.Run(g, time.Second)
	assert.Equal(t, moves, [][2]any{{20.0, false}, {40.0, false}, {0.0, true}, {20.0, false}, {40.0, false}})
}

func TestAFreezeStopsTweensButThoseOfUnfrozenEntities(t *testing.T) {
	g, w, lamp := newLamp(systems.Freezing)
	cursor := w.Spawn(Lamp.With(Light{}), systems.Unfrozen.With(ecs.Tag{}))
	Glow.To(w, lamp, 4, 4*tick)
	Glow.To(w, cursor, 4, 4*tick)
	g.Step()
	systems.SetFrozen(w, true)
	assert.Equal(t, radii(g, lamp, 3), []float64{1, 1, 1})
	assert.Equal(t, Lamp.Get(w, cursor).Radius, 4)
	systems.SetFrozen(w, false)
	assert.Equal(t, radii(g, lamp, 3), []float64{2, 3, 4})
}

// pulse tweens the lamp in its locals up and down, from whichever entity it runs on.
var pulse = script.New("pulse", func(s *script.Steps[ecs.Entity]) {
	s.Forever(func() {
		for _, to := range []float64{4, 0} {
			tween.Play(s, func(r script.Run[ecs.Entity]) tween.Handle { return Glow.To(r.World, *r.Locals, to, 2*tick) })
		}
	})
})

func usePulse(w *ecs.World) { w.Use(pulse) }

func TestAScriptChainsTweensWithNoGapAndStopsThemWhenInterrupted(t *testing.T) {
	g, w, lamp := newLamp(usePulse)
	for _, owner := range []ecs.Entity{lamp, w.Spawn(), ecs.None} {
		Lamp.Get(w, lamp).Radius = 0
		run := pulse.Start(w, owner, lamp)
		assert.Equal(t, radii(g, lamp, 5), []float64{2, 4, 2, 0, 2})
		run.Cancel(w)
		assert.Equal(t, radii(g, lamp, 2), []float64{2, 2})
	}
}

func TestAWaitFailsUnlessItsTweenCompletes(t *testing.T) {
	g, w, lamp := newLamp(usePulse)
	ended := enginetest.Record(g, script.Ended)
	pulse.Start(w, lamp, ecs.None)
	pulse.Start(w, lamp, lamp)
	Glow.To(w, lamp, 9, tick)
	assert.Equal(t, radii(g, lamp, 1), []float64{9})
	assert.Equal(t, len(ended.Events), 2)
	for _, result := range ended.Data() {
		assert.Equal(t, []any{result.Outcome, result.Reason}, []any{script.Failed, tween.ReasonStopped})
	}
}

func TestSeveralScriptsMayWaitForOneTween(t *testing.T) {
	watch := script.New("watch", func(s *script.Steps[tween.Handle]) {
		tween.Play(s, func(r script.Run[tween.Handle]) tween.Handle { return *r.Locals })
	})
	g, w, lamp := newLamp(func(w *ecs.World) { w.Use(watch) })
	ended := enginetest.Record(g, script.Ended)
	h := Glow.To(w, lamp, 1, 2*tick)
	for range 3 {
		watch.Start(w, w.Spawn(), h)
	}
	enginetest.Run(g, time.Second)
	assert.Equal(t, ended.Ticks(), []int64{2, 2, 2})
}

func busyGame() *engine.Game {
	g, w, _ := newLamp(usePulse)
	for e := range tween.InOutBounce + 1 {
		lamp := w.Spawn(Lamp.With(Light{}), systems.Position.With(systems.At(geom.V(0.1, 0.2))))
		pulse.Start(w, lamp, lamp)
		tween.Position.By(w, lamp, geom.V(1.0/3, -0.7), 7*tick, e, tween.Delay(time.Duration(e)*tick/4), tween.Rest(tick), tween.Yoyo(), tween.Forever())
	}
	return g
}

func TestTweensSurviveSavesAndRollbacksAlikeOnEveryPlatform(t *testing.T) {
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: busyGame, Duration: 4 * time.Second}))
	g := busyGame()
	enginetest.Run(g, 4*time.Second)
	enginetest.CheckHash(t, g, "42e05036430651a7")
}

func TestASteadyTickDoesNotAllocate(t *testing.T) {
	g := busyGame()
	w := g.World()
	lamp := lamps.First(w)
	step := func() {
		tween.Position.To(w, lamp, geom.V(1, 2), time.Second, tween.Delay(time.Duration(w.Tick())*tick), tween.OutBack)
		g.Step()
		g.Step()
	}
	for range 10 {
		step()
	}
	assert.Equal(t, testing.AllocsPerRun(10, step), 0)
}
