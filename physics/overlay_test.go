package physics

import (
	"image/color"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/overlay"
	"github.com/tickwork/tickwork/systems"
)

// lineLog keeps where the lines of each colour start. It draws entities half a
// cell to the left of where they are.
type lineLog struct {
	overlay.Canvas
	world  *ecs.World
	starts map[color.NRGBA][]geom.Vec
}

func (l lineLog) Line(from, _ geom.Vec, _ float64, c color.NRGBA) {
	l.starts[c] = append(l.starts[c], from)
}

func (lineLog) Visible() geom.Rect { return geom.R(0, 0, 10, 10) }

func (l lineLog) Position(e ecs.Entity) geom.Vec {
	at, _ := systems.PointOf(l.world, e)
	return at.Add(geom.V(-.5, 0))
}

func TestTheOverlayOutlinesWallsAndCollidersWhereTheyAreDrawn(t *testing.T) {
	w := engine.New(engine.Config{}, Plugin).World()
	slope := []geom.Vec{{Y: 1}, {X: 1}, {X: 1, Y: 1}}
	SetWalls(w, level.Walls{Shapes: []level.Wall{{Points: slope}}}, WallConfig{})
	w.Spawn(systems.Position.With(systems.At(geom.V(3, 3))), Collider.With(Actor(Box(1, 2))))
	w.Spawn(systems.Position.With(systems.At(geom.V(6, 3))), Collider.With(Trigger(Circle(1))))
	w.Spawn(systems.Position.With(systems.At(geom.V(60, 3))), Collider.With(OneWay(Box(1, 1))))

	log := lineLog{world: w, starts: map[color.NRGBA][]geom.Vec{}}
	overlay.Draw(w, log)
	assert.Equal(t, log.starts[roleColors[SolidRole]], slope)
	assert.Equal(t, log.starts[roleColors[ActorRole]], []geom.Vec{{X: 2, Y: 2}, {X: 3, Y: 2}, {X: 3, Y: 4}, {X: 2, Y: 4}})
	circle := log.starts[roleColors[TriggerRole]]
	assert.Equal(t, len(circle), circleSides)
	assert.Equal(t, circle[0], geom.V(6.5, 3))
	assert.Equal(t, len(log.starts), 3)
}
