package script_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestStartRunsUpToTheFirstWaitAndEndedFollowsTheCleanUpsInReverse(t *testing.T) {
	r := newRig(t)
	h := r.start(func(s *steps) {
		s.Defer(r.says("1"))
		s.Do(r.says("begin"))
		s.Defer(r.says("2"))
		s.Sleep(time.Second)
		s.Defer(r.says("3"))
	})
	r.heard("begin")
	assert.Equal(t, h.Running(r.w) && h.Name(r.w) == "s", true)
	r.run(100)
	r.heard("3 2 1 s:completed()@60")
	for _, h := range []script.Handle{h, 0} {
		assert.Equal(t, h.Running(r.w) || h.Cancel(r.w) || h.Name(r.w) != "", false)
	}
}

func TestARunEndsOnceAndItsCleanUpsAndEventSayHowAndWhy(t *testing.T) {
	for want, end := range map[string]func(run){
		"completed()":            func(r run) { r.Finish(); r.Fail("late") },
		"failed(why)":            func(r run) { r.Fail("why"); r.Finish(); r.Fail("late") },
		"interrupted(cancelled)": func(r run) { r.Handle().Cancel(r.World); r.Fail("late") },
		"interrupted(despawned)": func(r run) { r.World.Despawn(r.Entity); r.Finish() },
	} {
		r := newRig(t)
		r.start(func(s *steps) {
			s.Defer(func(run run) {
				run.Fail("ignored")
				assert.Equal(t, run.Handle().Cancel(run.World) || run.Handle().Running(run.World), false)
				outcome, reason := run.Outcome()
				r.note(fmt.Sprintf("%v(%s)", outcome, reason))
			})
			s.Do(end)
			s.Defer(r.says("not reached"))
		})
		r.run(2)
		r.heard(want + " s:" + want + "@1")
	}
	assert.Equal(t, script.Outcome(0).String(), "running")
}

func TestAWaitOf60DespawnedAt30WhoseSlotIsReusedAt31NeverResumes(t *testing.T) {
	r := newRig(t)
	r.start(func(s *steps) {
		s.Defer(r.says("clean"))
		s.Sleep(time.Second)
		s.Do(r.says("resumed"))
	})
	r.run(30)
	r.w.Despawn(r.e)
	r.heard("clean")
	r.run(1)
	r.sleeper("next").Start(r.w, r.w.Spawn(), 1000)
	r.run(100)
	r.heard("s:interrupted(despawned)@31")
}

func TestOfWaitsOf1sAnd2sWithTheFirstCancelledOnlyTheSecondEndsAt120(t *testing.T) {
	r := newRig(t)
	wait := r.sleeper("wait")
	first, second := wait.Start(r.w, r.e, 60), wait.Start(r.w, r.e, 120)
	assert.Equal(t, script.Runs(r.w, r.e), []script.Handle{first, second})
	assert.Equal(t, []int{*wait.Locals(r.w, first), *wait.Locals(r.w, second)}, []int{60, 120})
	assert.Equal(t, first.Cancel(r.w), true)
	assert.Equal(t, wait.Locals(r.w, first), nil)
	r.run(200)
	r.heard("clean-wait wait:interrupted(cancelled)@1 clean-wait wait:completed()@120")
}

func TestARunOnNoEntityBelongsToTheWorldAndOneOnADeadEntityDoesNotStart(t *testing.T) {
	r := newRig(t)
	wait := r.sleeper("wait")
	h := wait.Start(r.w, 0, 5)
	r.w.Despawn(r.e)
	assert.Equal(t, wait.Start(r.w, r.e, 1), 0)
	assert.Equal(t, script.Runs(r.w, r.e), nil)
	assert.Equal(t, script.Runs(r.w, 0), []script.Handle{h})
	r.run(5)
	r.heard("clean-wait wait:completed()@5")
}

func TestDespawnRunsCleanUpsBeforeDetachHooksAndLetsNothingStart(t *testing.T) {
	r, mark := newRig(t), ecs.NewComponent[int]("mark")
	r.w.Use(mark)
	mark.Add(r.w, r.e, 7)
	mark.OnDetach(r.w, func(*ecs.World, ecs.Entity, *int) { r.note("detach") })
	other := r.sleeper("other")
	r.start(func(s *steps) {
		s.Defer(func(run) { r.note(*mark.Get(r.w, r.e)); r.note(other.Start(r.w, r.e, 1)) })
		s.Sleep(time.Hour)
	})
	r.w.Despawn(r.e)
	r.heard("7 none detach")
}

