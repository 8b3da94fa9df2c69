package drawing

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// A Light shines from a point of the world, and fades to nothing at its Radius, in cells.
type Light struct {
	Pos    geom.Vec
	Radius float64
	// Color is white by default. Its alpha is its strength.
	Color color.NRGBA
}

// A Lighting keeps the memory that lights are drawn with. The zero value is ready.
type Lighting struct {
	angles   []float64
	vertices []ebiten.Vertex
	indices  []uint32
}

const glowSize = 256

var glowImage = sync.OnceValue(func() *ebiten.Image {
	glow := image.NewAlpha(image.Rect(0, 0, glowSize, glowSize))
	for i := range glow.Pix {
		away := math.Hypot(float64(i%glowSize-glowSize/2)+.5, float64(i/glowSize-glowSize/2)+.5) / (glowSize/2 - 1)
		glow.Pix[i] = uint8(0xff * math.Pow(max(1-away*away, 0), 2))
	}
	return ebiten.NewImageFromImage(glow)
})

// DrawLights multiplies a screen by the ambient colour and the lights. It borrows a batch's spare image.
func DrawLights(screen *ebiten.Image, l *Lighting, b *Batch, camera *Camera, walls *nav.Map, ambient color.NRGBA, lights []Light) {
	view := camera.projection()
	l.vertices, l.indices = l.vertices[:0], l.indices[:0]
	for _, light := range lights {
		if reach := (geom.Rect{Min: light.Pos, Max: light.Pos}).Grow(light.Radius); positive(light.Radius) && reach.Overlaps(view.visible()) {
			l.addFan(&view, walls, light)
		}
	}
	sum := b.spareImage(screen.Bounds())
	ambient.A = 0xff
	sum.Fill(ambient)
	sum.DrawTriangles32(l.vertices, l.indices, glowImage(), &ebiten.DrawTrianglesOptions{
		Blend: blendModes["screen"], Filter: ebiten.FilterLinear, DisableMipmaps: true, ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
	})
	options := ebiten.DrawImageOptions{Blend: blendColors(ebiten.BlendFactorDestinationColor, ebiten.BlendFactorZero)}
	options.GeoM.Translate(float64(screen.Bounds().Min.X), float64(screen.Bounds().Min.Y))
	screen.DrawImage(sum, &options)
}

// addFan adds triangles from a light to where its rays end. Those pass on both sides
// of each corner of a wall, so that a shadow's edge is exact and moves smoothly.
func (l *Lighting) addFan(view *projection, walls *nav.Map, light Light) {
	const evenRays, aside = 256, 1e-4
	l.angles = l.angles[:0]
	for i := range evenRays {
		l.angles = append(l.angles, (float64(i)/evenRays-.5)*2*math.Pi)
	}
	cell := walls.CellSize()
	inCells := func(p geom.Vec) geom.Vec { return geom.V(p.X/cell.X, p.Y/cell.Y) }
	all := geom.R(0, 0, float64(walls.Width()), float64(walls.Height()))
	reach := geom.V(light.Radius, light.Radius)
	lo, hi := all.Clamp(inCells(light.Pos.Sub(reach))), all.Clamp(inCells(light.Pos.Add(reach)))
	for y := int(lo.Y); y <= int(hi.Y); y++ {
		for x := int(lo.X); x <= int(hi.X); x++ {
			if isCorner(walls, x, y) {
				angle := math.Atan2(float64(y)*cell.Y-light.Pos.Y, float64(x)*cell.X-light.Pos.X)
				l.angles = append(l.angles, angle-aside, angle+aside)
			}
		}
	}
	slices.Sort(l.angles)

	tint, middle := Tint(cmp.Or(light.Color, white)), uint32(len(l.vertices))
	add := func(away geom.Vec) {
		at, texel := times(light.Pos.Add(away), view.cell).Add(view.origin), away.Scale(glowSize/2/light.Radius)
		l.vertices = append(l.vertices, ebiten.Vertex{
			DstX: float32(at.X), DstY: float32(at.Y), SrcX: float32(texel.X + glowSize/2), SrcY: float32(texel.Y + glowSize/2),
			ColorR: tint.R(), ColorG: tint.G(), ColorB: tint.B(), ColorA: tint.A(),
		})
	}
	add(geom.Vec{})
	for i, angle := range l.angles {
		sin, cos := math.Sincos(angle)
		ray := geom.V(cos, sin).Scale(light.Radius)
		add(ray.Scale(litShare(walls, inCells(light.Pos), inCells(ray))))
		l.indices = append(l.indices, middle, middle+1+uint32(i), middle+1+uint32((i+1)%len(l.angles)))
	}
}

func stopsLight(walls *nav.Map, x, y int) bool {
	return x >= 0 && y >= 0 && x < walls.Width() && y < walls.Height() && walls.At(nav.Cell{X: x, Y: y}).Stops&nav.Sight != 0
}

// isCorner reports whether the outline of the walls turns at a cell's top left corner.
func isCorner(walls *nav.Map, x, y int) bool {
	a, b, c, d := stopsLight(walls, x-1, y-1), stopsLight(walls, x, y-1), stopsLight(walls, x-1, y), stopsLight(walls, x, y)
	return (a != b || c != d) && (a != c || b != d)
}

// litShare returns how much of a ray is lit: up to the first wall, and a cell's length into
// that, so that its face shows. A light that hangs in a wall shines out of its own cell.
func litShare(walls *nav.Map, from, ray geom.Vec) float64 {
	if walls.Width() == 0 {
		return 1
	}
	// axis returns the way from cell to cell, and the shares at which the first edge and each next one is crossed.
	axis := func(at, along float64) (step int, first, each float64) {
		switch {
		case along > 0:
			return 1, (math.Floor(at) + 1 - at) / along, 1 / along
		case along < 0:
			return -1, (math.Floor(at) - at) / along, -1 / along
		}
		return 0, math.Inf(1), 0
	}
	x, y := int(math.Floor(from.X)), int(math.Floor(from.Y))
	stepX, nextX, eachX := axis(from.X, ray.X)
	stepY, nextY, eachY := axis(from.Y, ray.Y)
	end, inWall := 1.0, false
	for range 2 * (walls.Width() + walls.Height()) { // which bounds the time for a light as large as the sun
		share := min(nextX, nextY)
		if share >= end {
			break
		}
		if nextX < nextY {
			x, nextX = x+stepX, nextX+eachX
		} else {
			y, nextY = y+stepY, nextY+eachY
		}
		switch wall := stopsLight(walls, x, y); {
		case inWall && !wall:
			return share
		case wall && !inWall:
			end, inWall = min(share+1/ray.Len(), 1), true
		}
	}
	return end
}
