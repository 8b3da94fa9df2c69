package decode_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/audio/internal/decode"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func all(data []byte) (frames []decode.Frame, rate int, err error) {
	d, err := decode.New(bytes.NewReader(data))
	if err != nil {
		return nil, 0, err
	}
	for len(frames) < 1<<16 {
		chunk, err := d.Next()
		if len(chunk) == 0 {
			return frames, d.Rate(), err
		}
		frames = append(frames, chunk...)
	}
	return frames, d.Rate(), nil
}

func file(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	assert.NoError(t, err)
	return data
}

func pack(values ...any) (data []byte) {
	for _, v := range values {
		data, _ = binary.Append(data, binary.LittleEndian, v) // all have a fixed size
	}
	return data
}

func chunk(name string, body []byte) []byte {
	return pack([]byte(name), uint32(len(body)), body, make([]byte, len(body)%2))
}

func described(tag, channels uint16, rate uint32, bits uint16) []byte {
	return pack(tag, channels, rate, uint32(0), channels*bits/8, bits)
}

// wav has a chunk of odd length before the sound, and another after it.
func wav(format []byte, samples any) []byte {
	return chunk("RIFF", slices.Concat([]byte("WAVE"), chunk("JUNK", []byte("odd")), chunk("fmt ", format), chunk("data", pack(samples)), chunk("LIST", []byte("INFO"))))
}

func TestEveryKindOfWAVGivesTheSameSamples(t *testing.T) {
	extensible := pack(described(0xfffe, 1, 8000, 24), uint16(22), uint16(24), uint32(4), uint16(1), make([]byte, 14))
	for _, data := range [][]byte{
		wav(described(1, 1, 8000, 8), []uint8{192, 0}),
		wav(described(1, 1, 8000, 16), []int16{1 << 14, -1 << 15}),
		wav(described(1, 2, 8000, 16), []int16{1 << 14, 1 << 14, -1 << 15, -1 << 15, 7}),
		wav(extensible, []byte{0, 0, 0x40, 0, 0, 0x80}),
		wav(described(1, 1, 8000, 32), []int32{1 << 30, -1 << 31}),
		wav(described(3, 1, 8000, 32), []float32{0.5, -7}),
		wav(described(3, 1, 8000, 64), []float64{0.5, math.Inf(-1)}),
	} {
		frames, rate, err := all(data)
		assert.NoError(t, err)
		assert.Equal(t, rate, 8000)
		assert.Equal(t, frames, []decode.Frame{{0.5, 0.5}, {-1, -1}})
	}
	frames, _, _ := all(wav(described(3, 1, 8000, 64), []float64{math.NaN()}))
	assert.Equal(t, frames, []decode.Frame{{}})
}

// The files hold a quarter of a second of sines at half volume. One frame early
// or late would raise the error above the limit.
func TestCompressedFilesAreAsLongAsTheirSourceAndInStepWithIt(t *testing.T) {
	for name, want := range map[string]struct {
		rate  int
		hertz [2]float64
	}{
		"tone.ogg": {44100, [2]float64{440, 880}},
		"tone.mp3": {44100, [2]float64{440, 880}},
		"low.mp3":  {22050, [2]float64{440, 440}}, // at 80 kbit/s, where the library mistakes packets' sizes
		"mono.mp3": {22050, [2]float64{440, 440}},
	} {
		frames, rate, err := all(file(t, name))
		assert.NoError(t, err)
		assert.Equal(t, []int{rate, len(frames)}, []int{want.rate, want.rate / 4})
		squares := 0.0
		for i, f := range frames {
			for channel, hertz := range want.hertz {
				squares += math.Pow(float64(f[channel])-math.Sin(2*math.Pi*hertz*float64(i)/float64(rate))/2, 2)
			}
		}
		if rms := math.Sqrt(squares / float64(2*len(frames))); rms > 0.025 {
			t.Errorf("%s is off by %.3f", name, rms)
		}
	}
}

func TestABadFileIsAClearError(t *testing.T) {
	for cause, data := range map[string][]byte{
		"not a WAV, Ogg Vorbis or MP3": nil,
		"RIFF but not WAV":             chunk("RIFF", []byte("WEBP")),
		"without compression":          wav(described(2, 1, 8000, 4), []byte{1}),
		"6 channels":                   wav(described(1, 6, 8000, 8), []byte{1}),
		"0 Hz":                         wav(described(1, 1, 0, 8), []byte{1}),
		"Opus":                         []byte("OggS....OpusHead"),
		"ends before":                  file(t, "tone.ogg")[:200],
		"different rates":              append(file(t, "tone.mp3"), file(t, "mono.mp3")...),
		"rates or channels":            append(file(t, "tone.ogg"), file(t, "cover.ogg")...),
		"below 16,000 Hz":              {0xff, 0xe3, 0x18, 0xc4},
	} {
		_, _, err := all(data)
		assert.Mentions(t, err, cause)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(wav(described(1, 2, 8000, 16), []int16{1, 2, 3, 4}))
	f.Add(file(f, "tone.ogg"))
	f.Add(file(f, "mono.mp3"))
	f.Add(file(f, "tone.mp3")[1000:])
	f.Fuzz(func(t *testing.T, data []byte) {
		frames, _, _ := all(data)
		for _, frame := range frames {
			if !(max(frame[0], frame[1]) <= 1 && min(frame[0], frame[1]) >= -1) {
				t.Fatalf("a frame is %v", frame)
			}
		}
	})
}
