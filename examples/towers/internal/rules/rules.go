// Package rules is a small tower defence. It does not import Ebitengine, so
// its tests need no display.
package rules

import (
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// The size of the board, in cells.
const Width, Height = 20, 11

// The road leads from Entry to Exit.
var (
	Entry, Exit = nav.Cell{X: 0, Y: 2}, nav.Cell{X: 19, Y: 5}

	road = []nav.Footprint{
		{X: 0, Y: 2, W: 5, H: 1}, {X: 4, Y: 2, W: 1, H: 7}, {X: 4, Y: 8, W: 6, H: 1}, {X: 9, Y: 2, W: 1, H: 7},
		{X: 9, Y: 2, W: 6, H: 1}, {X: 14, Y: 2, W: 1, H: 4}, {X: 14, Y: 5, W: 6, H: 1},
	}
)

// Score is how the player stands.
type Score struct{ Gold, Lives, Wave int }

// Player is the game's one Score.
var Player = ecs.NewResource[Score]("player")

// New returns a game at its start.
func New() *engine.Game {
	return engine.New(config, behaviors.Walking, board, waves, towers, damage, effects)
}

var config = engine.Config{
	Version: 2,
	Migrations: []engine.Migration{
		// Loads the saves of a version 1 in which Gold is called Coins.
		engine.RenameField[Score](2, "Gold", "Coins"),
	},
}

func board(w *ecs.World) {
	w.Use(Player)
	*Player.Get(w) = Score{Gold: 100, Lives: 10}

	// Creeps walk where the grid is free, so block all but the road.
	grid := systems.Grid.Get(w)
	*grid = *nav.NewGrid(Width, Height)
	grid.Fill(nav.Footprint{W: Width, H: Height}, true)
	for _, stretch := range road {
		grid.Fill(stretch, false)
	}
}
