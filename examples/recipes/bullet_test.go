package recipes_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/recipes"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
)

// A gallery has a wall on the shooter's left, and two enemies in a row on the right.
type gallery struct {
	*engine.Game
	shooter, near, far ecs.Entity
}

func newGallery() gallery {
	g := engine.New(engine.Config{}, physics.Plugin, recipes.Shooting)
	w := g.World()
	cells := nav.NewGrid(20, 3)
	cells.Fill(nav.Footprint{X: 2, W: 1, H: 3}, true)
	physics.SetWalls(w, level.Walls{Cells: cells}, physics.WallConfig{})
	enemy := func(x float64) ecs.Entity {
		return w.Spawn(at(x, 1.5), recipes.Health.With(5), physics.Collider.With(physics.Actor(physics.Box(0.1, 1)).On(recipes.Enemies)))
	}
	shooter := w.Spawn(at(5, 1.5), recipes.Health.With(5), physics.Collider.With(physics.Actor(physics.Box(1, 1))))
	return gallery{g, shooter, enemy(10.2), enemy(10.4)}
}

func (g gallery) fire(x, y float64) events.Command { return recipes.Fire.For(g.shooter, geom.V(x, y)) }

func (g gallery) bullets() int { return ecs.NewQuery1(recipes.Bullet).Count(g.World()) }

func TestABulletHurtsOnlyTheFirstEnemyThatItMeets(t *testing.T) {
	g := newGallery()
	w := g.World()
	g.Step(g.fire(1, 0))
	enginetest.Run(g.Game, time.Second/2)
	health := [3]int{*recipes.Health.Get(w, g.shooter), *recipes.Health.Get(w, g.near), *recipes.Health.Get(w, g.far)}
	if health != [3]int{5, 2, 5} || g.bullets() != 0 {
		t.Fatalf("health is %v, with %d bullets left", health, g.bullets())
	}
	g.Step(g.fire(1, 0))
	enginetest.Run(g.Game, time.Second/2)
	if w.Alive(g.near) || *recipes.Health.Get(w, g.far) != 5 {
		t.Error("the second bullet should kill the near enemy and spare the far one")
	}
}

func TestABulletThatMissesEndsAtAWallOrAfterTwoSeconds(t *testing.T) {
	for direction, want := range map[geom.Vec]int64{geom.V(-1, 0): 3, geom.V(0, 1): 120} {
		g := newGallery()
		g.Step(g.fire(direction.X, direction.Y))
		ticks := enginetest.RunUntil(t, g.Game, time.Minute, func(*ecs.World) bool { return g.bullets() == 0 })
		if ticks != want {
			t.Errorf("a bullet towards %v lasted %d more ticks, want %d", direction, ticks, want)
		}
	}
}

func TestBulletsStayInSync(t *testing.T) {
	g := newGallery()
	checkSync(t, func() *engine.Game { return newGallery().Game },
		map[int64]events.Command{0: g.fire(0, 1), 1: g.fire(-1, 0), 55: g.fire(1, 0), 58: g.fire(1, 0)})
}
