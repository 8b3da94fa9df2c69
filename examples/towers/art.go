package main

import (
	"image"
	"image/color"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/examples/towers/internal/rules"
)

var (
	grass  = [2]color.NRGBA{{86, 140, 88, 255}, {81, 134, 84, 255}}
	sand   = color.NRGBA{214, 190, 140, 255}
	ink    = color.NRGBA{24, 30, 38, 255}
	stone  = color.NRGBA{150, 156, 170, 255}
	white  = color.NRGBA{255, 255, 255, 255}
	red    = color.NRGBA{226, 84, 84, 255}
	green  = color.NRGBA{120, 230, 120, 255}
	haze   = color.NRGBA{255, 255, 255, 36}
	ghost  = color.NRGBA{255, 255, 255, 150}
	bubble = color.NRGBA{150, 110, 255, 100}

	kindColors = map[rules.Kind]color.NRGBA{
		rules.Arrow: {255, 150, 80, 255},
		rules.Frost: {110, 205, 255, 255},
		rules.Shock: {255, 235, 90, 255},
	}

	towerArt = map[rules.Kind]*ebiten.Image{
		rules.Arrow: paint(tower, kindColors[rules.Arrow]),
		rules.Frost: paint(tower, kindColors[rules.Frost]),
		rules.Shock: paint(tower, kindColors[rules.Shock]),
	}
	creepArt = paint(creep, white)
	keepArt  = paint(keep, red)
)

// Each picture is the left half of 12 by 12 pixels.
const (
	tower = `.....# ....#o ...#oo ....#o .##.## .#s#ss .#ssss ..#ooo ..#sss ..#ss# ..#ss# .#####`
	creep = `...... ...... ...... ....## ...#oo ..#ooo ..#o#o ..#ooo ..#ooo ...### ...... ......`
	keep  = `.##... #oo#.. #oo#.# ####.# #ss### #sssss #s#sss #sssoo #sss## #ss### #ss### ######`
)

// paint mirrors half a picture, in which # is ink, s is stone and o is accent.
func paint(half string, accent color.NRGBA) *ebiten.Image {
	palette := map[rune]color.NRGBA{'#': ink, 's': stone, 'o': accent}
	pixels := image.NewNRGBA(image.Rect(0, 0, 12, 12))
	for y, row := range strings.Fields(half) {
		for x, r := range row {
			pixels.SetNRGBA(x, y, palette[r])
			pixels.SetNRGBA(11-x, y, palette[r])
		}
	}
	return ebiten.NewImageFromImage(pixels)
}
