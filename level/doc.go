// Package level reads Tiled maps and worlds, LDtk projects and Moving AI maps into
// a grid, walls, objects and layers. It draws nothing and needs no display.
//
//   - Read a file: [Load] from an [io/fs.FS] such as an embedded one, [LoadFile] from disk.
//   - Read every level of a project or world: [LoadAll].
//   - Say what blocks: [Loader], [Marks].
//   - Get the walls, the ground, the neighbours and the projection: [Level].
//   - Place things: [Object], [Properties].
//   - Make sure that the players of a match have the same levels: [Digest].
//   - Ask about a cell: [Layer], [Tile], [Value].
//   - Draw it: package host does, from [PlacedTile], [Picture] and [Image].
//
// docs/levels.md has the usual cases and the limits. The corner cases follow.
//
// # What blocks
//
// An object blocks by its true outline, with rotation and offsets applied. Reaching less
// than 1/256 of a cell into one does not count, and a wall's corner that near to a grid
// line is moved onto it. A polyline blocks the cells that it passes through, and a point
// its own; on a grid line, that is the cell to the right or below. A point is no wall.
//
// A solid tile blocks the cell that it is placed in, even if its picture is larger; as an
// object, it blocks under its picture. On a layer that is offset by part of a cell, it blocks
// each cell that it overlaps. Parallax moves no obstacle, and an image layer blocks nothing.
// A marking property set to false on a tile object overrides its tile's, but not its layer's.
//
// # Tiled
//
// A later property replaces an inherited one whole, members and all. Without the project,
// a member of a class in JSON has the type that its value suggests. A file's path is resolved
// like an image's, unless it is a URL or starts with a Windows drive. Groups do not pass on
// their blend mode. XML has positions to 6 digits and JSON to 15, so the two can differ.
//
// The grid, the walls and the objects are the same without the art, unless a tileset omits
// its image's size. As in Tiled, a picture that was resized decides the columns and the count.
// A tile that neither the tileset nor its present picture has is an error.
//
// On a map that is not orthogonal a layer's offset shows height, so its tiles block their
// own cells. On staggered and hexagonal maps the walls are approximate.
//
// # LDtk
//
// Tile and automatic layers are a [TileLayer], and the background picture is an [ImageLayer]
// at the bottom. An IntGrid with no tileset is not drawn, nor are LDtk's own icons or a tileset
// that is kept as an Aseprite file. Levels in a row or a column are put edge to edge.
//
// An entity's field "name" is its Name. A null field is absent, and a null item of an array
// is the zero [Property]. A point is the centre of its cell or, in a level's field, its
// column and row. A tile's enum tags are its Tags, and its custom data is the property "data".
//
// # Moving AI
//
// Letter case, blank lines, spaces and tabs do not matter. The level has no layers or objects.
package level
