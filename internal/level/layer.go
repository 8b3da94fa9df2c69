package level

import (
	"image"
	"image/color"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// LayerKind says what a layer holds.
type LayerKind uint8

// The kinds of layer.
const (
	TileLayer LayerKind = iota
	ObjectLayer
	ImageLayer
	// IntGridLayer has values and no tiles. An IntGrid with automatic tiles is a
	// TileLayer that has values too.
	IntGridLayer
)

// Layer is one layer of a level. Visible, Solid, OneWay, Opacity, Tint, Offset,
// Parallax and Properties include what the enclosing groups pass down.
type Layer struct {
	Kind        LayerKind
	Name, Class string
	Visible     bool
	// Solid says that everything on the layer blocks the grid.
	Solid bool
	// OneWay says that everything on the layer is a one-way platform.
	OneWay bool
	// CellSize is that of the layer's own grid, in the level's cells. It is 1 by 1 except in LDtk.
	CellSize geom.Vec
	// Opacity runs from 0 to 1.
	Opacity float64
	// Tint multiplies the layer's colours. It is opaque white when there is none.
	Tint color.NRGBA
	// Offset moves the layer's tiles or image as drawn. Objects have it applied already.
	Offset geom.Vec
	// Parallax is how fast the layer scrolls with the view: 1, 1 moves with the map.
	Parallax geom.Vec
	// ParallaxScaling says that the layer also shrinks with its Parallax, as by default in LDtk.
	ParallaxScaling bool
	// Clip, unless it is empty, is all that is drawn of the layer, with its Offset added. In LDtk it is the level.
	Clip geom.Rect
	// Blend is Tiled's name of the blend mode, such as "normal", "add" or "multiply".
	Blend      string
	Properties Properties

	// Objects holds an object layer's objects in drawing order.
	Objects []*Object
	// Image is an image layer's picture, or nil if none was chosen.
	Image *Image
	// RepeatX and RepeatY say that Image is repeated without end.
	RepeatX, RepeatY bool
	// Source is the part of Image to draw, in pixels, and Size how large. Both
	// are zero for the whole picture at its own size.
	Source image.Rectangle
	Size   geom.Vec

	level *Level
	cells []uint32 // each cell's top tile, as PackCell gives it; 0 is empty
	count int
	reach geom.Rect // the box around every tile's picture, from its cell's anchor
	// loose, unless nil, has all tiles in drawing order. They need not lie on the grid.
	loose  []looseRun
	values *IntGrid
}

// Level returns the level that has the layer.
func (l *Layer) Level() *Level { return l.level }

// Scroll returns how parallax moves the layer for a view with this centre: a projected
// point p, with the layer's Offset added, is drawn at shift + scale*p.
func (l *Layer) Scroll(center geom.Vec) (shift geom.Vec, scale float64) {
	if l.ParallaxScaling { // about the level's corner
		scale = max(l.Parallax.X, .01)
	} else {
		scale, center = 1, center.Sub(l.level.ParallaxOrigin)
	}
	return geom.V(float64(center.X*(1-l.Parallax.X)), float64(center.Y*(1-l.Parallax.Y))), scale
}

// packedFlipShift leaves room below a cell's Flip for 1 + an index into Level.Tiles.
const packedFlipShift = 24

// PackCell returns the cell for a tile with an index in Level.Tiles.
func PackCell(index int, flip Flip) uint32 { return uint32(flip)<<packedFlipShift | uint32(index+1) }

func (l *Level) unpackCell(cell uint32) (*Tile, Flip) {
	return l.Tiles[cell&(1<<packedFlipShift-1)-1], Flip(cell >> packedFlipShift)
}

// At returns the tile in a cell and how it is flipped. The tile is nil for an
// empty cell, off the map, and on other kinds of layer. Of stacked tiles it is
// the top one: [Layer.TilesIn] gives all.
func (l *Layer) At(c nav.Cell) (*Tile, Flip) {
	if l.cells == nil || !l.level.contains(c) {
		return nil, 0
	}
	cell := l.cells[c.Y*l.level.Width+c.X]
	if cell == 0 {
		return nil, 0
	}
	return l.level.unpackCell(cell)
}

// TileCount returns the number of tiles, stacked ones included.
func (l *Layer) TileCount() int { return l.count }

// Value is what a cell of an LDtk IntGrid holds. An empty cell has the zero Value.
type Value struct {
	Number int
	// Name and Group are the identifiers of the value and of its group, if any.
	Name, Group string
	Color       color.NRGBA
	// Solid says that the value blocks the grid, and OneWay that it is a one-way platform.
	Solid, OneWay bool
}

// IntGrid holds a layer's values on the layer's own grid, which may differ from the level's.
type IntGrid struct {
	Width, Height int
	Side          int      // of one of its cells, in pixels
	Cells         []uint32 // indexes into Palette
	Palette       []Value  // the first is the zero Value
}

// ValueAt returns the IntGrid value under the centre of a cell, with the layer's
// Offset left out. It is the zero Value off the map and on any other layer.
func (l *Layer) ValueAt(c nav.Cell) Value {
	if l.values == nil || !l.level.contains(c) {
		return Value{}
	}
	return l.values.Palette[l.valueIndex(c)]
}

func (l *Layer) valueIndex(c nav.Cell) uint32 {
	g, size := l.values, l.level.TileSize
	x, y := (c.X*size.X+size.X/2)/g.Side, (c.Y*size.Y+size.Y/2)/g.Side
	if x >= g.Width || y >= g.Height {
		return 0
	}
	return g.Cells[y*g.Width+x]
}

// eachValue visits the values that are not zero, each with the box that it covers on the map.
func (l *Layer) eachValue(visit func(Value, geom.Rect)) {
	g := l.values
	if g == nil {
		return
	}
	for i, index := range g.Cells {
		if index != 0 {
			corner := image.Pt(i%g.Width, i/g.Width).Mul(g.Side)
			box := l.level.boxInCells(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(g.Side, g.Side))})
			visit(g.Palette[index], box.Add(l.Offset))
		}
	}
}

// marksTile reports what a tile is on this layer. On an IntGrid the layer's
// marks are for its values, and not for the tiles that decorate them.
func (l *Layer) marksTile(t *Tile) (solid, oneWay bool) {
	return t.Solid || l.Solid && l.values == nil, t.OneWay || l.OneWay && l.values == nil
}

// groundOf returns the part of the map that a tile blocks if it is solid.
func (l *Layer) groundOf(p PlacedTile) geom.Rect {
	if l.loose != nil {
		return p.Box.Add(l.Offset)
	}
	corner := geom.V(float64(p.Cell.X), float64(p.Cell.Y))
	if l.level.Orientation == Orthogonal { // elsewhere an offset shows height
		corner = corner.Add(l.Offset)
	}
	return geom.Rect{Min: corner, Max: corner.Add(geom.V(1, 1))}
}