func TestACleanUpThatDespawnsItsEntityLetsTheOthersRunFirst(t *testing.T) {
	r := newRig(t)
	alive := func(run) { r.note(r.w.Alive(r.e)) }
	callee := r.define("callee", func(s *steps) {
		s.Defer(alive)
		s.Defer(func(run) { r.w.Despawn(r.e); r.note("gone") })
		s.Sleep(time.Hour)
	})
	r.start(func(s *steps) {
		s.Defer(alive)
		script.Call(s, callee, nil)
	}).Cancel(r.w)
	r.run(1)
	r.heard("true true gone s:interrupted(cancelled)@1")
}

func TestACalleesCleanUpsFinishFirstEvenIfOneCancelsTheCaller(t *testing.T) {
	r := newRig(t)
	callee := r.define("callee", func(s *steps) {
		s.Defer(r.says("callee"))
		s.Defer(func(run run) { run.Handle().Cancel(r.w); r.note("cancelled") })
	})
	r.start(func(s *steps) {
		s.Defer(r.says("caller"))
		script.Call(s, callee, nil)
	})
	r.heard("callee caller cancelled")
}

func TestARunIsNotListedDuringItsCleanUps(t *testing.T) {
	r := newRig(t)
	r.start(func(s *steps) {
		s.Defer(func(run) { r.note(script.Runs(r.w, r.e)); r.note(script.StopByName(r.w, r.e, "s")) })
	})
	r.heard("[] 0")
}

func TestLocalsStayValidUntilAStepThatEndedItsOwnRunReturns(t *testing.T) {
	r := newRig(t)
	var s script.Script[int]
	s = r.define("s", func(steps *steps) {
		steps.Do(func(run run) {
			if *run.Locals == 1 {
				run.Handle().Cancel(r.w)
				s.Start(r.w, r.e, 2)
				r.note(*run.Locals)
			}
		})
	})
	s.Start(r.w, r.e, 1)
	r.heard("1")
}

func TestAPanicAnywhereFailsTheRunRunsEveryCleanUpAndLeavesAGameThatLoads(t *testing.T) {
	failing := script.New("failing", func(s *steps) { s.Sleep(tick); s.Require(never, "no") })
	exploding := script.New("exploding", func(s *steps) { s.Defer(explode); s.Sleep(tick) })
	onFail := func(r run, _ string) { explode(r) }
	for name, build := range map[string]func(s *steps){
		"step":              func(s *steps) { s.Sleep(tick); s.Do(explode) },
		"until":             func(s *steps) { s.Until(func(r run) bool { return 1/(1-r.World.Tick()) == 0 }) },
		"accept":            func(s *steps) { script.Await(s, bell, func(run, int) bool { panic("boom") }) },
		"timeout handler":   func(s *steps) { s.Until(never).Timeout(tick).OnFail(onFail) },
		"callee's handler":  func(s *steps) { script.Call(s, failing, nil).OnFail(onFail) },
		"callee's clean-up": func(s *steps) { script.Call(s, exploding, nil) },
		"timed-out callee":  func(s *steps) { script.Call(s, exploding, nil).Timeout(tick) },
		"step and clean-up": func(s *steps) { s.Defer(explode); s.Sleep(tick); s.Do(explode) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			h := r.start(func(s *steps) { s.Defer(r.says("clean")); build(s) })
			assert.Panics(t, "o", func() { r.Step(bell.For(r.e, 0)) })
			assert.Equal(t, h.Running(r.w), false)
			assert.Equal(t, r.loadFrom(r), nil)
			r.run(3)
			r.heard("clean s:failed(panic)@2")
		})
	}
}

func TestAPanicInACleanUpSkipsNoOther(t *testing.T) {
	r := newRig(t)
	callee := r.define("callee", func(s *steps) { s.Defer(r.says("callee")); s.Defer(explode); s.Sleep(time.Hour) })
	h := r.start(func(s *steps) { s.Defer(r.says("caller")); script.Call(s, callee, nil) })
	assert.Panics(t, "boom", func() { h.Cancel(r.w) })
	r.run(1)
	r.heard("callee caller s:interrupted(cancelled)@1")
}

func TestALoopThatNeverWaitsStopsAtTheLimitAndNamesTheScript(t *testing.T) {
	r, laps := newRig(t), 0
	assert.Panics(t, `"s" ran 1000000 steps without waiting`, func() {
		r.start(func(s *steps) { s.Forever(func() { s.Do(func(run) { laps++ }) }) })
	})
	assert.Equal(t, 2*laps, script.MaxSteps)
	r.run(1)
	r.heard("s:failed(panic)@1")
}

func TestRunsThatStartOneAnotherWithoutEndStopAtTheLimit(t *testing.T) {
	r := newRig(t)
	var s script.Script[int]
	s = r.define("s", func(steps *steps) { steps.Do(func(run) { s.Start(r.w, r.e, 0) }) })
	assert.Panics(t, `1000 deep at "s"`, func() { s.Start(r.w, r.e, 0) })
	r.run(1)
	assert.Equal(t, len(r.log), script.MaxNesting)
}

