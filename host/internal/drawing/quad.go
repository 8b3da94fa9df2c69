package drawing

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
)

// quad is part of an image stretched between four points of the screen.
type quad struct {
	image  *ebiten.Image
	x, y   [4]float32 // top left, top right, bottom right, bottom left
	source [4]float32 // left, top, right, bottom
	tint   [4]float32 // with premultiplied alpha
	flip   level.Flip
	turned bool         // its edges may cut through pixels
	blend  ebiten.Blend // if zero, the painter's
}

// texelBias keeps a pixel's centre off the line between two texels, where
// rounding in the GPU would choose differently as the view moves.
const texelBias = 1.0 / 700

func (q *quad) setSource(img *ebiten.Image, r image.Rectangle) {
	q.image = img
	q.source = [4]float32{float32(r.Min.X) + texelBias, float32(r.Min.Y) + texelBias, float32(r.Max.X) + texelBias, float32(r.Max.Y) + texelBias}
}

// mayBleed reports whether a pixel's centre can lie within texelBias of the
// source's far edges, and so show the next frame of the sheet.
func (q *quad) mayBleed() bool {
	const safe = 128 // pixels to a texel
	width, height := q.x[2]-q.x[0], q.y[2]-q.y[0]
	if width <= safe && height <= safe {
		return q.turned
	}
	return q.turned || max(width, height) > safe*min(q.source[2]-q.source[0], q.source[3]-q.source[1])
}

func (q *quad) setBox(lo, hi geom.Vec) {
	q.turned = false
	q.x = [4]float32{float32(lo.X), float32(hi.X), float32(hi.X), float32(lo.X)}
	q.y = [4]float32{float32(lo.Y), float32(lo.Y), float32(hi.Y), float32(hi.Y)}
}

// setCorners places q and reports whether the screen shows any of its box.
func (q *quad) setCorners(p *projection, corners [4]geom.Vec) bool {
	q.turned = true
	lo, hi := corners[0], corners[0]
	for i, c := range corners {
		q.x[i], q.y[i] = float32(c.X), float32(c.Y)
		lo, hi = geom.V(min(lo.X, c.X), min(lo.Y, c.Y)), geom.V(max(hi.X, c.X), max(hi.Y, c.Y))
	}
	return p.shows(lo, hi)
}

func (q *quad) setTint(c *ebiten.ColorScale) { q.tint = [4]float32{c.R(), c.G(), c.B(), c.A()} }

// setBlend follows setTint. Adding light needs no call of its own: with
// premultiplied alpha, it is the normal blend of a colour that covers nothing.
func (q *quad) setBlend(blend ebiten.Blend) {
	q.blend = blend
	if blend == ebiten.BlendLighter {
		q.blend, q.tint[3] = ebiten.Blend{}, 0
	}
}

// flatQuad returns a quad of one colour that is yet to be placed.
func flatQuad(c color.NRGBA) quad {
	var q quad
	tint := Tint(c)
	q.setSource(shapeImage(), flatSource)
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

// A Canvas is what an *ebiten.Image is drawn on through. Tests record its calls.
type Canvas interface {
	DrawTriangles32([]ebiten.Vertex, []uint32, *ebiten.Image, *ebiten.DrawTrianglesOptions)
}

// maxQuads bounds one call, and so the painter's memory.
const maxQuads = 1 << 14

// painter draws quads in order, with one call for each run that shares an image and a blend.
type painter struct {
	target   Canvas
	options  ebiten.DrawTrianglesOptions
	usual    ebiten.Blend  // for quads that have none
	image    *ebiten.Image // of the run
	blend    ebiten.Blend  // of the run's quads
	vertices []ebiten.Vertex
	indices  []uint32 // the same for every call, and grown as needed
}

func (p *painter) begin(target Canvas, blend ebiten.Blend) {
	p.target, p.usual = target, blend
	p.options = ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha}
}

func (p *painter) paint(q *quad) {
	if q.image != p.image || q.blend != p.blend || len(p.vertices) == 4*maxQuads {
		p.flush()
		p.image, p.blend = q.image, q.blend
	}
	left, top, right, bottom := q.source[0], q.source[1], q.source[2], q.source[3]
	if q.mayBleed() {
		right, bottom = right-2*texelBias, bottom-2*texelBias
	}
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
	p.options.Blend = cmp.Or(p.blend, p.usual)
	p.target.DrawTriangles32(p.vertices, p.indices[:6*quads], p.image, &p.options)
	p.vertices = p.vertices[:0]
}

func (p *painter) end() {
	p.flush()
	p.target, p.image = nil, nil
}
