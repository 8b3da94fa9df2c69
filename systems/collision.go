package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// Collision is what a package that gives entities shapes does for walkers, so that
// each entity moves once in a tick. Package physics is one. A game has no use for it.
type Collision interface {
	// Size returns the radius and the weight that e's shape gives it, the layers that it
	// is on, and those that it reacts to. ok is false if e has no shape to be stopped by.
	// It is called again whenever e is moved by [MoveTo].
	Size(e ecs.Entity) (radius, weight float64, layers, mask uint32, ok bool)
	// Sweep returns where e ends up when it takes a step, along with whatever else
	// moves it in this tick. The caller puts it there. It must keep to [Slide].
	Sweep(e ecs.Entity, step geom.Vec) geom.Vec
	// Clear reports whether e's shape could go straight to a point.
	Clear(e ecs.Entity, to geom.Vec) bool
	// Walls blocks the cells that hold a wall on the layers of mask, and calls solid
	// for each entity there that stops walkers.
	Walls(mask uint32, cells *nav.Grid, solid func(e ecs.Entity, bounds geom.Rect))
	// Settle is called when a move, and all the moves that [OnMove] made of it, are done.
	Settle()
}

// SetCollision gives the world its [Collision], and declares the map. Call it in a plugin.
func SetCollision(w *ecs.World, c Collision) {
	w.RequireSetup("systems: SetCollision was called")
	declareMap(w)
	spaces.Get(w).collision = c
}
