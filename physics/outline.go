package physics

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

// An Outline is a wall or a collider, for drawing.
type Outline struct {
	// Entity is ecs.None for the level's walls.
	Entity ecs.Entity
	Role   Role
	// Shape is the box or the circle, or the box around Corners.
	Shape Shape
	// Corners is empty but for a slope or another polygon. It is valid during the visit.
	Corners []geom.Vec
}

// Outlines calls visit for each wall, then each collider, that may meet area.
// Solid cells come as one box for each run in a row. visit must not change the world.
func Outlines(w *ecs.World, area geom.Rect, visit func(o Outline)) {
	s := spaceOf(w)
	first, end := s.walls.cellsIn(area)
	for c := first; c.Y < end.Y; c.Y++ {
		for c.X = first.X; c.X < end.X; c.X++ {
			start := c
			for c.X < end.X && s.walls.saved.cells.Blocked(c) {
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
	for _, slot := range sortedSearch(&s.table, area) {
		m := &s.members[slot]
		visit(Outline{Entity: m.entity, Role: m.role, Shape: m.placed()})
	}
}

func sortedSearch(x *table, area geom.Rect) []uint32 {
	found := x.search(area, everyGroup, anyLayers, nil)
	slices.Sort(found)
	return found
}
