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

func TestASleepRoundsUpAndLastsAtLeastATick(t *testing.T) {
	for d, ticks := range map[time.Duration]int{-time.Second: 1, 0: 1, 17 * time.Millisecond: 2, 100 * time.Millisecond: 6} {
		r := newRig(t)
		r.start(func(s *steps) { s.Sleep(d) })
		r.run(10)
		r.heard(fmt.Sprint("s:completed()@", ticks))
	}
}

func TestASleepingOrAwaitingRunIsNotTouchedByATick(t *testing.T) {
	r := newRig(t)
	r.define("sleeps", func(s *steps) { s.SleepFor(func(run) time.Duration { r.note("asked"); return time.Hour }) }).Start(r.w, r.e, 0)
	r.start(func(s *steps) { script.Await(s, bell, func(run, int) bool { r.note("offered"); return false }) })
	r.run(1000)
	r.heard("asked")
}

func TestUntilAsksAtOnceAndThenOnEachTickBeforeTheSystems(t *testing.T) {
	r := newRig(t)
	r.w.AddSystem("system", func(*ecs.World) { r.note("system") })
	r.start(func(s *steps) {
		s.Until(always)
		s.Until(func(run) bool { r.note("ask"); return r.w.Tick() == 2 }).Timeout(2 * tick)
	})
	r.run(2)
	r.heard("ask ask system ask s:completed()@2 system")
}

func TestAnEventQueuedBeforeAnAwaitBeganDoesNotSatisfyIt(t *testing.T) {
	r := newRig(t)
	events.Send(r.w, bell.To(r.e, 0))
	r.start(func(s *steps) { script.Await(s, bell, nil); s.Do(r.says("one")); script.Await(s, bell, nil) })
	assert.Equal(t, r.loadFrom(r), nil)
	r.Step()
	r.heard("")
	events.Send(r.w, bell.To(r.e, 0))
	events.Send(r.w, bell.To(r.e, 0))
	r.Step()
	r.heard("one")
}

func (r *rig) listenerScript() script.Script[int] {
	return r.define("listens", func(s *steps) {
		s.Forever(func() {
			script.Await(s, bell, func(r run, data int) bool { return data == 0 || data == *r.Locals })
			s.Do(func(run run) { r.note(*run.Locals) })
		})
	})
}

func TestAnAwaitHearsItsEntityAndBroadcastsInTheOrderInWhichTheWaitsBegan(t *testing.T) {
	r := newRig(t)
	s := r.listenerScript()
	for i, e := range []ecs.Entity{r.e, r.w.Spawn(), 0, r.e} {
		s.Start(r.w, e, i+1)
	}
	r.Step(bell.For(r.e, 1), bell.For(r.e, 2), bell.For(r.e, 3))
	r.heard("1")
	assert.Equal(t, r.loadFrom(r), nil)
	r.Step(bell.For(events.Broadcast, 0))
	r.heard("2 3 4 1")
	r.Step(bell.For(r.e, 0))
	r.heard("4 1")
}

func TestRunsWakeAfterTheListenersWhoMayStopOrRedirectTheEvent(t *testing.T) {
	r := newRig(t)
	s, guard := r.listenerScript(), r.w.Spawn()
	s.Start(r.w, r.e, 1)
	s.Start(r.w, guard, 2)
	result, err := events.Propagate(r.w, bell.To(r.e, 0))
	assert.Equal(t, result.Handled && err == nil, true)
	r.heard("1")
	bell.On(r.w, events.Last, func(_ *ecs.World, e *events.Event[int]) { r.note("listener"); e.Target = guard })
	r.Step(bell.For(r.e, 0))
	r.heard("listener 2")
	bell.On(r.w, events.Last, func(_ *ecs.World, e *events.Event[int]) { e.Stop() })
	r.Step(bell.For(r.e, 0))
	r.heard("listener")
}

func TestATimeoutFailsTheRunUnlessOnFailHandlesIt(t *testing.T) {
	long := script.New("long", func(s *steps) { s.Sleep(time.Hour) })
	for _, wait := range []func(s *steps) script.Wait[int]{
		func(s *steps) script.Wait[int] { return s.Until(never) },
		func(s *steps) script.Wait[int] { return script.Await(s, bell, nil) },
		func(s *steps) script.Wait[int] { return script.Call(s, long, nil) },
	} {
		r := newRig(t)
		r.start(func(s *steps) {
			wait(s).Timeout(time.Second).OnFail(func(_ run, reason string) { r.note(reason) })
			wait(s).Timeout(time.Second)
			s.Do(r.says("not reached"))
		})
		r.run(200)
		r.heard("timeout s:failed(timeout)@120")
	}
}

func TestAWaitThatEndsInTimeForgetsItsTimeout(t *testing.T) {
	r := newRig(t)
	r.start(func(s *steps) { script.Await(s, bell, nil).Timeout(2 * tick); s.Sleep(time.Second) })
	r.Step(bell.For(r.e, 0))
	r.run(100)
	r.heard("s:completed()@61")
}

