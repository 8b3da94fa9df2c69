package main

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

// This file is the donburi game that was there before. Its types are as they were.
// Its systems have only changed donburi.NewQuery for ecs.NewDonburiQuery, whose
// order is the same after a load.

type plant struct{ Height float64 }

type bee struct {
	Speed float64
	Goal  donburi.Entity
}

var (
	Place      = donburi.NewComponentType[geom.Vec]()
	Flower     = donburi.NewComponentType[plant]()
	Bee        = donburi.NewComponentType[bee](bee{Speed: 6})
	Pollinated = donburi.NewTag("pollinated")

	flowers = ecs.NewDonburiQuery(filter.Contains(Flower))
	waiting = ecs.NewDonburiQuery(filter.And(filter.Contains(Flower), filter.Not(filter.Contains(Pollinated))))
	bees    = ecs.NewDonburiQuery(filter.Contains(Bee))
)

func sow(world donburi.World, at geom.Vec) {
	Place.SetValue(world.Entry(world.Create(Place, Flower)), at)
}

func grow(w *ecs.World) {
	flowers.Each(w, func(entry *donburi.Entry) {
		flower := Flower.Get(entry)
		flower.Height = min(flower.Height+w.Delta(), 3)
	})
}

// fly takes each bee to the first flower that is still waiting for one.
func fly(w *ecs.World) {
	world := w.Donburi()
	bees.Each(w, func(entry *donburi.Entry) {
		b, at := Bee.Get(entry), Place.Get(entry)
		if !world.Valid(b.Goal) {
			if next, ok := waiting.First(w); ok {
				b.Goal = next.Entity()
			}
			return
		}
		goal, step := world.Entry(b.Goal), b.Speed*w.Delta()
		way := blossom(goal).Sub(geom.V(0, 1)).Sub(*at)
		if way.Len() > step {
			*at = at.Add(way.Scale(step / way.Len()))
			return
		}
		goal.AddComponent(Pollinated)
		b.Goal = donburi.Null
	})
}

func blossom(flower *donburi.Entry) geom.Vec {
	return Place.Get(flower).Sub(geom.V(0, Flower.Get(flower).Height))
}
