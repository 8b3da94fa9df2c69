package netplay

import (
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
)

// A Seat is a player who is in the game.
type Seat struct {
	Player events.Player
	// Name is that of their [Arrival].
	Name string
}

var roster = ecs.NewResource[[]Seat]("tickwork.roster")

// beforeAll is the priority of listeners that run ahead of the game's.
const beforeAll events.Priority = math.MinInt32

// Roster is the plugin for [Players]. It does nothing the second time.
func Roster(w *ecs.World) {
	if w.Uses(roster) {
		return
	}
	rulesOf(w)
	w.Use(roster)
	Joined.On(w, beforeAll, func(w *ecs.World, e *events.Event[Arrival]) {
		seats := append(seatsWithout(w, e.Data.Player), Seat{e.Data.Player, e.Data.Name})
		slices.SortFunc(seats, func(a, b Seat) int { return int(a.Player - b.Player) })
		*roster.Get(w) = seats
	})
	Left.On(w, beforeAll, func(w *ecs.World, e *events.Event[Departure]) { *roster.Get(w) = seatsWithout(w, e.Data.Player) })
}

func seatsWithout(w *ecs.World, player events.Player) (others []Seat) {
	for _, seat := range Players(w) {
		if seat.Player != player {
			others = append(others, seat)
		}
	}
	return others
}

// Players returns those who have joined and not left, in order of seat. Listeners
// of [Joined] and [Left] find it up to date. It is saved, and a scene's restart
// leaves it alone, so a new round can give each a hero. The slice is for reading.
// It needs the plugin [Roster].
func Players(w *ecs.World) []Seat { return *roster.Get(w) }

// JoinAlone seats player 1 in a game that is played without a match, so that the
// same rules serve both. It runs one tick, whose command is [Joined].
func JoinAlone(game *engine.Game, name string) {
	game.Step(Joined.For(events.Broadcast, Arrival{Player: 1, Name: name}))
}

// vacated has all in the game's roster leave, in one tick. A match begins with no
// one, even if its starting state is a save of another.
func vacated(game *engine.Game) *engine.Game {
	w := game.World()
	if !w.Uses(roster) || len(Players(w)) == 0 {
		return game
	}
	var departures []events.Command
	for _, seat := range Players(w) {
		departures = append(departures, Left.For(events.Broadcast, Departure{seat.Player}))
	}
	game.Step(departures...)
	return game
}
