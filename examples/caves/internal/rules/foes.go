package rules

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/physics"
)

// Life is what a hero or a foe can take.
type Life struct {
	Points, Full int
	SinceHit     int // in ticks
}

func fullLife(points int) Life { return Life{Points: points, Full: points, SinceHit: Mercy} }

var (
	// Health is on all that can be hurt.
	Health = ecs.NewComponent[Life]("health")
	// Facing is -1 for left and 1 for right.
	Facing = ecs.NewComponent[float64]("facing")

	slime = ecs.NewComponent[ecs.Tag]("slime")
	hit   = events.New[ecs.Tag]("hit") // by a bolt
)

const slimeSpeed = 2

func foes(w *ecs.World) {
	w.Use(slime, hit)
	events.Handle(w, Health, hit, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag], life *Life) {
		life.Points, life.SinceHit = max(life.Points-1, 0), 0
		if life.Points == 0 && !Boss.Has(w, e.Target) {
			announce(w, Slain, e.Target)
			w.Despawn(e.Target)
		}
	})
	w.AddSystem("recovery", func(w *ecs.World) {
		ecs.NewQuery1(Health).Each(w, func(_ ecs.Entity, life *Life) { life.SinceHit++ })
	})

	// A slime turns round where the level ground ends.
	w.AddSystem("slimes", func(w *ecs.World) {
		ecs.NewQuery2(Facing, physics.Mover).With(slime).Each(w, func(e ecs.Entity, facing *float64, body *physics.Motion) {
			ahead := place(w, e).Add(geom.V(float64(*facing*.5), 0))
			ground, found := physics.Raycast(w, ahead, ahead.Add(geom.V(0, 1)), physics.Solids, ecs.None)
			if body.OnWall() || !found || ground.Normal.X != 0 {
				*facing = -*facing
			}
			body.Velocity.X = *facing * slimeSpeed
		})
	})
}
