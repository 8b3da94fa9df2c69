package enginetest_test

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/systems"
)

// A safe opens to a code of 8 digits, and a wrong one starts it over. Chance would take 10^8 tries.
type safe struct {
	Right  int
	Alarms int
	Broken bool
}

func (s safe) Validate() error {
	if s.Broken {
		return errors.New("the safe is broken")
	}
	return nil
}

var (
	vault = ecs.NewResource[safe]("vault")
	dial  = events.New[int]("dial")
	code  = []int{3, 1, 4, 1, 5, 9, 2, 6}
)

// cracking searches a safe. after gives each game a function that follows every digit.
func cracking(after func() func(w *ecs.World, digit int)) enginetest.ExploreConfig {
	return enginetest.ExploreConfig{
		New: func() *engine.Game {
			return engine.New(engine.Config{}, func(w *ecs.World) {
				w.Use(vault, dial)
				then := after()
				dial.On(w, events.Default, func(w *ecs.World, e *events.Event[int]) {
					if s := vault.Get(w); s.Right < len(code) && e.Data == code[s.Right] {
						s.Right++
					} else {
						s.Right = 0
					}
					then(w, e.Data)
				})
			})
		},
		Play: func(_ *ecs.World, r *ecs.Rand) []events.Command {
			return []events.Command{dial.For(events.Broadcast, r.IntN(10))}
		},
		Place: func(w *ecs.World) string { return fmt.Sprint(vault.Get(w).Right, vault.Get(w).Alarms) },
		Ticks: 100_000,
	}
}

func at(right int, do func(w *ecs.World)) func() func(*ecs.World, int) {
	return func() func(*ecs.World, int) {
		return func(w *ecs.World, _ int) {
			if vault.Get(w).Right == right {
				do(w)
			}
		}
	}
}

var sound = at(-1, nil)

func isOpen(w *ecs.World) bool { return vault.Get(w).Right == len(code) }

// played describes a recording, and what playing it comes to.
func played(t *testing.T, config enginetest.ExploreConfig, recording []byte) string {
	t.Helper()
	game := config.New()
	playback, err := game.Replay(bytes.NewReader(recording))
	assert.NoError(t, err)
	commands := 0
	for range playback.Commands() {
		commands++
	}
	for playback.Next() {
	}
	return fmt.Sprintf("%d commands in %d ticks: %v, crash %v", commands, playback.Info().Ticks, *vault.Get(game.World()), errors.As(playback.Err(), new(*engine.Crash)))
}

func TestExploreReachesAGoalThatChanceWouldNotByTheShortestWay(t *testing.T) {
	for seed := range uint64(5) {
		config := cracking(sound)
		config.Goal, config.Seed = isOpen, seed
		found := enginetest.Explore(config)
		assert.NoError(t, found.Err)
		assert.Equal(t, found.Reached, true)
		assert.Equal(t, played(t, config, found.Recording), "8 commands in 1 ticks: {8 0 false}, crash false")
	}
}

func TestExploreSpendsItsBudgetOnASoundGameAndNoMore(t *testing.T) {
	found := enginetest.Explore(cracking(sound))
	assert.Equal(t, found, enginetest.Exploration{Places: 9, Ticks: 100_000, Latest: "8 0"})
}

func TestExploreFindsEachKindOfFault(t *testing.T) {
	tooFar := errors.New("too far")
	rule := cracking(sound)
	rule.Check = func(w *ecs.World) error { return map[int]error{5: tooFar}[vault.Get(w).Right] }
	late := cracking(at(4, func(w *ecs.World) { systems.After(w, 1e9, dial.To(events.Broadcast, -1)) }))
	makeLate := late.New
	late.New = func() *engine.Game {
		game := makeLate()
		dial.On(game.World(), events.Last, func(_ *ecs.World, e *events.Event[int]) { _ = code[min(e.Data, 0)] })
		return game
	}
	for name, c := range map[string]struct {
		config    enginetest.ExploreConfig
		err, play string
	}{
		"rule":    {rule, "a rule is broken at tick 1: too far", "5 commands in 1 ticks: {5 0 false}, crash false"},
		"panic":   {cracking(at(6, func(*ecs.World) { panic("boom") })), "boom", "6 commands in 1 ticks: {6 0 false}, crash true"},
		"delayed": {late, "index out of range", "4 commands in 61 ticks: {0 0 false}, crash true"},
		"closure": {cracking(at(3, func(w *ecs.World) { systems.AfterFunc(w, 1, func() {}) })), "cannot be saved", "3 commands in 1 ticks: {3 0 false}, crash false"},
		"invalid": {cracking(at(3, func(w *ecs.World) { vault.Get(w).Broken = true })), "the safe is broken", "3 commands in 1 ticks: {3 0 true}, crash false"},
	} {
		t.Run(name, func(t *testing.T) {
			found := enginetest.Explore(c.config)
			assert.Mentions(t, fmt.Sprint(found.Err), c.err)
			assert.Equal(t, errors.Is(found.Err, tooFar), name == "rule")
			assert.Equal(t, played(t, c.config, found.Recording), c.play)
		})
	}
}

