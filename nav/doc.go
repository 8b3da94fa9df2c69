// Package nav finds shortest paths on a grid that changes, and moves walkers
// among its walls. It needs no world. One unit of distance is one cell, and
// every answer is the same on every platform.
//
//   - Describe a map: [NewGrid], [Grid.Set], [Grid.Fill], [Cell], [Footprint].
//   - Ask about it: [Grid.Blocked], [Grid.Free], [CellAt].
//   - Notice that it changed: [Grid.Stamp]. Check a loaded one: [Grid.Validate].
//   - Name a goal: [To], [Beside], [Goal.OrNearest].
//   - Find a path: [Finder.Search]. Ask only if there is one: [Finder.Reachable].
//   - Turn a path into waypoints: [Grid.Smooth]. Check a leg: [Grid.CanWalk].
//   - Move a walker along walls: [Grid.Slide].
package nav
