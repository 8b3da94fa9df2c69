package main

import "github.com/tickwork/tickwork/art/synth"

// effects are named after the game's events.
func effects() map[string]synth.Track {
	return map[string]synth.Track{
		"step":      synth.Silence(.05).Slide(synth.Hiss, 0, .05, 1800, 600, .08),
		"jumped":    synth.Silence(.15).Slide(synth.Reed, 0, .15, 220, 620, .22),
		"fired":     synth.Silence(.12).Slide(synth.Triangle, 0, .12, 1300, 380, .2),
		"sparked":   synth.Silence(.08).Slide(synth.Hiss, 0, .08, 6000, 1500, .16),
		"burned":    synth.Silence(.04).Slide(synth.Hiss, 0, .04, 9000, 5000, .05),
		"hurt":      synth.Silence(.35).Slide(synth.Reed, 0, .35, 420, 70, .45).Slide(synth.Hiss, 0, .15, 3000, 500, .3),
		"slain":     synth.Silence(.25).Slide(synth.Sine, 0, .25, 500, 60, .5).Slide(synth.Hiss, 0, .2, 2500, 300, .2),
		"collected": synth.Silence(.4).Note(synth.Bell, 0, .15, 88, .25).Note(synth.Bell, .07, .33, 93, .25),
		"unlocked":  synth.Silence(1.5).Slide(synth.Hiss, 0, 1.5, 260, 500, .35).Slide(synth.Reed, 0, 1.5, 45, 70, .3),
		"spat":      synth.Silence(.2).Slide(synth.Reed, 0, .2, 160, 480, .2).Slide(synth.Hiss, 0, .12, 900, 3000, .12),
		"roared":    synth.Silence(1.3).Slide(synth.Reed, 0, 1.3, 190, 50, .4).Slide(synth.Reed, 0, 1.3, 203, 47, .4).Slide(synth.Hiss, 0, 1.2, 2200, 200, .3),
		"staggered": synth.Silence(.6).Slide(synth.Bell, 0, .6, 900, 220, .4).Slide(synth.Hiss, 0, .3, 1500, 150, .4),
	}
}

// caveMusic is eight slow bars in A minor. In a melody, 0 is a rest.
func caveMusic() synth.Track {
	const beat = .625
	chords := [][3]int{{57, 60, 64}, {53, 57, 60}, {55, 60, 64}, {55, 59, 62}, {57, 60, 64}, {53, 57, 62}, {53, 57, 60}, {52, 56, 59}}
	melody := []int{76, 0, 72, 74, 72, 0, 69, 0, 67, 72, 76, 79, 74, 0, 0, 0, 76, 0, 81, 79, 77, 0, 74, 0, 72, 74, 72, 69, 71, 0, 68, 0}
	t := synth.Silence(32 * beat)
	for i, pitch := range melody {
		at, chord := float64(i)*beat, chords[i/4]
		t.Note(synth.Triangle, at, beat, chord[2*i%3], .07).Note(synth.Triangle, at+beat/2, beat, chord[(2*i+1)%3], .05)
		if i%4 == 0 {
			t.Note(synth.Sine, at, 5*beat, chord[0]-12, .18)
		}
		if pitch > 0 {
			t.Note(synth.Bell, at, 2.5*beat, pitch, .1)
		}
	}
	return t.Echoed(beat*3/4, .35)
}

// queenMusic is eight fast bars in D minor.
func queenMusic() synth.Track {
	const eighth = .2
	roots := []int{38, 38, 34, 33, 38, 41, 34, 33}
	melody := []int{74, 0, 77, 76, 74, 69, 74, 77, 82, 0, 77, 74, 73, 76, 81, 0, 86, 0, 81, 77, 84, 81, 77, 81, 82, 77, 74, 70, 69, 73, 76, 79}
	t := synth.Silence(64 * eighth)
	for i := range 64 {
		at := float64(i) * eighth
		t.Note(synth.Reed, at, 1.4*eighth, roots[i/8]+12*(i%2), .17).Slide(synth.Hiss, at, .04, 9000, 9000, .04)
		switch i % 4 {
		case 0:
			t.Slide(synth.Sine, at, .18, 150, 40, .35)
		case 2:
			t.Slide(synth.Hiss, at, .14, 5000, 2000, .13)
		}
		if pitch := melody[i/2]; i%2 == 0 && pitch > 0 {
			t.Note(synth.Reed, at, 3*eighth, pitch, .11)
		}
	}
	return t.Echoed(1.5*eighth, .18)
}
