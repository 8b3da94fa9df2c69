package recipes

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/physics"
)

var (
	Jump     = events.New[ecs.Tag]("jump")
	AirJumps = ecs.NewComponent[int]("air jumps") // how many are left

	jumpers = ecs.NewQuery2(AirJumps, physics.Mover)
)

// DoubleJump lets a body with AirJumps jump once more in the air. It needs physics.Plugin.
func DoubleJump(w *ecs.World) {
	w.Use(Jump, AirJumps)
	events.Handle(w, AirJumps, Jump, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag], left *int) {
		switch m := physics.Mover.Get(w, e.Target); {
		case m.OnFloor():
			m.Velocity.Y = -14
		case *left > 0:
			m.Velocity.Y = -12
			*left--
		}
	})
	w.AddSystem("land", func(w *ecs.World) {
		jumpers.Each(w, func(_ ecs.Entity, left *int, m *physics.Motion) {
			if m.OnFloor() {
				*left = 1
			}
		})
	})
}
