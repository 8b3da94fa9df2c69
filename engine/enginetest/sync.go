package enginetest

import (
	"bytes"
	"fmt"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/systems"
)

// SyncConfig describes a sync test.
type SyncConfig struct {
	// New makes the game. It is called once for each second of the test.
	New func() *engine.Game
	// Duration is the game time to test.
	Duration time.Duration
	// Commands, if set, gives the commands for the tick after w.Tick(). It must
	// not change the world, nor draw from the world's generator.
	Commands func(w *ecs.World) []events.Command
}

// A Desync is the error for a game that did not do the same thing twice.
type Desync struct {
	// Tick is the first tick that came out differently.
	Tick int64
	// Loaded is set if it differed in a new game that had loaded a save, and not
	// after a rollback.
	Loaded bool
	engine.Difference
}

func (d *Desync) Error() string {
	second := "when it is rolled back and run again"
	if d.Loaded {
		second = "in a new game that loaded a save"
	}
	return fmt.Sprintf("enginetest: tick %d differs %s: %v", d.Tick, second, d.Difference)
}

// Sync checks that all of a game's state is in its world. It runs each tick,
// rolls back, by a restore or a copy, and runs it again; and once a second it loads a save into a new
// game, which then runs alongside. The first disagreement is a [*Desync].
//
// That catches captured variables, the wall clock, global randomness, map order
// and slices that two values share, once they have changed the state.
func Sync(config SyncConfig) error {
	t := syncTest{game: config.New()}
	w := t.game.World()
	ticks := systems.Ticks(w, config.Duration)
	if ticks == 0 {
		return fmt.Errorf("enginetest: a Duration of %v tests nothing", config.Duration)
	}
	for i := range ticks {
		if i%int64(w.Rate()) == 0 {
			if err := t.replaceTwin(config.New()); err != nil {
				return err
			}
		}
		var commands []events.Command
		if config.Commands != nil {
			commands = config.Commands(w)
		}
		if err := t.check(commands); err != nil {
			return err
		}
	}
	return nil
}

type syncTest struct {
	game, twin            *engine.Game
	before, first, second engine.Snapshot
}

func (t *syncTest) replaceTwin(twin *engine.Game) error {
	var save bytes.Buffer
	if err := t.game.Save(&save); err != nil {
		return err
	}
	t.twin = twin
	return twin.Load(&save)
}

// check goes on from the first run of the tick only if the second is the same.
func (t *syncTest) check(commands []events.Command) error {
	if err := t.game.Snapshot(&t.before); err != nil {
		return err
	}
	t.game.Step(commands...)
	want := t.game.Hash()
	if err := t.game.Snapshot(&t.first); err != nil {
		return err
	}
	if err := t.rollBack(); err != nil {
		return err
	}
	if err := t.repeat(t.game, commands, want); err != nil {
		return err
	}
	return t.repeat(t.twin, commands, want)
}

// rollBack goes back a tick in both ways by turns: as a rewind does, and as a match does.
// The twin is yet to run that tick.
func (t *syncTest) rollBack() error {
	if t.game.World().Tick()%2 == 0 {
		return t.game.CopyFrom(t.twin)
	}
	return t.game.Restore(&t.before)
}

func (t *syncTest) repeat(g *engine.Game, commands []events.Command, want engine.Hash) error {
	queue := bus.Of((*core.World)(g.World()))
	queue.Muted = true
	g.Step(commands...)
	queue.Muted = false
	if g.Hash() == want {
		return nil
	}
	if err := g.Snapshot(&t.second); err != nil {
		return err
	}
	d, _ := engine.Diff(&t.first, &t.second)
	return &Desync{g.World().Tick(), g == t.twin, d}
}
