// Package synth makes the sounds of the demo and the examples from a few waves.
package synth

import (
	"encoding/binary"
	"math"
)

const rate = 22050

// A Track is mono samples from -1 to 1. What passes its end goes on at its start, so music loops.
type Track []float64

// Silence returns a track to add tones to.
func Silence(seconds float64) Track { return make(Track, int(seconds*rate)) }

// A Wave gives the sample after some number of cycles.
type Wave func(cycles float64) float64

// The waves, from the softest to the brightest.

func Sine(cycles float64) float64     { return math.Sin(2 * math.Pi * cycles) }
func Triangle(cycles float64) float64 { return math.Asin(Sine(cycles)) * 2 / math.Pi }
func Reed(cycles float64) float64     { return .7 * (Sine(cycles) + Sine(3*cycles)/3 + Sine(5*cycles)/5) }
func Bell(cycles float64) float64     { return .75*Sine(cycles) + .25*Sine(4*cycles) }

// Hiss is noise that changes once in a cycle.
func Hiss(cycles float64) float64 {
	h := uint32(int64(cycles)) * 73856093
	for range 2 {
		h = (h ^ h>>16) * 0x45d9f3b
	}
	return float64((h^h>>16)%2001)/1000 - 1
}

// Slide adds a tone that glides between two frequencies, and dies away.
func (t Track) Slide(w Wave, start, seconds, from, to, volume float64) Track {
	n, cycles := int(seconds*rate), 0.0
	for i := range n {
		part := float64(i) / float64(n)
		cycles += from * math.Pow(to/from, part) / rate
		t[(int(start*rate)+i)%len(t)] += w(cycles) * volume * min(float64(i)/60, 1) * (1 - part) * (1 - part)
	}
	return t
}

// Note adds a tone by its MIDI number.
func (t Track) Note(w Wave, start, seconds float64, pitch int, volume float64) Track {
	hertz := 440 * math.Exp2(float64(pitch-69)/12)
	return t.Slide(w, start, seconds, hertz, hertz, volume)
}

// Echoed returns a copy as it sounds in a cave.
func (t Track) Echoed(delay, strength float64) Track {
	out := make(Track, len(t))
	for i, sample := range t {
		for bounce := range 4 {
			out[(i+bounce*int(delay*rate))%len(t)] += sample
			sample *= strength
		}
	}
	return out
}

// WAV returns a file of 16-bit samples, with the peaks rounded off.
func (t Track) WAV() []byte {
	size, le := uint32(2*len(t)), binary.LittleEndian
	out := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	const pcmMono, twoBytes16Bits = 1 | 1<<16, 2 | 16<<16
	for _, field := range []uint32{16, pcmMono, rate, 2 * rate, twoBytes16Bits} {
		out = le.AppendUint32(out, field)
	}
	out = le.AppendUint32(append(out, "data"...), size)
	for _, sample := range t {
		out = le.AppendUint16(out, uint16(int16(math.Tanh(sample)*math.MaxInt16)))
	}
	return out
}