func TestACalleeReportsOnlyToItsCallerWhichFailsWithIt(t *testing.T) {
	r := newRig(t)
	callee := r.define("callee", func(s *steps) {
		s.Sleep(tick)
		s.Require(func(r run) bool { return *r.Locals == 0 }, "not zero")
		s.Do(run.Finish)
		s.Do(r.says("not reached"))
	})
	h := r.start(func(s *steps) {
		script.Call(s, callee, nil)
		script.Call(s, callee, func(run) int { return 7 })
	})
	r.run(1)
	assert.Equal(t, *callee.Locals(r.w, h), 7)
	assert.Equal(t, script.Runs(r.w, r.e), []script.Handle{h})
	r.run(1)
	r.heard("s:failed(not zero)@2")
}

func TestIfElseAndWhileChooseAndRepeatSteps(t *testing.T) {
	r := newRig(t)
	r.start(func(s *steps) {
		s.While(func(r run) bool { return *r.Locals < 3 }, func() {
			s.If(func(r run) bool { return *r.Locals%2 == 0 }, func() { s.Do(r.says("even")) }).Else(func() { s.Do(r.says("odd")) })
			s.Do(func(r run) { *r.Locals++ })
		})
		s.If(never, func() { s.Do(r.says("never")) })
	})
	r.heard("even odd even")
}

func TestMistakesInAScriptPanicWithItsNameAndTheRemedy(t *testing.T) {
	for want, build := range map[string]func(s *steps){
		"Defer is inside If":    func(s *steps) { s.If(always, func() { s.Defer(explode) }) },
		"Else does not follow":  func(s *steps) { b := s.If(always, func() {}); s.Sleep(0); b.Else(func() {}) },
		`the label "a" is`:      func(s *steps) { s.Sleep(0).Label("a"); s.Sleep(0).Label("a") },
		`the label "" is`:       func(s *steps) { s.Sleep(0).Label("") },
		"a sleep has a Timeout": func(s *steps) { s.Sleep(0).Timeout(0) },
		"a step was changed":    func(s *steps) { s.Do(func(run) { s.Sleep(0) }) },
	} {
		assert.Panics(t, `script: "s": `+want, func() { newRig(t).start(build) })
	}
	assert.Panics(t, "store an id instead", func() { script.New("s", func(*script.Steps[*int]) {}) })
}

func TestDeclaringAScriptDeclaresWhatItAwaitsCallsAndUses(t *testing.T) {
	mark, callee := ecs.NewComponent[int]("mark"), script.New("callee", func(s *steps) { script.Await(s, bell, nil) })
	w := engine.New(engine.Config{}).World()
	w.Use(script.New("s", func(s *steps) { s.Use(mark); script.Call(s, callee, nil) }))
	assert.Equal(t, w.Uses(mark) && w.Uses(callee) && w.Uses(bell), true)
}

func TestASavedRunResumesInAnEditedScriptOnlyAtALabel(t *testing.T) {
	gong := events.New[int]("gong")
	one, two := script.New("one", func(s *steps) { s.Sleep(tick) }), script.New("two", func(s *steps) { s.Sleep(tick) })
	labelled := func(s *steps) { s.Sleep(tick).Label("nap") }
	for _, c := range []struct {
		before, after func(s *steps)
		want          string
	}{
		{labelled, func(s *steps) { s.Sleep(time.Hour); labelled(s) }, ""},
		{func(s *steps) { s.Sleep(tick) }, func(s *steps) { s.Sleep(time.Hour) }, ""},
		{func(s *steps) { s.Sleep(tick) }, func(s *steps) { s.Do(explode); s.Sleep(tick) }, "had no Label"},
		{labelled, func(s *steps) { s.Sleep(tick) }, `no wait labelled "nap"`},
		{labelled, func(s *steps) { s.Until(never).Label("nap") }, `now "until"`},
		{func(s *steps) { script.Await(s, bell, nil) }, func(s *steps) { script.Await(s, gong, nil) }, `now awaits "gong"`},
		{func(s *steps) { script.Call(s, one, nil) }, func(s *steps) { s.Use(one); script.Call(s, two, nil) }, "no longer calls"},
	} {
		older, newer := newRig(t), newRig(t)
		older.start(c.before)
		newer.define("s", c.after)
		if err := newer.loadFrom(older); c.want != "" {
			assert.Mentions(t, err, c.want)
		} else {
			assert.Equal(t, err, nil)
			newer.run(1)
			newer.heard("s:completed()@1")
		}
	}
}

func TestTimeoutForAsksTheRun(t *testing.T) {
	r := newRig(t)
	r.define("s", func(s *steps) {
		script.Await(s, bell, nil).TimeoutFor(func(r run) time.Duration { return time.Duration(*r.Locals) * tick })
	}).Start(r.w, r.e, 7)
	r.run(10)
	r.heard("s:failed(timeout)@7")
}
