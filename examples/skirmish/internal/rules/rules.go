// Package rules is the game of Skirmish. It does not import Ebitengine, so its
// tests need no display. Distances are in cells.
package rules

import (
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// The states of the game.
const Title, Playing, Over = "title", "playing", "over"

// Blue and Red are the players. One who plays alone is Blue.
const Blue, Red events.Player = 1, 2

var (
	// Play starts afresh, with the computer as Red unless the skill is Human. Quit goes back to the title.
	Play, Quit = events.New[Skill]("play"), events.New[ecs.Tag]("quit")
	// Winner is set once the game is Over.
	Winner = ecs.NewResource[events.Player]("winner")

	// treasuries has each player's entity with a Stock.
	treasuries = ecs.NewResource[[Red + 1]ecs.Entity]("treasuries")
	began      = ecs.NewResource[int64]("began")
)

// New returns a game at its title, behind which the computer plays itself.
func New(field *level.Level) *engine.Game {
	game := engine.New(engine.Config{Seed: 1}, scene.Plugin, systems.Fog, units, economy, orders, combat, computer)
	w := game.World()
	w.Use(Play, Quit, Winner, treasuries, began)
	scene.DefineLevel(w, field.Name, func(w *ecs.World) { build(w, field) })
	scene.DefineState(w, scene.State{Name: Title})
	scene.DefineState(w, scene.State{Name: Playing})
	scene.DefineState(w, scene.State{Name: Over})

	Play.On(w, events.Default, func(w *ecs.World, e *events.Event[Skill]) {
		skills.Get(w)[Red] = e.Data
		scene.Restart(w)
		scene.ChangeState(w, Playing)
	})
	Quit.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) { scene.Restart(w) })
	// These are all that a player may send in a match, and only to what is theirs.
	netplay.AllowOrders(w, Command, Train, behaviors.Build)

	scene.Begin(w, func(w *ecs.World) {
		scene.ChangeLevel(w, field.Name)
		scene.ChangeState(w, Title)
	}, skills)
	return game
}

// NewMatch returns a game for two players, past its title.
func NewMatch(field *level.Level) *engine.Game {
	game := New(field)
	game.Step(Play.For(events.Broadcast, Human))
	return game
}

func build(w *ecs.World, field *level.Level) {
	*began.Get(w) = systems.Clock(w)
	systems.SetMap(w, field.Map(nav.Terrain{Name: "road"}, nav.Terrain{Name: "swamp"},
		nav.Terrain{Name: "water", Stops: nav.Walkers}, nav.Terrain{Name: "forest", Stops: nav.Walkers}))
	for _, o := range field.ObjectsOf("tree") {
		wood, _ := o.Properties.Int("wood")
		cell := nav.CellAt(o.Center())
		w.Spawn(systems.Position.With(systems.At(cell.Center())), systems.Obstacle.With(nav.Footprint{X: cell.X, Y: cell.Y, W: 1, H: 1}), Tree.With(wood))
	}
	for _, o := range field.ObjectsOf("hall") {
		number, _ := o.Properties.Int("player")
		player := events.Player(number)
		treasuries.Get(w)[player] = w.Spawn(systems.Owner.With(player), behaviors.Stock.With(behaviors.Goods{"wood": 150}))
		area := Kinds[Hall].Footprint(nav.CellAt(o.Center()))
		hall := w.Spawn(systems.Position.With(systems.At(area.Rect().Center())),
			behaviors.Building.With(behaviors.Structure{Kind: Hall, Footprint: area, Builder: treasuries.Get(w)[player]}))
		for range 4 {
			release(w, hall, Worker)
		}
	}
}

// Enemy returns the other player.
func Enemy(player events.Player) events.Player { return Blue + Red - player }

// Duration returns how long this game has been played.
func Duration(w *ecs.World) time.Duration { return systems.Duration(w, systems.Clock(w)-*began.Get(w)) }
