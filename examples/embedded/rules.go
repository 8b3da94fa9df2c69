package main

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// This file is what the game gains. Adopting its types makes them saved state.
var (
	placeOf    = ecs.Adopt(Place, "place")
	flowerOf   = ecs.Adopt(Flower, "flower")
	beeOf      = ecs.Adopt(Bee, "bee")
	pollinated = ecs.Adopt(Pollinated, "pollinated")

	Sow  = events.New[geom.Vec]("sow")
	Wilt = events.New[ecs.Tag]("wilt")
)

const bloomTime = 10 * time.Second

func garden(w *ecs.World) {
	w.Use(placeOf, flowerOf, beeOf, pollinated, Sow, Wilt)
	w.AddSystem("grow", grow)
	w.AddSystem("fly", fly)
	w.Donburi().Create(Place, Bee)

	// A click comes in as a command, so that a rewind can play it again.
	Sow.On(w, events.Default, func(w *ecs.World, e *events.Event[geom.Vec]) { sow(w.Donburi(), e.Data) })

	// A pollinated flower wilts after a while, and leaves a seed beside it.
	pollinated.OnAttach(w, func(w *ecs.World, flower ecs.Entity, _ *donburi.Tag) {
		systems.After(w, bloomTime, Wilt.To(flower, ecs.Tag{}))
	})
	Wilt.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag]) {
		drift := geom.V(float64(w.Rand().IntN(5)-2), float64(w.Rand().IntN(3)-1))
		sow(w.Donburi(), placeOf.Get(w, e.Target).Add(drift))
		w.Despawn(e.Target)
	})
}
