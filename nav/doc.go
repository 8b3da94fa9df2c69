// Package nav is the map, and the ways across it. It needs no world: for entities
// that walk, see package systems. One unit of distance is one cell, and every answer
// is the same on every platform.
//
// A [Map] says what each cell is, and what it stops.
//
//   - Make one: [NewMap], [Map.Fill], [Terrain], [Stops], [Cell], [Footprint].
//   - Add slopes and edges for bodies: [Map.SetShapes], [Map.Enclose], [Map.Scale].
//   - Ask about it: [Map.At], [CellAt]. See across it: [Map.Visible].
//
// A [Grid] has one bit for each cell, for what stops walkers.
//
//   - Make one: [NewGrid], [Map.Grid], [Grid.Set], [Grid.Fill].
//   - Ask about it: [Grid.Blocked], [Grid.Free]. Notice that it changed: [Grid.Stamp].
//   - Name a goal: [To], [Beside], [Goal.OrNearest].
//   - Find a shortest path: [Finder.Search]. Ask only if there is one: [Finder.Reachable].
//   - Count steps from cell to cell, for a game in turns: [Grid.Flood].
//   - Turn a path into waypoints: [Grid.Smooth]. Check a leg: [Grid.CanWalk].
//   - Move a walker along walls: [Grid.Slide].
//
// A [Ground] does the same for a [Kind] of walker, to which terrains have their costs,
// and for one that is wider than a cell.
package nav
