package audio_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// glide is the frames over which a change takes effect.
const glide = audio.Rate / 200

type frame = [2]float32

// wav returns a mono file of floats.
func wav(rate uint32, samples []float32) *fstest.MapFile {
	var data []byte
	for _, v := range []any{
		[]byte("RIFF\xff\xff\xff\xffWAVEfmt "), uint32(16), uint16(3), uint16(1), rate, 4 * rate, uint16(4), uint16(32),
		[]byte("data"), uint32(4 * len(samples)), samples,
	} {
		data, _ = binary.Append(data, binary.LittleEndian, v) // all have a fixed size
	}
	return &fstest.MapFile{Data: data}
}

func level(value float32, frames int) *fstest.MapFile {
	return wav(audio.Rate, slices.Repeat([]float32{value}, frames))
}

// ramp returns samples that are all different, and none zero.
func ramp(frames int) (samples []float32) {
	for i := range frames {
		samples = append(samples, float32(i+1)/(1<<17))
	}
	return samples
}

const longFrames = 70_001 // enough to be streamed

var files = fstest.MapFS{
	"quarter.wav":    level(0.25, 10*glide),
	"sub/Eighth.WAV": level(0.125, 10*glide),
	"ramp.wav":       wav(audio.Rate, ramp(1000)),
	"long.wav":       wav(audio.Rate, ramp(longFrames)),
	"._ramp.wav":     {Data: []byte("what macOS leaves on a stick")},
	".trash/a.wav":   {},
	"credits.txt":    {},
}

func newMixer(t testing.TB, config audio.Config) *audio.Mixer {
	t.Helper()
	if config.Files == nil {
		config.Files = files
	}
	if config.Report == nil {
		config.Report = func(err error) { t.Error(err) }
	}
	m, err := audio.New(config)
	assert.NoError(t, err)
	t.Cleanup(m.Close)
	return m
}

func listen(t testing.TB, m *audio.Mixer, count int) []frame {
	t.Helper()
	raw := make([]byte, 8*count)
	_, err := m.Read(raw)
	assert.NoError(t, err)
	frames := make([]frame, count)
	for i := range 2 * count {
		frames[i/2][i%2] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return frames
}

func left(frames []frame) (samples []float32) {
	for _, f := range frames {
		samples = append(samples, f[0])
	}
	return samples
}

// hear checks the level that the mixer has settled on.
func hear(t testing.TB, m *audio.Mixer, left, right float64) {
	t.Helper()
	got := listen(t, m, 2*glide)[glide]
	if math.Abs(float64(got[0])-left) > 1e-5 || math.Abs(float64(got[1])-right) > 1e-5 {
		t.Fatalf("heard %v, want [%v %v]", got, left, right)
	}
}
