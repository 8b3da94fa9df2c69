package main

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/systems"
)

// The game is a shooting gallery, in which all players add to one score.
const (
	rate = 100
	goal = 100
)

// Definitions hold no state, so all matches share them.
var (
	Score = ecs.NewResource[int]("score")
	Shots = ecs.NewResource[[netplay.DefaultSeats + 1]int]("shots") // by player
	Shoot = events.New[ecs.Tag]("shoot")
	Land  = events.New[int]("land")
)

func rules(w *ecs.World) {
	w.Use(Score, Shots, Land)
	netplay.AllowBroadcasts(w, Shoot) // but not Land, which a cheat would send
	Shoot.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) {
		Shots.Get(w)[events.Sender(w)]++
		systems.After(w, 100*time.Millisecond, Land.To(events.Broadcast, 1+w.Rand().IntN(10)))
	})
	Land.On(w, events.Default, func(w *ecs.World, e *events.Event[int]) { *Score.Get(w) += e.Data })
}

func newGame() *engine.Game { return engine.New(engine.Config{Rate: rate}, rules) }
