package host

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

// ArtConfig sets up an Art. A zero field takes its default.
type ArtConfig struct {
	// CellSize is the art's pixels to a cell, 16 by 16 by default.
	CellSize image.Point
	// Anchor is the part of an untrimmed frame that is its Origin: 0,0 is the top
	// left corner and 0.5,1 the feet. A sheet overrides it with a slice named
	// "origin", by that slice's pivot or else its middle.
	Anchor geom.Vec
}

// Art has the pictures of Aseprite's sprite sheets: an [Animation] for each tag,
// under the name of its clip, such as "hero/run".
type Art struct{ animations map[string]Animation }

// NewArt decodes the sheets' images. It fails if one cannot be read, or if two tags have one clip name.
func NewArt(config ArtConfig, sheets ...*sprite.Sheet) (*Art, error) {
	config.CellSize = cmp.Or(config.CellSize, defaultCellSize)
	art := &Art{animations: map[string]Animation{}}
	for _, sheet := range sheets {
		decoded, err := sheet.Image()
		if err != nil {
			return nil, err
		}
		img := ebiten.NewImageFromImage(decoded)
		for _, tag := range sheet.Tags {
			if _, taken := art.animations[tag.Clip]; taken {
				return nil, fmt.Errorf("host: two sheets have the clip %q; rename one of the files", tag.Clip)
			}
			a := Animation{Loop: tag.Loop}
			for _, frame := range tag.Frames {
				a.Frames = append(a.Frames, config.sprite(img, sheet, frame))
				a.Times = append(a.Times, sheet.Frames[frame].Duration)
			}
			art.animations[tag.Clip] = a
		}
	}
	return art, nil
}

func (c ArtConfig) sprite(img *ebiten.Image, sheet *sprite.Sheet, index int) Sprite {
	frame := sheet.Frames[index]
	if frame.Source.Empty() {
		return Sprite{Image: img, Source: image.Rect(1, 1, 1, 1)} // the zero rectangle would be the whole image
	}
	origin := times(pointVec(frame.Size), c.Anchor)
	if slice, ok := sheet.Slice("origin", index); ok && slice.HasPivot {
		origin = pointVec(slice.Pivot)
	} else if ok {
		origin = pointVec(slice.Bounds.Min.Add(slice.Bounds.Max)).Scale(.5)
	}
	cells := func(pixels geom.Vec) geom.Vec {
		return geom.V(pixels.X/float64(c.CellSize.X), pixels.Y/float64(c.CellSize.Y))
	}
	return Sprite{Image: img, Source: frame.Source, Size: cells(pointVec(frame.Source.Size())), Origin: cells(origin.Sub(pointVec(frame.Offset)))}
}

// Animation returns a clip's pictures. It panics if no sheet has the clip.
func (a *Art) Animation(clip string) Animation {
	animation, ok := a.animations[clip]
	if !ok {
		panic(fmt.Sprintf("host: the Art has no clip %q; use one of %q", clip, slices.Sorted(maps.Keys(a.animations))))
	}
	return animation
}

// Playing returns the picture of the clip that e plays; see [systems.PlayClip].
// While e plays none that has pictures, it returns that of the clip idle at the frame's Time,
// or at its RealTime for an entity that a freeze does not stop.
func (a *Art) Playing(f *Frame, e ecs.Entity, idle string) Sprite {
	clip, elapsed := systems.PlayingClip(f.World, e)
	if animation, ok := a.animations[clip]; ok {
		return animation.At(elapsed)
	}
	if f.World.Uses(systems.Unfrozen) && systems.Unfrozen.Has(f.World, e) {
		return a.Animation(idle).At(f.RealTime)
	}
	return a.Animation(idle).At(f.Time)
}
