package enginetest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
)

// ExploreConfig describes a search of a game. Its functions, apart from New, are called
// from several goroutines, each with a world of its own, which they must only read.
type ExploreConfig struct {
	// New makes the game, the same each time.
	New func() *engine.Game
	// Play gives random input, drawn from r. The commands are sent together, once, and
	// then a few ticks pass.
	Play func(w *ecs.World, r *ecs.Rand) []events.Command
	// Place says how far the player has got, such as "crypt 12 7 key". A new one is worth
	// going on from, and most of all one that has a new word. Aim at some thousands.
	Place func(w *ecs.World) string
	// Check, if set, says after each tick whether a rule of the game is broken.
	Check func(w *ecs.World) error
	// Goal, if set, is asked after each tick whether to stop here.
	Goal func(w *ecs.World) bool
	// Ticks is the budget of the search. Confirming and shrinking what it finds comes on top.
	Ticks int64
	// Seed chooses the search. The result does not depend on the number of cores.
	Seed uint64

	// Score, if set, prefers the better of two visits to a place, as by the hero's health.
	// Of equal ones the earlier is kept, and a run in which it falls soon ends.
	Score func(w *ecs.World) float64
	// Hold is how long an input lasts on average. Zero means 8 ticks.
	Hold time.Duration
	// DeadEnds goes on after the goal until the budget is spent, to fill [Exploration.DeadEnds].
	DeadEnds bool
	// OddValues also sends what a changed client could: the commands that the game allows
	// in a match, with extreme values that their Validate method lets through.
	OddValues bool
	// Memory is about the most bytes that the places take. Past it, those that were tried
	// most are let go. Zero means 256 MiB.
	Memory int
	// Progress gets a line for every 10 seconds of the search. Nil means standard error.
	Progress io.Writer
}

// An Exploration is what [Explore] found.
type Exploration struct {
	// Err is the first fault. It wraps an [*engine.Crash] for a panic, a [*Desync], what
	// Check returned, or the error of a save or a load.
	Err error
	// Reached reports whether the search got to the goal.
	Reached bool
	// Recording leads from New to the fault, or else to the goal, for [engine.Game.Replay].
	// It is nil if there is neither.
	Recording []byte
	// DeadEnds has up to 10, those that lead on to the most places first.
	DeadEnds []DeadEnd
	// Places is how many it saw, in Ticks of the budget.
	Places int
	Ticks  int64
	// Latest is the last new place, which shows how far a search got that missed the goal.
	Latest string
}

// A DeadEnd stands for some places from which the search never reached the goal, although
// it did from the place before them. That is a suspicion, which a larger budget may clear.
// It is the first that has their telling word, such as "locked", or else their entrance.
type DeadEnd struct {
	Place     string
	Recording []byte
}

// Explore plays a game as a tester with saves would: it keeps the state of each place,
// and goes on at random from those that it has tried least. It stops at a panic, a broken
// rule, a state that cannot be saved or that goes on differently after a restore, or the goal.
//
// It then leaves out commands and ticks until no more can go. A long way through a heavy
// game is shrunk only as far as time allows: for a fault about as long as the search took,
// and for the goal an eighth of that. Observers are not called.
//
// It panics if New, Play, Place or Ticks is missing, or DeadEnds is set with no Goal.
func Explore(config ExploreConfig) Exploration {
	switch {
	case config.New == nil || config.Play == nil || config.Place == nil || config.Ticks <= 0:
		panic("enginetest: Explore needs New, Play, Place and a positive number of Ticks")
	case config.DeadEnds && config.Goal == nil:
		panic("enginetest: Explore cannot find dead ends with no Goal; give one")
	}
	config.Memory = cmp.Or(config.Memory, 256<<20)
	config.Progress = cmp.Or[io.Writer](config.Progress, os.Stderr)

	s := newSearch(&config)
	s.run()
	if s.fault == nil {
		s.auditPlaces()
	}
	result := Exploration{Places: len(s.places.all), Ticks: s.ticks}
	if result.Places > 0 {
		result.Latest = s.places.all[result.Places-1].name
	}
	if s.fault == nil && s.goal != nil {
		var found *finding
		if result.Recording, found = s.present(s.goal); found.kind != reachedGoal {
			result.Err = found.err
			return result
		}
	}
	result.Reached = s.goal != nil
	if s.fault != nil {
		var found *finding
		result.Recording, found = s.present(s.fault)
		result.Err = found.err
	} else if config.DeadEnds {
		result.DeadEnds = s.deadEnds()
	}
	return result
}

// present shrinks the way to a finding and records it. What a new game then finds there
// is what counts, since one that was restored may have kept state outside its world.
func (s *search) present(f *finding) (recording []byte, confirmed *finding) {
	way := f.trail.moves()
	if f.kind == misused {
		recording, _ = s.record(way, f)
		return recording, f
	}
	if f.kind != desynced {
		for _, moves := range [][]move{s.shrink(way, f), way} {
			if recording, confirmed = s.record(moves, f); confirmed != nil && confirmed.kind == f.kind {
				return recording, confirmed
			}
		}
	}
	s.rollbacks = 8 // a counter may show only now and then
	if _, confirmed = s.audit(way); confirmed == nil || confirmed.kind != desynced {
		recording, _ = s.record(way, f)
		return recording, &finding{kind: desynced, err: errors.Join(errUnrepeatable, f.err)}
	}
	shrunk := s.shrink(way, confirmed)
	if _, again := s.audit(shrunk); again != nil && again.kind == desynced {
		way, confirmed = shrunk, again
	}
	recording, _ = s.record(way, confirmed)
	return recording, confirmed
}

var errUnrepeatable = errors.New("enginetest: a new game does not repeat what the search found. " +
	"The game keeps state outside its world, New differs from call to call, or Play changes the world")

// A finding is where a run ended, and why.
type finding struct {
	kind  findingKind
	err   error
	place string // of a dead end
	trail *trail
}

type findingKind uint8

const (
	reachedGoal findingKind = iota
	reachedPlace
	panicked
	brokeRule
	unsaveable
	desynced
	misused // a function of the config panicked, and not the game
)

func (p *player) fault(kind findingKind, what string, err error) *finding {
	return &finding{kind: kind, err: fmt.Errorf("enginetest: %s at tick %d: %w", what, p.World().Tick(), err)}
}

func (p *player) unsaveable(err error) *finding {
	if err == nil {
		return nil
	}
	return p.fault(unsaveable, "the game cannot be saved and loaded", err)
}
