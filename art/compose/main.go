// Compose writes the demo's sounds into assets/sounds. Run it with
// "go generate ./assets".
package main

import (
	"fmt"
	"os"

	"github.com/tickwork/tickwork/art/synth"
)

func main() {
	for name, track := range sounds() {
		if err := os.WriteFile("../assets/sounds/"+name+".wav", track.WAV(), 0o644); err != nil {
			fmt.Fprintln(os.Stderr, "compose:", err)
			os.Exit(1)
		}
	}
}

func sounds() map[string]synth.Track {
	return map[string]synth.Track{
		"click":  synth.Silence(.06).Slide(synth.Triangle, 0, .06, 900, 620, .18),
		"denied": synth.Silence(.3).Note(synth.Reed, 0, .12, 50, .22).Note(synth.Reed, .11, .19, 46, .22),
		"knock":  synth.Silence(.12).Slide(synth.Triangle, 0, .12, 330, 150, .45).Slide(synth.Hiss, 0, .04, 4000, 1200, .2),
		"wood":   synth.Silence(.25).Slide(synth.Triangle, 0, .1, 420, 380, .3).Slide(synth.Triangle, .08, .17, 640, 580, .3),
		"crash":  synth.Silence(.6).Slide(synth.Hiss, 0, .6, 1800, 200, .35).Slide(synth.Sine, 0, .3, 120, 45, .5),
		"here":   synth.Silence(.3).Slide(synth.Reed, 0, .12, 330, 440, .2).Slide(synth.Reed, .1, .2, 520, 400, .2),
		"bell":   bell(),
		"built":  jingle(.08, 67, 72, 76).Slide(synth.Sine, 0, .2, 140, 50, .45),
		"chime":  jingle(.11, 79, 84),
		"won":    jingle(.12, 72, 76, 79, 84, 88),
		"lost":   jingle(.2, 67, 63, 60),
		"music":  music(),
	}
}

func jingle(step float64, pitches ...int) synth.Track {
	const ring = .5
	t := synth.Silence(float64(len(pitches))*step + ring)
	for i, pitch := range pitches {
		t.Note(synth.Bell, float64(i)*step, ring, pitch, .22)
	}
	return t
}

// bell strikes twice, with a church bell's partials.
func bell() synth.Track {
	t := synth.Silence(2.1)
	for _, start := range []float64{0, .45} {
		for i, ratio := range []float64{.5, 1, 1.2, 1.5, 2, 3} {
			t.Slide(synth.Sine, start, 1.6-.2*float64(i), 660*ratio, 660*ratio, .1)
		}
	}
	return t
}

// music is a waltz of sixteen bars in G major. In the melody, 0 is a rest.
func music() synth.Track {
	const beat = .5
	g, c, d, em := [3]int{55, 59, 62}, [3]int{48, 60, 64}, [3]int{50, 57, 66}, [3]int{52, 59, 64}
	chords := [][3]int{g, g, c, g, em, c, d, d, g, em, c, g, c, d, g, g}
	melody := []int{
		71, 0, 74, 79, 0, 74, 76, 74, 72, 71, 0, 0, 67, 71, 76, 76, 0, 72, 74, 72, 71, 69, 0, 0,
		71, 0, 74, 79, 0, 83, 81, 79, 76, 74, 0, 71, 72, 76, 79, 78, 74, 69, 67, 0, 0, 0, 0, 0,
	}
	t := synth.Silence(float64(len(melody)) * beat)
	for i, pitch := range melody {
		at, chord := float64(i)*beat, chords[i/3]
		if i%3 == 0 {
			t.Note(synth.Sine, at, 3*beat, chord[0], .14)
		} else {
			t.Note(synth.Triangle, at, beat, chord[1], .04).Note(synth.Triangle, at, beat, chord[2], .04)
		}
		if pitch > 0 {
			t.Note(synth.Bell, at, 2.5*beat, pitch, .09)
		}
	}
	return t.Echoed(beat/2, .15)
}
