package drawing

import (
	"image"
	"image/color"
	"math"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
)

// effects are what a batch needs for shaders. They lie apart from its quads, so that
// a batch without any is drawn as if there were no such thing.
type effects struct {
	ofQuads  []effect // by index, up to the last quad that has one
	ofLayers map[uint32]*Shader
	time     time.Duration
	spare    *ebiten.Image
}

// An effect is a game's shader, or else what markShader is to do.
type effect struct {
	shader *Shader
	custom [4]float32
}

func (e *effects) any() bool { return len(e.ofQuads)+len(e.ofLayers) > 0 }

func (e *effects) clear() {
	e.ofQuads = e.ofQuads[:0]
	clear(e.ofLayers)
}

// SetTime gives a batch the Time of its shaders.
func SetTime(b *Batch, now time.Duration) { b.effects.time = now }

// ShadeLayer has a layer's sprites and shapes drawn as one picture, through a shader.
// It holds until the batch is drawn, which for a frame is the next Flush.
func (b *Batch) ShadeLayer(layer int, s *Shader) {
	if b.effects.ofLayers == nil {
		b.effects.ofLayers = map[uint32]*Shader{}
	}
	b.effects.ofLayers[layerRank(layer)] = s
}

// markShader draws plain quads too, so that a crowd in which some are marked takes one call.
var markShader = sync.OnceValue(func() *ebiten.Shader {
	shader, err := ebiten.NewShader([]byte(`//kage:unit pixels
package main

func coverAt(at vec2, frame vec4) float {
	inside := step(frame.xy, at) * step(at, frame.zw)
	return imageSrc0At(at+imageSrc0Origin()).a * inside.x * inside.y
}

// custom is zero for a plain quad, negative for a flash, and for an outline the sprite's frame.
func Fragment(_ vec4, src vec2, color vec4, custom vec4) vec4 {
	width := max(floor(length(dfdx(src))+0.5), 1)
	if custom.z < -0.5 {
		return color * imageSrc0UnsafeAt(src).a
	}
	if custom.z < 0.5 {
		return color * imageSrc0UnsafeAt(src)
	}
	at := floor(src-imageSrc0Origin()) + 0.5
	across := max(coverAt(at+vec2(width, 0), custom), coverAt(at-vec2(width, 0), custom))
	down := max(coverAt(at+vec2(0, width), custom), coverAt(at-vec2(0, width), custom))
	return color * max(max(across, down)-coverAt(at, custom), 0)
}`))
	if err != nil {
		panic("host: " + err.Error())
	}
	return shader
})

// addEffects gives the last quad its shader, and adds one for its flash and one for its outline.
func (b *Batch) addEffects(s *Sprite, at *Placement) {
	plain, source := b.quads[len(b.quads)-1], s.Source.Sub(s.Image.Bounds().Min)
	frame := [4]float32{float32(source.Min.X), float32(source.Min.Y), float32(source.Max.X), float32(source.Max.Y)}
	set := func(e effect) {
		list := &b.effects.ofQuads
		*list = append(append(*list, make([]effect, len(b.quads)-1-len(*list))...), e)
	}
	mark := func(c color.NRGBA, custom [4]float32) *quad {
		q, tint := b.push(at.Layer, depthOf(at.Pos.Y)), Tint(c)
		tint.ScaleAlpha(at.Tint.A())
		*q = plain
		q.setTint(&tint)
		q.setBlend(at.Blend)
		set(effect{custom: custom})
		return q
	}
	if at.Shader != nil {
		set(effect{at.Shader, frame})
	}
	if at.Flash.A > 0 {
		mark(at.Flash, [4]float32{2: -1})
	}
	if at.Outline.A > 0 {
		mark(at.Outline, frame).growForOutline()
	}
}

// growForOutline adds a texel on each side, or as many as make a pixel of the screen.
func (q *quad) growForOutline() {
	side := func(to int, texels float32) geom.Vec {
		return geom.V(float64(q.x[to]-q.x[0]), float64(q.y[to]-q.y[0])).Scale(1 / float64(texels))
	}
	across, down := side(1, q.source[2]-q.source[0]), side(3, q.source[3]-q.source[1])
	width := min(math.Ceil(1/across.Len()), 64)
	for i, sign := range [4]geom.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		out := across.Scale(sign.X * width).Add(down.Scale(sign.Y * width))
		q.x[i], q.y[i] = q.x[i]+float32(out.X), q.y[i]+float32(out.Y)
	}
	for i, sign := range [4]float32{-1, -1, 1, 1} {
		q.source[i] += sign * float32(width)
	}
}

// drawWithEffects is Draw for a batch that has some.
func (b *Batch) drawWithEffects(dst *ebiten.Image) {
	b.sort()
	for rest := b.order; len(rest) > 0; {
		// A part is one layer that has a shader, or neighbours that have none.
		layer, n := uint32(rest[0].rank>>32), 1
		shader := b.effects.ofLayers[layer]
		for ; n < len(rest); n++ {
			next := uint32(rest[n].rank >> 32)
			if next != layer && (shader != nil || b.effects.ofLayers[next] != nil) {
				break
			}
			layer = next
		}
		if shader == nil {
			b.paintWithEffects(dst, rest[:n])
		} else {
			picture := b.spareImage(dst.Bounds())
			picture.Clear()
			b.paintWithEffects(picture, rest[:n])
			shader.draw(dst, picture, ebiten.BlendSourceOver, b.effects.time)
		}
		rest = rest[n:]
	}
}

func (b *Batch) paintWithEffects(dst *ebiten.Image, keys []sortKey) {
	target := &shadedCanvas{dst: dst, time: b.effects.time}
	b.painter.begin(target, ebiten.BlendSourceOver)
	for _, key := range keys {
		var e effect
		if key.quad < len(b.effects.ofQuads) {
			e = b.effects.ofQuads[key.quad]
		}
		if e.shader != target.shader {
			b.painter.flush()
			target.shader = e.shader
		}
		b.painter.paint(&b.quads[key.quad])
		corners := b.painter.vertices[len(b.painter.vertices)-4:]
		for i := range corners {
			c := &corners[i]
			c.Custom0, c.Custom1, c.Custom2, c.Custom3 = e.custom[0], e.custom[1], e.custom[2], e.custom[3]
		}
	}
	b.painter.end()
}

// A shadedCanvas draws through a game's shader, or else through markShader.
type shadedCanvas struct {
	dst    *ebiten.Image
	shader *Shader
	time   time.Duration
}

func (c *shadedCanvas) DrawTriangles32(vertices []ebiten.Vertex, indices []uint32, src *ebiten.Image, plain *ebiten.DrawTrianglesOptions) {
	options := ebiten.DrawTrianglesShaderOptions{Blend: plain.Blend, Images: [4]*ebiten.Image{src}}
	if c.shader == nil {
		c.dst.DrawTrianglesShader32(vertices, indices, markShader(), &options)
		return
	}
	options.Uniforms = c.shader.uniforms(c.time)
	c.dst.DrawTrianglesShader32(vertices, indices, c.shader.program, &options)
}

// spareImage returns an image with some bounds, and anything on it. It is the same until the next call.
func (b *Batch) spareImage(bounds image.Rectangle) *ebiten.Image {
	spare := &b.effects.spare
	if *spare == nil || !bounds.In((*spare).Bounds()) {
		room := bounds
		if *spare != nil {
			room = room.Union((*spare).Bounds())
			(*spare).Deallocate()
		}
		*spare = ebiten.NewImageWithOptions(room, &ebiten.NewImageOptions{Unmanaged: true})
	}
	return (*spare).SubImage(bounds).(*ebiten.Image)
}
