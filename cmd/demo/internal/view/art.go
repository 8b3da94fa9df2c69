package view

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/sprite"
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

// art is the embedded sheet, and the fonts.
type art struct {
	*host.Art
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
	sheet, err := sprite.Load(assets.FS(), assets.Sheet)
	if err != nil {
		return nil, err
	}
	a := &art{animations: map[string]host.Animation{}}
	if a.Art, err = host.NewArt(host.ArtConfig{}, sheet); err != nil {
		return nil, err
	}
	for _, tag := range sheet.Tags {
		a.animations[tag.Name] = a.Animation(tag.Clip)
	}
	a.hero, a.shadow = a.figure("hero"), a.still("shadow")
	for i := range a.villagers {
		a.villagers[i] = a.figure(fmt.Sprint("villager", i+1))
	}
	a.plain, err = host.NewFont(gomedium.TTF)
	if err != nil {
		return nil, err
	}
	a.bold, err = host.NewFont(gobold.TTF)
	return a, err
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
