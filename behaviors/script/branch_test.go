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

// stamps is [rig.says] with the tick.
func (r *rig) stamps(what string) func(run) {
	return func(at run) { r.note(fmt.Sprint(what, "@", at.World.Tick())) }
}

// tidies is a clean-up that notes how its branch ended.
func (r *rig) tidies(what string) func(run) {
	return func(at run) {
		outcome, reason := at.Outcome()
		r.note(fmt.Sprintf("~%s:%v(%s)", what, outcome, reason))
	}
}

// napping is a branch with a clean-up, that sleeps and then notes its name.
func (r *rig) napping(s *steps, name string, d time.Duration) func() {
	return func() {
		s.Defer(r.tidies(name))
		s.Sleep(d)
		s.Do(r.stamps(name))
	}
}

func (r *rig) ring() { r.Step(bell.For(r.e, 0)) }

func ringNow(at run) { _, _ = events.Propagate(at.World, bell.To(at.Entity, 0)) }

func TestAllOfSleepsOf1sAnd2sGoesOnAtTick120(t *testing.T) {
	r := newRig(t)
	r.start(func(s *steps) {
		s.All(r.napping(s, "a", time.Second), r.napping(s, "b", 2*time.Second))
		s.Do(r.stamps("on"))
	})
	r.run(200)
	r.heard("a@60 ~a:completed() b@120 ~b:completed() on@120 s:completed()@120")
}

func TestHurtInStepTwoOfAnAttackRunsItsCleanUpOnceBeforeTheNextStep(t *testing.T) {
	r := newRig(t)
	r.start(func(s *steps) {
		s.First(func() {
			s.Defer(r.tidies("attack"))
			for _, step := range []string{"1", "2", "3"} {
				s.Do(r.says(step))
				s.Sleep(10 * tick)
			}
		}, func() { script.Await(s, bell, nil) })
		s.Do(r.stamps("next"))
	})
	r.run(14)
	r.ring()
	r.run(100)
	r.heard("1 2 ~attack:interrupted(lost) next@15 s:completed()@15")
}

func TestOfTwoBranchesThatEndOnOneTickTheOneWokenFirstWinsAcrossASaveToo(t *testing.T) {
	waits := map[string]func(s *steps, d time.Duration){
		"sleeps": func(s *steps, d time.Duration) { s.Sleep(d) },
		"awaits": func(s *steps, _ time.Duration) { script.Await(s, bell, nil) },
	}
	for name, wait := range waits {
		for _, saved := range []bool{false, true} {
			t.Run(fmt.Sprint(name, saved), func(t *testing.T) {
				r := newRig(t)
				r.start(func(s *steps) {
					s.First(func() {
						s.Sleep(5 * tick)
						wait(s, 5*tick)
						s.Do(r.says("listed first"))
					}, func() {
						wait(s, 10*tick)
						s.Do(r.says("waited first"))
					})
				})
				r.run(9)
				if saved {
					assert.NoError(t, r.loadFrom(r))
				}
				r.ring()
				r.heard("waited first s:completed()@10")
			})
		}
	}
}

func TestBranchesThatNeverWaitRunInOrderAndAWinnerKeepsTheRestFromStarting(t *testing.T) {
	r := newRig(t)
	r.start(func(s *steps) {
		s.All(func() { s.Do(r.says("a")) }, func() {}, func() { s.Do(r.says("b")) })
		s.First(r.napping(s, "c", tick), func() { s.Do(r.says("d")) }, r.napping(s, "e", tick))
		s.Do(r.says("on"))
	})
	r.heard("a b d ~c:interrupted(lost) on")
}

func TestBranchesShareLocalsNestAndStandInLoops(t *testing.T) {
	r := newRig(t)
	var s1 script.Script[int]
	add := func(n int) func(run) { return func(at run) { *at.Locals += n } }
	s1 = r.define("s", func(s *steps) {
		s.Defer(func(at run) { r.note(*at.Locals) })
		s.While(func(at run) bool { return *at.Locals < 200 }, func() {
			s.All(func() {
				s.Defer(add(100))
				s.First(func() {
					s.Forever(func() { s.Sleep(tick); s.Do(add(1)) })
				}, func() { s.Sleep(4 * tick) })
			}, func() { s.Sleep(5 * tick) })
		})
	})
	h := s1.Start(r.w, r.e, 0)
	r.run(2)
	assert.Equal(t, *s1.Locals(r.w, h), 2)
	assert.Equal(t, script.Runs(r.w, r.e), []script.Handle{h})
	r.run(20)
	r.heard("206 s:completed()@10")
}

func TestAFailedBranchOrATimeoutInterruptsTheOthersAndFailsTheWait(t *testing.T) {
	r := newRig(t)
	r.start(func(s *steps) {
		s.All(r.napping(s, "a", time.Hour), func() { s.Until(never).Timeout(tick) }).
			OnFail(func(_ run, reason string) { r.note("handled " + reason) })
		s.First(r.napping(s, "b", time.Hour)).Timeout(tick).OnFail(func(run, string) {})
		s.First(r.napping(s, "c", time.Hour), func() { s.Require(never, "no") })
	})
	r.run(5)
	r.heard("~a:interrupted(timeout) handled timeout ~b:interrupted(timeout) ~c:interrupted(no) s:failed(no)@2")
}

