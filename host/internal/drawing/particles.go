package drawing

import (
	"cmp"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
)

// A Burst describes particles that fly from a point, and fade out in the second
// half of their lives. A zero field takes its default.
type Burst struct {
	// Count is how many there are, 12 by default.
	Count int
	// Life is the longest that one lasts, half a second by default. The shortest is half of that.
	Life time.Duration
	// Speed is the highest at which one starts, in cells a second. The lowest is a quarter of that.
	Speed float64
	// Angle is the direction of flight, and Spread the width of the fan about it,
	// in radians. By default they fly all round.
	Angle, Spread float64
	// Area is the size, in cells, of the box about the point within which they start.
	Area geom.Vec
	// Gravity is in cells a second, each second.
	Gravity geom.Vec
	// Spin is the fastest that one turns, either way, in radians a second.
	Spin float64

	// Frames are shown in turn over a particle's life. By default it is a square.
	Frames []Sprite
	// Size is the square's side in cells, 1/8 by default.
	Size float64
	// Shrink makes them shrink to nothing as they age.
	Shrink bool
	// Color tints them at the start, and EndColor at the end. They are white, and Color, by default.
	Color, EndColor color.NRGBA
	// Layer and Blend are as in [Placement].
	Layer int
	Blend ebiten.Blend
}

// maxParticles bounds the time that they take to draw.
const maxParticles = 50_000

// Particles are sparks, smoke and dust. They are no part of the simulation, and
// their randomness is their own. Beyond 50,000 the oldest bursts go.
//
// host.Host.Particles returns ones that the host advances and draws. The zero value is ready.
type Particles struct {
	bursts  []emitted // oldest first
	count   int
	now     time.Duration
	elapsed time.Duration // in the last Advance
	random  rand.PCG
}

// An emitted burst holds no particles: each is worked out from seed and its age as it is drawn.
type emitted struct {
	Burst
	at   geom.Vec
	born time.Duration
	seed uint64
}

const defaultCount = 12

// Emit starts a burst at a point, in cells.
func (p *Particles) Emit(b Burst, at geom.Vec) {
	b.Count = min(cmp.Or(b.Count, defaultCount), maxParticles)
	b.Life, b.Spread, b.Size = cmp.Or(b.Life, time.Second/2), cmp.Or(b.Spread, 2*math.Pi), cmp.Or(b.Size, 1./8)
	b.Color = cmp.Or(b.Color, white)
	b.EndColor = cmp.Or(b.EndColor, b.Color)
	if b.Count < 0 || b.Life < 0 {
		return
	}
	p.count += b.Count
	oldest := 0
	for ; p.count > maxParticles; oldest++ {
		p.count -= p.bursts[oldest].Count
	}
	p.bursts = append(slices.Delete(p.bursts, 0, oldest), emitted{b, at, p.now, p.random.Uint64()})
}

// Stream is Emit for a steady flow, of the burst's Count in each second. Call it once in every frame.
func (p *Particles) Stream(b Burst, at geom.Vec) {
	b.Count = int(min(float64(cmp.Or(b.Count, defaultCount))*p.elapsed.Seconds()+unit(&p.random), maxParticles))
	if b.Count > 0 {
		p.Emit(b, at)
	}
}

// Advance ages the particles.
func (p *Particles) Advance(elapsed time.Duration) {
	p.elapsed = max(elapsed, 0)
	p.now += p.elapsed
	p.bursts = slices.DeleteFunc(p.bursts, func(e emitted) bool { return p.now-e.born >= e.Life })
	p.count = 0
	for i := range p.bursts {
		p.count += p.bursts[i].Count
	}
}

// Clear removes them all.
func (p *Particles) Clear() {
	clear(p.bursts)
	p.bursts, p.count = p.bursts[:0], 0
}

// AddTo adds the particles to a batch, where they are ordered as sprites are.
func (p *Particles) AddTo(b *Batch) {
	for i := range p.bursts {
		p.bursts[i].addTo(b, (p.now - p.bursts[i].born).Seconds())
	}
}

func (e *emitted) addTo(b *Batch, age float64) {
	s := Sprite{Image: shapeImage(), Source: flatSource, Size: geom.V(e.Size, e.Size), Origin: geom.V(e.Size/2, e.Size/2)}
	fallen := e.at.Add(e.Gravity.Scale(age * age / 2))
	var random rand.PCG
	random.Seed(e.seed, 0)
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*unit(&random) }
	for range e.Count {
		start := times(e.Area, geom.V(between(-.5, .5), between(-.5, .5)))
		sin, cos := math.Sincos(e.Angle + e.Spread*between(-.5, .5))
		flown, turned := e.Speed*between(.25, 1)*age, e.Spin*between(-1, 1)*age
		spent := age / (e.Life.Seconds() * between(.5, 1))
		if spent >= 1 {
			continue
		}
		at := Placement{
			Pos: fallen.Add(start).Add(geom.V(cos*flown, sin*flown)), Angle: turned, Layer: e.Layer, Blend: e.Blend,
			Tint: Tint(mixed(e.Color, e.EndColor, spent)), Fade: 2*spent - 1,
		}
		if e.Shrink {
			at.Scale = Scale(1-spent, 1-spent)
		}
		if len(e.Frames) > 0 {
			s = e.Frames[int(spent*float64(len(e.Frames)))]
		}
		b.Add(s, at)
	}
}

// unit returns a number from 0 up to 1.
func unit(random *rand.PCG) float64 { return float64(random.Uint64()>>11) / (1 << 53) }

func mixed(from, to color.NRGBA, part float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*part + .5) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
}
