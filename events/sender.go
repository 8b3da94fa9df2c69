package events

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

// A Player is a seat in a match, counted from 1. Zero is no one.
type Player int32

// Sender returns the player whose command is being carried out: in its
// listeners, and in those of the events that they send. It is zero in a timer or
// a system, and for a command with no sender.
func Sender(w *ecs.World) Player { return Player(bus.Of((*core.World)(w)).Sender) }

// From returns the command as a player gave it. In a match the relay says who
// did, so this is for tests and for players who share a machine. Recordings keep
// the sender.
func (c Command) From(p Player) Command { return Command(bus.Command(c).From(int(p))) }

// Sender returns the player who gave the command, or zero.
func (c Command) Sender() Player { return Player(bus.Command(c).Sender()) }