func TestFinishEndsOnlyItsBranch(t *testing.T) {
	r := newRig(t)
	r.start(func(s *steps) {
		s.All(func() { s.Do(run.Finish); s.Do(r.says("skipped")) }, r.napping(s, "b", tick))
	})
	r.run(1)
	r.heard("b@1 ~b:completed() s:completed()@1")
}

func TestEndingARunCleansUpItsBranchesAndTheirCalleesFirst(t *testing.T) {
	r := newRig(t)
	callee := r.sleeper("callee")
	h := r.start(func(s *steps) {
		s.Defer(r.says("outer"))
		s.All(func() { s.Defer(r.says("once")) })
		s.All(r.napping(s, "a", time.Hour), func() {
			s.Defer(r.says("b"))
			script.Call(s, callee, func(run) int { return 99 })
		})
	})
	assert.Equal(t, *callee.Locals(r.w, h), 99)
	r.w.Despawn(r.e)
	r.heard("once ~a:interrupted(despawned) clean-callee b outer")
}

func TestACleanUpOfTheWinnerCannotMakeALoserWinToo(t *testing.T) {
	r := newRig(t)
	r.start(func(s *steps) {
		s.First(func() { s.Defer(ringNow); s.Sleep(tick) }, func() { script.Await(s, bell, nil); s.Do(r.says("loser")) })
		s.All(func() { s.Defer(ringNow); s.Sleep(tick) }, func() { script.Await(s, bell, nil) })
		s.Sleep(tick)
	})
	r.run(5)
	r.heard("s:completed()@3")
}

func TestAPanicInABranchFailsTheRunAndRunsEveryCleanUp(t *testing.T) {
	r := newRig(t)
	assert.Panics(t, "boom", func() {
		r.start(func(s *steps) {
			s.All(r.napping(s, "a", tick), func() { s.Do(explode) }, r.napping(s, "c", tick))
		})
	})
	r.run(2)
	r.heard("~a:interrupted(panic) s:failed(panic)@1")
	assert.NoError(t, r.loadFrom(r))
}

func TestMistakesWithBranchesPanicWithTheRemedy(t *testing.T) {
	r := newRig(t)
	assert.Panics(t, "no branches", func() { script.New("s", func(s *steps) { s.First() }) })
	assert.Panics(t, "Defer is inside", func() {
		script.New("s", func(s *steps) { s.All(func() { s.If(always, func() { s.Defer(explode) }) }) })
	})
	assert.Panics(t, "without waiting", func() { r.start(func(s *steps) { s.Forever(func() { s.All(func() {}) }) }) })
}

func TestAwaitingARunGoesOnWhenItEndsOrAtOnceIfItHas(t *testing.T) {
	r := newRig(t)
	sleeper := r.sleeper("other")
	brief, long := sleeper.Start(r.w, r.w.Spawn(), 3), sleeper.Start(r.w, ecs.None, 50)
	r.start(func(s *steps) {
		for _, h := range []script.Handle{0, brief, brief, long} {
			script.AwaitRun(s, func(run) script.Handle { return h })
			s.Do(r.stamps("on"))
		}
	})
	r.heard("on@0")
	r.run(4)
	r.heard("clean-other other:completed()@3 on@3 on@3")
	assert.NoError(t, r.loadFrom(r))
	long.Cancel(r.w)
	assert.NoError(t, r.loadFrom(r))
	r.run(1)
	r.heard("clean-other other:interrupted(cancelled)@5 on@5 s:completed()@5")
}

func TestTheEndOfOneRunWakesOnlyThoseThatAwaitIt(t *testing.T) {
	r := newRig(t)
	sleeper := r.define("other", func(s *steps) { s.SleepFor(func(at run) time.Duration { return time.Duration(*at.Locals) * tick }) })
	r.start(func(s *steps) {
		joining := func(ticks int) func() {
			return func() {
				script.AwaitRun(s, func(at run) script.Handle { return sleeper.Start(at.World, at.Entity, ticks) }).Timeout(3 * tick).OnFail(func(run, string) {})
				s.Do(r.stamps(fmt.Sprint(ticks)))
			}
		}
		s.All(joining(2), joining(1), joining(4))
	})
	r.run(5)
	r.heard("other:completed()@1 1@1 other:completed()@2 2@2 4@3 s:completed()@3 other:completed()@4")
}

func TestNamedRefusesAnUnknownNameAndOtherLocals(t *testing.T) {
	r := newRig(t)
	want := r.sleeper("nap")
	assert.Equal(t, script.Named[int](r.w, "nap") == want, true)
	assert.Panics(t, "w.Use", func() { script.Named[int](r.w, "nope") })
	assert.Panics(t, "use its own, int", func() { script.Named[string](r.w, "nap") })
}

func TestBranchesDoNotAllocate(t *testing.T) {
	boss := script.New("boss", func(s *steps) {
		s.Forever(func() {
			s.First(func() { script.Await(s, bell, nil) }, func() {
				s.All(func() { s.Sleep(tick) }, func() { s.Defer(func(run) {}); s.Sleep(2 * tick) })
			})
		})
	})
	g := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(boss); boss.Start(w, w.Spawn(), 0) })
	assert.Equal(t, testing.AllocsPerRun(3, func() {
		for range 10 {
			g.Step()
		}
	}), 0.0)
}
