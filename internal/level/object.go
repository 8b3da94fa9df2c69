package level

import (
	"github.com/tickwork/tickwork/geom"
)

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
// and properties, or an LDtk entity, whose identifier is its Class.
type Object struct {
	// ID is Tiled's id. LDtk's entities are numbered from 1 in each level.
	ID int
	// IID is LDtk's identifier for the entity, which lasts through edits.
	IID         string
	Name, Class string
	// Tags are those of an LDtk entity's definition.
	Tags []string
	// Layer is nil for a tile's collision shape.
	Layer *Layer
	Shape Shape
	// Pos and Size are the top left corner and the size of the box around Points.
	Pos, Size geom.Vec
	// Points are on the map, with anchor, rotation and offsets applied: the one
	// point of a Point, the vertices of a Polygon or Polyline, and otherwise the
	// corners that were top left, top right, bottom right and bottom left.
	// On an isometric map a tile object's are the ground that it stands on: a
	// square, drawn as wide as the picture, whose front corner is at its foot.
	Points []geom.Vec
	// Anchor is the point by which the editor places the object, such as its feet.
	Anchor geom.Vec
	// Rotation is in radians, clockwise on the screen.
	Rotation float64
	// Tile is what a tile object shows, or nil.
	Tile *Tile
	Flip Flip
	// Pictures say where Tile is drawn. There are several where LDtk repeats or slices it.
	Pictures []Picture
	// Text is what a Text object says.
	Text string
	// Visible and Opacity are the object's own, apart from its layer's.
	Visible bool
	Opacity float64
	// Solid says that the object blocks the grid, and OneWay that it is a one-way platform.
	Solid, OneWay bool
	Properties    Properties

	passable bool        // it is no wall, whatever its marks and its tile
	pixels   geom.Vec    // its size before rotation, which gives a capsule its radius
	stated   [4]geom.Vec // a tile object's picture by the file's sizes alone, projected
}

// Picture is a tile stretched between four projected points: those that were its
// top left, top right, bottom right and bottom left corners.
type Picture struct {
	Tile    *Tile
	Corners [4]geom.Vec
}

// Bounds returns the object's box.
func (o *Object) Bounds() geom.Rect { return geom.Rect{Min: o.Pos, Max: o.Pos.Add(o.Size)} }

// Center returns the middle of the object's box.
func (o *Object) Center() geom.Vec {
	return geom.Vec{X: o.Pos.X + float64(o.Size.X/2), Y: o.Pos.Y + float64(o.Size.Y/2)}
}

func (o *Object) setPoints(points []geom.Vec) {
	box := boundsOf(points)
	o.Points, o.Pos, o.Size = points, box.Min, box.Size()
}
