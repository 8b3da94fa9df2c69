package physics_test

import (
	"fmt"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/physics"
)

func (r *rig) collisions() *[]physics.Contact {
	var heard []physics.Contact
	physics.Collided.Observe(r.w, func(e events.Effect[physics.Contact]) { heard = append(heard, e.Data) })
	return &heard
}

func TestABallIsToldOfEachBounceAndASliderOfNone(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level("#......")
		crate, heard := r.put(physics.Solid(r.box(1, 1)), 5.5, .5), r.collisions()
		r.mover(physics.Actor(shape), 3, .5, physics.Motion{Velocity: geom.V(6, 0), OnHit: physics.Bounce})
		r.mover(physics.Actor(shape), 3, .5, physics.Motion{Velocity: geom.V(6, 0)})
		r.step(60)
		assert.Equal(r.T, *heard, []physics.Contact{{Entity: crate, Normal: geom.V(-1, 0)}, {Normal: geom.V(1, 0)}})
	})
}

func TestABodyThatLiesWhereItFellIsToldOnce(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level("... ... ###")
		heard := r.collisions()
		r.mover(physics.Actor(shape), 1.5, .5, physics.Motion{Gravity: gravity, OnHit: physics.Stop})
		r.step(60)
		assert.Equal(r.T, *heard, []physics.Contact{{Normal: geom.V(0, -1), Side: physics.Floor}})
	})
}

func TestABulletEntersWhatItPassesBeforeItCollides(t *testing.T) {
	r := newRig(t, 1)
	r.level("......#")
	var order []string
	physics.Entered.On(r.w, events.Default, func(w *ecs.World, e *events.Event[physics.Crossing]) {
		order = append(order, fmt.Sprint("entered at ", w.Tick()))
	})
	physics.Collided.On(r.w, events.Default, func(w *ecs.World, e *events.Event[physics.Contact]) {
		order = append(order, fmt.Sprint("collided at ", w.Tick()))
		w.Despawn(e.Target)
	})
	r.put(physics.Actor(r.box(1, 1)), 4, .5)
	r.mover(physics.Trigger(r.circle(.1)).Against(physics.All), 1, .5, physics.Motion{Velocity: geom.V(600, 0), OnHit: physics.Stop})
	r.step(3)
	assert.Equal(t, order, []string{"entered at 1", "collided at 1"})
}
