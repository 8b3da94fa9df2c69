// Package rules is the game of Caves. It does not import Ebitengine, so its
// tests need no display. Distances are in cells, and y grows downward.
package rules

import (
	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

// The states of the game.
const Title, Playing, Lost, Won = "title", "playing", "lost", "won"

// The layers of colliders.
const (
	heroLayer = physics.Custom << iota
	foeLayer
	hazardLayer
	mothLayer
)

// Play starts the game from the title, or the level afresh after a defeat. Quit goes back to
// the title, but for a player who would end a friend's run by it.
var Play, Quit = events.New[ecs.Tag]("play"), events.New[ecs.Tag]("quit")

// These tell the view what has happened to their target.
var (
	Jumped    = events.New[ecs.Tag]("jumped")
	Fired     = events.New[ecs.Tag]("fired")
	Sparked   = events.New[ecs.Tag]("sparked")
	Hurt      = events.New[ecs.Tag]("hurt")
	Slain     = events.New[ecs.Tag]("slain")
	Collected = events.New[ecs.Tag]("collected")
	Unlocked  = events.New[ecs.Tag]("unlocked")
	Burned    = events.New[ecs.Tag]("burned")
	Spat      = events.New[ecs.Tag]("spat")
	Roared    = events.New[ecs.Tag]("roared")
	Staggered = events.New[ecs.Tag]("staggered")
)

// New returns a game at its title, in the first of the levels.
func New(levels []*level.Level, sheets sprite.Sheets) *engine.Game {
	game := engine.New(engine.Config{Seed: 1}, scene.Plugin, tween.Plugin, physics.Plugin, sheets.DefineClips,
		party, heroes, wands, foes, boss, things)
	w := game.World()
	w.Use(Jumped, Fired, Sparked, Hurt, Slain, Collected, Unlocked, Burned, Spat, Roared, Staggered)
	for _, l := range levels {
		scene.DefineLevel(w, l.Name, func(w *ecs.World) { build(w, l) })
	}
	scene.DefineState(w, scene.State{Name: Title})
	scene.DefineState(w, scene.State{Name: Playing})
	scene.DefineState(w, scene.State{Name: Lost, Freezes: true})
	scene.DefineState(w, scene.State{Name: Won, Freezes: true})

	netplay.AllowBroadcasts(w, Play, Quit)
	Play.On(w, events.Default, play)
	Quit.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) {
		if len(*players.Get(w)) == 1 || scene.CurrentState(w) == Won {
			scene.Restart(w)
		}
	})

	scene.Begin(w, func(w *ecs.World) {
		for _, player := range *players.Get(w) {
			spawnHero(w, player)
		}
		scene.ChangeLevel(w, levels[0].Name)
		scene.ChangeState(w, Title)
	}, players)
	return game
}

// NewMatch returns a game that is past its title, and has no hero until a player joins.
func NewMatch(levels []*level.Level, sheets sprite.Sheets) *engine.Game {
	game := New(levels, sheets)
	game.Step(Play.For(events.Broadcast, ecs.Tag{}))
	game.Step(netplay.Left.For(events.Broadcast, netplay.Departure{Player: 1}))
	return game
}

func play(w *ecs.World, _ *events.Event[ecs.Tag]) {
	switch scene.CurrentState(w) {
	case Title:
		scene.ChangeState(w, Playing)
	case Lost:
		Heroes.Each(w, func(_ ecs.Entity, _ *Explorer, life *Life) { life.Points = life.Full })
		*Gems.Get(w) = 0
		scene.ChangeLevel(w, scene.CurrentLevel(w))
		scene.ChangeState(w, Playing)
	}
}

// spawn makes an entity that has a place and a picture.
func spawn(w *ecs.World, at geom.Vec, clip string, parts ...ecs.Value) ecs.Entity {
	e := w.Spawn(append(parts, systems.Position.With(systems.At(at)))...)
	systems.PlayClip(w, e, clip)
	return e
}

func place(w *ecs.World, e ecs.Entity) geom.Vec { return systems.Position.Get(w, e).Point() }

// announce sends one of the view's events.
func announce(w *ecs.World, event events.Type[ecs.Tag], e ecs.Entity) {
	events.Send(w, event.To(e, ecs.Tag{}))
}
