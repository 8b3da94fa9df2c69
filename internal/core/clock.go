package core

import (
	"math/bits"
	"time"
)

// Limits on time, which keep its arithmetic within 64 bits.
const (
	MaxRate = 10_000
	MaxTick = 1 << 60
)

// Tick returns the number of the running tick, or between ticks of the last.
func (w *World) Tick() int64 { return w.tick }

// Rate returns the ticks in a second.
func (w *World) Rate() int { return w.rate }

// Advance begins the next tick.
func (w *World) Advance() {
	w.stopWatching()
	w.CatchUp()
	w.tidy()
	w.tick++
}

// Nano is the number of fractional units in a tick.
const Nano = uint64(time.Second)

// Span returns d in whole ticks and billionths of a tick. Negative is zero.
func (w *World) Span(d time.Duration) (ticks int64, fraction uint64) {
	hi, lo := bits.Mul64(uint64(max(d, 0)), uint64(w.rate))
	if hi == 0 {
		return int64(lo / Nano), lo % Nano
	}
	whole, fraction := bits.Div64(hi, lo, Nano)
	return int64(whole), fraction
}

// Ticks returns d in ticks, rounded up.
func (w *World) Ticks(d time.Duration) int64 {
	ticks, fraction := w.Span(d)
	if fraction > 0 {
		ticks++
	}
	return ticks
}

// Duration returns the longest duration that [World.Ticks] turns into ticks,
// or the largest there is.
func (w *World) Duration(ticks int64) time.Duration {
	const longest = 1<<63 - 1
	hi, lo := bits.Mul64(uint64(max(ticks, 0)), Nano)
	if hi >= uint64(w.rate) {
		return longest
	}
	d, _ := bits.Div64(hi, lo, uint64(w.rate))
	return time.Duration(min(d, longest))
}
