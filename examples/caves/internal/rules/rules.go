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

// Play starts the game from the title, or the level afresh after a defeat. Quit goes back to the title.
var Play, Quit = events.New[ecs.Tag]("play"), events.New[ecs.Tag]("quit")

// These tell the view what has happened, and where.
var (
	Jumped    = events.New[geom.Vec]("jumped")
	Fired     = events.New[geom.Vec]("fired")
	Sparked   = events.New[geom.Vec]("sparked")
	Hurt      = events.New[geom.Vec]("hurt")
	Slain     = events.New[geom.Vec]("slain")
	Collected = events.New[geom.Vec]("collected")
	Unlocked  = events.New[geom.Vec]("unlocked")
	Burned    = events.New[geom.Vec]("burned")
	Spat      = events.New[geom.Vec]("spat")
	Roared    = events.New[geom.Vec]("roared")
	Staggered = events.New[geom.Vec]("staggered")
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
	Quit.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) { scene.Restart(w) })

	scene.Begin(w, func(w *ecs.World) {
		for _, player := range *players.Get(w) {
			spawnHero(w, player)
		}
		scene.ChangeLevel(w, levels[0].Name)
		scene.ChangeState(w, Title)
	}, players)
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

// announce sends one of the view's events, from where e is.
func announce(w *ecs.World, event events.Type[geom.Vec], e ecs.Entity) {
	events.Send(w, event.To(e, place(w, e)))
}
