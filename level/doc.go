// Package level reads Tiled maps and worlds, LDtk projects and Moving AI maps into
// a grid, walls, objects and layers. It draws nothing and needs no display.
//
//   - Read a file: [Load] from an [io/fs.FS] such as an embedded one, [LoadFile] from disk.
//   - Read every level of a project or world: [LoadAll], [Level.Neighbors].
//   - Say what blocks: [Loader], [Marks].
//   - Give it to walkers, bodies and sight: [Level.Map].
//   - Place things: [Level.ObjectsOf], [Object.Center], [Properties], [Level.Target].
//   - Make sure that the players of a match have the same levels: [Digest].
//   - Ask about a cell: [Layer.At], [Layer.ValueAt] and, for a .map, [Level.Terrain].
//   - Use an isometric or hexagonal map: [Level.Project], [Level.Unproject], [Level.CellAt].
//   - Draw it: package host does, from [Layer.TilesIn], [Object.Pictures] and [Image.Decode].
//
// By default a cell is blocked by a tile, layer, group or object that has the
// property "solid" set to true, or the class or name "collision" in any letter
// case. docs/levels.md gives the rules and the limits.
package level
