package script_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/internal/timers"
	"github.com/tickwork/tickwork/systems"
)

// A trail is a digest of the steps taken, with the time of each, and a count of
// the clean-ups that are owed.
type trail struct {
	Digest uint64
	Owed   int
}

var trails = ecs.NewResource[trail]("trail")

// A composer lists random steps.
type composer struct {
	*rand.Rand
	callee script.Script[int]
	labels *int // counts the waits, if they are to have labels
}

func (c composer) tread(s *steps) {
	id := c.Uint64()
	s.Do(func(r run) {
		t := trails.Get(r.World)
		*r.Locals++
		t.Digest = t.Digest*1099511628211 + id + uint64(systems.Clock(r.World))<<20 + uint64(*r.Locals)
	})
}

func (c composer) label(wait script.Wait[int]) {
	if c.labels != nil {
		*c.labels++
		wait.Label(fmt.Sprint(*c.labels))
	}
}

// mischief is code that reaches back into the runner.
func (c composer) mischief() func(run) {
	switch c.IntN(14) {
	case 0:
		return func(r run) { r.Handle().Cancel(r.World) }
	case 1:
		return func(r run) { r.World.Despawn(r.Entity) }
	case 2:
		return func(r run) { r.Fail("no") }
	case 3:
		return run.Finish
	case 4, 5, 6, 7:
		return ringNow
	}
	return func(r run) { events.Send(r.World, bell.To(events.Broadcast, 1)) }
}

func (c composer) list(s *steps, depth int) {
	for range 1 + c.IntN(3) {
		delay := time.Duration(c.IntN(6)) * tick
		var wait script.Wait[int]
		switch kind := c.IntN(9); {
		case kind == 0:
			mischief := c.mischief()
			s.Do(func(r run) { trails.Get(r.World).Owed++ })
			s.Defer(func(r run) { trails.Get(r.World).Owed--; mischief(r) })
			continue
		case kind == 1:
			s.Do(c.mischief())
			continue
		case kind == 2:
			wait = script.Await(s, bell, nil)
		case kind == 3:
			wait = s.Until(func(r run) bool { return systems.Clock(r.World)%7 == 0 })
		case kind == 4 && c.callee != script.Script[int]{}:
			wait = script.Call(s, c.callee, nil)
		case kind == 5 && c.callee != script.Script[int]{}:
			s.Use(c.callee)
			wait = script.AwaitRun(s, func(r run) script.Handle { return c.callee.Start(r.World, r.Entity, 0) })
		case kind >= 6 && depth > 0:
			branch := func() { c.list(s, depth-1) }
			wait = []func(...func()) script.Wait[int]{s.All, s.First}[c.IntN(2)](branch, branch, branch)
		default:
			c.label(s.Sleep(delay))
			c.tread(s)
			continue
		}
		c.label(wait)
		if c.IntN(3) == 0 {
			wait.Timeout(delay)
		}
		if c.IntN(4) > 0 {
			wait.OnFail(func(run, string) {})
		}
		c.tread(s)
	}
}

func randomScripts(seed uint64, labels *int) (main, callee script.Script[int]) {
	c := composer{Rand: rand.New(rand.NewPCG(seed, 1)), labels: labels}
	c.callee = script.New("callee", func(s *steps) { c.list(s, 1) })
	return script.New("main", func(s *steps) {
		s.Forever(func() { c.label(s.All(func() { c.list(s, 3) }, func() { c.label(s.Sleep(tick)) })) })
	}), c.callee
}

func gameOf(config engine.Config, main script.Script[int]) *engine.Game {
	return engine.New(config, systems.Freezing, func(w *ecs.World) {
		w.Use(main, bell, trails)
		w.AddSystem("start", func(w *ecs.World) {
			if systems.Clock(w)%9 == 1 {
				main.Start(w, w.Spawn(), 0)
			}
		})
	})
}

func randomGame(seed uint64) func() *engine.Game {
	main, _ := randomScripts(seed, nil)
	return func() *engine.Game { return gameOf(engine.Config{}, main) }
}

