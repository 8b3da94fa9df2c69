package drawing

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
)

// Placement says where and how a sprite is drawn. The sprite is flipped, then
// scaled, then turned, all about its Origin. None of that changes its place in the order.
type Placement struct {
	// Pos is where the sprite's Origin goes, in cells.
	Pos geom.Vec
	// Layer puts the sprite above all of lower layers. It has 32 bits.
	Layer        int
	FlipX, FlipY bool
	// Tint multiplies the colours. Its zero value leaves them as they are; see [Tint].
	Tint ebiten.ColorScale
	// Blend says how it mixes with what lies beneath. The zero value covers that.
	// [ebiten.BlendLighter] adds light, and shares a draw call with the zero value.
	Blend ebiten.Blend
	// Angle turns it clockwise, in radians, as [geom.Vec.Angle] measures.
	Angle float64
	// Scale multiplies its size. The zero value leaves it as it is; see [Scale].
	Scale Scaling
	// Fade goes from 0, as it is, to 1, invisible.
	Fade float64
	// Flash covers the sprite's shape with a colour, as far as that is opaque.
	// Outline surrounds the shape with a line of one texel.
	Flash, Outline color.NRGBA
	// Shader, if set, draws it. The Fragment function's third argument is the tint, and its fourth
	// the corners of the Source, from imageSrc0Origin. A change of shader costs a draw call.
	Shader *Shader
}

// A Scaling multiplies a width and a height. The zero value changes nothing.
type Scaling struct{ minusOne geom.Vec }

// Scale returns the scaling by x across and y down. At 0 nothing is drawn, and
// below 0 a sprite is mirrored.
func Scale(x, y float64) Scaling { return Scaling{geom.V(x-1, y-1)} }

func (s Scaling) factors() geom.Vec { return geom.Vec{X: s.minusOne.X + 1, Y: s.minusOne.Y + 1} }

func opacityOf(fade float64) float64 {
	if fade > 0 {
		return max(1-fade, 0)
	}
	return 1
}

// Add adds a sprite.
func (b *Batch) Add(s Sprite, at Placement) {
	b.mustHaveBegun()
	if s.Image == nil {
		panic("host: Batch.Add: the Sprite has no Image; set it, or use Batch.Rect for a flat colour")
	}
	if s.Source == (image.Rectangle{}) {
		s.Source = s.Image.Bounds()
	}
	flip := s.reshape(&at)
	if s.Source.Dx() == 0 || s.Source.Dy() == 0 || s.Size.X == 0 || s.Size.Y == 0 || at.Fade >= 1 {
		return
	}
	var q *quad
	if at.Angle == 0 {
		q = b.pushUpright(&s, &at)
	} else {
		q = b.pushTurned(&s, &at)
	}
	if q == nil {
		return
	}
	if at.Fade > 0 {
		at.Tint.ScaleAlpha(float32(1 - at.Fade))
	}
	q.setSource(s.Image, s.Source)
	q.setTint(&at.Tint)
	q.setBlend(at.Blend)
	q.flip = flip
	if at.Flash.A|at.Outline.A != 0 || at.Shader != nil {
		b.addEffects(&s, &at)
	}
}

// reshape gives s the size and origin that it has once flipped and scaled.
func (s *Sprite) reshape(at *Placement) (flip level.Flip) {
	if s.Size == (geom.Vec{}) {
		s.Size = geom.Vec{X: 1, Y: 1}
	}
	flipX, flipY := at.FlipX, at.FlipY
	if at.Scale != (Scaling{}) {
		scale := at.Scale.factors()
		flipX, flipY = flipX != (scale.X < 0), flipY != (scale.Y < 0)
		scale = geom.Vec{X: math.Abs(scale.X), Y: math.Abs(scale.Y)}
		s.Size, s.Origin = times(s.Size, scale), times(s.Origin, scale)
	}
	if flipX {
		flip, s.Origin.X = flip|level.FlipX, s.Size.X-s.Origin.X
	}
	if flipY {
		flip, s.Origin.Y = flip|level.FlipY, s.Size.Y-s.Origin.Y
	}
	return flip
}

// pushUpright places a new quad, or returns nil if the camera would not see it.
func (b *Batch) pushUpright(s *Sprite, at *Placement) *quad {
	// The origin and the size are rounded apart from the position, so that they hold as the sprite moves.
	lo := b.view.pixel(at.Pos).Add(b.view.offset(geom.Vec{X: -s.Origin.X, Y: -s.Origin.Y}))
	hi := geom.Vec{X: lo.X + whole(s.Size.X*b.view.cell.X), Y: lo.Y + whole(s.Size.Y*b.view.cell.Y)}
	if !b.view.shows(lo, hi) {
		return nil
	}
	q := b.push(at.Layer, depthOf(at.Pos.Y))
	q.setBox(lo, hi)
	return q
}

// pushTurned is pushUpright for a sprite with an angle.
func (b *Batch) pushTurned(s *Sprite, at *Placement) *quad {
	sin, cos := math.Sincos(at.Angle)
	size, origin := times(s.Size, b.view.cell), times(s.Origin, b.view.cell)
	across, down := geom.Vec{X: cos * size.X, Y: sin * size.X}, geom.Vec{X: -sin * size.Y, Y: cos * size.Y}
	corner := b.view.pixel(at.Pos).Sub(geom.Vec{X: cos*origin.X - sin*origin.Y, Y: sin*origin.X + cos*origin.Y})
	middle := corner.Add(across.Add(down).Scale(.5))
	half := geom.Vec{X: math.Abs(across.X) + math.Abs(down.X), Y: math.Abs(across.Y) + math.Abs(down.Y)}.Scale(.5)
	if !b.view.shows(middle.Sub(half), middle.Add(half)) {
		return nil
	}
	q := b.push(at.Layer, depthOf(at.Pos.Y))
	q.turned = true
	q.x = [4]float32{float32(corner.X), float32(corner.X + across.X), float32(corner.X + across.X + down.X), float32(corner.X + down.X)}
	q.y = [4]float32{float32(corner.Y), float32(corner.Y + across.Y), float32(corner.Y + across.Y + down.Y), float32(corner.Y + down.Y)}
	return q
}
