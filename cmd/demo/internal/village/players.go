package village

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/systems"
)

// MaxPlayers is the number of seats in a match.
const MaxPlayers = 8

// Player is on each hero of a match. A village that is played alone has none.
var Player = ecs.NewComponent[Profile]("village.player")

// A Profile is the value of [Player].
type Profile struct {
	Name string
	// Away is set from the player's leaving until they are back.
	Away bool
	// Quest is that of any hero but the first, whose own is in the [State]: see [QuestOf].
	Quest Quest
}

// HeroOf returns a player's hero, or [ecs.None] before they have joined.
func HeroOf(w *ecs.World, player events.Player) ecs.Entity {
	if player < 1 || player > MaxPlayers {
		return ecs.None
	}
	return state.Get(w).Seats[player-1]
}

// IsHero reports whether e is the hero of any player.
func IsHero(w *ecs.World, e ecs.Entity) bool { return e == Hero(w) || Player.Has(w, e) }

// nearestHero returns the position of the hero for whom distance is least.
func nearestHero(w *ecs.World, distance func(hero geom.Vec) float64) geom.Vec {
	s := state.Get(w)
	nearest, _ := systems.PointOf(w, s.Hero)
	for _, hero := range s.Seats {
		if p, ok := systems.PointOf(w, hero); ok && distance(p) < distance(nearest) {
			nearest = p
		}
	}
	return nearest
}

// An order is a command that a player may give their own hero.
type order struct {
	definition ecs.Definition
	observe    func(w *ecs.World, observer func(hero ecs.Entity))
}

func orderOf[T any](command events.Type[T]) order {
	return order{command, func(w *ecs.World, observer func(hero ecs.Entity)) {
		command.Observe(w, func(e events.Effect[T]) { observer(e.Target) })
	}}
}

func orders() []order {
	return []order{
		orderOf(behaviors.Walk), orderOf(behaviors.Steer), orderOf(behaviors.Cancel),
		orderOf(behaviors.Build), orderOf(behaviors.Aim), orderOf(behaviors.Confirm), orderOf(script.Start), orderOf(script.Stop),
		orderOf(Gather), orderOf(Demolish), orderOf(Teleport), orderOf(Ring), orderOf(AcceptQuest),
	}
}

// ObserveOrders calls observer for each order that is carried out.
func ObserveOrders(w *ecs.World, observer func(hero ecs.Entity)) {
	for _, o := range orders() {
		o.observe(w, observer)
	}
}

func playerRules(w *ecs.World) {
	w.Use(Player)
	for _, o := range orders() {
		netplay.AllowOrders(w, o.definition)
	}
	netplay.Joined.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Arrival]) { join(w, e.Data) })
	netplay.Left.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Departure]) {
		hero := HeroOf(w, e.Data.Player)
		if profile := Player.Get(w, hero); profile != nil {
			profile.Away = true
			letGo(w, hero)
		}
	})
}

// letGo ends what only the player could end. Work that was ordered goes on.
func letGo(w *ecs.World, hero ecs.Entity) {
	if NeedsPlayer(w, hero) {
		action.Cancel(w, hero)
	}
}

func join(w *ecs.World, a netplay.Arrival) {
	if a.Player < 1 || a.Player > MaxPlayers {
		return
	}
	hero := HeroOf(w, a.Player)
	switch {
	case hero == ecs.None:
		hero = seat(w, a.Player)
	case !a.Back:
		startOver(w, hero, a.Player)
	}
	profile := Player.Get(w, hero)
	profile.Name, profile.Away = cmp.Or(a.Name, profile.Name, fmt.Sprint("Player ", a.Player)), false
}

// seat gives the first player the village's own hero, and each other a new one
// with as much wood as that began with.
func seat(w *ecs.World, player events.Player) ecs.Entity {
	s := state.Get(w)
	hero := s.Hero
	if Player.Has(w, hero) {
		hero = spawnUnit(w, startOf(w, player), heroBody(heroRadius(w)), s.Grant)
		behaviors.Room.Add(w, hero, slices.Clone(*behaviors.Room.Get(w, s.Hero)))
	} else {
		s.Grant = Wood(w, hero)
	}
	s.Seats[player-1] = hero
	Player.Add(w, hero, Profile{})
	netplay.Owner.Add(w, hero, player)
	return hero
}

// startOver hands a newcomer the hero of one who has left for good. Only its buildings stay.
func startOver(w *ecs.World, hero ecs.Entity, player events.Player) {
	for _, run := range script.Runs(w, hero) {
		run.Cancel(w)
	}
	s, quest := state.Get(w), questOf(w, hero)
	quest.Countdown.Cancel(w)
	*quest = Quest{}
	*Player.Get(w, hero) = Profile{}
	supply(w, hero, s.Grant-Wood(w, hero))
	systems.Teleport(w, hero, startOf(w, player))
}

// startOf spreads the players about the level's start, on its side of any wall.
func startOf(w *ecs.World, player events.Player) geom.Vec {
	around := [MaxPlayers]geom.Vec{{}, {X: -2}, {X: 2}, {Y: 2}, {X: -2, Y: 2}, {X: 2, Y: 2}, {X: -2, Y: -2}, {Y: -2}}
	grid := systems.Grid.Get(w)
	start := nearestFree(grid, nav.CellAt(state.Get(w).Start)).Center()
	if beside := start.Add(around[player-1]); grid.CanWalk(start, beside, unitRadius) {
		start = beside
	}
	start, _ = placeFor(w, start, heroRadius(w)) // the first hero has fitted
	return start
}

func heroRadius(w *ecs.World) float64 {
	if body := systems.Walker.Get(w, Hero(w)); body != nil {
		return body.Radius
	}
	return unitRadius
}
