package level

import (
	"image"
	"time"

	"github.com/tickwork/tickwork/geom"
)

// Flip is a set of mirrorings of a tile. FlipDiagonal applies first.
type Flip uint8

// The mirrorings. A quarter turn clockwise is FlipDiagonal|FlipX.
const (
	FlipDiagonal Flip = 1 << iota // swaps x and y
	FlipY                         // upside down
	FlipX                         // left to right
)

// A global tile id in a file has its Flip in the top three bits. The fourth
// means something only on hexagonal maps.
const (
	flipShift = 29
	idMask    = 1<<28 - 1
)

// Tile is a picture from a tileset. All cells and objects that show it share one Tile.
type Tile struct {
	// Tileset is the tileset's name, and ID the tile's number in it.
	Tileset string
	ID      int
	// Source is the part of Image to draw, in pixels.
	Image  *Image
	Source image.Rectangle
	// On a tile layer the picture has this Size, and its bottom left corner lies
	// at Offset from the cell's. FlipDiagonal swaps the two sides of Size.
	Size, Offset geom.Vec
	// Frames is the tile's looping animation, if it has one.
	Frames []Frame
	// Solid says that the tile blocks the cell that it is placed in.
	Solid      bool
	Class      string
	Properties Properties
}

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
	var total time.Duration
	for _, f := range t.Frames {
		total += f.Duration
	}
	if total > 0 {
		elapsed = max(elapsed, 0) % total
		for _, f := range t.Frames {
			elapsed -= f.Duration
			if elapsed < 0 {
				return f.Tile
			}
		}
	}
	return t.Frames[0].Tile
}
