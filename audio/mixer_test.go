package audio_test

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"slices"
	"testing"
	"testing/fstest"
	"testing/iotest"
	"time"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestASoundAtTheMixersRateComesOutExactly(t *testing.T) {
	for name, frames := range map[string]int{"ramp": 1000, "long": longFrames} {
		m := newMixer(t, audio.Config{})
		voice := m.Play(name)
		assert.Equal(t, voice.Playing(), true)
		assert.Equal(t, left(listen(t, m, frames+2)), append(ramp(frames), 0, 0))
		assert.Equal(t, voice.Playing(), false)

		m = newMixer(t, audio.Config{})
		m.Play(name, audio.Loop())
		assert.Equal(t, left(listen(t, m, 2*frames+1)), slices.Repeat(ramp(frames), 3)[:2*frames+1])
	}
}

func TestReadsOfAnySizeGiveTheSameBytes(t *testing.T) {
	var whole, single [5001]byte
	a, b := newMixer(t, audio.Config{}), newMixer(t, audio.Config{})
	a.Play("ramp")
	b.Play("ramp")
	_, err := a.Read(whole[:])
	assert.NoError(t, err)
	_, err = io.ReadFull(iotest.OneByteReader(b), single[:])
	assert.NoError(t, err)
	assert.Equal(t, single, whole)
}

func TestAnyRateAndPitchGiveTheRightTone(t *testing.T) {
	sine := func(hertz float64, i, rate int) float64 {
		return math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)) / 2
	}
	for _, rate := range []int{8000, 22050, 44100, 96000} {
		var samples []float32
		for i := range rate / 10 {
			samples = append(samples, float32(sine(440, i, rate)))
		}
		for _, pitch := range []float64{0.5, 1, 2} {
			m := newMixer(t, audio.Config{Files: fstest.MapFS{"a.wav": wav(uint32(rate), samples)}})
			m.Play("a", audio.Pitch(pitch))
			length := int(audio.Rate / 10 / pitch)
			got := left(listen(t, m, length+2))
			for i := 30; i < length-30; i++ {
				if want := sine(440*pitch, i, audio.Rate); math.Abs(float64(got[i])-want) > 0.001 {
					t.Fatalf("%d Hz at pitch %v: frame %d is %v, want %v", rate, pitch, i, got[i], want)
				}
			}
			assert.Equal(t, got[length+1], 0)
		}
	}
}

func TestVaryChangesThePitchWithinItsRange(t *testing.T) {
	m, pitches := newMixer(t, audio.Config{}), map[float32]bool{}
	for range 20 {
		m.Play("ramp", audio.Vary(0.1))
		pitch := (listen(t, m, 5*glide)[500][0]*(1<<17) - 1) / 500
		assert.Equal(t, pitch > 0.899 && pitch < 1.101, true)
		pitches[pitch] = true
	}
	assert.Equal(t, len(pitches) > 10, true)
}

func TestVolumesMultiplyAndReachWhatIsPlaying(t *testing.T) {
	m := newMixer(t, audio.Config{})
	voice := m.Play("quarter", audio.Loop(), audio.Volume(2), audio.Pan(0.5))
	hear(t, m, 0.25, 0.5)
	voice.Set(audio.Pan(-1))
	hear(t, m, 0.5, 0)
	m.Play("Eighth", audio.Loop(), audio.In("menu"))
	m.SetVolume(audio.Effects, 0.5)
	hear(t, m, 0.375, 0.125)
	m.SetVolume(audio.Master, 0.5)
	m.SetVolume("menu", -3)
	hear(t, m, 0.125, 0)
	assert.Equal(t, []float64{m.Volume(audio.Master), m.Volume("menu"), m.Volume(audio.Music)}, []float64{0.5, 0, 1})

	nan := math.NaN()
	voice.Set(audio.Volume(nan), audio.Pan(nan), audio.Pitch(nan), audio.Vary(nan))
	hear(t, m, 0.0625, 0.0625)
}

func TestStoppingDoesNotClick(t *testing.T) {
	m := newMixer(t, audio.Config{})
	voice := m.Play("quarter")
	listen(t, m, glide)
	voice.Stop()
	audio.Voice{}.Stop()
	last := float32(0.25)
	for _, sample := range left(listen(t, m, 2*glide)) {
		assert.Equal(t, last-sample >= 0 && last-sample < 0.002, true)
		last = sample
	}
	assert.Equal(t, last, 0)
}

func TestALoudMixKeepsItsShape(t *testing.T) {
	m := newMixer(t, audio.Config{})
	voice := m.Play("quarter", audio.Volume(8), audio.Pan(0.25), audio.Loop())
	hear(t, m, 0.75, 1)
	voice.Set(audio.Volume(1))
	listen(t, m, 2*audio.Rate)
	assert.Equal(t, listen(t, m, 1)[0], frame{0.1875, 0.25})
}

func TestTheCapEndsTheQuietestThenTheOldest(t *testing.T) {
	m := newMixer(t, audio.Config{MaxVoices: 2})
	m.PlayMusic("Eighth", 0)
	voices := []audio.Voice{m.Play("quarter"), m.Play("quarter", audio.Volume(0.5))}
	for _, step := range []struct {
		volume float64
		want   string
	}{{0.1, "[true true false]"}, {1, "[true false false true]"}, {1, "[false false false true true]"}} {
		voices = append(voices, m.Play("quarter", audio.Volume(step.volume)))
		var playing []bool
		for _, v := range voices {
			playing = append(playing, v.Playing())
		}
		assert.Equal(t, fmt.Sprint(playing), step.want)
	}
	hear(t, m, 0.625, 0.625)
}

