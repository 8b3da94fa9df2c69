package rules

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
)

const (
	grip       = .15 // how far below a hero's middle the wand is held
	shotRadius = .2
	wandRange  = 10
	wandTurn   = .3 // radians in a tick
	reload     = 11 // ticks
	boltSpeed  = 22
	boltHeat   = 24 // the moths that one burns
)

// A Weapon points somewhere, and can fire again after some ticks.
type Weapon struct {
	Angle  float64
	Reload int
}

var (
	// Wand is on the weapon that each hero holds, as a child.
	Wand = ecs.NewComponent[Weapon]("wand")

	bolt = ecs.NewComponent[int]("bolt") // its heat
	shot = ecs.NewComponent[ecs.Tag]("shot")
)

func wands(w *ecs.World) {
	w.Use(Wand, bolt, shot)
	w.AddSystem("wands", func(w *ecs.World) {
		ecs.NewQuery1(Wand).Each(w, func(e ecs.Entity, wand *Weapon) { wield(w, e, wand) })
	})
	w.AddSystem("bolts", func(w *ecs.World) { ecs.NewQuery1(bolt).Each(w, func(e ecs.Entity, heat *int) { strike(w, e, heat) }) })
	events.Handle(w, shot, physics.Collided, events.Default, func(w *ecs.World, e *events.Event[physics.Contact], _ *ecs.Tag) {
		announce(w, Sparked, e.Target)
		w.Despawn(e.Target)
	})
}

// wield turns a wand toward its target, and fires it.
func wield(w *ecs.World, e ecs.Entity, wand *Weapon) {
	hero := scene.ParentOf(w, e)
	turn := aim(w, hero).Rotate(-wand.Angle).Angle()
	wand.Angle += min(max(turn, -wandTurn), wandTurn)
	forward := geom.V(1, 0).Rotate(wand.Angle)
	scene.SetOffset(w, e, forward.Scale(.2).Add(geom.V(0, grip)))

	wand.Reload = max(wand.Reload-1, 0)
	if wand.Reload == 0 && Hero.Get(w, hero).Input.Fire && Health.Get(w, hero).Points > 0 {
		wand.Reload = reload
		bolt.Add(w, shoot(w, place(w, e), "things/bolt", forward.Scale(boltSpeed), physics.Actors), boltHeat)
		announce(w, Fired, e)
	}
}

// aim returns the way to the nearest foe that a hero can hit, or else straight ahead.
func aim(w *ecs.World, hero ecs.Entity) geom.Vec {
	from := place(w, hero).Add(geom.V(0, grip))
	way := geom.V(*Facing.Get(w, hero)*wandRange, 0)
	for _, foe := range physics.Overlapping(w, physics.Circle(wandRange).At(from), foeLayer, nil) {
		line := place(w, foe).Sub(from)
		_, blocked := physics.Cast(w, physics.Circle(shotRadius).At(from), line, physics.Solids, ecs.None)
		if !blocked && line.Len() < way.Len() {
			way = line
		}
	}
	return way
}

// shoot spawns something that flies straight until it meets a wall.
func shoot(w *ecs.World, from geom.Vec, clip string, velocity geom.Vec, layer physics.Layers) ecs.Entity {
	return spawn(w, from, clip, shot.With(ecs.Tag{}),
		physics.Collider.With(physics.Actor(physics.Circle(shotRadius)).On(layer)),
		physics.Mover.With(physics.Motion{Velocity: velocity, OnHit: physics.Stop}))
}

// strike spends a bolt on the foe or the moths that it touches.
func strike(w *ecs.World, e ecs.Entity, heat *int) {
	for _, other := range touching(w, e, foeLayer|mothLayer) {
		if Moth.Has(w, other) {
			*heat--
			announce(w, Burned, other)
			w.Despawn(other)
		} else {
			*heat = 0
			announce(w, Sparked, e)
			events.Send(w, hit.To(other, ecs.Tag{}))
		}
		if *heat == 0 {
			w.Despawn(e)
			return
		}
	}
}
