package systems_test

import (
	"fmt"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

func ExampleOnMove() {
	w := engine.New(engine.Config{}, systems.Space).World()
	cart := w.Spawn(systems.Position.With(systems.At(geom.V(0, 0))))
	travelled := 0.0
	systems.OnMove(w, func(_ *ecs.World, m systems.Move) {
		if !m.Teleport {
			travelled += m.From.Dist(m.To)
		}
	})
	systems.MoveTo(w, cart, geom.V(3, 4))
	systems.Teleport(w, cart, geom.V(100, 100))
	fmt.Println(travelled)
	// Output: 5
}

func TestOnMoveHearsAWalkersStepsUntilItIsCancelled(t *testing.T) {
	f := newField()
	e := f.walker(1, 1, 60)
	var heard []systems.Move
	cancel := systems.OnMove(f.w, func(_ *ecs.World, m systems.Move) { heard = append(heard, m) })
	systems.Steer(f.w, e, geom.V(1, 0))
	f.Step()
	cancel()
	f.Step()
	assert.Equal(t, heard, []systems.Move{{Entity: e, From: geom.V(1.5, 1.5), To: geom.V(2.5, 1.5)}})
}

func TestSearchesAreRightInsideHooksAndAfterTheirPanics(t *testing.T) {
	early := ecs.NewComponent[ecs.Tag]("early") // its hooks run before those of Position
	w := engine.New(engine.Config{}, systems.Space).World()
	w.Use(early)
	near := func() int { return len(systems.Near(w, geom.V(0, 0), 1, nil)) }
	assert.Equal(t, near(), 0)
	early.OnAttach(w, func(*ecs.World, ecs.Entity, *ecs.Tag) { panic(fmt.Sprint("found ", near())) })
	early.OnDetach(w, func(*ecs.World, ecs.Entity, *ecs.Tag) { assert.Equal(t, near(), 1) })
	assert.Panics(t, "found 1", func() { w.Spawn(early.With(ecs.Tag{}), systems.Position.With(systems.At(geom.V(0, 0)))) })
	assert.Equal(t, near(), 1)

	e := ecs.NewQuery1(early).First(w)
	systems.Position.Replace(w, e, systems.At(geom.V(50, 50)))
	assert.Equal(t, near(), 0)
	systems.Position.Set(w, e, systems.At(geom.V(0, 0)))
	w.Despawn(e)
	assert.Equal(t, near(), 0)
}

// BenchmarkNear times a search among 100,000 entities, in the places where one
// might cost more than usual.
func BenchmarkNear(b *testing.B) {
	mark := ecs.NewComponent[ecs.Tag]("mark")
	for _, where := range []string{"plain", "in-hook", "beside-unplaced"} {
		b.Run(where, func(b *testing.B) {
			w := engine.New(engine.Config{}, systems.Space).World()
			w.Use(mark)
			for i := range 100_000 {
				if where == "beside-unplaced" && i >= 1000 {
					w.Spawn(mark.With(ecs.Tag{}))
				} else {
					w.Spawn(systems.Position.With(systems.At(geom.V(float64(i%316), float64(i/316)))))
				}
			}
			var found []ecs.Entity
			search := func(*ecs.World, ecs.Entity, *ecs.Tag) {
				for b.Loop() {
					found = systems.Near(w, geom.V(10, 1), 1, found[:0])
				}
			}
			if where == "in-hook" {
				mark.OnAttach(w, search)
				w.Spawn(mark.With(ecs.Tag{}))
			} else {
				search(w, ecs.None, nil)
			}
			assert.Equal(b, len(found), 5)
		})
	}
}
