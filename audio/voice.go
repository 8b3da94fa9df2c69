package audio

// A Voice is one playing of a sound. On one that has ended or never began, and on
// the zero Voice, every method does nothing.
type Voice struct {
	mixer *Mixer
	id    uint64
}

// use calls f under the mixer's lock, if the voice is playing, and reports that.
func (h Voice) use(f func(v *voice)) bool {
	if h.mixer == nil {
		return false
	}
	h.mixer.lock.Lock()
	defer h.mixer.lock.Unlock()
	for i := range h.mixer.voices {
		if v := &h.mixer.voices[i]; v.id == h.id && !v.stopping {
			f(v)
			return true
		}
	}
	return false
}

// Playing reports whether the voice has more to play, even if it is paused.
func (h Voice) Playing() bool { return h.use(func(*voice) {}) }

// Stop ends the voice, without a click.
func (h Voice) Stop() { h.use((*voice).stop) }

// Set changes what the options name, as for a hum that moves, and keeps the rest.
func (h Voice) Set(options ...Option) { h.use(func(v *voice) { v.settings = v.with(options) }) }

type voice struct {
	settings
	id     uint64
	detune float64 // from -1 to 1, drawn once for Vary

	isMusic        bool
	fade, fadeStep float64 // from 0 to 1, and its change in a block

	fresh    bool // it was started after the last Follow
	begun    bool // some of it has been mixed
	held     bool // by a pause
	stopping bool // it falls silent in the next block
	gain     frame

	in    stream
	chunk []frame
	err   error
	// The point that is playing lies phase of the way from window[1] to window[2].
	window   [4]frame
	phase    float64
	overshot int // how many frames of the window lie past the end
}

// lookahead is how many frames enter the window before the first is window[1].
const lookahead = 3

func (v *voice) stop() { v.stopping = true }

func (v *voice) silent() bool { return v.gain == frame{} }

// mix adds a block of the voice to out, while its gain glides to target.
func (v *voice) mix(out *block, target frame) {
	if !v.begun {
		v.begun, v.gain, v.phase = true, target, lookahead
		v.chunk, v.err = v.in.restart()
	}
	step := float64(v.in.sound.rate) / Rate * v.pitch * (1 + v.vary*v.detune)
	left, right := v.gain[0], v.gain[1]
	leftStep, rightStep := (target[0]-left)/blockFrames, (target[1]-right)/blockFrames
	v.gain = target
	w := &v.window
	for i := range out {
		for ; v.phase >= 1; v.phase-- {
			w[0], w[1], w[2], w[3] = w[1], w[2], w[3], v.pull()
		}
		if v.overshot >= lookahead {
			v.stopping, v.gain = true, frame{}
			return
		}
		t := float32(v.phase)
		out[i][0] += left * spline(w[0][0], w[1][0], w[2][0], w[3][0], t)
		out[i][1] += right * spline(w[0][1], w[1][1], w[2][1], w[3][1], t)
		left, right, v.phase = left+leftStep, right+rightStep, v.phase+step
	}
}

// pull returns the next frame of the file, or silence past its end.
func (v *voice) pull() frame {
	if len(v.chunk) == 0 && !v.refill() {
		v.overshot++
		return frame{}
	}
	f := v.chunk[0]
	v.chunk = v.chunk[1:]
	return f
}

func (v *voice) refill() bool {
	if v.err != nil || v.overshot > 0 {
		return false
	}
	v.chunk, v.err = v.in.next()
	if len(v.chunk) == 0 && v.err == nil && v.loop {
		v.chunk, v.err = v.in.restart()
	}
	return len(v.chunk) > 0
}

// spline is the Catmull-Rom curve through four samples: exactly b at 0, and c at 1.
func spline(a, b, c, d, t float32) float32 {
	return b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))
}
