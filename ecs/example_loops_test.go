package ecs_test

import (
	"fmt"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

func ExampleLocked2() {
	w := engine.New(engine.Config{}, Sickness).World()
	ogre := w.Spawn(Health.With(10), Poison.With(3))
	ecs.Locked2(w, poisoned, func(_ ecs.Entity, health, poison *int) { *health -= *poison })
	ecs.Slices2(w, poisoned, func(_ ecs.Run, health, poison []int) {
		for i := range health {
			health[i] -= poison[i]
		}
	})
	fmt.Println(*Health.Get(w, ogre))
	// Output: 4
}

var (
	Prey    = ecs.NewComponent[ecs.Entity]("prey")
	hunters = ecs.NewQuery1(Prey).With(systems.Position)
)

func ExampleParallel1() {
	w := engine.New(engine.Config{}, systems.Space, func(w *ecs.World) { w.Use(Prey) }).World()
	hare := w.Spawn(systems.Position.With(systems.At(geom.V(5, 0))))
	fox := w.Spawn(systems.Position.With(systems.At(geom.V(0, 0))), Prey.With(hare))

	ecs.Parallel1(w, hunters, func(job *ecs.Job, e ecs.Entity, prey *ecs.Entity) {
		from, _ := ecs.Read(job, systems.Position, e)
		if to, ok := ecs.Read(job, systems.Position, *prey); ok {
			systems.MoveLater(job, e, from.Point().Toward(to.Point(), 1))
		} else {
			job.Despawn(e)
		}
	})
	at, _ := systems.PointOf(w, fox)
	fmt.Println(at.X)
	// Output: 1
}
