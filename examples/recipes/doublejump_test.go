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
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

func newJumper() (g *engine.Game, hero ecs.Entity) {
	g = engine.New(engine.Config{}, physics.Plugin, recipes.DoubleJump)
	w := g.World()
	w.Spawn(at(0, 1), physics.Collider.With(physics.Solid(physics.Box(4, 1))))
	hero = w.Spawn(at(0, 0), recipes.AirJumps.With(0),
		physics.Collider.With(physics.Actor(physics.Box(1, 1))), physics.Mover.With(physics.Motion{Gravity: 40}))
	return g, hero
}

// jumps presses jump three times, a third of a second apart, and counts the presses that lift the hero.
func jumps(g *engine.Game, hero ecs.Entity) (count int) {
	for range 3 {
		g.Step(recipes.Jump.For(hero, ecs.Tag{}))
		if physics.Mover.Get(g.World(), hero).Velocity.Y < -10 {
			count++
		}
		enginetest.Run(g, time.Second/3)
	}
	return count
}

func TestAHeroJumpsTwiceAfterEachLanding(t *testing.T) {
	g, hero := newJumper()
	for range 2 {
		enginetest.Run(g, 2*time.Second)
		if got := jumps(g, hero); got != 2 {
			t.Errorf("%d jumps, want 2", got)
		}
	}
}

func TestAHeroWhoFallsOffALedgeJumpsOnce(t *testing.T) {
	g, hero := newJumper()
	g.Step()
	systems.MoveTo(g.World(), hero, geom.V(5, 0))
	g.Step()
	if got := jumps(g, hero); got != 1 {
		t.Errorf("%d jumps, want 1", got)
	}
}

func TestADoubleJumpStaysInSync(t *testing.T) {
	_, hero := newJumper()
	jump := recipes.Jump.For(hero, ecs.Tag{})
	checkSync(t, func() *engine.Game {
		g, _ := newJumper()
		return g
	}, map[int64]events.Command{50: jump, 70: jump, 80: jump})
}
