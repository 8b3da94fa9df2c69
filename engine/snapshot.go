package engine

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/timers"
)

// ErrClosure is the error for capturing a game while a task from
// systems.AfterFunc or EveryFunc is pending. The message names its file and line.
var ErrClosure = timers.ErrClosure

// A Snapshot is a deep copy of a game's state in memory. The zero value is
// ready for [Game.Snapshot].
type Snapshot struct {
	state   core.Snapshot
	waiting []events.Command
}

// Tick returns the tick after which the snapshot was taken.
func (s *Snapshot) Tick() int64 { return s.state.Tick() }

// Size returns about how many bytes the snapshot holds. Strings, which it shares
// with the game, are not counted.
func (s *Snapshot) Size() int { return s.state.Size() }

// Snapshot copies the whole state, and the commands that wait for the next tick,
// into s. It reuses the memory that s has.
//
// It fails, and leaves s as it was, with [ErrClosure] or while a listener or hook
// stands that a tick added or cancelled. A value that contains itself leaves s empty.
func (g *Game) Snapshot(s *Snapshot) error {
	if err := g.capturable("Snapshot"); err != nil {
		return err
	}
	if err := g.snapshot(&s.state); err != nil {
		return fmt.Errorf("engine: %w", err)
	}
	s.waiting = append(s.waiting[:0], g.waiting...)
	return nil
}

func (g *Game) snapshot(s *core.Snapshot) error {
	err := g.copying(func() { g.world.Snapshot(s) })
	if err != nil {
		*s = core.Snapshot{}
	}
	return err
}

// copying turns the panic of a value that contains itself into an error.
func (g *Game) copying(run func()) (err error) {
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case plain.ErrEndless:
			err = fmt.Errorf("cannot copy %w", cmp.Or(g.encode(forHash).Err, plain.ErrEndless)) // the encoder knows its name
		default:
			panic(cause)
		}
	}()
	run()
	return nil
}

func (g *Game) capturable(method string) error {
	g.requireIdle(method)
	if err := g.codeError(); err != nil {
		return fmt.Errorf("engine: %w", err)
	}
	return nil
}

// holdsCode reports whether the game goes on by code that a tick has set up: a closure
// task, or a listener or hook that it added or cancelled. No capture could hold that.
func (g *Game) holdsCode() bool { return g.timers.HasClosures() || g.world.Rewired() }

// codeError says where that code came from, or is nil.
func (g *Game) codeError() error { return cmp.Or(g.timers.Unsaveable(), g.world.RewiringError()) }

// unsaveable returns what would stop a save.
func (g *Game) unsaveable() error { return cmp.Or(g.codeError(), g.encode(forFile).Err) }

// Restore puts the game back into the state in s, which can be used again.
// Handles mean what they meant then, and the same ones are issued next. No hook
// or clean-up runs. Pending closure tasks are dropped, and listeners and hooks that
// ticks have added or cancelled are as they were before.
//
// s may come from another game that was set up by the same plugins. Any other,
// or an empty one, is an error that leaves the game untouched.
func (g *Game) Restore(s *Snapshot) error {
	g.requireIdle("Restore")
	if err := g.world.Restore(&s.state, core.Restored); err != nil {
		return fmt.Errorf("engine: %w", err)
	}
	g.takeWaiting(s.waiting)
	return nil
}

// CopyFrom is a [Game.Snapshot] of other and a [Game.Restore] of that into g, but quicker,
// as no copy lies between. It fails as they do, and then leaves g untouched. The two games
// share nothing afterwards. No other goroutine may use either meanwhile.
func (g *Game) CopyFrom(other *Game) error {
	g.requireIdle("CopyFrom")
	if err := other.capturable("CopyFrom"); err != nil || other == g {
		return err
	}
	err := other.copying(func() { other.world.Lend(&g.loan) })
	if err != nil {
		g.loan = core.Loan{}
	} else {
		err = g.world.CopyFrom(&g.loan)
	}
	if err != nil {
		return fmt.Errorf("engine: %w", err)
	}
	g.takeWaiting(other.waiting)
	return nil
}

func (g *Game) takeWaiting(commands []events.Command) {
	for _, c := range commands {
		g.waiting = append(g.waiting, events.Command(bus.Command(c).In(g.world)))
	}
}

// A Hash is a digest of a game's whole state.
type Hash uint64

// String returns 16 hexadecimal digits.
func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// Hash digests exactly what [Game.Save] would write of the state, and the timing
// of closure tasks. It is the same on every platform, and costs about as much as
// a save.
func (g *Game) Hash() Hash {
	g.requireIdle("Hash")
	return g.digest()
}

func (g *Game) digest() Hash {
	sum := sha256.Sum256(g.encode(forHash).Bytes)
	return Hash(binary.BigEndian.Uint64(sum[:]))
}

// A purpose decides which values an encoder refuses.
type purpose uint8

const (
	forHash     purpose = iota // only those without an end
	forCommands                // also those that nest too deeply to be loaded
	forFile                    // also those that fail their Validate method
)

// encode returns the encoded state in a buffer that the next call reuses.
func (g *Game) encode(p purpose) *core.Encoder {
	e := g.resetEncoder(p)
	g.world.Encode(e)
	return e
}

func (g *Game) resetEncoder(p purpose) *core.Encoder {
	g.encoder = core.Encoder{Encoder: plain.Encoder{Bytes: g.encoder.Bytes[:0], Deep: p == forHash}, Strict: p == forFile}
	return &g.encoder
}
