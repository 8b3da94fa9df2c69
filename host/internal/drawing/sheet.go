package drawing

import (
	"fmt"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
)

// Sprite is a picture with a size in the world.
type Sprite struct {
	// Image should be the whole sheet, with Source choosing the picture: sprites
	// that share an Image are drawn together.
	Image *ebiten.Image
	// Source is the part of Image to draw. If zero, it is all of it; any other
	// rectangle with no area draws nothing.
	Source image.Rectangle
	// Size is in cells. If zero, it is one cell: to shrink to nothing, use [Placement.Scale].
	Size geom.Vec
	// Origin is the point that is put at the sprite's position and that it flips,
	// turns and scales about, in cells from its top left corner. For a character it is the feet.
	Origin geom.Vec
}

// Sheet is an image divided into equal frames, numbered from 0 row by row.
type Sheet struct {
	Image *ebiten.Image
	// FrameSize, the Margin around all frames and the Spacing between them are in pixels.
	FrameSize       image.Point
	Margin, Spacing int
	// Size and Origin are those of each Sprite.
	Size, Origin geom.Vec
}

// Sprite returns a frame. It panics if the sheet has no such frame.
func (s Sheet) Sprite(frame int) Sprite {
	if s.Image == nil || s.FrameSize.X <= 0 || s.FrameSize.Y <= 0 || s.Margin < 0 || s.Spacing < 0 {
		panic("host: a Sheet has no frames; set its Image and a positive FrameSize, and no negative Margin or Spacing")
	}
	area, step := s.Image.Bounds().Inset(s.Margin), s.FrameSize.Add(image.Pt(s.Spacing, s.Spacing))
	columns, rows := (area.Dx()+s.Spacing)/step.X, (area.Dy()+s.Spacing)/step.Y
	if frame < 0 || frame >= columns*rows {
		panic(fmt.Sprintf("host: Sheet has %d by %d frames and no frame %d; count from 0, row by row", columns, rows, frame))
	}
	corner := area.Min.Add(image.Pt(frame%columns*step.X, frame/columns*step.Y))
	return Sprite{Image: s.Image, Source: image.Rectangle{Min: corner, Max: corner.Add(s.FrameSize)}, Size: s.Size, Origin: s.Origin}
}

// Sprites returns several frames, as for an Animation.
func (s Sheet) Sprites(frames ...int) []Sprite {
	sprites := make([]Sprite, len(frames))
	for i, frame := range frames {
		sprites[i] = s.Sprite(frame)
	}
	return sprites
}

// Animation is a sequence of sprites. It holds no state, so any number of units share one.
type Animation struct {
	Frames []Sprite
	// FrameTime is how long each frame is shown. If zero, the first stays.
	FrameTime time.Duration
	// Times, if set, has a time for each frame, in place of FrameTime.
	Times []time.Duration
	// Loop starts again after the last frame, which otherwise stays.
	Loop bool
}

// At returns the frame to show once elapsed has passed since the start. Take
// elapsed from the simulation's clock, and the animation pauses and rewinds with the game.
func (a Animation) At(elapsed time.Duration) Sprite {
	if len(a.Frames) == 0 {
		panic("host: an Animation has no frames; set Frames, as from Sheet.Sprites")
	}
	if len(a.Times) > 0 {
		return a.Frames[a.timedFrame(max(elapsed, 0))]
	}
	if elapsed <= 0 || a.FrameTime <= 0 {
		return a.Frames[0]
	}
	frame, count := int64(elapsed/a.FrameTime), int64(len(a.Frames))
	if a.Loop {
		return a.Frames[frame%count]
	}
	return a.Frames[min(frame, count-1)]
}

func (a Animation) timedFrame(elapsed time.Duration) int {
	if len(a.Times) != len(a.Frames) {
		panic(fmt.Sprintf("host: an Animation has %d frames and %d times; give each frame one time", len(a.Frames), len(a.Times)))
	}
	var total time.Duration
	for _, t := range a.Times {
		total += t
	}
	if a.Loop && total > 0 {
		elapsed %= total
	}
	for frame, t := range a.Times {
		if elapsed < t {
			return frame
		}
		elapsed -= t
	}
	return len(a.Frames) - 1
}
