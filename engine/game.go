package engine

import (
	"fmt"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/internal/timers"
)

// DefaultRate is the number of ticks in a second, unless [Config.Rate] gives another.
const DefaultRate = 60

// Config sets up a game. The zero value is valid.
type Config struct {
	// Rate is the number of ticks in a second, up to 10,000. Zero means [DefaultRate].
	Rate int
	// Seed starts the world's random generator.
	Seed uint64
	// Version is the game's own version, which saves and recordings carry. Raise
	// it when a release needs a migration or changes what the simulation does.
	Version int
	// Migrations bring the saves and recordings of earlier versions up to date.
	Migrations []Migration
	// CheckSave, if set, may refuse a save, or a state in a recording, before it
	// takes effect. w is a copy of the migrated state, with no view resources,
	// hooks or listeners: read its components and resources. The load's error
	// wraps the one returned.
	CheckSave func(w *ecs.World, info SaveInfo) error
}

// A Game is a world and the tick that drives it. Only one goroutine may use a
// game at a time; separate games share nothing.
type Game struct {
	world  *core.World
	queue  *bus.Bus
	timers *timers.Timers
	runner *runner.Runner

	release   *core.Release
	checkSave func(*ecs.World, SaveInfo) error
	initial   core.Resources

	waiting []events.Command // for the next tick
	spare   []events.Command // the buffer that those of the last tick were in

	recorded editCounts // as the recorder and the history know them
	encoder  core.Encoder
	loan     core.Loan
	recorder *Recorder
	history  *History
	report   *bus.Report // of the tick under way, if it is one of a match
}

// New makes a game at tick 0 and calls each plugin in order. A plugin declares
// definitions, adds systems and listeners, and spawns what the game starts with.
// New panics if config is invalid.
func New(config Config, plugins ...func(w *ecs.World)) *Game {
	if config.Rate == 0 {
		config.Rate = DefaultRate
	}
	if config.Rate < 1 || config.Rate > core.MaxRate {
		panic(fmt.Sprintf("engine: a rate of %d ticks a second is out of range; use 1 to %d", config.Rate, core.MaxRate))
	}
	w := core.NewWorld(config.Rate, config.Seed)
	w.Use(runner.Def)
	g := &Game{
		world: w, queue: bus.Of(w), timers: timers.Of(w), runner: runner.Of(w),
		release: w.Release(), checkSave: config.CheckSave,
	}
	g.queue.Step = g.stepMatch
	g.release.Version, g.release.Migrations = config.Version, sortMigrations(config)
	for _, plugin := range plugins {
		plugin(g.World())
	}
	w.EndSetup()
	w.OnReplace(g.replaced)
	g.initial = w.Resources()
	return g
}

// World returns the game's world. It stays the same through restores and loads.
func (g *Game) World() *ecs.World { return (*ecs.World)(g.world) }

// tick is the order of one tick. Drain follows every command, timer and system,
// so an order and its consequences share a tick.
func (g *Game) tick(commands []events.Command) {
	g.world.Advance()
	g.timers.Turn()

	g.world.Enter("commands")
	g.runner.Thaw()
	g.queue.Drain()
	for _, c := range commands {
		g.carryOut(bus.Command(c))
	}

	g.world.Enter("timers")
	g.timers.FireDue()

	for _, system := range g.world.Systems() {
		if g.timers.Stands(timers.Game) && !system.WhileFrozen {
			continue
		}
		g.world.Enter(system.Name)
		system.Run()
		g.queue.Drain()
	}
}

// Step runs one tick: it advances the tick number, applies the commands in
// order, fires the timers that are due, and runs each system. Then observers get
// the tick's effects. A steady tick allocates nothing. Commands that wait, from
// [Loop.Submit] or a load, go before the given ones.
//
// A panic in the game's code leaves the rest of that tick undone. If it is
// recovered, the game can be restored, saved or stepped on. The events and tasks
// that were cut off then come first in the next tick.
func (g *Game) Step(commands ...events.Command) {
	g.requireIdle("Step")
	g.queue.PlayEffects(g.stepSilently(commands))
}

// stepSilently leaves the tick's effects to be played, and returns their Repeat.
func (g *Game) stepSilently(commands []events.Command) (repeat bool) {
	g.check(commands)
	if len(g.waiting) > 0 {
		all := append(g.waiting, commands...)
		g.waiting, g.spare = g.spare, nil // an observer may submit, and step
		defer func() {
			clear(all)
			g.spare = all[:0]
		}()
		commands = all
	}
	g.noticeEdits()
	g.recorder.beforeTick(commands)
	repeat = g.history.beforeTick(commands)
	g.simulate(commands)
	g.recorder.afterTick()
	g.history.afterTick()
	return repeat
}

func (g *Game) check(commands []events.Command) {
	for _, c := range commands {
		bus.Command(c).Check(g.world)
	}
}

// simulate runs a tick that no recorder, history or observer hears of.
func (g *Game) simulate(commands []events.Command) {
	g.world.SetSimulating(true)
	queries := g.world.OpenQueries()
	defer func() {
		g.world.EndQueries(queries)
		g.world.Enter("")
		if g.world.Simulating() {
			g.world.SetSimulating(false)
			g.queue.Recover()
			g.timers.Recover()
			g.panicked()
		}
	}()
	g.tick(commands)
	g.world.Settle()
	g.world.SetSimulating(false)
	g.markRecorded()
}

func (g *Game) requireIdle(method string) {
	if g.world.Locked() {
		panic(fmt.Sprintf("engine: %s was called from inside a locked or parallel query; call it after the query", method))
	}
	if g.world.Simulating() || g.queue.Nesting > 0 || g.runner.Busy() || g.world.InHook() {
		panic(fmt.Sprintf("engine: %s was called from inside the simulation; call it between ticks, or from an observer", method))
	}
}
