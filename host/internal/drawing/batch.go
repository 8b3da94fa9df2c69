// Package drawing has the camera, sprites, tile maps, particles, effects and the HUD. Package
// host has its types under the same names, and a [HUD] behind its Frame.
package drawing

import (
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
)

// Batch collects one frame's sprites and flat shapes and draws them together:
// call Begin, add things in any order, then call Draw.
//
// Lower layers are drawn first. Within a layer, sprites go from the smallest y
// to the largest, and then shapes; ties keep the order in which they were
// added. What the camera does not see is dropped as it is added. Neighbours in
// that order that share an image and a blend cost one draw call, so keep
// art on few sheets.
//
// The zero value is ready. Keep it between frames, and it does not allocate.
type Batch struct {
	view         projection
	live         *Camera // if set, view is kept up with it
	quads        []quad
	order, spare []sortKey
	painter      painter
	effects      effects
}

// sortKey has a quad's layer in the high half of rank and its depth in the low half.
type sortKey struct {
	rank uint64
	quad int
}

// shapeDepth is beyond every sprite's.
const shapeDepth = math.MaxUint32

// Begin empties the batch and fixes the view for what is added next.
func (b *Batch) Begin(camera *Camera) {
	b.view, b.live, b.quads, b.order = camera.projection(), nil, b.quads[:0], b.order[:0]
	b.effects.clear()
}

// BeginLive is [Batch.Begin] for a camera that may move while things are added.
func BeginLive(b *Batch, camera *Camera) {
	b.Begin(camera)
	b.live = camera
}

// Len returns how many visible sprites and shapes the batch holds.
func (b *Batch) Len() int { return len(b.quads) }

// Rect adds a filled rectangle. Rectangles that touch leave no gap and do not overlap.
func (b *Batch) Rect(r geom.Rect, layer int, c color.NRGBA) {
	b.mustHaveBegun()
	b.box(b.view.pixel(r.Min), b.view.pixel(r.Max), layer, c)
}

// Outline adds a frame just inside r. Its width is as for Line.
func (b *Batch) Outline(r geom.Rect, width float64, layer int, c color.NRGBA) {
	w := b.stroke(width)
	lo, hi := b.view.pixel(r.Min), b.view.pixel(r.Max)
	if hi.X-lo.X <= 2*w || hi.Y-lo.Y <= 2*w {
		b.box(lo, hi, layer, c)
		return
	}
	b.box(lo, geom.V(hi.X, lo.Y+w), layer, c)
	b.box(geom.V(lo.X, hi.Y-w), hi, layer, c)
	b.box(geom.V(lo.X, lo.Y+w), geom.V(lo.X+w, hi.Y-w), layer, c)
	b.box(geom.V(hi.X-w, lo.Y+w), geom.V(hi.X, hi.Y-w), layer, c)
}

// Line adds a line, without antialiasing. Its width is in pixels at scale 1,
// whatever the zoom, and is at least one pixel.
func (b *Batch) Line(from, to geom.Vec, width float64, layer int, c color.NRGBA) {
	w := b.stroke(width)
	from, to = b.view.pixel(from), b.view.pixel(to)
	along := to.Sub(from).Unit()
	side := geom.V(-along.Y, along.X).Scale(w / 2)
	q := flatQuad(c)
	if from != to && q.setCorners(&b.view, [4]geom.Vec{from.Sub(side), to.Sub(side), to.Add(side), from.Add(side)}) {
		*b.push(layer, shapeDepth) = q
	}
}

// Draw draws what has been added since Begin. To keep it within a viewport that
// is smaller than dst, pass that sub-image of dst.
func (b *Batch) Draw(dst *ebiten.Image) {
	if b.effects.any() {
		b.drawWithEffects(dst)
	} else {
		DrawBatch(dst, b)
	}
}

// DrawBatch is [Batch.Draw] on any canvas, for a batch with no effects.
func DrawBatch(dst Canvas, b *Batch) {
	b.sort()
	b.painter.begin(dst, ebiten.BlendSourceOver)
	for _, key := range b.order {
		b.painter.paint(&b.quads[key.quad])
	}
	b.painter.end()
}

// mustHaveBegun comes before each use of the view.
func (b *Batch) mustHaveBegun() {
	if b.view.scale == 0 || b.live != nil && b.live.moves != b.view.moves {
		b.renewView()
	}
}

func (b *Batch) renewView() {
	if b.live == nil {
		panic("host: a Batch has no camera; call Begin before adding to it")
	}
	b.view = b.live.projection()
}

func (b *Batch) stroke(width float64) float64 {
	b.mustHaveBegun()
	return max(whole(width*b.view.scale), 1)
}

func (b *Batch) box(lo, hi geom.Vec, layer int, c color.NRGBA) {
	if lo.X < hi.X && lo.Y < hi.Y && b.view.shows(lo, hi) {
		q := b.push(layer, shapeDepth)
		*q = flatQuad(c)
		q.setBox(lo, hi)
	}
}

// push returns a new quad, every field of which the caller must set.
func (b *Batch) push(layer int, depth uint32) *quad {
	n := len(b.quads)
	b.order = append(b.order, sortKey{uint64(layerRank(layer))<<32 | uint64(depth), n})
	b.quads = slices.Grow(b.quads, 1)[:n+1]
	return &b.quads[n]
}

func layerRank(layer int) uint32 {
	return uint32(min(max(int64(layer), math.MinInt32), math.MaxInt32) - math.MinInt32)
}

// depthOf returns an integer that orders as y does.
func depthOf(y float64) uint32 {
	bits := math.Float32bits(float32(y))
	if y < 0 {
		return ^bits
	}
	return bits | 1<<31
}

// sort is a stable radix sort that skips the bytes in which all ranks agree.
func (b *Batch) sort() {
	var differing uint64
	for _, key := range b.order {
		differing |= key.rank ^ b.order[0].rank
	}
	from, to := b.order, slices.Grow(b.spare[:0], len(b.order))[:len(b.order)]
	for shift := uint(0); shift < 64; shift += 8 {
		if uint8(differing>>shift) == 0 {
			continue
		}
		var next [256]int
		for _, key := range from {
			next[uint8(key.rank>>shift)]++
		}
		start := 0
		for digit, count := range &next {
			next[digit], start = start, start+count
		}
		for _, key := range from {
			digit := uint8(key.rank >> shift)
			to[next[digit]] = key
			next[digit]++
		}
		from, to = to, from
	}
	b.order, b.spare = from, to
}
