package level

import (
	"image"
	"image/color"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// Level is a loaded map. Positions and sizes are in cells from the top left
// corner unless they say otherwise. Nothing in it changes after loading, so
// worlds may share one, provided that each changes only its own copy of Grid.
type Level struct {
	Width, Height int
	// TileSize is the size of a cell in pixels: 16 by 16 for a .map.
	TileSize image.Point
	// Grid says which cells are blocked.
	Grid *nav.Grid
	// Layers holds every layer, hidden ones too, from the bottom up, with
	// groups flattened. A .map has none.
	Layers []*Layer
	// Objects holds the objects of all layers in the order of the file.
	Objects []*Object
	// Heroes and Villagers are the objects of class "hero" and "villager", in
	// any letter case. Each lies in a walkable cell.
	Heroes, Villagers []Spawn
	// Tiles holds each tile that a layer, an object or an animation uses.
	Tiles      []*Tile
	Class      string
	Properties Properties

	// Background is transparent when the map sets none.
	Background color.NRGBA
	// ParallaxOrigin is where the centre of the view must be for all layers to line up.
	ParallaxOrigin geom.Vec
	// RightToLeft and BottomToTop give the order in which a layer's cells are
	// drawn, which shows where tiles overlap.
	RightToLeft, BottomToTop bool

	terrain []byte
}

// Spawn is where a unit starts: the centre of the object that marks it.
type Spawn struct {
	Name   string
	Pos    geom.Vec
	Object *Object
}

// Terrain returns a cell's character in a .map: '.' or 'G' for ground, 'S' for
// swamp, 'T' for trees, 'W' for water, '@' or 'O' for walls. It returns 0 off
// the map and for a Tiled level.
func (l *Level) Terrain(c nav.Cell) byte {
	if l.terrain == nil || c.X < 0 || c.Y < 0 || c.X >= l.Width || c.Y >= l.Height {
		return 0
	}
	return l.terrain[c.Y*l.Width+c.X]
}

// TileCount returns the number of non-empty cells over all tile layers, hidden ones included.
func (l *Level) TileCount() int {
	n := 0
	for _, layer := range l.Layers {
		n += layer.count
	}
	return n
}

// Bounds returns the rectangle that the cells cover.
func (l *Level) Bounds() geom.Rect {
	return geom.Rect{Max: geom.Vec{X: float64(l.Width), Y: float64(l.Height)}}
}

// LayerKind says what a layer holds.
type LayerKind uint8

// The kinds of layer.
const (
	TileLayer LayerKind = iota
	ObjectLayer
	ImageLayer
)

// Layer is one layer of a Tiled map. Visible, Solid, Opacity, Tint, Offset,
// Parallax, Blend and Properties include what the enclosing groups pass down.
type Layer struct {
	Kind        LayerKind
	Name, Class string
	Visible     bool
	// Solid says that everything on the layer blocks the grid.
	Solid bool
	// Opacity runs from 0 to 1.
	Opacity float64
	// Tint multiplies the layer's colours. It is opaque white when there is none.
	Tint color.NRGBA
	// Offset moves the layer's tiles or image. Objects have it applied already.
	Offset geom.Vec
	// Parallax is how fast the layer scrolls with the view: 1, 1 moves with the map.
	Parallax geom.Vec
	// Blend is Tiled's name of the blend mode, such as "normal", "add" or "multiply".
	Blend      string
	Properties Properties

	// Objects holds an object layer's objects in drawing order.
	Objects []*Object
	// Image is an image layer's picture, or nil if none was chosen.
	Image *Image
	// RepeatX and RepeatY say that Image is repeated without end.
	RepeatX, RepeatY bool

	level *Level
	cells []uint32 // 1 + an index into level.Tiles, with a Flip above flipShift; 0 is empty
	count int
}

// At returns the tile in a cell and how it is flipped. The tile is nil for an
// empty cell, off the map, and on other kinds of layer.
func (l *Layer) At(c nav.Cell) (*Tile, Flip) {
	if l.cells == nil || c.X < 0 || c.Y < 0 || c.X >= l.level.Width || c.Y >= l.level.Height {
		return nil, 0
	}
	cell := l.cells[c.Y*l.level.Width+c.X]
	if cell == 0 {
		return nil, 0
	}
	return l.level.Tiles[cell&idMask-1], Flip(cell >> flipShift)
}

// TileCount returns the number of non-empty cells.
func (l *Layer) TileCount() int { return l.count }

// Shape is the form of an object.
type Shape uint8

// The shapes. A tile object is a Rectangle with a Tile.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	Text
)

// Object is a Tiled object, merged with its template and with its tile's class
// and properties.
type Object struct {
	ID          int
	Name, Class string
	Layer       *Layer
	Shape       Shape
	// Pos and Size are the top left corner and the size of the box around Points.
	Pos, Size geom.Vec
	// Points are on the map, with anchor, rotation and offsets applied: the one
	// point of a Point, the vertices of a Polygon or Polyline, and otherwise the
	// corners that were top left, top right, bottom right and bottom left.
	Points []geom.Vec
	// Rotation is in radians, clockwise on the screen.
	Rotation float64
	// Tile is what a tile object shows, stretched between Points, or nil.
	Tile *Tile
	Flip Flip
	// Text is what a Text object says.
	Text string
	// Visible and Opacity are the object's own, apart from its layer's.
	Visible bool
	Opacity float64
	// Solid says that the object blocks the grid.
	Solid      bool
	Properties Properties
}

// Center returns the middle of the object's box.
func (o *Object) Center() geom.Vec {
	return geom.Vec{X: o.Pos.X + float64(o.Size.X/2), Y: o.Pos.Y + float64(o.Size.Y/2)}
}
