package main

import (
	"encoding/binary"
	"math"
)

const rate = 22050

// A track is mono samples from -1 to 1. What passes its end goes on at its start, so music loops.
type track []float64

func silence(seconds float64) track { return make(track, int(seconds*rate)) }

// A wave gives the sample after some number of cycles.
type wave func(cycles float64) float64

func sine(cycles float64) float64     { return math.Sin(2 * math.Pi * cycles) }
func triangle(cycles float64) float64 { return math.Asin(sine(cycles)) * 2 / math.Pi }
func reed(cycles float64) float64     { return .7 * (sine(cycles) + sine(3*cycles)/3 + sine(5*cycles)/5) }
func bell(cycles float64) float64     { return .75*sine(cycles) + .25*sine(4*cycles) }
func hiss(cycles float64) float64     { return float64(noise(int(cycles), 0, 0, 2001))/1000 - 1 }

// slide adds a tone that glides between two frequencies, and dies away.
func (t track) slide(w wave, start, seconds, from, to, volume float64) track {
	n, cycles := int(seconds*rate), 0.0
	for i := range n {
		part := float64(i) / float64(n)
		cycles += from * math.Pow(to/from, part) / rate
		t[(int(start*rate)+i)%len(t)] += w(cycles) * volume * min(float64(i)/60, 1) * (1 - part) * (1 - part)
	}
	return t
}

// note adds a tone by its MIDI number.
func (t track) note(w wave, start, seconds float64, pitch int, volume float64) track {
	hertz := 440 * math.Exp2(float64(pitch-69)/12)
	return t.slide(w, start, seconds, hertz, hertz, volume)
}

// echoed returns a copy as it sounds in a cave.
func (t track) echoed(delay, strength float64) track {
	out := make(track, len(t))
	for i, sample := range t {
		for bounce := range 4 {
			out[(i+bounce*int(delay*rate))%len(t)] += sample
			sample *= strength
		}
	}
	return out
}

func (t track) wav() []byte {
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

// effects are named after the game's events.
func effects() map[string]track {
	return map[string]track{
		"step":      silence(.05).slide(hiss, 0, .05, 1800, 600, .08),
		"jumped":    silence(.15).slide(reed, 0, .15, 220, 620, .22),
		"fired":     silence(.12).slide(triangle, 0, .12, 1300, 380, .2),
		"sparked":   silence(.08).slide(hiss, 0, .08, 6000, 1500, .16),
		"burned":    silence(.04).slide(hiss, 0, .04, 9000, 5000, .05),
		"hurt":      silence(.35).slide(reed, 0, .35, 420, 70, .45).slide(hiss, 0, .15, 3000, 500, .3),
		"slain":     silence(.25).slide(sine, 0, .25, 500, 60, .5).slide(hiss, 0, .2, 2500, 300, .2),
		"collected": silence(.4).note(bell, 0, .15, 88, .25).note(bell, .07, .33, 93, .25),
		"unlocked":  silence(1.5).slide(hiss, 0, 1.5, 260, 500, .35).slide(reed, 0, 1.5, 45, 70, .3),
		"spat":      silence(.2).slide(reed, 0, .2, 160, 480, .2).slide(hiss, 0, .12, 900, 3000, .12),
		"roared":    silence(1.3).slide(reed, 0, 1.3, 190, 50, .4).slide(reed, 0, 1.3, 203, 47, .4).slide(hiss, 0, 1.2, 2200, 200, .3),
		"staggered": silence(.6).slide(bell, 0, .6, 900, 220, .4).slide(hiss, 0, .3, 1500, 150, .4),
	}
}

// caveMusic is eight slow bars in A minor. In a melody, 0 is a rest.
func caveMusic() track {
	const beat = .625
	chords := [][3]int{{57, 60, 64}, {53, 57, 60}, {55, 60, 64}, {55, 59, 62}, {57, 60, 64}, {53, 57, 62}, {53, 57, 60}, {52, 56, 59}}
	melody := []int{76, 0, 72, 74, 72, 0, 69, 0, 67, 72, 76, 79, 74, 0, 0, 0, 76, 0, 81, 79, 77, 0, 74, 0, 72, 74, 72, 69, 71, 0, 68, 0}
	t := silence(32 * beat)
	for i, pitch := range melody {
		at, chord := float64(i)*beat, chords[i/4]
		t.note(triangle, at, beat, chord[2*i%3], .07).note(triangle, at+beat/2, beat, chord[(2*i+1)%3], .05)
		if i%4 == 0 {
			t.note(sine, at, 5*beat, chord[0]-12, .18)
		}
		if pitch > 0 {
			t.note(bell, at, 2.5*beat, pitch, .1)
		}
	}
	return t.echoed(beat*3/4, .35)
}

// queenMusic is eight fast bars in D minor.
func queenMusic() track {
	const eighth = .2
	roots := []int{38, 38, 34, 33, 38, 41, 34, 33}
	melody := []int{74, 0, 77, 76, 74, 69, 74, 77, 82, 0, 77, 74, 73, 76, 81, 0, 86, 0, 81, 77, 84, 81, 77, 81, 82, 77, 74, 70, 69, 73, 76, 79}
	t := silence(64 * eighth)
	for i := range 64 {
		at := float64(i) * eighth
		t.note(reed, at, 1.4*eighth, roots[i/8]+12*(i%2), .17).slide(hiss, at, .04, 9000, 9000, .04)
		switch i % 4 {
		case 0:
			t.slide(sine, at, .18, 150, 40, .35)
		case 2:
			t.slide(hiss, at, .14, 5000, 2000, .13)
		}
		if pitch := melody[i/2]; i%2 == 0 && pitch > 0 {
			t.note(reed, at, 3*eighth, pitch, .11)
		}
	}
	return t.echoed(1.5*eighth, .18)
}
