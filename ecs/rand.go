package ecs

import "math/bits"

// A Rand is a SplitMix64 generator whose numbers are the same on every platform
// and in every release. It is plain data, so a component may hold one. Any value
// is a good seed: Rand(42).
type Rand uint64

// Uint64 returns 64 random bits. It makes *Rand a math/rand/v2 Source.
func (r *Rand) Uint64() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// IntN returns a number from 0 to n-1, without bias. It panics if n < 1.
func (r *Rand) IntN(n int) int {
	if n < 1 {
		panic("ecs: Rand.IntN needs n of at least 1; check for an empty choice first")
	}
	bound := uint64(n)
	for {
		if hi, lo := bits.Mul64(r.Uint64(), bound); lo >= bound || lo >= -bound%bound {
			return int(hi)
		}
	}
}

// Float64 returns a number that is at least 0 and less than 1.
func (r *Rand) Float64() float64 { return float64(float64(r.Uint64()>>11) / (1 << 53)) }
