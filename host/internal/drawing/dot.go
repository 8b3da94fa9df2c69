package drawing

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
)

// Dot adds a filled circle, without antialiasing. Its radius is in cells.
func (b *Batch) Dot(center geom.Vec, radius float64, layer int, c color.NRGBA) {
	b.mustHaveBegun()
	lo := b.view.pixel(center).Add(b.view.offset(geom.V(-radius, -radius)))
	hi := lo.Add(geom.V(max(whole(2*radius*b.view.cell.X), 1), max(whole(2*radius*b.view.cell.Y), 1)))
	if radius > 0 && b.view.shows(lo, hi) {
		q := b.push(layer, shapeDepth)
		*q = flatQuad(c)
		q.setSource(shapeImage(), shapeImage().Bounds())
		q.setBox(lo, hi)
	}
}

const discSize = 256

// flatSource is a texel in the middle of shapeImage.
var flatSource = image.Rect(discSize/2, discSize/2, discSize/2+1, discSize/2+1)

// shapeImage is a white disc. Flat shapes use its middle, so that they share a draw call with dots.
var shapeImage = sync.OnceValue(func() *ebiten.Image {
	disc := image.NewAlpha(image.Rect(0, 0, discSize, discSize))
	for i := range disc.Pix {
		if math.Hypot(float64(i%discSize-discSize/2)+.5, float64(i/discSize-discSize/2)+.5) < discSize/2 {
			disc.Pix[i] = 0xff
		}
	}
	return ebiten.NewImageFromImage(disc)
})
