package rules

import (
	"time"

	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

var (
	// Gems counts those that the heroes have found.
	Gems = ecs.NewResource[int]("gems")

	entrance = ecs.NewResource[geom.Vec]("entrance")
	pickup   = ecs.NewComponent[string]("pickup") // its class
	exit     = ecs.NewComponent[string]("exit")   // the level that it leads to
	door     = ecs.NewComponent[ecs.Tag]("door")
)

func things(w *ecs.World) {
	w.Use(Gems, entrance, pickup, exit, door)
	events.Handle(w, pickup, physics.Entered, events.Default, collect)
	events.Handle(w, exit, physics.Entered, events.Default, func(w *ecs.World, _ *events.Event[physics.Crossing], next *string) {
		scene.ChangeLevel(w, *next)
	})
}

// build spawns a Tiled map's objects, by their classes.
func build(w *ecs.World, l *level.Level) {
	systems.SetMap(w, l.Map().Enclose())
	for _, o := range l.Objects {
		at, box := o.Center(), physics.Box(o.Size.X, o.Size.Y)
		trigger := physics.Collider.With(physics.Trigger(box).Against(heroLayer))
		foe := physics.Collider.With(physics.Actor(physics.Box(.7, .6).At(geom.V(0, .2))).On(foeLayer))
		switch o.Class {
		case "entrance":
			*entrance.Get(w) = at
			for hero := range Heroes.Entities(w) {
				systems.Teleport(w, hero, at)
			}
		case "exit":
			spawn(w, at, "things/exit", exit.With(o.Name), trigger)
		case "gem", "heart", "key":
			spawn(w, at, "things/"+o.Class, pickup.With(o.Class), trigger)
		case "door":
			spawn(w, at, "things/door", door.With(ecs.Tag{}), physics.Collider.With(physics.Solid(box)))
		case "spikes":
			spawn(w, at, "things/spikes", physics.Collider.With(physics.Actor(box).On(hazardLayer)))
		case "lift":
			patrol(w, spawn(w, at, "things/lift", physics.Collider.With(physics.OneWay(box))), o)
		case "bat":
			patrol(w, spawn(w, at, "foes/bat", Health.With(fullLife(2)), foe), o)
		case "slime":
			spawn(w, at, "foes/slime", Health.With(fullLife(3)), foe, slime.With(ecs.Tag{}), Facing.With(-1),
				physics.Mover.With(physics.Motion{Gravity: gravity}))
		case "lair":
			e := spawn(w, geom.V(at.X, o.Pos.Y+4), "queen/sleep", Health.With(fullLife(50)))
			queen.Start(w, e, o.Bounds())
		}
	}
}

// patrol moves e to and fro, as far as its object's properties say.
func patrol(w *ecs.World, e ecs.Entity, o *level.Object) {
	right, _ := o.Properties.Float("right")
	down, _ := o.Properties.Float("down")
	tween.Position.By(w, e, geom.V(right, down), 2500*time.Millisecond,
		tween.InOutSine, tween.Yoyo(), tween.Forever(), tween.Rest(400*time.Millisecond))
}

func collect(w *ecs.World, e *events.Event[physics.Crossing], class *string) {
	switch *class {
	case "gem":
		*Gems.Get(w)++
	case "heart":
		if life := Health.Get(w, e.Data.Other); life != nil {
			life.Points = min(life.Points+2, life.Full)
		}
	case "key":
		for d := range ecs.NewQuery1(door).Entities(w) {
			tween.Position.By(w, d, geom.V(0, -2.8), 1500*time.Millisecond, tween.InOutCubic)
			announce(w, Unlocked, d)
		}
	}
	announce(w, Collected, e.Target)
	w.Despawn(e.Target)
}
