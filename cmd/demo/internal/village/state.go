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
	Hero  ecs.Entity
	// Start is where the hero began.
	Start geom.Vec
	// Supplied is all the wood that has come into the game.
	Supplied int64
	// Sites counts the villagers' buildings and ghosts, which MaxSites caps.
	Sites, MaxSites int
	// RollCall is the run that the bell started last.
	RollCall script.Handle
	// Rung is the tick of the last announcement or call, or 0.
	Rung  int64
	Quest Quest
}

var state = ecs.NewResource[State]("village")

// StateOf returns a copy of the village's state.
func StateOf(w *ecs.World) State { return *state.Get(w) }

// Hero returns the player's unit.
func Hero(w *ecs.World) ecs.Entity { return state.Get(w).Hero }
