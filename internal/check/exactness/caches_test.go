package exactness

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// These are cases that random games meet too rarely.

func newField() *engine.Game {
	return engine.New(engine.Config{}, defineKinds, physics.Plugin, scene.Parents, func(w *ecs.World) {
		systems.SetMap(w, nav.NewMap(side, side, nil))
	})
}

func at(x, y float64) ecs.Value { return systems.Position.With(systems.At(geom.V(x, y))) }

func steps(g *engine.Game, n int) {
	for range n {
		g.Step()
	}
}

// agreesWithALoad requires that g and a fresh game that loads it give one answer, and have
// one state some ticks later. It returns that answer.
func agreesWithALoad[T any](t *testing.T, g, fresh *engine.Game, ask func(w *ecs.World) T) T {
	t.Helper()
	var file bytes.Buffer
	assert.NoError(t, g.Save(&file))
	assert.NoError(t, fresh.Load(&file))
	answer := ask(g.World())
	assert.Equal(t, answer, ask(fresh.World()))
	steps(g, 5)
	steps(fresh, 5)
	assert.Equal(t, g.Checksum(), fresh.Checksum())
	return answer
}

func TestANewIndexSpacingKeepsNothingFromBeforeARestore(t *testing.T) {
	g := newField()
	w := g.World()
	var empty engine.Snapshot
	assert.NoError(t, g.Snapshot(&empty))
	w.Spawn(at(1, 1))
	assert.Equal(t, len(systems.Near(w, geom.Vec{}, 9, nil)), 1)
	systems.SetIndexSpacing(w, 2)
	assert.NoError(t, g.Restore(&empty))
	assert.Equal(t, len(systems.Near(w, geom.Vec{}, 9, nil)), 0)
}

func TestAWalkerIsFoundByAColliderThatGrewAsItWalked(t *testing.T) {
	g := newField()
	w := g.World()
	e := w.Spawn(at(5, 5), systems.Walker.With(systems.Body{Speed: 1}), physics.Collider.With(physics.Actor(physics.Circle(0.25))))
	systems.Steer(w, e, geom.V(1, 0))
	g.Step()
	physics.Collider.Replace(w, e, physics.Actor(physics.Circle(2)))
	g.Step()
	found := agreesWithALoad(t, g, newField(), func(w *ecs.World) []ecs.Entity { return systems.WalkersIn(w, geom.R(6, 6, 7, 7), nil) })
	assert.Equal(t, found, []ecs.Entity{e})
}

func TestAWalkerThatComesBackFromAfarIsInTheCrowd(t *testing.T) {
	g := newField()
	w, body := g.World(), systems.Walker.With(systems.Body{Radius: 0.5, Weight: 1})
	w.Spawn(at(5, 5), body)
	systems.Teleport(w, w.Spawn(at(1e12, 0), body), geom.V(5.25, 5))
	agreesWithALoad(t, g, newField(), (*ecs.World).Len)
}

func TestAnEmptyObstacleIsFoundOnceItIsWrittenTo(t *testing.T) {
	g := newField()
	w, area := g.World(), nav.Footprint{X: 1, Y: 1, W: 1, H: 1}
	w.Despawn(w.Spawn(systems.Obstacle.With(area)))
	e := w.Spawn(systems.Obstacle.With(nav.Footprint{}))
	found := agreesWithALoad(t, g, newField(), func(w *ecs.World) []ecs.Entity {
		*systems.Obstacle.Get(w, e) = area
		return systems.ObstaclesIn(w, area.Rect(), nil)
	})
	assert.Equal(t, found, []ecs.Entity{e})
}

