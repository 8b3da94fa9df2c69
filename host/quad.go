package host

import (
	"image"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
)

// quad is part of an image stretched between four points of the screen.
type quad struct {
	image  *ebiten.Image
	x, y   [4]float32 // top left, top right, bottom right, bottom left
	source [4]float32 // left, top, right, bottom
	tint   [4]float32 // with premultiplied alpha
	flip   level.Flip
}

// texelBias keeps a pixel's centre off the line between two texels, where
// rounding in the GPU would choose differently as the view moves.
const texelBias = 1.0 / 700

func (q *quad) setSource(img *ebiten.Image, r image.Rectangle) {
	q.image = img
	q.source = [4]float32{float32(r.Min.X) + texelBias, float32(r.Min.Y) + texelBias, float32(r.Max.X) + texelBias, float32(r.Max.Y) + texelBias}
}

func (q *quad) setBox(lo, hi geom.Vec) {
	q.x = [4]float32{float32(lo.X), float32(hi.X), float32(hi.X), float32(lo.X)}
	q.y = [4]float32{float32(lo.Y), float32(lo.Y), float32(hi.Y), float32(hi.Y)}
}

// setCorners places q and reports whether the screen shows any of its box.
func (q *quad) setCorners(p *projection, corners [4]geom.Vec) bool {
	lo, hi := corners[0], corners[0]
	for i, c := range corners {
		q.x[i], q.y[i] = float32(c.X), float32(c.Y)
		lo, hi = geom.V(min(lo.X, c.X), min(lo.Y, c.Y)), geom.V(max(hi.X, c.X), max(hi.Y, c.Y))
	}
	return p.shows(lo, hi)
}

func (q *quad) setTint(c *ebiten.ColorScale) { q.tint = [4]float32{c.R(), c.G(), c.B(), c.A()} }

// flatQuad returns a quad of one colour that is yet to be placed.
func flatQuad(c color.NRGBA) quad {
	var q quad
	tint := Tint(c)
	q.setSource(shapeImage(), image.Rect(discSize/2, discSize/2, discSize/2+1, discSize/2+1))
	q.setTint(&tint)
	return q
}

// Tint returns the scale that multiplies a sprite's colours and opacity by c.
func Tint(c color.NRGBA) ebiten.ColorScale {
	var scale ebiten.ColorScale
	alpha := float32(c.A) / 255
	scale.Scale(float32(c.R)/255*alpha, float32(c.G)/255*alpha, float32(c.B)/255*alpha, alpha)
	return scale
}

// canvas is what an *ebiten.Image is drawn on through. Tests record its calls.
type canvas interface {
	DrawTriangles32([]ebiten.Vertex, []uint32, *ebiten.Image, *ebiten.DrawTrianglesOptions)
}

// maxQuads bounds one call, and so the painter's memory.
const maxQuads = 1 << 14

// painter draws quads in order, with one call for each run that shares an image.
type painter struct {
	target   canvas
	options  ebiten.DrawTrianglesOptions
	image    *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint32 // the same for every call, and grown as needed
}

func (p *painter) begin(target canvas, blend ebiten.Blend) {
	p.target = target
	p.options = ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, Blend: blend}
}

func (p *painter) paint(q *quad) {
	if q.image != p.image || len(p.vertices) == 4*maxQuads {
		p.flush()
		p.image = q.image
	}
	left, top, right, bottom := q.source[0], q.source[1], q.source[2], q.source[3]
	u, v := [4]float32{left, right, right, left}, [4]float32{top, top, bottom, bottom}
	if q.flip&level.FlipDiagonal != 0 {
		u[1], u[3], v[1], v[3] = u[3], u[1], v[3], v[1]
	}
	if q.flip&level.FlipX != 0 {
		u, v = [4]float32{u[1], u[0], u[3], u[2]}, [4]float32{v[1], v[0], v[3], v[2]}
	}
	if q.flip&level.FlipY != 0 {
		u, v = [4]float32{u[3], u[2], u[1], u[0]}, [4]float32{v[3], v[2], v[1], v[0]}
	}
	n := len(p.vertices)
	p.vertices = slices.Grow(p.vertices, 4)[:n+4]
	corners := (*[4]ebiten.Vertex)(p.vertices[n:])
	for i := range corners {
		c := &corners[i]
		c.DstX, c.DstY, c.SrcX, c.SrcY = q.x[i], q.y[i], u[i], v[i]
		c.ColorR, c.ColorG, c.ColorB, c.ColorA = q.tint[0], q.tint[1], q.tint[2], q.tint[3]
	}
}

func (p *painter) flush() {
	quads := len(p.vertices) / 4
	if quads == 0 {
		return
	}
	for i := uint32(len(p.indices) / 6 * 4); len(p.indices) < 6*quads; i += 4 {
		p.indices = append(p.indices, i, i+1, i+2, i, i+2, i+3)
	}
	p.target.DrawTriangles32(p.vertices, p.indices[:6*quads], p.image, &p.options)
	p.vertices = p.vertices[:0]
}

func (p *painter) end() {
	p.flush()
	p.target, p.image = nil, nil
}
