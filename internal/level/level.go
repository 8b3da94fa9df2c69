package level

import (
	"image"
	"image/color"
	"strings"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// Level is a loaded map. Positions and sizes are in cells from the top left
// corner unless they say otherwise. Nothing in it changes after loading, so
// worlds may share one, provided that each changes only its own copy of Grid.
type Level struct {
	// Name is a Tiled map's file name without its extension, or an LDtk level's identifier.
	Name          string
	Width, Height int
	// Origin is the cell of an infinite Tiled map that became 0,0. Add it to a
	// position to find that place in Tiled. It is 0,0 for any other map.
	Origin nav.Cell
	// Orientation says how cells are drawn: see [Level.Project].
	Orientation Orientation
	// TileSize is the size of a cell in pixels: 16 by 16 for a .map.
	TileSize image.Point
	// Grid says which cells are blocked.
	Grid *nav.Grid
	// Layers holds every layer, hidden ones too, from the bottom up, with
	// groups flattened. A .map has none.
	Layers []*Layer
	// Objects holds the objects of all layers in the order of the file.
	Objects []*Object
	// Tiles holds each tile that a layer, an object or an animation uses.
	Tiles      []*Tile
	Class      string
	Properties Properties
	// Warnings name what was damaged and left out, each with file, line and cause:
	// another level of the project or world; a tileset that no tile is taken from; a
	// tileset's properties or isometric grid; the first such collision shape of a tile.
	Warnings []error

	// Background is transparent when the map sets none.
	Background color.NRGBA
	// ParallaxOrigin is where the centre of the view must be for all layers to line up.
	ParallaxOrigin geom.Vec
	// RightToLeft and BottomToTop give the order in which a layer's cells are
	// drawn, which shows where tiles overlap.
	RightToLeft, BottomToTop bool

	// World is the name of the .world file or LDtk world that has the level, if any.
	World string
	// Place is where 0,0 of the drawn level lies in that world. It is in pixels,
	// as levels may differ in TileSize.
	Place image.Point
	// Depth is an LDtk level's storey: a greater one lies above.
	Depth int
	// Neighbors are the levels of its world that touch or overlap it.
	Neighbors []Neighbor

	letters  []byte // a .map's, by cell
	geometry geometry
	byID     map[string]*Object // by the value of a property that refers to it
}

// ObjectsOf returns the objects of a class, in any letter case, in the order of the file.
func (l *Level) ObjectsOf(class string) []*Object {
	var found []*Object
	for _, o := range l.Objects {
		if Is(o.Class, strings.TrimSpace(class)) {
			found = append(found, o)
		}
	}
	return found
}

// Target returns the object that a property of type "object" refers to, or nil.
// In an LDtk project it may lie in another level, which its Layer gives.
func (l *Level) Target(p Property) *Object {
	if p.Type != "object" {
		return nil
	}
	return l.byID[strings.TrimSpace(p.Value)]
}

// TileCount returns the number of tiles over all layers, hidden and stacked ones included.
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

func (l *Level) contains(c nav.Cell) bool {
	return c.X >= 0 && c.Y >= 0 && c.X < l.Width && c.Y < l.Height
}
