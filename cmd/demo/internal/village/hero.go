package village

import (
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

const (
	heroSpeed     = 4
	villagerSpeed = 2.5
	unitRadius    = 0.3
)

// Teleport is the command that puts a unit in the middle of a cell, or of the
// nearest free one. It interrupts the unit's action, unless that [NeedsPlayer].
var Teleport = events.New[nav.Cell]("village.teleport")

func heroRules(w *ecs.World) {
	w.Use(Teleport)
	Teleport.On(w, events.Last, func(w *ecs.World, e *events.Event[nav.Cell]) {
		if !NeedsPlayer(w, e.Target) {
			action.Cancel(w, e.Target)
		}
		if body := systems.Walker.Get(w, e.Target); body != nil {
			if to, fits := placeFor(w, nearestFree(systems.Grid.Get(w), e.Data).Center(), body.Radius); fits {
				systems.Teleport(w, e.Target, to)
			}
		}
	})
}

// NeedsPlayer reports whether e's action goes on until another command comes: it
// is steered, or shows a preview.
func NeedsPlayer(w *ecs.World, e ecs.Entity) bool {
	if motion := behaviors.Locomotion.Locals(w, e); motion != nil {
		return motion.Direction != geom.Vec{}
	}
	site := behaviors.Ghost.Get(w, behaviors.GhostOf(w, e))
	return site != nil && !site.Reserved
}

func nearestFree(grid *nav.Grid, c nav.Cell) nav.Cell {
	c = nav.Cell{X: max(min(c.X, grid.Width()-1), 0), Y: max(min(c.Y, grid.Height()-1), 0)}
	if !grid.Blocked(c) {
		return c
	}
	// Inside a wall, any move is spent on heading for the nearest free cell.
	return nav.CellAt(grid.Slide(c.Center(), geom.V(4*nav.MaxSize, 0), unitRadius))
}

// placeFor returns p, or the nearest place at which a unit of this radius fits.
func placeFor(w *ecs.World, p geom.Vec, radius float64) (place geom.Vec, fits bool) {
	ground := nav.NewGround(nav.Kind{}, radius)
	ground.Update(systems.Grid.Get(w), systems.MapOf(w), nil)
	if ground.CanWalk(p, p, radius) {
		return p, true
	}
	return ground.Start(p)
}

// heroBody is so heavy that no villager turns it from its way, and none pushes it.
func heroBody(radius float64) systems.Body {
	return systems.Body{Speed: heroSpeed, Radius: radius, Weight: 10_000, HoldsGround: true}
}

func spawnUnit(w *ecs.World, at geom.Vec, body systems.Body, stock int) ecs.Entity {
	body.Facing = geom.V(0, 1)
	state.Get(w).Supplied += int64(stock)
	return w.Spawn(
		systems.Position.With(systems.At(at)),
		systems.Walker.With(body),
		behaviors.Stock.With(behaviors.Goods{wood: stock}),
	)
}

func cellOf(w *ecs.World, e ecs.Entity) nav.Cell {
	p, _ := systems.PointOf(w, e)
	return nav.CellAt(p)
}

func face(w *ecs.World, e ecs.Entity, target geom.Vec) {
	from, _ := systems.PointOf(w, e)
	if body, toward := systems.Walker.Get(w, e), target.Sub(from).Unit(); body != nil && toward != (geom.Vec{}) {
		body.Facing = toward
	}
}
