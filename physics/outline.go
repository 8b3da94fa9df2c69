package physics

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
	"github.com/tickwork/tickwork/systems"
)

// An Outline is a wall or a collider, for drawing.
type Outline struct {
	// Entity is ecs.None for the level's walls.
	Entity ecs.Entity
	Role   Role
	// Shape is the collider's, or the box around the corners of a wall.
	Shape Shape
	// Corners is empty but for a polygon, a turned box, or a capsule, whose ends it
	// has twice each. It is valid during the visit.
	Corners []geom.Vec
}

// Outlines calls visit for each wall, then each obstacle and collider, that may meet area.
// Solid cells come as one box for each run in a row. visit must not change the world.
func Outlines(w *ecs.World, area geom.Rect, visit func(o Outline)) {
	s := spaceOf(w)
	first, end := s.walls.cellsIn(area)
	for c := first; c.Y < end.Y; c.Y++ {
		for c.X = first.X; c.X < end.X; c.X++ {
			start := c
			for c.X < end.X && s.walls.cells.Blocked(c) {
				c.X++
			}
			if c != start {
				visit(Outline{Role: SolidRole, Shape: Rect(s.walls.cellBounds(start, c.X-start.X))})
			}
		}
	}
	var corners []geom.Vec
	for _, id := range sortedSearch(&s.walls.table, area) {
		piece, role := &s.walls.pieces[id], SolidRole
		if piece.oneWay {
			role = OneWayRole
		}
		corners = corners[:0]
		for _, e := range piece.sides {
			corners = append(corners, e.from)
		}
		visit(Outline{Role: role, Shape: piece.shape, Corners: corners})
	}
	for _, e := range systems.ObstaclesIn(w, area, nil) {
		visit(Outline{Entity: e, Role: SolidRole, Shape: s.walls.shapeOf(e)})
	}
	for _, slot := range sortedSearch(&s.table, area) {
		m := &s.members[slot]
		o := m.obstacle()
		if corners = corners[:0]; o.shape.turned() {
			corners = o.corners(corners)
		}
		visit(Outline{Entity: m.entity, Role: m.role, Shape: o.shape, Corners: corners})
	}
}

func sortedSearch(x *spatial.Table, area geom.Rect) []uint32 {
	found := x.Search(area, spatial.EveryGroup, spatial.AnyLayers, nil)
	slices.Sort(found)
	return found
}
