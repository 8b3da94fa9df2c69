package action_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

type (
	steps = script.Steps[int]
	run   = script.Run[int]
)

var swing = systems.Clip{Name: "swing", Duration: time.Second, Markers: []systems.Marker{
	{Name: "hit", At: time.Second / 2}, {Name: "spark", At: time.Second / 2},
}}

// A rig is a game with one entity, and a log of steps and the controller's events.
type rig struct {
	*engine.Game
	t   *testing.T
	w   *ecs.World
	e   ecs.Entity
	log []string
}

func newRig(t *testing.T) *rig {
	r := &rig{Game: engine.New(engine.Config{}), t: t}
	r.w = r.World()
	r.w.Use(action.Refused, action.Ended)
	systems.DefineClip(r.w, swing)
	r.e = r.w.Spawn()
	action.Refused.On(r.w, 0, func(_ *ecs.World, e *events.Event[action.Report]) {
		r.note(fmt.Sprintf("%s:refused(%s)", e.Data.Action, e.Data.Reason))
	})
	action.Ended.On(r.w, 0, func(w *ecs.World, e *events.Event[action.Report]) {
		r.note(fmt.Sprintf("%s:%v(%s)@%d", e.Data.Action, e.Data.Outcome, e.Data.Reason, w.Tick()))
	})
	return r
}

func (r *rig) note(what any) { r.log = append(r.log, fmt.Sprint(what)) }

func (r *rig) define(name string, priority action.Priority, build func(s *steps)) action.Action[int] {
	a := action.New(name, priority, build)
	r.w.Use(a)
	return a
}

// second takes one second, and logs its first step as "+name" and its clean-up as "-name".
func (r *rig) second(name string, priority action.Priority) action.Action[int] {
	return r.define(name, priority, func(s *steps) {
		s.Do(func(run) { r.note("+" + name) })
		s.Defer(func(run) { r.note("-" + name) })
		s.Sleep(time.Second)
	})
}

func (r *rig) run(ticks int) {
	for range ticks {
		r.Step()
	}
}

func (r *rig) heard(want string) {
	r.t.Helper()
	assert.Equal(r.t, strings.Join(r.log, " "), want)
	r.log = nil
}

func TestADifferentActionInterruptsAtEqualOrHigherPriorityAfterTheOldCleanUp(t *testing.T) {
	for _, priority := range []action.Priority{5, 6} {
		r := newRig(t)
		old, next := r.second("old", 5), r.second("new", priority)
		assert.Equal(t, old.Start(r.w, r.e, 1) && next.Start(r.w, r.e, 2), true)
		assert.Equal(t, action.Current(r.w, r.e), "new")
		assert.Equal(t, old.Locals(r.w, r.e) == nil && *next.Locals(r.w, r.e) == 2, true)
		r.run(100)
		r.heard("+old -old +new old:interrupted(replaced)@1 -new new:completed()@60")
	}
}

func TestALowerPriorityIsRefusedAndReportedAndNothingIsQueued(t *testing.T) {
	r := newRig(t)
	low := r.second("low", 4)
	r.second("high", 5).Start(r.w, r.e, 0)
	assert.Equal(t, low.Start(r.w, r.e, 0) || low.Restart(r.w, r.e, 0), false)
	r.run(200)
	r.heard("+high low:refused(outranked) low:refused(outranked) -high high:completed()@60")
}

func TestTheSameActionIsRefusedUnlessRestarted(t *testing.T) {
	r := newRig(t)
	a := r.second("a", 0)
	a.Restart(r.w, r.e, 0)
	assert.Equal(t, a.Start(r.w, r.e, 0), false)
	r.run(30)
	assert.Equal(t, a.Restart(r.w, r.e, 0), true)
	r.run(100)
	r.heard("+a a:refused(already running) -a +a a:interrupted(replaced)@31 -a a:completed()@90")
}

func TestEachEntityHasItsOwnSlotAndScriptsDoNotTakeIt(t *testing.T) {
	r := newRig(t)
	wait := script.New("wait", func(s *steps) { s.Sleep(time.Hour) })
	r.w.Use(wait)
	h := wait.Start(r.w, r.e, 0)
	assert.Equal(t, action.Current(r.w, r.e) == "" && !action.Cancel(r.w, r.e), true)
	assert.Equal(t, r.second("high", 9).Start(r.w, r.e, 0) && r.second("low", 0).Start(r.w, r.w.Spawn(), 0), true)
	assert.Equal(t, action.Cancel(r.w, r.e) && !action.Cancel(r.w, r.e) && h.Running(r.w), true)
}

func TestAFinishedActionFreesTheSlotAtOnce(t *testing.T) {
	r := newRig(t)
	low := r.second("low", -1)
	assert.Equal(t, r.define("instant", 9, func(*steps) {}).Start(r.w, r.e, 0), true)
	assert.Equal(t, action.Current(r.w, r.e), "")
	r.second("high", 9).Start(r.w, r.e, 0)
	action.Ended.On(r.w, 1, func(w *ecs.World, e *events.Event[action.Report]) {
		if e.Data.Action == "high" {
			low.Start(w, e.Target, 0)
		}
	})
	r.run(120)
	r.heard("+high instant:completed()@1 -high high:completed()@60 +low -low low:completed()@120")
}

func TestAStepMayStartTheNextActionButACleanUpMayNot(t *testing.T) {
	r := newRig(t)
	next := r.second("next", 0)
	r.define("first", 0, func(s *steps) {
		s.Defer(func(run) { r.note(next.Start(r.w, r.e, 0)) })
		s.Do(func(run) { r.note(next.Start(r.w, r.e, 0)) })
		s.Do(func(run) { r.note("not reached") })
	}).Start(r.w, r.e, 0)
	r.run(1)
	r.heard("false +next true next:refused(ending) first:interrupted(replaced)@1")
}

