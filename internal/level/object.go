package level

import (
	"cmp"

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

// SetPoints gives an object its Points, the box around them, and its size in pixels before rotation.
func SetPoints(o *Object, points []geom.Vec, pixels geom.Vec) {
	box := boundsOf(points)
	o.Points, o.Pos, o.Size, o.pixels = points, box.Min, box.Size(), pixels
}

// PlaceTile gives a tile object its picture and its Points. It has a size in pixels,
// unless that is zero, and anchor is the fraction of it at which upright has 0,0.
// upright takes pixels before rotation to projected points.
func PlaceTile(o *Object, pixels, anchor geom.Vec, upright func(geom.Vec) geom.Vec) {
	l, t := o.Layer.level, o.Tile
	drawn := func(picture geom.Vec) [4]geom.Vec {
		box := geom.V(cmp.Or(pixels.X, picture.X), cmp.Or(pixels.Y, picture.Y))
		size, shift := t.fitting.fit(picture, box, false)
		corner := geom.V(shift.X-float64(anchor.X*box.X), shift.Y-float64(anchor.Y*box.Y))
		return [4]geom.Vec(Mapped(Corners(geom.Rect{Min: corner, Max: corner.Add(size)}), upright))
	}
	o.stated, o.Pictures = drawn(t.stated), []Picture{{t, drawn(t.pixels())}}
	if l.Orientation != Isometric {
		SetPoints(o, Mapped(o.stated[:], l.Unproject), pixels)
		return
	}
	front, side := l.Unproject(o.stated[2].Lerp(o.stated[3], .5)), boundsOf(o.stated[:]).Size().X
	SetPoints(o, Corners(geom.Rect{Min: front.Sub(geom.V(side, side)), Max: front}), pixels)
}