func TestMusicCrossFadesAtConstantPower(t *testing.T) {
	m := newMixer(t, audio.Config{})
	m.PlayMusic("quarter", 0, audio.Pan(-1))
	hear(t, m, 0.25, 0)
	for block := range 20 {
		m.PlayMusic("Eighth", 100*time.Millisecond, audio.Pan(1))
		f := listen(t, m, glide)[0]
		if power := math.Hypot(float64(4*f[0]), float64(8*f[1])); math.Abs(power-1) > 0.01 || block == 10 && math.Abs(float64(4*f[0]-8*f[1])) > 0.01 {
			t.Fatalf("block %d starts with %v", block, f)
		}
	}
	hear(t, m, 0, 0.125)
	m.SetVolume(audio.Music, 0.5)
	hear(t, m, 0, 0.0625)
	m.PlayMusic("", 0)
	hear(t, m, 0, 0)
}

func TestMusicThatIsAskedForAgainGoesOn(t *testing.T) {
	m := newMixer(t, audio.Config{})
	m.PlayMusic("long", 0)
	listen(t, m, glide)
	m.PlayMusic("quarter", time.Second)
	listen(t, m, glide)
	m.PlayMusic("long", 0)
	listen(t, m, glide)
	m.PlayMusic("long", time.Second)
	assert.Equal(t, listen(t, m, 1)[0][0], ramp(1000)[3*glide])
}

// countingFS counts the files that are open and the bytes that were read.
type countingFS struct {
	fs.FS
	open, read int
}

type countedFile struct {
	fs.File
	counts *countingFS
}

func (c *countingFS) Open(name string) (fs.File, error) {
	file, err := c.FS.Open(name)
	if err != nil || name != "long.wav" {
		return file, err
	}
	c.open++
	return countedFile{file, c}, nil
}

func (f countedFile) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	f.counts.read += n
	return n, err
}

func (f countedFile) Close() error {
	f.counts.open--
	return f.File.Close()
}

func TestALongSoundIsStreamedAndItsFileClosed(t *testing.T) {
	counts := &countingFS{FS: files}
	m := newMixer(t, audio.Config{Files: counts})
	m.PlayMusic("long", 0)
	listen(t, m, glide)
	assert.Equal(t, counts.read < longFrames, true)
	listen(t, m, 2*longFrames)
	assert.Equal(t, counts.open, 1)
	m.PlayMusic("", 0)
	listen(t, m, 2*glide)
	assert.Equal(t, counts.open, 0)

	m.Play("long")
	listen(t, m, glide)
	m.Close()
	_, err := m.Read(make([]byte, 8))
	assert.Equal(t, []any{err, counts.open, m.Play("long").Playing()}, []any{io.EOF, 0, false})
}

func TestFaultsInPlayAreReportedOnce(t *testing.T) {
	var reports []error
	own := maps.Clone(files)
	m := newMixer(t, audio.Config{Files: own, Report: func(err error) { reports = append(reports, err) }})
	delete(own, "long.wav")
	for range 3 {
		m.Play("jmup")
		m.Play("long", audio.Loop())
		hear(t, m, 0, 0)
	}
	assert.Equal(t, len(reports), 2)
	assert.Mentions(t, reports, `"jmup"`, "long.wav")
}

func TestABadFileAmongGoodOnesIsReportedAndSilent(t *testing.T) {
	var reports []error
	m := newMixer(t, audio.Config{
		Files:  fstest.MapFS{"bad.ogg": {Data: []byte("<html>")}, "good.wav": level(0.5, audio.Rate)},
		Report: func(err error) { reports = append(reports, err) },
	})
	assert.Mentions(t, reports, "bad.ogg: it is not a WAV")
	m.Play("bad", audio.Loop())
	m.Play("good")
	hear(t, m, 0.5, 0.5)
	assert.Equal(t, len(reports), 1)
}

func TestNoGoodFileOrTwoOfOneNameAreAnErrorAtTheStart(t *testing.T) {
	for cause, bad := range map[string]fstest.MapFS{
		"a.ogg: it is not a WAV":          {"a.ogg": {Data: []byte("version https://git-lfs")}},
		"a.wav: it holds no sound":        {"a.wav": level(0, 0)},
		"a.wav and b/a.mp3 would both be": {"a.wav": level(0, 1), "b/a.mp3": level(0, 1)},
	} {
		_, err := audio.New(audio.Config{Files: bad})
		assert.Mentions(t, err, cause)
	}
}

func TestPlayingAndMixingDoNotAllocate(t *testing.T) {
	m, buffer := newMixer(t, audio.Config{}), make([]byte, 8*glide)
	play := func() {
		m.Play("ramp", audio.Volume(0.5))
		m.PlayMusic("quarter", time.Second)
		_, _ = m.Read(buffer)
	}
	for range 10 {
		play()
	}
	assert.Equal(t, testing.AllocsPerRun(20, play), 0)
}

// An operation is a second of sound.
func BenchmarkMix32Voices(b *testing.B) {
	m, buffer := newMixer(b, audio.Config{}), make([]byte, 8*audio.Rate)
	for range 32 {
		m.Play("ramp", audio.Loop(), audio.Vary(0.2))
	}
	for b.Loop() {
		_, _ = m.Read(buffer)
	}
}
