package drawing

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/sprite"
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

// Pictures returns those of each of the sheets' tags, by the name of its clip, and
// of each nine-patch, by the names of its sheet and its slice.
func Pictures(config ArtConfig, sheets []*sprite.Sheet) (map[string]Animation, map[string]NinePatch, error) {
	config.CellSize = cmp.Or(config.CellSize, defaultCellSize)
	animations, patches := map[string]Animation{}, map[string]NinePatch{}
	for _, sheet := range sheets {
		decoded, err := sheet.Image()
		if err != nil {
			return nil, nil, err
		}
		img := ebiten.NewImageFromImage(decoded)
		for _, tag := range sheet.Tags {
			if _, taken := animations[tag.Clip]; taken {
				return nil, nil, fmt.Errorf("host: two sheets have the clip %q; rename one of the files", tag.Clip)
			}
			a := Animation{Loop: tag.Loop}
			for _, frame := range tag.Frames {
				a.Frames = append(a.Frames, config.sprite(img, sheet, frame))
				a.Times = append(a.Times, sheet.Frames[frame].Duration)
			}
			animations[tag.Clip] = a
		}
		for i, frame := range slices.Backward(sheet.Frames) { // so that a slice's first frame counts
			for slice := range sheet.Slices(i) {
				shift := frame.Source.Min.Sub(frame.Offset)
				source := slice.Bounds.Add(shift).Intersect(frame.Source) // trimming may have cut it
				if center := slice.Center.Add(shift).Intersect(source); !center.Empty() {
					patches[sheet.Name+"/"+slice.Name] = NinePatch{Image: img, Source: source, Center: center}
				}
			}
		}
	}
	return animations, patches, nil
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