func TestALongChainOfCleanUpsThatCancelEndsAllRunsOnEveryPlatform(t *testing.T) {
	r := newRig(t)
	runs := make([]script.Handle, 20_000)
	link := r.define("link", func(s *steps) {
		s.Defer(func(at run) { runs[(*at.Locals+1)%len(runs)].Cancel(r.w) })
		s.Sleep(time.Hour)
	})
	for i := range runs {
		runs[i] = link.Start(r.w, r.e, i)
	}
	runs[0].Cancel(r.w)
	assert.Equal(t, len(script.Runs(r.w, r.e)), 0)
}

func TestARestoreRunsNoCleanUpAndBringsBackRunsAndLocals(t *testing.T) {
	r := newRig(t)
	wait := r.sleeper("wait")
	kept := wait.Start(r.w, r.e, 3)
	var s engine.Snapshot
	assert.Equal(t, r.Snapshot(&s), nil)
	*wait.Locals(r.w, kept) = 9
	dropped := wait.Start(r.w, r.e, 1)
	assert.Equal(t, r.Restore(&s), nil)
	assert.Equal(t, *wait.Locals(r.w, kept) == 3 && !dropped.Running(r.w), true)
	r.run(3)
	r.heard("clean-wait wait:completed()@3")
}

func TestARegisteredScriptStartsAndStopsByName(t *testing.T) {
	r := newRig(t)
	assert.Equal(t, script.Register(r.w, r.sleeper("wait"), func(q script.Request) int { return int(q.Duration / tick) }), nil)
	assert.Equal(t, script.Register(r.w, r.sleeper("blink"), nil), nil)
	assert.Equal(t, script.Names(r.w), []string{"blink", "wait"})
	other := r.w.Spawn()
	for _, start := range []struct {
		e    ecs.Entity
		name string
	}{{r.e, "wait"}, {r.e, "wait"}, {r.e, "blink"}, {other, "wait"}} {
		h, err := script.StartByName(r.w, start.e, script.Request{Name: start.name, Duration: time.Second})
		assert.Equal(t, err == nil && h.Running(r.w), true)
	}
	assert.Equal(t, []int{script.StopByName(r.w, r.e, ""), script.StopByName(r.w, r.e, "wait")}, []int{0, 2})
	r.run(1)
	r.log = nil
	r.run(100)
	r.heard("clean-wait wait:completed()@60")
}

func TestADuplicateNameIsAnErrorAndAnUnknownOneListsTheKnown(t *testing.T) {
	r := newRig(t)
	wait := r.sleeper("wait")
	assert.Mentions(t, script.Register(r.w, script.New("wait", func(*steps) {}), nil), `"wait"`)
	assert.Equal(t, script.Register(r.w, wait, nil), nil)
	assert.Mentions(t, script.Register(r.w, wait, nil), `"wait" is registered already`)
	_, err := script.StartByName(r.w, r.e, script.Request{Name: "dance"})
	assert.Mentions(t, err, `"dance" (known: wait)`)
	r.Step(script.Start.For(r.e, script.Request{Name: "dance"}))
	r.heard(fmt.Sprintf("dance:failed(%v)@1", err))
}

func TestEventsStartAndStopRunsUnlessAnEarlierListenerVetoes(t *testing.T) {
	r, request := newRig(t), script.Request{Name: "wait"}
	assert.Equal(t, script.Register(r.w, r.sleeper("wait"), func(script.Request) int { return 100 }), nil)
	for _, c := range []struct {
		event         events.Type[script.Request]
		before, after int
	}{{script.Start, 0, 1}, {script.Stop, 1, 0}} {
		veto := c.event.On(r.w, events.Default, func(_ *ecs.World, e *events.Event[script.Request]) { e.Stop() })
		r.Step(c.event.For(r.e, request))
		assert.Equal(t, len(script.Runs(r.w, r.e)), c.before)
		veto.Cancel()
		r.Step(c.event.For(r.e, request))
		assert.Equal(t, len(script.Runs(r.w, r.e)), c.after)
	}
}

func TestStartingWakingAndEndingDoNotAllocate(t *testing.T) {
	ended := 0
	callee := script.New("callee", func(s *steps) { s.Sleep(tick) })
	s := script.New("s", func(s *steps) {
		s.Defer(func(run) { ended++ })
		script.Await(s, bell, func(run, int) bool { return true }).Timeout(time.Second)
		script.Call(s, callee, func(run) int { return 1 })
		s.Until(never).Timeout(tick).OnFail(func(run, string) {})
	})
	g := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(s) })
	w := g.World()
	e := w.Spawn()
	assert.Equal(t, testing.AllocsPerRun(9, func() {
		s.Start(w, e, 0)
		s.Start(w, e, 0).Cancel(w)
		events.Send(w, bell.To(e, 0))
		for range 3 {
			g.Step()
		}
	}), 0)
	assert.Equal(t, ended, 20)
}
