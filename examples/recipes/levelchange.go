package recipes

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// Players is the layer of the hero's collider.
const Players = physics.Custom << 1

var (
	Hero = ecs.NewResource[ecs.Entity]("hero")
	Door = ecs.NewComponent[string]("door") // the level that it leads to
)

// Levels joins a forest and a cave by doors. It needs physics.Plugin.
func Levels(w *ecs.World) {
	w.Use(Hero, Door)
	scene.Transitions(w)
	scene.DefineLevel(w, "forest", room(geom.V(1, 0), geom.V(9, 0), "cave"))
	scene.DefineLevel(w, "cave", room(geom.V(2, 5), geom.V(0, 5), "forest"))
	events.Handle(w, Door, physics.Entered, events.Default, func(w *ecs.World, _ *events.Event[physics.Crossing], to *string) {
		scene.ChangeLevelAfter(w, *to, time.Second/4, time.Second/4)
	})
	scene.Begin(w, func(w *ecs.World) {
		*Hero.Get(w) = w.Spawn(systems.Position.With(systems.At(geom.Vec{})), physics.Mover.With(physics.Motion{}),
			physics.Collider.With(physics.Actor(physics.Box(1, 1)).On(Players)))
		scene.ChangeLevel(w, "forest")
	})
}

func room(start, door geom.Vec, to string) func(*ecs.World) {
	return func(w *ecs.World) {
		systems.Teleport(w, *Hero.Get(w), start)
		w.Spawn(Door.With(to), systems.Position.With(systems.At(door)),
			physics.Collider.With(physics.Trigger(physics.Box(1, 2)).Against(Players)))
	}
}
