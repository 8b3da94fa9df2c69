package script_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/internal/timers"
)

// nextVersion returns a rig of version 2 with the script that build lists, "s".
func nextVersion(t *testing.T, build func(*rig, *steps), migrate func(s ecs.Definition) []engine.Migration) *rig {
	r := &rig{t: t}
	s := script.New("s", func(s *steps) { build(r, s) })
	config := engine.Config{Version: 2}
	if migrate != nil {
		config.Migrations = migrate(s)
	}
	r.Game = engine.New(config)
	r.w = r.World()
	r.w.Use(bell, s)
	script.Ended.On(r.w, 0, func(w *ecs.World, e *events.Event[script.Result]) {
		r.note(fmt.Sprintf("%s:%v(%s)@%d", e.Data.Script, e.Data.Outcome, e.Data.Reason, w.Tick()))
	})
	return r
}

// savedAt10 returns a rig with a run of "s", whose locals are 7, at tick 10.
func savedAt10(t *testing.T, build func(*steps)) *rig {
	r := newRig(t)
	r.define("s", build).Start(r.w, r.e, 7)
	r.run(10)
	return r
}

func one(change func(int, ecs.Definition, string) engine.Migration, label string) func(ecs.Definition) []engine.Migration {
	return func(s ecs.Definition) []engine.Migration { return []engine.Migration{change(2, s, label)} }
}

func TestALoadedTimeoutFollowsTheEditedScript(t *testing.T) {
	forever := script.New("forever", func(s *steps) { script.Await(s, bell, nil) })
	kinds := map[string]func(s *steps) script.Wait[int]{
		"await": func(s *steps) script.Wait[int] { return script.Await(s, bell, nil) },
		"until": func(s *steps) script.Wait[int] { return s.Until(never) },
		"call":  func(s *steps) script.Wait[int] { return script.Call(s, forever, nil) },
		"all": func(s *steps) script.Wait[int] {
			return s.All(func() { script.Await(s, bell, nil).Label("inner") })
		},
	}
	// A negative timeout is one that the run works out, and 0 is none or never.
	for _, c := range []struct{ before, after, fails int }{
		{30, 30, 30}, {30, 0, 0}, {0, 30, 40}, {0, -30, 40}, {-30, -50, 30}, {-30, 0, 0},
		{30, 15, 15}, {30, 5, 11}, {30, 50, 50},
	} {
		for kind, wait := range kinds {
			t.Run(fmt.Sprint(kind, c), func(t *testing.T) {
				limited := func(s *steps, ticks int) {
					if w := wait(s).Label("w"); ticks > 0 {
						w.Timeout(time.Duration(ticks) * tick)
					} else if ticks < 0 {
						w.TimeoutFor(func(run) time.Duration { return time.Duration(-ticks) * tick })
					}
				}
				r := nextVersion(t, func(_ *rig, s *steps) { limited(s, c.after) }, nil)
				assert.NoError(t, r.loadFrom(savedAt10(t, func(s *steps) { limited(s, c.before) })))
				assert.NoError(t, r.loadFrom(r))
				r.run(100)
				want := ""
				if c.fails > 0 {
					want = fmt.Sprint("s:failed(timeout)@", c.fails)
				}
				r.heard(want)
			})
		}
	}
}

func TestALoadedSleepKeepsItsDeadline(t *testing.T) {
	r := nextVersion(t, func(_ *rig, s *steps) { s.Sleep(tick).Label("w") }, nil)
	assert.NoError(t, r.loadFrom(savedAt10(t, func(s *steps) { s.Sleep(time.Second).Label("w") })))
	r.run(100)
	r.heard("s:completed()@60")
}

func TestAnUnlabelledWaitIsRefusedWhenOnlyAJumpHasMoved(t *testing.T) {
	old := savedAt10(t, func(s *steps) { s.If(always, func() { s.Sleep(time.Second); s.Sleep(tick) }) })
	r := nextVersion(t, func(_ *rig, s *steps) { s.If(always, func() { s.Sleep(time.Second) }); s.Sleep(tick) }, nil)
	assert.Mentions(t, r.loadFrom(old), "steps have changed")
}

