package host

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

// ArtConfig sets up an [Art]: CellSize is the art's pixels to a cell, and Anchor
// the part of a frame that is its origin. See [drawing.ArtConfig].
type ArtConfig = drawing.ArtConfig

// Art has the pictures of Aseprite's sprite sheets: an [Animation] for each tag,
// under the name of its clip, such as "hero/run".
type Art struct {
	config     ArtConfig
	animations map[string]Animation
	patches    map[string]*NinePatch
}

// NewArt decodes the sheets' images. It fails if one cannot be read, or if two tags have one clip name.
func NewArt(config ArtConfig, sheets ...*sprite.Sheet) (*Art, error) {
	a := &Art{config: config, animations: map[string]Animation{}, patches: map[string]*NinePatch{}}
	if err := a.Reload(sheets...); err != nil {
		return nil, err
	}
	return a, nil
}

// Reload takes the pictures of sheets in place of those with the same names, also in
// a [Theme]. All others stay. After an error the art is as it was.
func (a *Art) Reload(sheets ...*sprite.Sheet) error {
	animations, patches, err := drawing.Pictures(a.config, sheets)
	maps.Copy(a.animations, animations)
	for name, patch := range patches {
		if a.patches[name] == nil {
			a.patches[name] = new(NinePatch)
		}
		patch.Zoom = a.patches[name].Zoom
		*a.patches[name] = patch
	}
	return err
}

// NinePatch returns the picture of a slice that has "9-slices" ticked in Aseprite, by the
// names of its sheet and its own, such as "ui/button". It panics if there is no such slice.
func (a *Art) NinePatch(name string) *NinePatch {
	if a.patches[name] == nil {
		panic(fmt.Sprintf("host: the Art has no nine-patch %q; export the sheet with its slices, or use one of %q", name, slices.Sorted(maps.Keys(a.patches))))
	}
	return a.patches[name]
}

// Animation returns a clip's pictures. It panics if no sheet has the clip.
func (a *Art) Animation(clip string) Animation {
	animation, ok := a.animations[clip]
	if !ok {
		panic(fmt.Sprintf("host: the Art has no clip %q; use one of %q", clip, slices.Sorted(maps.Keys(a.animations))))
	}
	return animation
}

// Facing returns the pictures for one who looks in a direction: the clip's tag "/down", "/up",
// "/right" or "/left", as in "hero/walk/up". With no "/left" it is "/right", to be flipped.
func (a *Art) Facing(clip string, direction geom.Vec) (animation Animation, flipX bool) {
	way := "/right"
	switch across := math.Abs(direction.X) > .75*math.Abs(direction.Y); { // a diagonal does not waver
	case !across && direction.Y < 0:
		way = "/up"
	case !across:
		way = "/down"
	case direction.X < 0:
		if left, ok := a.animations[clip+"/left"]; ok {
			return left, false
		}
		flipX = true
	}
	if animation, ok := a.animations[clip+way]; ok { // which allocates no name
		return animation, flipX
	}
	return a.Animation(clip + way), flipX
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
