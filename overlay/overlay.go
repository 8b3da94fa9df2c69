// Package overlay lets a plugin or a game's rules draw over the game while the
// inspector is open, without importing Ebitengine. Paths and colliders are drawn so.
package overlay

import (
	"image/color"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

// A Canvas is the game's picture. Places are in cells, and widths in points.
// What is added later lies on top.
type Canvas interface {
	// Visible returns the part of the world that is on the screen.
	Visible() geom.Rect
	// CellWidth returns the points to a cell, by which to leave out fine detail.
	CellWidth() float64
	// Chosen returns the entity that the inspector shows, which may be gone.
	Chosen() ecs.Entity
	// Position returns where an entity is drawn, between two ticks.
	Position(e ecs.Entity) geom.Vec

	Rect(r geom.Rect, c color.NRGBA)
	Line(from, to geom.Vec, width float64, c color.NRGBA)
	// Label adds a few words, centred above a point.
	Label(text string, at geom.Vec)
}

var overlays = ecs.NewViewResource[[]func(*ecs.World, Canvas)]("tickwork.overlays")

// Add has draw called in each frame while the inspector is open, after those
// that were added before. draw only reads the world. It is no state, and costs a tick nothing.
func Add(w *ecs.World, draw func(w *ecs.World, c Canvas)) {
	w.Use(overlays)
	*overlays.Get(w) = append(*overlays.Get(w), draw)
}

// Draw calls all that has been added. The inspector uses it, and so can a test.
func Draw(w *ecs.World, c Canvas) {
	if w.Uses(overlays) {
		for _, draw := range *overlays.Get(w) {
			draw(w, c)
		}
	}
}