func TestACalleesCleanUpsFinishBeforeAnActionThatOneOfThemStarts(t *testing.T) {
	r := newRig(t)
	next := r.second("next", 0)
	callee := script.New("callee", func(s *steps) {
		s.Defer(func(run) { r.note("-callee") })
		s.Defer(func(run) { next.Start(r.w, r.e, 0) })
	})
	r.define("first", 0, func(s *steps) { script.Call(s, callee, nil) }).Start(r.w, r.e, 0)
	r.heard("-callee +next")
}

func TestDespawningInterruptsAndAGoneEntityIsRefused(t *testing.T) {
	r := newRig(t)
	a := r.second("a", 0)
	r.define("mortal", 0, func(s *steps) { s.Defer(func(run) { r.w.Despawn(r.e) }); s.Sleep(time.Hour) }).Start(r.w, r.e, 0)
	assert.Equal(t, a.Start(r.w, r.e, 0) || a.Restart(r.w, r.e, 0) || a.Start(r.w, 0, 0), false)
	r.run(1)
	r.heard("mortal:interrupted(replaced)@1 a:refused(gone) a:refused(gone) a:refused(gone)")
	e := r.w.Spawn()
	a.Start(r.w, e, 0)
	r.w.Despawn(e)
	r.run(1)
	r.heard("+a -a a:interrupted(despawned)@2")
}

func TestAPanicInACleanUpStillFreesTheSlotAndSendsEnded(t *testing.T) {
	r := newRig(t)
	r.define("faulty", 9, func(s *steps) {
		s.Defer(func(run) { panic("boom") })
		action.Play(s, "swing")
		s.Sleep(time.Hour)
	}).Start(r.w, r.e, 0)
	assert.Panics(t, "boom", func() { action.Cancel(r.w, r.e) })
	clip, _ := systems.PlayingClip(r.w, r.e)
	assert.Equal(t, clip, "")
	r.run(1)
	r.heard("faulty:interrupted(cancelled)@1")
}

func TestAnUndeclaredActionPanicsBeforeItInterruptsAnything(t *testing.T) {
	r := newRig(t)
	r.second("a", 0).Start(r.w, r.e, 0)
	assert.Panics(t, `"stranger" is not declared`, func() { action.New("stranger", 1, func(*steps) {}).Start(r.w, r.e, 0) })
	assert.Equal(t, action.Current(r.w, r.e), "a")
}

func TestAClipsMarkerSetsATriggerWhichStaysSet(t *testing.T) {
	r := newRig(t)
	r.define("attack", 0, func(s *steps) {
		action.Play(s, "swing")
		action.AwaitTrigger(s, "spark")
		s.Do(func(run) { r.note(r.w.Tick()) })
		s.Sleep(time.Second)
		action.AwaitTrigger(s, "hit")
		action.AwaitTrigger(s, "spark")
	}).Start(r.w, r.e, 0)
	r.run(100)
	r.heard("30 attack:completed()@90")
}

func TestATriggerNeverLeaksIntoTheNextAction(t *testing.T) {
	for name, leak := range map[string]func(r *rig, start func()){
		"set while idle":      func(r *rig, start func()) { action.Cancel(r.w, r.e); action.SetTrigger(r.w, r.e, "spark"); start() },
		"set and not drained": func(r *rig, start func()) { action.SetTrigger(r.w, r.e, "spark"); start() },
		"marker to come":      func(r *rig, start func()) { r.run(29); start() },
		"marker passed":       func(r *rig, start func()) { r.run(30); start() },
		"marker of this tick": func(r *rig, start func()) {
			systems.Marked.On(r.w, events.Super, func(*ecs.World, *events.Event[systems.Mark]) { start() })
			r.run(30)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			next := r.define("next", 0, func(s *steps) { action.AwaitTrigger(s, "spark") })
			r.define("first", 0, func(s *steps) { action.Play(s, "swing"); s.Sleep(time.Hour) }).Start(r.w, r.e, 0)
			leak(r, func() { next.Start(r.w, r.e, 0) })
			r.run(100)
			assert.Equal(t, action.Current(r.w, r.e), "next")
			action.SetTrigger(r.w, r.e, "spark")
			r.run(1)
			assert.Equal(t, action.Current(r.w, r.e), "")
		})
	}
}

func TestAnActionWithAClipAndATriggerDoesNotAllocate(t *testing.T) {
	hits := 0
	attack := action.New("attack", 0, func(s *steps) {
		action.Play(s, "swing")
		action.AwaitTrigger(s, "hit").Timeout(time.Second)
		s.Do(func(run) { hits++ })
	})
	g := engine.New(engine.Config{Rate: 2}, func(w *ecs.World) { w.Use(attack); systems.DefineClip(w, swing) })
	w := g.World()
	e := w.Spawn()
	assert.Equal(t, testing.AllocsPerRun(9, func() {
		attack.Start(w, e, 0)
		attack.Start(w, e, 0)
		attack.Restart(w, e, 0)
		g.Step()
	}), 0)
	assert.Equal(t, hits, 10)
}

func TestReportsTellARestartedRunFromTheOldOne(t *testing.T) {
	r := newRig(t)
	a := r.second("a", 0)
	started, ended := enginetest.Record(r.Game, action.Started), enginetest.Record(r.Game, action.Ended)
	a.Start(r.w, r.e, 0)
	a.Restart(r.w, r.e, 0)
	r.run(1)
	assert.Equal(t, ended.Data()[0].Run, started.Data()[0].Run)
	assert.Equal(t, started.Data()[0].Run.Running(r.w), false)
	assert.Equal(t, started.Data()[1].Run.Running(r.w), true)
}
