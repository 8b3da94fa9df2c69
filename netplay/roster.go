package netplay

import (
	"fmt"
	"log"
	"math"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/phrases"
)

// A Seat is a player who is in the game.
type Seat struct {
	Player events.Player
	// Name is that of their [Arrival], and may be empty. See [NameOf].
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

// NameOf returns what to call a player: their name or, as in the lobby, "Player 2" if they
// gave none. It is "" only for a seat that is empty, which a bot may then play. It needs
// the plugin [Roster].
func NameOf(w *ecs.World, player events.Player) string {
	for _, seat := range Players(w) {
		if seat.Player != player {
			continue
		}
		if name := strings.TrimSpace(seat.Name); name != "" {
			return name
		}
		return fmt.Sprintf(phrases.Unnamed, player)
	}
	return ""
}

// JoinAlone seats player 1 in a game that is played without a match, so that the
// same rules serve both. It runs one tick, whose command is [Joined]. From then on
// a listed command that is submitted to the game's loop or host is that player's,
// and is checked as in a match.
func JoinAlone(game *engine.Game, name string) {
	w := game.World()
	game.Step(Joined.For(events.Broadcast, Arrival{Player: 1, Name: name}))
	rules, codec := gameRules.Get(w), newCodec(w)
	busOf(w).Local = func(c bus.Command) (bus.Command, bool) {
		if c.Sender() != 0 || rules.listed[c.Def().Name()] == "" {
			return c, true
		}
		_, decoded, err := codec.check(events.Command(c), 1)
		if err != nil {
			log.Printf("netplay: %.200v is dropped: %v", c.String(), err)
		}
		return bus.Command(decoded), err == nil
	}
}

// vacated has all in the game's roster leave, in one tick, which also takes the
// commands that wait. A match begins with neither, even if it begins from a save.
func vacated(game *engine.Game) *engine.Game {
	var departures []events.Command
	if w := game.World(); w.Uses(roster) {
		for _, seat := range Players(w) {
			departures = append(departures, Left.For(events.Broadcast, Departure{seat.Player}))
		}
	}
	if len(departures)+len(engine.NewLoop(game, engine.LoopConfig{}).Waiting()) > 0 {
		game.Step(departures...)
	}
	return game
}
