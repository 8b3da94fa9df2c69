package view

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// texels is the art's pixels to a cell.
const texels = 16

const villagerLooks = 6

type motion int

const (
	idle motion = iota
	walk
	work
	cheer
)

var (
	motionNames = [...]string{"idle", "walk", behaviors.ClipConstruct, behaviors.ClipConstructEnd}
	facingNames = [...]string{"down", "up", "right"}
)

// A figure is all the animations of one character.
type figure [len(motionNames)][len(facingNames)]host.Animation

// art is the embedded atlas, and the fonts.
type art struct {
	animations  map[string]host.Animation
	hero        figure
	villagers   [villagerLooks]figure
	shadow      host.Sprite
	plain, bold *host.Font
}

func loadImage(files fs.FS, name string) (image.Image, error) {
	file, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(file))
}

func loadArt() (*art, error) {
	a := &art{animations: map[string]host.Animation{}}
	if err := a.loadAtlas(assets.FS()); err != nil {
		return nil, err
	}
	a.hero, a.shadow = a.figure("hero"), a.still("shadow")
	for i := range a.villagers {
		a.villagers[i] = a.figure(fmt.Sprint("villager", i+1))
	}
	var err error
	a.plain, err = host.NewFont(gomedium.TTF)
	if err != nil {
		return nil, err
	}
	a.bold, err = host.NewFont(gobold.TTF)
	return a, err
}

func (a *art) loadAtlas(files fs.FS) error {
	var atlas struct {
		Image   string
		Sprites map[string]struct {
			Origin  geom.Vec
			FrameMS int `json:"frame_ms"`
			Loop    bool
			Frames  []struct{ X, Y, W, H int }
		}
	}
	index, err := fs.ReadFile(files, "atlas.json")
	if err != nil {
		return err
	}
	if err := json.Unmarshal(index, &atlas); err != nil {
		return err
	}
	pixels, err := loadImage(files, atlas.Image)
	if err != nil {
		return err
	}
	sheet := ebiten.NewImageFromImage(pixels)
	for name, entry := range atlas.Sprites {
		animation := host.Animation{FrameTime: time.Duration(entry.FrameMS) * time.Millisecond, Loop: entry.Loop}
		for _, f := range entry.Frames {
			animation.Frames = append(animation.Frames, host.Sprite{
				Image: sheet, Source: image.Rect(f.X, f.Y, f.X+f.W, f.Y+f.H),
				Size: geom.V(float64(f.W), float64(f.H)).Scale(1.0 / texels), Origin: entry.Origin.Scale(1.0 / texels),
			})
		}
		a.animations[name] = animation
	}
	return nil
}

func (a *art) figure(who string) (f figure) {
	for m, motion := range motionNames {
		for i, facing := range facingNames {
			f[m][i] = a.animations[who+"/"+motion+"/"+facing]
		}
	}
	return f
}

func (a *art) still(name string) host.Sprite { return a.animations[name].At(0) }

// pose returns the animation for a direction, and whether to mirror it.
func (f *figure) pose(m motion, facing geom.Vec) (animation *host.Animation, mirrored bool) {
	switch {
	case math.Abs(facing.X) > .6:
		return &f[m][2], facing.X < 0
	case facing.Y < 0:
		return &f[m][1], false
	}
	return &f[m][0], false
}
