package drawing

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
)

var blendModes = map[string]ebiten.Blend{
	"normal":   ebiten.BlendSourceOver,
	"add":      ebiten.BlendLighter,
	"multiply": blendColors(ebiten.BlendFactorDestinationColor, ebiten.BlendFactorOneMinusSourceAlpha),
	"screen":   blendColors(ebiten.BlendFactorOne, ebiten.BlendFactorOneMinusSourceColor),
}

func blendColors(source, destination ebiten.BlendFactor) ebiten.Blend {
	blend := ebiten.BlendSourceOver
	blend.BlendFactorSourceRGB, blend.BlendFactorDestinationRGB = source, destination
	return blend
}

// prepare also returns the first fault, and leaves out only what that spoils.
func (m *Tilemap) prepare(layer *level.Layer, omit func(*level.Object) bool) (art *layerArt, fault error) {
	blend, known := blendModes[layer.Blend]
	if !known {
		blend, fault = blendModes["normal"], fmt.Errorf("layer %q: blend mode %q cannot be drawn; in Tiled, set it to Normal, Add, Multiply or Screen", layer.Name, layer.Blend)
	}
	art = &layerArt{blend: blend, tint: Tint(layer.Tint)}
	art.tint.ScaleAlpha(float32(layer.Opacity))
	if layer.Image != nil {
		img, err := layer.Image.Decode()
		if fault = cmp.Or(fault, err); err == nil {
			art.picture = ebiten.NewImageFromImage(repeated(img, layer.RepeatX, layer.RepeatY))
		}
	}
	for _, o := range layer.Objects {
		if len(o.Pictures) > 0 && o.Visible && (omit == nil || !omit(o)) {
			box := boxAround(o.Pictures[0].Corners)
			for _, p := range o.Pictures {
				other := boxAround(p.Corners)
				box = boxAround([4]geom.Vec{box.Min, box.Max, other.Min, other.Max})
			}
			art.objects = append(art.objects, drawnObject{o, box})
		}
	}
	for _, t := range tilesOf(layer, art.objects) {
		if _, tried := m.images[t.Image]; !tried && !t.Missing {
			img, err := t.Image.Decode()
			if m.images[t.Image], fault = nil, cmp.Or(fault, err); err == nil {
				m.images[t.Image] = ebiten.NewImageFromImage(img)
			}
		}
	}
	return art, fault
}

// tilesOf returns the tiles that a layer can show, animation frames included.
func tilesOf(layer *level.Layer, objects []drawnObject) []*level.Tile {
	var tiles []*level.Tile
	var last *level.Tile
	seen := map[*level.Tile]bool{}
	use := func(t *level.Tile) {
		if t != last && !seen[t] {
			seen[t] = true
			tiles = append(tiles, t)
			for _, f := range t.Frames {
				tiles = append(tiles, f.Tile)
			}
		}
		last = t
	}
	for _, o := range objects {
		for _, p := range o.Pictures {
			use(p.Tile)
		}
	}
	for p := range layer.TilesIn(geom.Rect{}.Grow(math.MaxFloat32), 0) {
		use(p.Tile)
	}
	return tiles
}

// repeated returns img, copied along the axes on which it repeats until it is
// large enough that a screen needs few of it.
func repeated(img image.Image, alongX, alongY bool) image.Image {
	const enough = 256
	size := img.Bounds().Size()
	total := size
	if alongX {
		total.X *= (enough + size.X - 1) / size.X
	}
	if alongY {
		total.Y *= (enough + size.Y - 1) / size.Y
	}
	if total == size {
		return img
	}
	large := image.NewRGBA(image.Rectangle{Max: total})
	for y := 0; y < total.Y; y += size.Y {
		for x := 0; x < total.X; x += size.X {
			draw.Draw(large, image.Rect(x, y, x+size.X, y+size.Y), img, img.Bounds().Min, draw.Src)
		}
	}
	return large
}
