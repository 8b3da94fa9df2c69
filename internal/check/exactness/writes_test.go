package exactness

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

var shaped = ecs.NewQuery2(physics.Collider, systems.Position)

// assigning moves and reshapes colliders through pointers, and checks each index at once.
func assigning(t *testing.T) *engine.Game {
	found := ecs.NewResource[int]("found")
	spot := func(w *ecs.World) geom.Vec { return geom.V(float64(w.Rand().IntN(60)), float64(w.Rand().IntN(60))) }
	assign := func(w *ecs.World, e ecs.Entity, h *physics.Hitbox, l *systems.Location) {
		to := spot(w)
		*found.Get(w) += len(systems.Near(w, to, 3, nil)) + len(physics.Overlapping(w, physics.Box(3, 3).At(to), physics.All, nil))
		*h, *l = h.Reshaped(physics.Box(1+w.Rand().Float64(), 1)), systems.At(to)
		if !slices.Contains(systems.Near(w, to, .1, nil), e) || !slices.Contains(physics.Overlapping(w, physics.Point(to), physics.All, nil), e) {
			t.Fatalf("tick %d: an index has not followed %v", w.Tick(), e)
		}
		if w.Rand().IntN(2) == 0 {
			systems.MoveTo(w, e, to.Add(geom.V(5, 0)))
		}
	}
	return engine.New(engine.Config{Seed: 1}, physics.Plugin, func(w *ecs.World) {
		w.Use(found)
		var all []ecs.Entity
		for i := range 400 {
			hitbox := []func(physics.Shape) physics.Hitbox{physics.Actor, physics.Trigger}[i%2](physics.Box(1, 1))
			all = append(all, w.Spawn(systems.Position.With(systems.At(spot(w))), physics.Collider.With(hitbox)))
		}
		physics.Entered.On(w, events.Default, func(w *ecs.World, _ *events.Event[physics.Crossing]) { *found.Get(w)++ })
		w.AddSystem("assign", func(w *ecs.World) {
			shaped.Each(w, func(e ecs.Entity, h *physics.Hitbox, l *systems.Location) {
				if w.Rand().IntN(50) == 0 {
					assign(w, e, h, l)
				}
			})
			for range 8 {
				e := all[w.Rand().IntN(len(all))]
				assign(w, e, physics.Collider.Get(w, e), systems.Position.Get(w, e))
			}
			*systems.Position.Get(w, all[0]) = systems.At(spot(w)) // no search follows this one
		})
	})
}

func TestIndexesFollowWritesThroughPointersInATick(t *testing.T) {
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: func() *engine.Game { return assigning(t) }, Duration: time.Second}))
}

func TestAMoveIsSweptThoughAQueryHasGivenThePosition(t *testing.T) {
	g := engine.New(engine.Config{}, physics.Plugin)
	w, entered := g.World(), enginetest.Record(g, physics.Entered)
	w.Spawn(systems.Position.With(systems.At(geom.V(5, 0))), physics.Collider.With(physics.Trigger(physics.Box(1, 1))))
	bullet := w.Spawn(systems.Position.With(systems.At(geom.Vec{})), physics.Collider.With(physics.Actor(physics.Box(1, 1))))
	g.Step()
	shaped.Each(w, func(e ecs.Entity, _ *physics.Hitbox, l *systems.Location) {
		if e == bullet {
			systems.MoveTo(w, e, l.Point().Add(geom.V(10, 0)))
		}
	})
	g.Step()
	assert.Equal(t, len(entered.Events), 1)
}