func TestExploreFindsStateOutsideTheWorld(t *testing.T) {
	for name, after := range map[string]func() func(*ecs.World, int){
		"a counter": func() func(*ecs.World, int) {
			count := 0
			return at(4, func(w *ecs.World) { count++; vault.Get(w).Alarms = count % 2 })()
		},
		"a flag that never changes back": func() func(*ecs.World, int) {
			armed := false
			return func(w *ecs.World, _ int) {
				if s := vault.Get(w); s.Right == 3 {
					armed = true
				} else if s.Right == 5 && armed {
					s.Alarms = 1
				}
			}
		},
	} {
		found := enginetest.Explore(cracking(after))
		var desync *enginetest.Desync
		if !errors.As(found.Err, &desync) || desync.Field != "Alarms" || desync.Tick > 2 || found.Recording == nil {
			t.Errorf("%s: %v", name, found.Err)
		}
	}
}

func TestExploreSaysSoWhenAFindingCannotBeRepeated(t *testing.T) {
	config := cracking(sound)
	play := config.Play
	config.Play = func(w *ecs.World, r *ecs.Rand) []events.Command {
		vault.Get(w).Right = 7
		return play(w, r)
	}
	config.Goal = isOpen
	found := enginetest.Explore(config)
	assert.Mentions(t, fmt.Sprint(found.Err), "Play changes the world")
	assert.Equal(t, found.Reached, false)

	config.Place = func(*ecs.World) string { panic("no hero") }
	assert.Mentions(t, fmt.Sprint(enginetest.Explore(config).Err), "no hero")
}

func TestExploreLooksAtTheStartToo(t *testing.T) {
	config := cracking(sound)
	config.Goal = func(*ecs.World) bool { return true }
	found := enginetest.Explore(config)
	assert.Equal(t, played(t, config, found.Recording), "0 commands in 0 ticks: {0 0 false}, crash false")
	assert.Equal(t, []any{found.Reached, found.Err}, []any{true, nil})
}

func TestExploreReportsADeadEndOnceAndOnlyIfThereIsOne(t *testing.T) {
	config := cracking(func() func(*ecs.World, int) {
		return func(w *ecs.World, digit int) {
			if s := vault.Get(w); digit == 7 || s.Alarms > 0 {
				s.Alarms, s.Right = 1, min(s.Right, 2)
			}
		}
	})
	config.Goal, config.DeadEnds = isOpen, true
	found := enginetest.Explore(config)
	assert.Equal(t, []any{found.Reached, found.Err, len(found.DeadEnds)}, []any{true, nil, 1})
	assert.Equal(t, played(t, config, found.DeadEnds[0].Recording), "1 commands in 1 ticks: {0 1 false}, crash false")

	config.New = cracking(sound).New
	assert.Equal(t, len(enginetest.Explore(config).DeadEnds), 0)
}

func TestAScoreKeepsTheBetterVisit(t *testing.T) {
	config := cracking(func() func(*ecs.World, int) {
		return func(w *ecs.World, digit int) {
			if s := vault.Get(w); digit == 7 {
				s.Alarms++
			} else {
				s.Alarms = 0
			}
		}
	})
	config.Place = func(*ecs.World) string { return "here" }
	config.Goal = func(w *ecs.World) bool { return vault.Get(w).Alarms == 12 }
	assert.Equal(t, enginetest.Explore(config).Reached, false)
	config.Score = func(w *ecs.World) float64 { return float64(vault.Get(w).Alarms) }
	assert.Equal(t, enginetest.Explore(config).Reached, true)
}

