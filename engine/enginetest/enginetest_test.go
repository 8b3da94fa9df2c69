package enginetest_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

// spy collects the failures that a helper reports.
type spy struct {
	testing.TB
	failures string
}

func (s *spy) Errorf(format string, args ...any) { s.failures += fmt.Sprintf(format, args...) }
func (s *spy) Fatalf(format string, args ...any) { s.Errorf(format, args...) }

func failsWith(t *testing.T, want string, test func(t testing.TB)) {
	t.Helper()
	s := &spy{TB: t}
	test(s)
	if (want == "") != (s.failures == "") || !strings.Contains(s.failures, want) {
		t.Errorf("got the failure %q, want %q", s.failures, want)
	}
}

func TestRunUntilCountsTicksOrFailsAtItsLimit(t *testing.T) {
	g := engine.New(engine.Config{})
	at30 := func(w *ecs.World) bool { return w.Tick() == 30 }
	if ticks := enginetest.RunUntil(t, g, time.Second/2, at30); ticks != 30 {
		t.Errorf("got %d ticks", ticks)
	}
	g.Step()
	failsWith(t, "after 1s, at tick 91", func(t testing.TB) { enginetest.RunUntil(t, g, time.Second, at30) })
}

func TestCheckHashGivesTheNewValue(t *testing.T) {
	g := engine.New(engine.Config{})
	golden := g.Hash().String()
	failsWith(t, "", func(t testing.TB) { enginetest.CheckHash(t, g, golden) })
	g.Step()
	failsWith(t, g.Hash().String(), func(t testing.TB) { enginetest.CheckHash(t, g, golden) })
}

var coins = ecs.NewResource[int]("coins")

// borrowing takes a coin for a second, and is safe to interrupt after safeAfter.
func borrowing(safeAfter time.Duration) (*engine.Game, ecs.Entity) {
	borrow := action.New("borrow", 1, func(s *script.Steps[int]) {
		s.Sleep(time.Second / 2)
		s.Do(func(r script.Run[int]) { *coins.Get(r.World)-- })
		if safeAfter > 0 {
			s.Sleep(safeAfter)
		}
		s.Defer(func(r script.Run[int]) { *coins.Get(r.World)++ })
		s.Sleep(time.Second)
	})
	g := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(coins, borrow) })
	e := g.World().Spawn()
	borrow.Start(g.World(), e, 0)
	return g, e
}

func TestInterruptEveryTickFindsALeakOfOneTick(t *testing.T) {
	var checked int
	balanced := func(w *ecs.World) error {
		checked++
		if *coins.Get(w) != 0 {
			return errors.New("a coin is lost")
		}
		return nil
	}
	g, e := borrowing(0)
	enginetest.InterruptEveryTick(t, g, e, time.Minute, balanced)
	if checked != 90 || g.World().Tick() != 90 {
		t.Errorf("checked %d ticks, up to tick %d", checked, g.World().Tick())
	}
	failsWith(t, "no action", func(t testing.TB) { enginetest.InterruptEveryTick(t, g, e, time.Minute, balanced) })
	g, e = borrowing(1)
	failsWith(t, "after tick 30: a coin is lost", func(t testing.TB) { enginetest.InterruptEveryTick(t, g, e, time.Minute, balanced) })
	g, e = borrowing(0)
	failsWith(t, "has not ended", func(t testing.TB) { enginetest.InterruptEveryTick(t, g, e, time.Second, balanced) })
}

type unit struct {
	Score int64
	Loot  map[int]bool
	Path  []int
}

var (
	units  = ecs.NewComponent[unit]("unit")
	scored = events.New[int64]("scored")
)

// syncOf tests a game of two units, whose system changes the second from tick 5 on.
func syncOf(newSystem func() func(w *ecs.World, first, second *unit)) error {
	return enginetest.Sync(enginetest.SyncConfig{Duration: 2 * time.Second, New: func() *engine.Game {
		return engine.New(engine.Config{}, func(w *ecs.World) {
			w.Use(units)
			u := unit{Loot: map[int]bool{}, Path: []int{0}}
			for i := range 100 {
				u.Loot[i] = true
			}
			first, second, system := w.Spawn(units.With(u)), w.Spawn(units.With(u)), newSystem()
			w.AddSystem("test", func(w *ecs.World) {
				if w.Tick() >= 5 {
					system(w, units.Get(w, first), units.Get(w, second))
				}
			})
		})
	}})
}

func TestSyncCatchesStateOutsideTheWorld(t *testing.T) {
	type system = func(w *ecs.World, first, second *unit)
	for name, test := range map[string]struct {
		newSystem func() system
		want      string
	}{
		"a captured variable": {func() system {
			var calls int64
			return func(_ *ecs.World, _, u *unit) { calls++; u.Score = calls }
		}, "tick 5 differs when it is rolled back and run again: entity 1v1, component/unit, field Score: 1 against 2"},
		"a captured variable that is set once": {func() system {
			var firstSeen int64
			return func(w *ecs.World, _, u *unit) {
				if firstSeen == 0 {
					firstSeen = w.Tick()
				}
				u.Score = firstSeen
			}
		}, "tick 61 differs in a new game that loaded a save: entity 1v1, component/unit, field Score: 5 against 61"},
		"the wall clock": {func() system {
			return func(_ *ecs.World, _, u *unit) {
				for start := time.Now().UnixNano(); u.Score <= start; { // even on a coarse clock
					u.Score = time.Now().UnixNano()
				}
			}
		}, "entity 1v1, component/unit, field Score"},
		"map order": {func() system {
			return func(_ *ecs.World, _, u *unit) {
				for item := range u.Loot {
					u.Score = u.Score*31 + int64(item)
				}
			}
		}, "entity 1v1, component/unit, field Score"},
		"a shared slice": {func() system {
			return func(w *ecs.World, first, second *unit) {
				first.Path[0]++
				if w.Tick() == 5 {
					second.Path = first.Path
				}
			}
		}, "entity 1v1, component/unit, field Path[0]"},
	} {
		err := syncOf(test.newSystem)
		if !errors.As(err, new(*enginetest.Desync)) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}

func TestSyncPassesASoundGameAndPlaysItsEffectsOnce(t *testing.T) {
	var heard []int64
	err := enginetest.Sync(enginetest.SyncConfig{
		Duration: 2 * time.Second,
		New: func() *engine.Game {
			return engine.New(engine.Config{}, func(w *ecs.World) {
				w.Use(coins, scored)
				scored.On(w, 0, func(w *ecs.World, _ *events.Event[int64]) { *coins.Get(w) += w.Rand().IntN(9) })
				scored.Observe(w, func(e events.Effect[int64]) { heard = append(heard, e.Data) })
			})
		},
		Commands: func(w *ecs.World) []events.Command { return []events.Command{scored.For(0, w.Tick())} },
	})
	if err != nil || len(heard) != 120 || len(slices.Compact(heard)) != 120 {
		t.Errorf("got %v and %d effects", err, len(heard))
	}
}

func TestSyncRefusesWhatItCannotTest(t *testing.T) {
	err := syncOf(func() func(*ecs.World, *unit, *unit) {
		return func(w *ecs.World, _, _ *unit) { systems.AfterFunc(w, time.Second, func() {}) }
	})
	if !errors.Is(err, engine.ErrClosure) {
		t.Errorf("with a closure: got %v", err)
	}
	if enginetest.Sync(enginetest.SyncConfig{New: func() *engine.Game { return engine.New(engine.Config{}) }}) == nil {
		t.Error("a test of no ticks passed")
	}
}
