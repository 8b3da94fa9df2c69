package village

import (
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

// State is what the village knows as a whole.
type State struct {
	// Level is the fingerprint of the level.
	Level uint64
	// Hero is the one hero of a village that is played alone, and the first of a match.
	Hero ecs.Entity
	// Start is where the hero began.
	Start geom.Vec
	// Supplied is all the wood that has come into the game.
	Supplied int64
	// Sites counts the villagers' buildings and ghosts, which MaxSites caps.
	Sites, MaxSites int
	// RollCall is the run that the bell started last.
	RollCall script.Handle
	// Rung is the tick of the last announcement or call, or 0.
	Rung int64
	// Quest is that of Hero.
	Quest Quest

	// Seats has the hero of each player of a match, and Grant is the wood that each
	// starts with. Both are zero in a village that is played alone, whose hash they
	// therefore leave as it is.
	Seats [MaxPlayers]ecs.Entity
	Grant int
}

var state = ecs.NewResource[State]("village")

// StateOf returns a copy of the village's state.
func StateOf(w *ecs.World) State { return *state.Get(w) }

// Hero returns the village's first hero. For this player's own, see [Game.Hero].
func Hero(w *ecs.World) ecs.Entity { return state.Get(w).Hero }
