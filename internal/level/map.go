package level

import "github.com/tickwork/tickwork/nav"

// Map returns the level for systems.SetMap: its walls, its slopes and other shapes,
// and the given terrains, which are found by name as [Level.Terrains] finds them.
//
// A terrain that the level blocks wherever it lies, as it does a solid tile or a
// .map's W, stops just what is given here. On any other, a wall stays a wall.
//
// It panics for a staggered or hexagonal level, whose cells have other neighbours
// than a map's.
func (l *Level) Map(terrains ...nav.Terrain) *nav.Map {
	if l.staggered() {
		panic("level: paths and sight would cut through the walls of a staggered or hexagonal level; make it orthogonal or isometric, or search its Grid yourself")
	}
	names := make([]string, len(terrains))
	for i, t := range terrains {
		names[i] = t.Name
	}
	walls, kinds := l.Walls(), l.Terrains(names...)
	blocked := func(c nav.Cell) bool { return l.Grid.Blocked(c) || walls.Cells.Blocked(c) }
	liesOpen := make([]bool, len(terrains)+1)
	for i, kind := range kinds {
		liesOpen[kind] = liesOpen[kind] || !blocked(nav.Cell{X: i % l.Width, Y: i / l.Width})
	}
	m := nav.NewMap(l.Width, l.Height, func(c nav.Cell) nav.Terrain {
		switch kind := kinds[c.Y*l.Width+c.X]; {
		case kind > 0 && (!liesOpen[kind] || !blocked(c)):
			return terrains[kind-1]
		case walls.Cells.Blocked(c) && l.Grid.Blocked(c):
			return nav.Terrain{Stops: nav.Everything}
		case walls.Cells.Blocked(c): // a tile that has a shape, and is not marked as solid
			return nav.Terrain{Stops: nav.Bodies | nav.Rays}
		case l.Grid.Blocked(c): // bodies and rays meet its true shape
			return nav.Terrain{Stops: nav.Walkers | nav.Sight}
		}
		return nav.Terrain{}
	})
	m.SetShapes(ShapesOf(walls))
	return m
}

// ShapesOf returns the shapes of walls as a [nav.Map] takes them.
func ShapesOf(w Walls) []nav.Shape {
	shapes := make([]nav.Shape, len(w.Shapes))
	for i, wall := range w.Shapes {
		shapes[i] = nav.Shape{Points: wall.Points, Line: wall.Shape == Polyline, OneWay: wall.OneWay}
	}
	return shapes
}
