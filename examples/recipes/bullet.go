package recipes

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

// Enemies is the layer of the colliders that bullets hit.
const Enemies = physics.Custom

var (
	Fire   = events.New[geom.Vec]("fire")    // to the shooter, with a direction
	Bullet = ecs.NewComponent[int]("bullet") // its damage
	Health = ecs.NewComponent[int]("health")
)

// Shooting lets any entity with a position fire. It needs physics.Plugin.
func Shooting(w *ecs.World) {
	w.Use(Fire, Bullet, Health)
	events.Handle(w, systems.Position, Fire, events.Default, func(w *ecs.World, e *events.Event[geom.Vec], from *systems.Location) {
		hitbox := physics.Trigger(physics.Circle(0.1)).Against(Enemies | physics.Solids)
		bullet := w.Spawn(Bullet.With(3), systems.Position.With(systems.At(from.Point())), physics.Collider.With(hitbox),
			physics.Mover.With(physics.Motion{Velocity: e.Data.Scale(30), OnHit: physics.Stop}))
		systems.DespawnAfter(w, bullet, 2*time.Second)
	})
	events.Handle(w, Bullet, physics.Entered, events.Default, func(w *ecs.World, e *events.Event[physics.Crossing], damage *int) {
		health := Health.Get(w, e.Data.Other)
		if health == nil {
			return
		}
		*health -= *damage
		if *health <= 0 {
			w.Despawn(e.Data.Other)
		}
		w.Despawn(e.Target)
	})
	events.Handle(w, Bullet, physics.Collided, events.Default, func(w *ecs.World, e *events.Event[physics.Contact], _ *int) {
		w.Despawn(e.Target)
	})
}
