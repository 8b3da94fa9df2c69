package systems_test

import (
	"math"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func TestAWalkerApproachesAndFacesATargetOfEachShape(t *testing.T) {
	game := engine.New(engine.Config{}, systems.Movement)
	w := game.World()
	*systems.Grid.Get(w) = *nav.NewGrid(12, 4)
	at := func(x float64) ecs.Value { return systems.Position.With(systems.At(geom.V(x, 1.5))) }
	hunter := w.Spawn(at(.5), systems.Walker.With(systems.Body{Speed: 4, Radius: .3}), systems.Owner.With(2))
	ends := enginetest.Record(game, systems.RouteEnded)
	for _, c := range []struct {
		target        ecs.Entity
		before, after float64
		end           systems.RouteEnd
	}{
		{w.Spawn(at(2.5)), 2, 0, systems.Arrived},
		{w.Spawn(at(5.5), systems.Walker.With(systems.Body{Radius: .5})), 2.5, 0, systems.Arrived},
		{w.Spawn(at(9.5), systems.Obstacle.With(nav.Footprint{X: 8, Y: 1, W: 3, H: 1})), 2.5, .5, systems.Arrived},
		{ecs.None, math.Inf(1), math.Inf(1), systems.Unreachable},
	} {
		assert.Equal(t, systems.Gap(w, hunter, c.target), c.before)
		systems.Travel(w, hunter, systems.Approach(w, c.target))
		enginetest.Run(game, time.Second)
		assert.Equal(t, systems.Gap(w, hunter, c.target), c.after)
		assert.Equal(t, ends.Data()[len(ends.Events)-1], c.end)
	}
	for _, target := range []ecs.Entity{w.Spawn(at(1)), hunter, ecs.None} {
		systems.Face(w, hunter, target)
		systems.Face(w, target, target)
		assert.Equal(t, systems.Walker.Get(w, hunter).Facing, geom.V(-1, 0))
	}
	assert.Equal(t, []events.Player{systems.OwnerOf(w, hunter), systems.OwnerOf(w, ecs.None)}, []events.Player{2, 0})
}