type gift struct {
	Slots map[int8]float32
	Note  string
	To    ecs.Entity
	Count uint16
	Wait  int64
	Loud  bool
	Power float64
}

func (g gift) Validate() error {
	if g.Power < 0 {
		return errors.New("negative")
	}
	return nil
}

func TestOddValuesAreThoseThatAMatchLetsThrough(t *testing.T) {
	give := events.New[gift]("give")
	giving := func(breaks func(g gift) bool) error {
		config := cracking(sound)
		makeSafe := config.New
		config.New = func() *engine.Game {
			game := makeSafe()
			w := game.World()
			netplay.AllowOrders(w, give)
			w.Spawn(systems.Owner.With(2))
			give.On(w, events.Default, func(w *ecs.World, e *events.Event[gift]) { vault.Get(w).Broken = breaks(e.Data) })
			dial.On(w, events.Last, func(_ *ecs.World, e *events.Event[int]) { _ = [10]bool{}[e.Data] }) // no player may send it
			return game
		}
		config.OddValues, config.Ticks = true, 20_000
		config.Check = func(w *ecs.World) error { return vault.Get(w).Validate() }
		return enginetest.Explore(config).Err
	}
	assert.NoError(t, giving(func(g gift) bool { return g.Power < 0 }))
	assert.Mentions(t, fmt.Sprint(giving(func(g gift) bool { return g.Power > 1e300 && g.Loud })), "broken")
	assert.Mentions(t, fmt.Sprint(giving(func(g gift) bool { return len(g.Note) > 100 && g.Count > 500 })), "broken")
}

// wandering has a new place in every tick, and a state of 8 kB.
func wandering(memory int) enginetest.ExploreConfig {
	ballast := ecs.NewResource[[8 << 10]byte]("ballast")
	config := cracking(sound)
	makeSafe := config.New
	config.New = func() *engine.Game {
		game := makeSafe()
		game.World().Use(ballast)
		return game
	}
	config.Place = func(w *ecs.World) string { return fmt.Sprint(vault.Get(w).Right, w.Tick()%5000) }
	config.Memory, config.Ticks = memory, 60_000
	return config
}

func TestExploreKeepsToItsMemory(t *testing.T) {
	config := wandering(2 << 20)
	var before, during runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	makeGame, games := config.New, 0
	config.New = func() *engine.Game { // it is called again once the search is over, and all is still held
		if games++; games == runtime.GOMAXPROCS(0)+1 {
			runtime.GC()
			runtime.ReadMemStats(&during)
		}
		return makeGame()
	}
	assert.NoError(t, enginetest.Explore(config).Err)
	if grown := int(during.HeapAlloc) - int(before.HeapAlloc); grown < 1<<19 || grown > 4<<20+runtime.GOMAXPROCS(0)<<17 {
		t.Errorf("a search with 2 MiB took %d bytes", grown)
	}
}

func TestExploreGivesOneResultOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	results := map[string]bool{}
	for _, cores := range []int{1, 2, 3, 16} {
		runtime.GOMAXPROCS(cores)
		config := wandering(4 << 20)
		config.Goal = func(w *ecs.World) bool { return vault.Get(w).Right == 3 && w.Tick() > 300 }
		config.Score, config.DeadEnds = func(w *ecs.World) float64 { return float64(vault.Get(w).Right) }, true
		config.Ticks = 15_000
		found := enginetest.Explore(config)
		assert.Equal(t, found.Reached, true)
		results[fmt.Sprint(found)] = true
	}
	assert.Equal(t, len(results), 1)
}

func TestExploreNamesWhatItsConfigLacks(t *testing.T) {
	for want, change := range map[string]func(c *enginetest.ExploreConfig){
		"Ticks":       func(c *enginetest.ExploreConfig) { c.Ticks = 0 },
		"no Goal":     func(c *enginetest.ExploreConfig) { c.DeadEnds = true },
		"AllowOrders": func(c *enginetest.ExploreConfig) { c.OddValues = true },
	} {
		func() {
			defer func() { assert.Equal(t, strings.Contains(fmt.Sprint(recover()), want), true) }()
			config := cracking(sound)
			change(&config)
			enginetest.Explore(config)
		}()
	}
}
