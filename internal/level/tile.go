package level

import (
	"image"
	"math"
	"time"

	"github.com/tickwork/tickwork/geom"
)

// Flip is a set of mirrorings and turns of a tile. FlipDiagonal applies first.
type Flip uint8

// The mirrorings. A quarter turn clockwise is FlipDiagonal|FlipX.
const (
	FlipDiagonal Flip = 1 << iota // swaps x and y
	FlipY                         // upside down
	FlipX                         // left to right

	// On a hexagonal map a tile has no FlipDiagonal. Once mirrored, it
	// is turned clockwise about its centre by the sum of these, in degrees.
	Turn60
	Turn120
)

// Angle returns the sum of Turn60 and Turn120, in radians.
func (f Flip) Angle() float64 { return float64(f/Turn60&3) * (math.Pi / 3) }

// Tile is a picture from a tileset. All cells and objects that show it share one Tile.
type Tile struct {
	// Tileset is the tileset's name, and ID the tile's number in it.
	Tileset string
	ID      int
	// Source is the part of Image to draw, in pixels.
	Image  *Image
	Source image.Rectangle
	// Missing says that the picture has shrunk and lacks the tile or, where the
	// picture is absent, may lack it. The tile blocks as usual, and is not drawn.
	Missing bool
	// On a tile layer the picture has this Size, and its bottom left corner lies
	// at Offset from the cell's. [Layer.TilesIn] gives its box with flips applied.
	Size, Offset geom.Vec
	// Frames is the tile's animation, if it has one. It loops, or stays on a frame of no duration.
	Frames []Frame
	// Solid says that the tile blocks the cell that it is placed in, and OneWay
	// that it is a one-way platform.
	Solid, OneWay bool
	// Shapes are those of Tiled's collision editor, in cells from the top left
	// corner of the picture at its own size. [Level.Walls] puts them on the map.
	Shapes []*Object
	Class  string
	// Tags are the tile's enum values in LDtk.
	Tags []string
	// Properties are the tile's own, or LDtk's custom data under the name "data".
	Properties, TilesetProperties Properties

	// stated is the picture's size in pixels by the file alone. All that a game's
	// rules can see comes from it, so that they are the same without the art.
	stated  geom.Vec
	fitting Fitting
}

// Fitting is how a tileset's pictures are put into a box.
type Fitting struct {
	Offset     geom.Vec // pixels
	KeepAspect bool
	ToCell     bool // on a tile layer the box is the cell, not the picture
}

// fit returns the size at which a picture is drawn in a box, and how far its top
// left corner lies from the box's, all in pixels. A turned box has its sides swapped.
func (f Fitting) fit(picture, box geom.Vec, turned bool) (size, shift geom.Vec) {
	size = box
	scaleX, scaleY := box.X/picture.X, box.Y/picture.Y
	if f.KeepAspect {
		scaleX = min(scaleX, scaleY)
		scaleY = scaleX
		size = geom.Vec{X: float64(picture.X * scaleX), Y: float64(picture.Y * scaleY)}
	}
	if turned {
		size, box = transpose(size), transpose(box)
	}
	return size, geom.Vec{
		X: float64((box.X-size.X)/2) + float64(f.Offset.X*scaleX),
		Y: float64((box.Y-size.Y)/2) + float64(f.Offset.Y*scaleY),
	}
}

// cellFit is the Size and Offset of a picture on a tile layer.
type cellFit struct{ size, offset geom.Vec }

// fitInCell fits one frame of a tile, both measured in pixels.
func (l *Level) fitInCell(f Fitting, tile, frame geom.Vec, turned bool) cellFit {
	box := tile
	if f.ToCell {
		box = VecOf(l.TileSize)
	}
	size, shift := f.fit(frame, box, turned)
	if turned {
		box = transpose(box)
	}
	return cellFit{l.inCells(size), l.inCells(geom.V(shift.X, shift.Y+size.Y-box.Y))}
}

// at returns the picture's box. The offset is added last, so that neighbours get
// the same bits for the edge between them.
func (f cellFit) at(anchor geom.Vec) geom.Rect {
	return geom.Rect{Min: geom.V(anchor.X, anchor.Y-f.size.Y), Max: geom.V(anchor.X+f.size.X, anchor.Y)}.Add(f.offset)
}

// pixels returns the size of the picture as it is.
func (t *Tile) pixels() geom.Vec { return VecOf(t.Source.Size()) }

// Frame is one step of a tile's animation.
type Frame struct {
	Tile     *Tile
	Duration time.Duration
}

// FrameAt returns the tile to show once elapsed has passed: t itself unless it is animated.
func (t *Tile) FrameAt(elapsed time.Duration) *Tile {
	if len(t.Frames) == 0 {
		return t
	}
	elapsed = max(elapsed, 0)
	var total time.Duration
	for _, f := range t.Frames {
		total += f.Duration
		if elapsed < total || f.Duration <= 0 {
			return f.Tile
		}
	}
	return t.FrameAt(elapsed % total)
}
