package physics_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

// crossings returns a function that steps once, and gives that tick's news.
func (r *rig) crossings() func() []string {
	var heard []string
	listen := func(verb string) func(events.Effect[physics.Crossing]) {
		return func(e events.Effect[physics.Crossing]) {
			assert.Equal(r, e.Target, e.Data.Trigger)
			heard = append(heard, fmt.Sprint(e.Data.Other.Slot(), verb, e.Data.Trigger.Slot()))
		}
	}
	physics.Entered.Observe(r.w, listen(" entered "))
	physics.Exited.Observe(r.w, listen(" left "))
	return func() []string {
		heard = nil
		r.step(1)
		return heard
	}
}

func entered(other, trigger ecs.Entity) string {
	return fmt.Sprint(other.Slot(), " entered ", trigger.Slot())
}
func left(other, trigger ecs.Entity) string {
	return fmt.Sprint(other.Slot(), " left ", trigger.Slot())
}

func TestATriggerTellsOfEnteringAndLeaving(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		tick := r.crossings()
		zone, e := r.put(physics.Trigger(shape), 0, 0), r.put(physics.Actor(shape), 2, 0)
		r.put(physics.Solid(shape), 0, 0)
		r.put(physics.Trigger(shape).Against(physics.Custom), 0, 0)
		r.shift(e, -1, 0)
		assert.Equal(r, tick(), nil) // touching
		r.shift(e, -.5, 0)
		assert.Equal(r, tick(), []string{entered(e, zone)})
		assert.Equal(r, physics.Inside(r.w, zone, nil), []ecs.Entity{e})
		assert.Equal(r, physics.Inside(r.w, e, nil), nil)
		r.shift(e, -.5, 0)
		assert.Equal(r, tick(), nil)
		r.shift(zone, 0, 5)
		assert.Equal(r, tick(), []string{left(e, zone)})
	})
}

func TestABulletThatCrossesATriggerInATickEntersThenLeaves(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		tick := r.crossings()
		far, near := r.put(physics.Trigger(r.box(.1, 3)), 90, 0), r.put(physics.Trigger(r.box(.1, 3)), 50, 0)
		bullet, _ := r.mover(physics.Actor(shape), 0, 0, physics.Motion{Velocity: geom.V(10000, 0)})
		assert.Equal(r, tick(), []string{entered(bullet, near), entered(bullet, far), left(bullet, far), left(bullet, near)})
		systems.Teleport(r.w, bullet, r.v(-200, 0))
		assert.Equal(r, tick(), nil)
	})
}

func TestBothSidesMayMove(t *testing.T) {
	r := newRig(t, 1)
	tick := r.crossings()
	bullet, _ := r.mover(physics.Trigger(r.circle(.1)), -50, 0, physics.Motion{Velocity: geom.V(6000, 0)})
	struck, _ := r.mover(physics.Actor(r.box(1, 1)), 0, -50, physics.Motion{Velocity: geom.V(0, 6000)})
	r.mover(physics.Actor(r.box(1, 1)), 9, -90, physics.Motion{Velocity: geom.V(0, 6000)}) // crosses its path too late
	escort, _ := r.mover(physics.Actor(r.box(1, 1)), -50, 0, physics.Motion{Velocity: geom.V(6000, 0)})
	assert.Equal(t, tick(), []string{entered(escort, bullet), entered(struck, bullet), left(struck, bullet)})
	assert.Equal(t, tick(), nil)
}

func TestEveryEndOfAnOverlapSendsLeftAlsoAcrossASave(t *testing.T) {
	ends := map[string]func(w *ecs.World, e ecs.Entity){
		"despawn":  func(w *ecs.World, e ecs.Entity) { w.Despawn(e) },
		"collider": func(w *ecs.World, e ecs.Entity) { physics.Collider.Remove(w, e) },
		"position": func(w *ecs.World, e ecs.Entity) { systems.Position.Remove(w, e) },
		"teleport": func(w *ecs.World, e ecs.Entity) { systems.Teleport(w, e, geom.V(9, 9)) },
		"layers": func(w *ecs.World, e ecs.Entity) {
			physics.Collider.Replace(w, e, physics.Collider.Get(w, e).On(0).Against(0))
		},
	}
	for name, end := range ends {
		for variant := range 4 {
			t.Run(fmt.Sprint(name, variant), func(t *testing.T) {
				r := newRig(t, 1)
				pair := []ecs.Entity{r.put(physics.Trigger(r.box(1, 1)), 0, 0), r.put(physics.Actor(r.box(1, 1)), 0, 0)}
				r.step(1)
				end(r.w, pair[variant%2])
				r.put(physics.Solid(r.box(1, 1)), 0, 0) // may take the slot
				if variant >= 2 {
					r = r.reloaded()
				}
				tick := r.crossings()
				assert.Equal(t, tick(), []string{left(pair[1], pair[0])})
				assert.Equal(t, tick(), nil)
			})
		}
	}
}

// reloaded returns a fresh game that has loaded a save of this one.
func (r *rig) reloaded() *rig {
	var file bytes.Buffer
	assert.NoError(r, r.game.Save(&file))
	fresh := newRig(r.T, r.unit)
	assert.NoError(r, fresh.game.Load(&file))
	return fresh
}

func TestACrossingThatIsSavedHalfwayIsStillTold(t *testing.T) {
	r := newRig(t, 1)
	zone, e := r.put(physics.Trigger(r.box(1, 1)), 0, 0), r.put(physics.Actor(r.box(1, 1)), -5, 0)
	r.step(1)
	r.shift(e, 10, 0)
	assert.Equal(t, r.reloaded().crossings()(), []string{entered(e, zone), left(e, zone)})
}

func TestANewHitboxDoesNotFlicker(t *testing.T) {
	r := newRig(t, 1)
	r.put(physics.Trigger(r.box(1, 1)), 0, 0)
	e := r.put(physics.Actor(r.box(1, 2)), 0, 0)
	r.step(1)
	physics.Collider.Set(r.w, e, physics.Collider.Get(r.w, e).Reshaped(r.box(1, 1)))
	assert.Equal(t, r.crossings()(), nil)
}

func TestTriggersAgreeWithOverlappingAndComeInPairs(t *testing.T) {
	r, d := newRig(t, 1), dice{7}
	inside, total := map[physics.Crossing]bool{}, 0
	physics.Entered.Observe(r.w, func(e events.Effect[physics.Crossing]) {
		r.want(!inside[e.Data], "nothing enters twice")
		inside[e.Data] = true
		total++
	})
	physics.Exited.Observe(r.w, func(e events.Effect[physics.Crossing]) {
		r.want(inside[e.Data], "only what has entered leaves")
		delete(inside, e.Data)
	})
	var all []ecs.Entity
	var snapshot engine.Snapshot
	for tick := range sized(400, 20000) {
		all = churn(r, &d, all, 20, 40)
		if tick%7 == 0 {
			assert.NoError(t, r.game.Snapshot(&snapshot))
			assert.NoError(t, r.game.Restore(&snapshot))
		}
		r.step(1)
		count := 0
		for _, e := range all {
			var want []ecs.Entity
			if h := physics.Collider.Get(r.w, e); h.Role() == physics.TriggerRole {
				shape, _ := physics.ShapeOf(r.w, e)
				want = append(want, slices.DeleteFunc(physics.Overlapping(r.w, shape, h.Mask(), nil), func(o ecs.Entity) bool { return o == e })...)
			}
			assert.Equal(t, physics.Inside(r.w, e, nil), want)
			count += len(want)
		}
		assert.Equal(t, len(inside), count)
	}
	r.want(total > 300, "much has entered")
}