func charging(s *steps) { s.Sleep(tick).Label("a"); s.Sleep(time.Second).Label("charge") }

func forked(s *steps) {
	s.All(func() { s.Sleep(time.Second).Label("left") }, func() { s.Sleep(2 * time.Second).Label("right") }).Label("both")
}

// Each of these edits leaves a saved run with no wait to go on at.
var breakingEdits = []struct {
	name, label, mentions string
	before                func(*steps)
	after                 func(*rig, *steps)
	cleanUps              string // that the run owes, beyond the first
}{
	{"gone", "charge", "no wait labelled", charging, func(r *rig, s *steps) {
		s.Sleep(5 * tick).Label("a")
		s.Defer(func(run) {})
	}, ""},
	{"another kind", "charge", `now "until"`, charging, func(r *rig, s *steps) {
		s.Sleep(5 * tick).Label("a")
		s.Defer(func(at run) {
			if outcome, _ := at.Outcome(); outcome != script.Completed {
				r.note("~lower")
			}
		})
		s.Until(always).Label("charge")
	}, "~lower "},
	{"no label", "", "had no Label", func(s *steps) { s.Sleep(time.Second) }, func(_ *rig, s *steps) { s.Sleep(5 * tick) }, ""},
	{"another event", "w", "now awaits", func(s *steps) { script.Await(s, bell, nil).Label("w") }, func(_ *rig, s *steps) {
		script.Await(s, script.Stop, nil).Label("w").Timeout(5 * tick).OnFail(func(run, string) {})
	}, ""},
	{"into a branch", "charge", "branch", charging, func(_ *rig, s *steps) {
		s.Sleep(tick).Label("a")
		s.All(func() { s.Sleep(4 * tick).Label("charge") })
	}, ""},
	{"fork gone", "both", "no wait labelled", forked, func(_ *rig, s *steps) { s.Sleep(5 * tick) }, ""},
	{"branch gone", "left", "no wait labelled", forked, func(r *rig, s *steps) {
		s.All(func() {
			s.Defer(func(at run) {
				if _, reason := at.Outcome(); reason != "" {
					r.note("~right")
				}
			})
			s.Sleep(5 * tick).Label("right")
		}).Label("both")
	}, "~right "},
}

func TestAWaitThatIsGoneIsRefusedUnlessAMigrationRestartsOrEndsItsRuns(t *testing.T) {
	for _, c := range breakingEdits {
		t.Run(c.name, func(t *testing.T) {
			old := savedAt10(t, c.before)
			h := script.Runs(old.w, old.e)[0]
			after := func(r *rig, s *steps) {
				s.Defer(r.tidies("s"))
				s.Do(func(at run) { r.note(fmt.Sprint("start", *at.Locals)) })
				c.after(r, s)
			}
			assert.Mentions(t, nextVersion(t, after, nil).loadFrom(old), c.mentions, "engine.EndRuns")

			r := nextVersion(t, after, one(engine.EndRuns, c.label))
			assert.NoError(t, r.loadFrom(old))
			assert.Equal(t, timers.Of((*core.World)(r.w)).Count(), 0)
			assert.NoError(t, r.loadFrom(r))
			r.run(200)
			r.heard(c.cleanUps + "~s:interrupted(updated) s:interrupted(updated)@11")

			r = nextVersion(t, after, one(engine.RestartRuns, c.label))
			assert.NoError(t, r.loadFrom(old))
			assert.Equal(t, script.Runs(r.w, old.e), []script.Handle{h})
			assert.NoError(t, r.loadFrom(r))
			r.run(200)
			r.heard(c.cleanUps + "~s:interrupted(updated) start7 ~s:completed() s:completed()@15")
		})
	}
}