// The labels of one random game are scattered over the waits of another, and only
// those that the check of the outlines refuses get a migration.
func TestWhateverTheEditASaveLoadsOnceItsOutlinesPassTheCheck(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 4))
		oldMain, oldCallee := randomScripts(seed, new(int))
		old := &rig{Game: gameOf(engine.Config{}, oldMain), t: t}
		old.World().Use(oldCallee)
		old.run(20)

		shift := int(seed % 3)
		main, callee := randomScripts(seed+seed%2*1000, &shift)
		unmigrated := gameOf(engine.Config{}, main).World()
		unmigrated.Use(callee)
		w, config := (*core.World)(unmigrated), engine.Config{Version: 1}
		for _, outline := range runner.Of((*core.World)(old.World())).Outlines() {
			name := outline.Def.Name()
			for _, wait := range outline.Waits {
				if runner.Of(w).CheckWait(&core.Loader{World: w}, name, outline.Shape, wait) != nil {
					migrate := []func(int, ecs.Definition, string) engine.Migration{engine.RestartRuns, engine.EndRuns}[random.IntN(2)]
					config.Migrations = append(config.Migrations, migrate(1, script.Named[int](unmigrated, name), wait.Label))
				}
			}
		}
		r := &rig{Game: gameOf(config, main), t: t}
		r.World().Use(callee)
		if err := r.loadFrom(old); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		r.run(10)
		assert.NoError(t, r.loadFrom(r))
	}
}

func TestRandomBranchingScriptsSurviveSavesAndLeaveNothingBehind(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			newGame := randomGame(seed)
			g := newGame()
			r := &rig{Game: newGame(), t: t}
			for range 70 {
				g.Step()
				r.Step()
				assert.NoError(t, r.loadFrom(r))
			}
			assert.Equal(t, r.Hash(), g.Hash())
			w := g.World()
			for e := range w.Entities() {
				w.Despawn(e)
			}
			assert.Equal(t, trails.Get(w).Owed, 0)
			assert.Equal(t, timers.Of((*core.World)(w)).Count(), 0)
		})
	}
}

func TestRandomScriptsTakeTheSameStepsHoweverTheyAreFrozen(t *testing.T) {
	for seed := range uint64(40) {
		plain, frozen := randomGame(seed)(), randomGame(seed)()
		enginetest.Run(plain, time.Second)
		for random, w := rand.New(rand.NewPCG(seed, 2)), frozen.World(); systems.Clock(w) < 60; {
			systems.SetFrozen(w, random.IntN(2) == 0)
			frozen.Step()
		}
		assert.Equal(t, *trails.Get(frozen.World()), *trails.Get(plain.World()))
	}
}

func TestGoldenHashOfBranchingScripts(t *testing.T) {
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: randomGame(3), Duration: 2 * time.Second}))
	g := randomGame(3)()
	enginetest.Run(g, 2*time.Second)
	enginetest.CheckHash(t, g, "5884a2b4fee1b032")
}

func TestASnapshotHoldsOnlyTheHandlesOfRunsThatHaveEnded(t *testing.T) {
	const runs = 20_000
	nap := script.New("nap", func(s *steps) {
		s.First(func() { script.Await(s, bell, nil) }, func() {
			s.SleepFor(func(r run) time.Duration { return time.Duration(*r.Locals) * time.Second })
		})
	})
	watch := script.New("watch", func(s *steps) {
		script.AwaitRun(s, func(r run) script.Handle { return nap.Start(r.World, r.Entity, 100) })
	})
	r, twin := newRig(t), newRig(t)
	r.w.Use(nap, watch)
	twin.w.Use(nap, watch)
	for range runs {
		nap.Start(r.w, ecs.None, 0)
	}
	watch.Start(r.w, r.e, 0)
	nap.Start(r.w, ecs.None, 2)
	systems.After(r.w, time.Second, bell.To(r.e, 0))
	systems.After(r.w, time.Second, bell.To(r.e, 0)).Pause(r.w)
	var s engine.Snapshot
	assert.NoError(t, r.Snapshot(&s))
	r.run(1)
	assert.NoError(t, r.Snapshot(&s))
	if perRun := s.Size() / runs; perRun > 56 { // three runs and a task, of 8 bytes each, and the locals
		t.Errorf("each run that has ended takes %d bytes", perRun)
	}
	r.log = nil
	assert.NoError(t, twin.Restore(&s))
	for _, game := range []*rig{r, twin} {
		game.run(130)
		game.w.Despawn(r.e)
		game.heard("nap:completed()@60 watch:completed()@60 nap:completed()@120")
	}
	assert.Equal(t, twin.Hash(), r.Hash())
}
