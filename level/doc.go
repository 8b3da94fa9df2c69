// Package level reads Tiled maps (.tmx) and Moving AI maps (.map) into a grid,
// layers, objects and spawn points. It draws nothing and needs no display.
//
//   - Read a file: [Load] from an [io/fs.FS] such as an embedded one, [LoadFile] from disk.
//   - Walk on it: [Level.Grid], [Level.Heroes], [Level.Villagers].
//   - Place things: [Level.Objects], [Object.Center], [Properties].
//   - Draw it: package host does, from [Level.Layers], [Layer.At], [Tile.FrameAt],
//     [Image.Decode] and, for a .map, [Level.Terrain].
//
// A cell is blocked by a tile, layer, group or object that has the property
// "solid" set to true, or the class or name "collision" in any letter case.
//
// Tiled maps must be finite, orthogonal, XML and not compressed with zstd.
// Others are refused with the setting in Tiled that mends them. docs/levels.md
// gives the rules and the limits.
package level