func TestTheCheckOfAnOutlineFindsEachWaitThatALoadWouldRefuse(t *testing.T) {
	for _, c := range breakingEdits {
		t.Run(c.name, func(t *testing.T) {
			old := runner.Of((*core.World)(savedAt10(t, c.before).w)).Outlines()[0]
			w := (*core.World)(nextVersion(t, func(r *rig, s *steps) { s.Defer(explode); c.after(r, s) }, nil).w)
			def, _ := w.Find(core.KindScript, "s")
			l := &core.Loader{World: w}
			refused := func(wait runner.Wait) bool { return runner.Of(w).CheckWait(l, "s", old.Shape, wait) != nil }
			assert.Equal(t, old.Waits[slices.IndexFunc(old.Waits, refused)].Label, c.label)
			l.Migrations = []core.Migration{{Version: 2, Def: def, Wait: &core.WaitChange{Old: c.label, Handling: core.End}}}
			assert.Equal(t, slices.ContainsFunc(old.Waits, refused), false)
		})
	}
}

func TestBranchesResumeAtRenamedLabelsInAnyOrder(t *testing.T) {
	r := nextVersion(t, func(r *rig, s *steps) {
		s.Do(explode)
		s.All(func() { s.Sleep(tick).Label("right"); s.Do(r.stamps("right")) },
			func() { s.Do(explode) },
			func() { s.Sleep(tick).Label("port"); s.Do(r.stamps("port")) }).Label("all")
	}, func(s ecs.Definition) []engine.Migration {
		return []engine.Migration{engine.RenameLabel(1, s, "port", "left"), engine.RenameLabel(2, s, "all", "both")}
	})
	assert.NoError(t, r.loadFrom(savedAt10(t, forked)))
	r.run(200)
	r.heard("port@60 right@120 s:completed()@120")
}

func TestACallerFailsWhenAMigrationEndsItsCalleeAndCleansItUpWhenItsOwnWaitIsGone(t *testing.T) {
	oldCallee := script.New("callee", func(s *steps) { s.Sleep(time.Hour).Label("nap") })
	old := savedAt10(t, func(s *steps) { script.Call(s, oldCallee, nil).Label("call") })

	var callee script.Script[int]
	calling := func(r *rig, s *steps) {
		callee = script.New("callee", func(s *steps) { s.Defer(r.tidies("callee")); s.Sleep(tick).Label("nap") })
		script.Call(s, callee, nil).Label("call")
	}
	r := nextVersion(t, calling, func(ecs.Definition) []engine.Migration { return one(engine.EndRuns, "nap")(callee) })
	assert.NoError(t, r.loadFrom(old))
	r.run(1)
	r.heard("~callee:interrupted(updated) s:failed(updated)@11")

	r = nextVersion(t, calling, one(engine.EndRuns, "call"))
	assert.NoError(t, r.loadFrom(old))
	r.run(1)
	r.heard("~callee:interrupted(updated) s:interrupted(updated)@11")

	r = nextVersion(t, func(*rig, *steps) {}, func(s ecs.Definition) []engine.Migration {
		return []engine.Migration{engine.Drop(2, "script/callee"), engine.RestartRuns(2, s, "call")}
	})
	assert.NoError(t, r.loadFrom(old))
	r.run(1)
	r.heard("s:completed()@11")
}

func TestARunThatAwaitsADroppedOneGoesOn(t *testing.T) {
	other := script.New("other", func(s *steps) { s.Sleep(time.Hour) })
	old := savedAt10(t, func(s *steps) {
		s.Use(other)
		script.AwaitRun(s, func(at run) script.Handle { return other.Start(at.World, ecs.None, 0) })
	})
	r := nextVersion(t, func(_ *rig, s *steps) { script.AwaitRun(s, func(run) script.Handle { return 0 }) },
		func(ecs.Definition) []engine.Migration { return []engine.Migration{engine.Drop(2, "script/other")} })
	assert.NoError(t, r.loadFrom(old))
	r.run(1)
	r.heard("s:completed()@11")
}

func TestAPanicInARestartedRunRefusesTheLoad(t *testing.T) {
	r := nextVersion(t, func(_ *rig, s *steps) { s.Do(explode) }, one(engine.RestartRuns, "charge"))
	before := r.Hash()
	assert.Mentions(t, r.loadFrom(savedAt10(t, charging)), "boom")
	assert.Equal(t, r.Hash(), before)
}
