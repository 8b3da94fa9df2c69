package recipes_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/examples/recipes"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
)

// newTraveller returns a game whose hero runs right in the forest, and left in the cave.
func newTraveller() *engine.Game {
	run := func(w *ecs.World) {
		w.AddSystem("run", func(w *ecs.World) {
			m := physics.Mover.Get(w, *recipes.Hero.Get(w))
			m.Velocity.X = 8
			if scene.CurrentLevel(w) == "cave" {
				m.Velocity.X = -8
			}
		})
	}
	return engine.New(engine.Config{}, physics.Plugin, run, recipes.Levels)
}

func TestADoorTakesTheHeroToTheNextLevelAndBack(t *testing.T) {
	g := newTraveller()
	w := g.World()
	hero, doors := *recipes.Hero.Get(w), ecs.NewQuery1(recipes.Door)
	for _, want := range []struct {
		level, next string
		start       geom.Vec
	}{{"cave", "forest", geom.V(2, 5)}, {"forest", "cave", geom.V(1, 0)}} {
		enginetest.RunUntil(t, g, 2*time.Second, func(w *ecs.World) bool { return scene.CurrentLevel(w) == want.level })
		var leadTo []string
		doors.Each(w, func(_ ecs.Entity, to *string) { leadTo = append(leadTo, *to) })
		if pointOf(g, hero) != want.start || !slices.Equal(leadTo, []string{want.next}) {
			t.Errorf("in the %s the hero is at %v, and doors lead to %v", want.level, pointOf(g, hero), leadTo)
		}
	}
}

func TestALevelChangeStaysInSync(t *testing.T) { checkSync(t, newTraveller, nil) }
