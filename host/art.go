package host

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

// ArtConfig sets up an [Art]: CellSize is the art's pixels to a cell, and Anchor
// the part of a frame that is its origin. See [drawing.ArtConfig].
type ArtConfig = drawing.ArtConfig

// Art has the pictures of Aseprite's sprite sheets: an [Animation] for each tag,
// under the name of its clip, such as "hero/run".
type Art struct{ animations map[string]Animation }

// NewArt decodes the sheets' images. It fails if one cannot be read, or if two tags have one clip name.
func NewArt(config ArtConfig, sheets ...*sprite.Sheet) (*Art, error) {
	animations, err := drawing.Animations(config, sheets)
	if err != nil {
		return nil, err
	}
	return &Art{animations}, nil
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
