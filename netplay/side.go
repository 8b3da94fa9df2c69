package netplay

import (
	"fmt"
	"runtime/debug"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// A side is the confirmed or the predicted game.
type side struct {
	*engine.Game
	codec    codec
	commands []events.Command // of the coming tick
	own      []int64          // the sequence numbers of this player's among them
	current  int64            // of this player's latest
}

func (s *Session) newSide(game *engine.Game) *side {
	g := &side{Game: game, codec: newCodec(game.World())}
	busOf(game.World()).Commanded = func(c bus.Command, taken bool) {
		if c.Sender() != s.player || len(g.own) == 0 {
			return
		}
		g.current, g.own = g.own[0], g.own[1:]
		if !taken && g == s.confirmed {
			s.refused(g.current)
		}
	}
	return g
}

func (g *side) tick() int64 { return g.World().Tick() }

// decode turns a tick's entries into its commands. What does not decode is left
// out, by every peer alike.
func (g *side) decode(entries []wire.Entry, self int) {
	for _, e := range entries {
		switch player := events.Player(e.Player); e.Kind {
		case wire.Joins, wire.Returns:
			g.commands = append(g.commands, Joined.For(events.Broadcast, Arrival{player, string(e.Data), e.Kind == wire.Returns}))
		case wire.Leaves:
			g.commands = append(g.commands, Left.For(events.Broadcast, Departure{player}))
		case wire.Commands:
			c, err := g.codec.decode(e.Data, player)
			if err != nil {
				continue
			}
			g.commands = append(g.commands, c)
			if e.Player == self {
				g.own = append(g.own, e.Sequence)
			}
		}
	}
}

// step runs the coming tick. Another player's command can make the game's code
// panic, so that is an error, as it is in a playback.
func (g *side) step(muted bool) (err error) {
	defer func() {
		g.commands, g.own = g.commands[:0], nil
		if cause := recover(); cause != nil {
			err = &engine.Crash{Tick: g.tick(), Message: fmt.Sprint(cause), Stack: string(debug.Stack())}
		}
	}()
	busOf(g.World()).Muted = muted
	g.Step(g.commands...)
	return nil
}
