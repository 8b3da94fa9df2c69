package systems_test

import (
	"image/color"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/overlay"
	"github.com/tickwork/tickwork/systems"
)

// drawingLog is a canvas that keeps its rectangles, and where its lines end.
type drawingLog struct {
	overlay.Canvas
	cellWidth float64
	rects     []geom.Rect
	ends      []geom.Vec
	labels    []string
	chosen    ecs.Entity
}

func (*drawingLog) Visible() geom.Rect                              { return geom.R(-5, -5, 50, 50) }
func (l *drawingLog) CellWidth() float64                            { return l.cellWidth }
func (l *drawingLog) Chosen() ecs.Entity                            { return l.chosen }
func (l *drawingLog) Label(text string, _ geom.Vec)                 { l.labels = append(l.labels, text) }
func (*drawingLog) Position(ecs.Entity) geom.Vec                    { return geom.Vec{} }
func (l *drawingLog) Rect(r geom.Rect, _ color.NRGBA)               { l.rects = append(l.rects, r) }
func (l *drawingLog) Line(_, to geom.Vec, _ float64, _ color.NRGBA) { l.ends = append(l.ends, to) }

func TestTheOverlayShowsWallsAndPathsAndFromCloseUpTheGrid(t *testing.T) {
	game := engine.New(engine.Config{}, systems.Movement)
	w := game.World()
	*systems.Grid.Get(w) = *nav.NewGrid(6, 3)
	systems.Grid.Get(w).Fill(nav.Footprint{X: 1, Y: 2, W: 2, H: 1}, true)
	walker := w.Spawn(systems.Walker.With(systems.Body{Speed: 1}), systems.Position.With(systems.At(geom.V(.5, .5))))
	systems.Travel(w, walker, systems.Order{Goal: nav.To(nav.Cell{X: 5})})
	game.Step()

	far, near := &drawingLog{cellWidth: 4}, &drawingLog{cellWidth: 16}
	overlay.Draw(w, far)
	overlay.Draw(w, near)
	assert.Equal(t, far.rects[0], geom.R(1, 2, 3, 3))
	assert.Equal(t, far.ends, []geom.Vec{{X: 5.5, Y: .5}})
	assert.Equal(t, len(near.ends), 7+4+1)
}

func TestTheOverlayNamesTerrainsAndSaysWhyWalkersStand(t *testing.T) {
	s, guard := newScene(t, 30, 1), soldier
	s.fill(swamp, area(25, 0, 3, 1))
	guard.HoldsGround = true
	holder, file := s.spawn(guard, geom.V(9.5, 0.5)), s.block(soldier, area(5, 0, 3, 1))
	labels := func(chosen ecs.Entity) []string {
		l := &drawingLog{cellWidth: 16, chosen: chosen}
		overlay.Draw(s.w, l)
		return slices.Compact(l.labels)
	}
	assert.Equal(t, labels(file[0]), []string{"swamp", "has no order"})
	systems.TravelGroup(s.w, systems.GroupOrder{Units: file, Goal: goal(20, 0)})
	assert.Equal(t, labels(holder), []string{"swamp", "waits for a path", "holds its ground"})
	s.run(900 * time.Millisecond)
	assert.Equal(t, labels(ecs.None), []string{"swamp", "queues", "is stuck"})
	s.finish(30 * time.Second)
	assert.Equal(t, labels(ecs.None), []string{"swamp", "blocked"})
}