func TestABodyThatRestsInAWallGetsOutWhenItStopsFlying(t *testing.T) {
	g := newField()
	w := g.World()
	physics.SetCell(w, nav.Cell{X: 5, Y: 5}, true)
	e := w.Spawn(at(5.5, 5.5), systems.Walker.With(systems.Body{Kind: "bird"}),
		physics.Collider.With(physics.Actor(physics.Circle(0.25))), physics.Mover.With(physics.Motion{}))
	steps(g, 3)
	systems.Walker.Remove(w, e)
	agreesWithALoad(t, g, newField(), (*ecs.World).Len)
}

func TestAColliderTurnsWithAnAncestorThatHasNoPosition(t *testing.T) {
	for depth := 1; depth <= 3; depth++ {
		for _, upright := range []bool{false, true} {
			t.Run(fmt.Sprint(depth, upright), func(t *testing.T) {
				g := newField()
				w := g.World()
				root := w.Spawn()
				e := root
				for range depth {
					parent := e
					e = w.Spawn()
					scene.SetParent(w, e, parent, geom.Vec{})
				}
				systems.Position.Add(w, e, systems.At(geom.V(5, 5)))
				physics.Collider.Add(w, e, physics.Actor(physics.Box(4, 0.5)))
				scene.SetAngle(w, root, 1.57)
				if upright {
					scene.KeepUpright(w, e, true)
				}
				turned := agreesWithALoad(t, g, newField(), func(w *ecs.World) bool {
					return len(physics.Overlapping(w, physics.Point(geom.V(5, 6.5)), physics.All, nil)) > 0
				})
				assert.Equal(t, turned, !upright)
			})
		}
	}
}

func TestACollisionDoesNotOutlastItsTick(t *testing.T) {
	newGame := func() *engine.Game {
		g := newField()
		g.World().Schedule(ecs.System{Name: "crash", After: []string{physics.MoveSystem}, Before: []string{physics.TriggerSystem}, Run: func(w *ecs.World) {
			if w.Tick() == 1 {
				panic(deliberate)
			}
		}})
		return g
	}
	g, fresh := newGame(), newGame()
	heard, heardAfterLoad := enginetest.Record(g, physics.Collided), enginetest.Record(fresh, physics.Collided)
	physics.SetCell(g.World(), nav.Cell{X: 5, Y: 5}, true)
	g.World().Spawn(at(4.5, 5.5), physics.Collider.With(physics.Actor(physics.Circle(0.25))),
		physics.Mover.With(physics.Motion{Velocity: geom.V(60, 0), OnHit: physics.Stop}))
	survives(func() { g.Step() })
	agreesWithALoad(t, g, fresh, (*ecs.World).Len)
	assert.Equal(t, len(heard.Events), len(heardAfterLoad.Events))
}

func TestABodyThatIsScaledDownNoticesASolidThatOnlyItsOwnShapeMeets(t *testing.T) {
	g := newField()
	w := g.World()
	e := w.Spawn(at(5, 5), physics.Collider.With(physics.Actor(physics.Box(4, 4))), physics.Mover.With(physics.Motion{}))
	scene.SetScale(w, e, geom.V(0.25, 0.25))
	steps(g, 3)
	w.Spawn(at(7, 5), physics.Collider.With(physics.Solid(physics.Box(1, 1))))
	agreesWithALoad(t, g, newField(), (*ecs.World).Len)
}

func TestAWalkerThatOnlyTheGridHoldsUpFallsWhenThatGoes(t *testing.T) {
	g := newField()
	w, floor := g.World(), nav.Footprint{Y: 8, W: side, H: 1}
	systems.SetTerrain(w, floor, nav.Terrain{Stops: nav.Everything})
	// The square that the grid stops reaches lower than the collider.
	w.Spawn(at(5, 7), systems.Walker.With(systems.Body{}), physics.Collider.With(physics.Actor(physics.Box(2, 1.5))),
		physics.Mover.With(physics.Motion{Gravity: 3000, StepHeight: 0.5}))
	steps(g, 5)
	systems.Grid.Get(w).Fill(floor, false)
	agreesWithALoad(t, g, newField(), (*ecs.World).Len)
}
