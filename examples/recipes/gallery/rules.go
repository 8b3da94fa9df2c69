package main

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/recipes"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

var (
	march     = events.New[systems.GroupOrder]("march")
	travel    = events.New[ecs.Tag]("travel")
	villagers = ecs.NewQuery1(systems.Walker)
)

func rules(village *level.Level) func(*ecs.World) {
	return func(w *ecs.World) {
		for _, plugin := range []func(*ecs.World){systems.Movement, systems.Fog, scene.Transitions, recipes.Dialogue, recipes.Hits} {
			plugin(w)
		}
		w.Use(march, travel)
		march.On(w, events.Default, func(w *ecs.World, e *events.Event[systems.GroupOrder]) { systems.TravelGroup(w, e.Data) })
		travel.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) {
			scene.ChangeLevelAfter(w, "village", time.Second, time.Second)
		})
		scene.DefineLevel(w, "village", func(w *ecs.World) {
			systems.SetMap(w, village.Map())
			for _, o := range append(village.ObjectsOf("hero"), village.ObjectsOf("villager")...) {
				w.Spawn(systems.Position.With(systems.At(o.Center())), systems.Walker.With(systems.Body{Speed: 4, Radius: .3}),
					systems.Viewer.With(systems.Vision{Team: 1, Range: 6}), recipes.Health.With(recipes.FullHealth))
			}
		})
		scene.Begin(w, func(w *ecs.World) { scene.ChangeLevel(w, "village") })
	}
}
