package inspector

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/overlay"
	"github.com/tickwork/tickwork/systems"
)

const pickRadius = 32 // points

// Chosen returns the entity that is on show.
func (n *Inspector) Chosen() ecs.Entity { return n.chosen }

// Pick chooses the entity nearest to a point of the world, if one is near.
func (n *Inspector) Pick(at geom.Vec, cellWidth float64) {
	if n.world.Uses(systems.Position) {
		if e := systems.Nearest(n.world, at, max(pickRadius/cellWidth, 1), nil); e != ecs.None {
			n.Choose(e)
		}
	}
}

// DrawOverlay draws what the game's plugins have to show, and marks the chosen entity.
func (n *Inspector) DrawOverlay(c overlay.Canvas) {
	if !n.hideOverlay {
		overlay.Draw(n.world, c)
	}
	if n.world.Uses(systems.Position) && systems.Position.Has(n.world, n.chosen) {
		at, half := c.Position(n.chosen), max(.6, 8/c.CellWidth())
		corners := [...]geom.Vec{{X: -half, Y: -half}, {X: half, Y: -half}, {X: half, Y: half}, {X: -half, Y: half}}
		for i, from := range corners {
			c.Line(at.Add(from), at.Add(corners[(i+1)%4]), 2, ui.Accent)
		}
	}
}
