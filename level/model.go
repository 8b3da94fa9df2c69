package level

import model "github.com/tickwork/tickwork/internal/level"

// The types are declared apart from the readers, so that physics and host link
// none of those. A test keeps the members in these comments complete.

// Level is a loaded map. Positions and sizes are in cells from the top left corner.
// Nothing in it changes after loading, so worlds may share one.
//
//   - What it is: Name, Class, Properties, Width, Height, Bounds(), TileSize in pixels.
//   - What blocks: Map(terrains...) for the simulation. Its parts: Grid by whole cells, Walls() by true shapes.
//   - What ground a cell has: Terrains(kinds...), and Terrain(cell) for a .map's letter.
//   - What is in it: Objects, ObjectsOf(class), Target(property), Layers from the bottom up, Tiles, TileCount().
//   - Where it lies: World, Place in pixels, Depth, Neighbors, NeighborAt(p), and the Origin of an infinite map.
//   - How it is drawn: Background, ParallaxOrigin, RightToLeft, BottomToTop.
//   - If its Orientation is slanted: Project(p), Unproject(p), ProjectedBounds(), CellAt(p), CellCenter(cell).
//   - What was damaged and left out: Warnings.
//
// See [model.Level], or ask go doc for a member, such as level.Level.Walls.
type Level = model.Level

// Neighbor is a Level that touches or overlaps another, on a Side such as "n" or "se". See [model.Neighbor].
type Neighbor = model.Neighbor

// Layer is one layer of a Level(), with what its groups pass down.
//
//   - What it is: Kind, Name, Class, Properties, Solid, OneWay, CellSize.
//   - What it holds: At(cell), ValueAt(cell), TilesIn(area, elapsed), TileCount(), Objects.
//   - How it is drawn: Visible, Opacity, Tint, Blend, Offset, Clip, Parallax, ParallaxScaling, Scroll(center).
//   - An image layer's picture: Image, Source, Size, RepeatX, RepeatY.
//
// See [model.Layer].
type Layer = model.Layer

// LayerKind says what a layer holds.
type LayerKind = model.LayerKind

// The kinds of layer. An IntGrid with automatic tiles is a TileLayer that has values too.
const (
	TileLayer    = model.TileLayer
	ObjectLayer  = model.ObjectLayer
	ImageLayer   = model.ImageLayer
	IntGridLayer = model.IntGridLayer
)

// Value is what a cell of an LDtk IntGrid holds: a Number, with its Name, Group and
// Color, and whether it is Solid or OneWay. See [model.Value].
type Value = model.Value

// Object is a Tiled object or an LDtk entity.
//
//   - What it is: ID, IID, Name, Class, Tags, Properties, Text, Layer, Solid, OneWay.
//   - Where it is: Center(), Bounds(), Pos, Size, Anchor, Rotation, Shape, Points.
//   - How it is drawn: Visible, Opacity, Tile, Flip, Pictures.
//
// See [model.Object].
type Object = model.Object

// Picture is a Tile stretched between four Corners. See [model.Picture].
type Picture = model.Picture

// Shape is the form of an object or a wall.
type Shape = model.Shape

// The shapes. A tile object is a Rectangle with a Tile.
const (
	Rectangle = model.Rectangle
	Ellipse   = model.Ellipse
	Capsule   = model.Capsule
	Point     = model.Point
	Polygon   = model.Polygon
	Polyline  = model.Polyline
	Text      = model.Text
)

// Properties are Tiled's custom properties or LDtk's fields. Get, Bool, Int, Float,
// Text, Color and Point each take a name, and return the value and whether there
// is one of that type. See [model.Properties].
type Properties = model.Properties

// Property has a Name, a Type, a Value as text, the Members of a class or list, and
// the CustomType that names its enum or class. String() shows them all. See [model.Property].
type Property = model.Property

// Tile is a picture from a tileset.
//
//   - What it is: Tileset, ID, Class, Tags, Properties, TilesetProperties.
//   - What it stops: Solid, OneWay, Shapes.
//   - How it is drawn: Image, Source, Missing, Size, Offset, Frames, FrameAt(elapsed).
//
// See [model.Tile].
type Tile = model.Tile

// Frame is one step of an animation: a Tile and its Duration.
type Frame = model.Frame

// PlacedTile is a Tile in a Cell of a layer, ready to draw: the Frame that it shows,
// in a Box, with a Flip and an Opacity. See [model.PlacedTile].
type PlacedTile = model.PlacedTile

// Image is a picture that a level refers to by Name. Its file is not needed until Decode(). See [model.Image].
type Image = model.Image

// Flip is a set of mirrorings and turns of a tile. Angle() is the sum of the turns.
type Flip = model.Flip

// The flips. FlipDiagonal swaps x and y, and applies first. Only hexagonal maps have turns.
const (
	FlipDiagonal = model.FlipDiagonal
	FlipY        = model.FlipY
	FlipX        = model.FlipX
	Turn60       = model.Turn60
	Turn120      = model.Turn120
)

// Walls is what stops a moving body: the Cells that are solid all over, and the Shapes of the rest.
type Walls = model.Walls

// Wall is a Shape with Points on the map and Bounds(), which may be OneWay. It has the
// Class and Properties of the Layer, Tile or Object that it comes from. See [model.Wall].
type Wall = model.Wall

// Orientation is how a map's cells are drawn.
type Orientation = model.Orientation

// The orientations. Only Tiled has those after the first.
const (
	Orthogonal = model.Orthogonal
	Isometric  = model.Isometric
	Staggered  = model.Staggered
	Hexagonal  = model.Hexagonal
	Oblique    = model.Oblique
)

// Marks name things in a level, in any letter case: Layers and groups by name, Classes,
// Properties that are true, IntGrid Values by number, and tiles that have collision
// Shapes. See [model.Marks].
type Marks = model.Marks

// Digest returns a short text that differs if the levels differ in what a game's
// rules may read: size, grid, walls, tiles, IntGrid values, objects and properties.
// Line ends, folders and pictures do not count, and it is the same on every
// platform. Give it to netplay.Config.Level. It may change with the engine's release.
func Digest(levels ...*Level) string { return model.Digest(levels...) }
