package netplay

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// A side is the confirmed or the predicted game.
type side struct {
	*engine.Game
	stepper  *bus.Stepper
	codec    codec
	commands []bus.Command // of the coming tick
	// own has the sequence number of each of them that is this player's, or else zero.
	own []int64
}

func newSide(game *engine.Game) *side {
	return &side{Game: game, stepper: bus.NewStepper(coreOf(game.World())), codec: newCodec(game.World())}
}

func (g *side) tick() int64 { return g.World().Tick() }

func (g *side) add(c events.Command, sequence int64) {
	g.commands, g.own = append(g.commands, bus.Command(c)), append(g.own, sequence)
}

// decode makes a tick's entries its commands. What does not decode is left out, by
// every peer alike.
func (g *side) decode(entries []wire.Entry, self int) {
	g.commands, g.own = g.commands[:0], g.own[:0]
	for _, e := range entries {
		switch player := events.Player(e.Player); e.Kind {
		case wire.Joins, wire.Returns:
			g.add(Joined.For(events.Broadcast, Arrival{player, string(e.Data), e.Kind == wire.Returns}), 0)
		case wire.Leaves:
			g.add(Left.For(events.Broadcast, Departure{player}), 0)
		case wire.Commands:
			if e.Player != self {
				e.Sequence = 0
			}
			if c, err := g.codec.decode(e.Data, player); err == nil {
				g.add(c, e.Sequence)
			}
		}
	}
}

// step runs the side's coming tick, and returns the panic that ended it or one of
// its observers.
func (s *Session) step(g *side, muted bool) (err error) {
	report := g.stepper.Step(g.commands)
	if g == s.confirmed {
		s.noteOutcomes(report)
	}
	switch {
	case report.Crash == nil:
	case g.tick() > s.confirmed.tick():
		s.warn("predicted panic", "a prediction is taken back, as %v\n%s", g.crash(report.Crash), report.Crash.Stack)
		s.predictFrom, s.spoilt = g.tick(), true
		return nil
	default:
		if g == s.confirmed {
			s.send(&wire.Crash{Tick: g.tick()})
		}
		return g.crash(report.Crash)
	}
	if g != s.confirmed {
		s.births.note(report.Spawns)
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = g.crash(&bus.Panic{Message: fmt.Sprint(cause), Stack: string(debug.Stack())})
		}
	}()
	for _, effect := range report.Effects {
		if !muted && (g == s.confirmed || s.effects.isNew(effect)) {
			effect.Play()
		}
	}
	return nil
}

func (g *side) crash(cause *bus.Panic) *engine.Crash {
	return &engine.Crash{Tick: g.tick(), Message: cause.Message, Stack: cause.Stack}
}

// noteOutcomes tells the player and the author what a confirmed tick could not do.
func (s *Session) noteOutcomes(report *bus.Report) {
	g := s.confirmed
	for _, refusal := range report.Refusals {
		why := ErrRefused
		if refusal.Panic != nil {
			c, crash := g.commands[refusal.Command], g.crash(refusal.Panic)
			why = fmt.Errorf("%w: %w", ErrInvalid, crash)
			s.warn("panic of "+c.Def().Name(), "the command %.200v is abandoned, as %v\n%s", c.String(), crash, crash.Stack)
		}
		s.refused(g.own[refusal.Command], why)
	}
	if report.Reached > 0 {
		s.outbox.land(slices.Max(g.own[:report.Reached]))
	}
	if report.Unsaveable != nil {
		s.warnUnsaveable(report.Unsaveable)
	}
}
