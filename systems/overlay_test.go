package systems_test

import (
	"image/color"
	"testing"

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
}

func (*drawingLog) Visible() geom.Rect                              { return geom.R(-5, -5, 50, 50) }
func (l *drawingLog) CellWidth() float64                            { return l.cellWidth }
func (*drawingLog) Chosen() ecs.Entity                              { return ecs.None }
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
