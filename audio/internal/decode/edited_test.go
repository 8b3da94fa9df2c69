package decode_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/audio/internal/decode"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func mustDecode(t *testing.T, parts ...[]byte) []decode.Frame {
	t.Helper()
	frames, _, err := all(slices.Concat(parts...))
	assert.NoError(t, err)
	return frames
}

// picture is noise, which is full of what looks like the start of a packet.
func picture() []byte {
	data := make([]byte, 100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
	return append([]byte("APETAGEX"), data...)
}

func id3(flags byte, body string) []byte {
	return append([]byte{'I', 'D', '3', 4, 0, flags, 0, 0, 0, 4}, body...)
}

func TestTagsAroundASoundChangeNothing(t *testing.T) {
	twoTags := append(id3(0x10, "name3DI\x04\x00\x10\x00\x00\x00\x04"), id3(0, "\xff\xfb\x90\x00")...)
	for _, sound := range [][]byte{file(t, "tone.mp3"), file(t, "low.mp3"), file(t, "tone.ogg"), wav(described(1, 1, 8000, 8), []byte{1, 2})} {
		if !slices.Equal(mustDecode(t, twoTags, sound, picture()), mustDecode(t, sound)) {
			t.Errorf("the sound that starts with %q differs", sound[:4])
		}
	}
	mp3 := file(t, "mono.mp3")
	assert.Equal(t, mustDecode(t, make([]byte, 700), picture(), mp3), mustDecode(t, mp3))
}

func TestASoundThatIsCutAnywhereGetsNoLouder(t *testing.T) {
	wantTone := func(frames []decode.Frame, name string, at int) {
		t.Helper()
		if len(frames) == 0 || slices.ContainsFunc(frames, func(f decode.Frame) bool { return max(f[0], -f[0], f[1], -f[1]) > 0.7 }) {
			t.Errorf("%s, cut at %d, has a burst or no sound in its %d frames", name, at, len(frames))
		}
	}
	tag := append([]byte("TAG"), bytes.Repeat([]byte{0xee}, 500)...)
	for _, name := range []string{"tone.mp3", "mono.mp3", "low.mp3"} {
		data := file(t, name)
		for at := 1; at < len(data)/2; at += 97 {
			wantTone(mustDecode(t, data[at:]), name, at)
			wantTone(mustDecode(t, data[:len(data)-at], tag), name, -at)
		}
	}
	ogg := file(t, "cover.ogg")
	wantTone(mustDecode(t, ogg[:len(ogg)-100], tag), "cover.ogg", -100)
}

func TestAnOggSoundIsFoundBesideItsCoverAndPastALostPage(t *testing.T) {
	data := file(t, "cover.ogg")
	assert.Equal(t, len(mustDecode(t, data)), 8000)
	data[len(data)-200]++
	if n := len(mustDecode(t, data)); n < 6000 || n >= 8000 {
		t.Errorf("with one page damaged it has %d frames of 8000", n)
	}
}

func TestJoinedSoundsPlayInTurn(t *testing.T) {
	ogg, mp3 := file(t, "tone.ogg"), file(t, "tone.mp3")
	assert.Equal(t, mustDecode(t, ogg, ogg), slices.Repeat(mustDecode(t, ogg), 2))
	if one, two := len(mustDecode(t, mp3)), len(mustDecode(t, mp3, mp3)); two < 2*one {
		t.Errorf("two sounds of %d frames have %d", one, two)
	}
}

func TestWAVsAsRecordersAndTaggersLeaveThem(t *testing.T) {
	start, samples := slices.Concat([]byte("RIFF\x00\x00\x00\x00WAVE"), chunk("fmt ", described(1, 1, 8000, 8))), []byte{192, 0}
	for _, rest := range [][]byte{
		pack([]byte("data"), uint32(0), samples),
		pack([]byte("data"), int32(-1), samples),
		pack([]byte("note"), uint32(3), []byte("odd"), chunk("data", samples)),
		pack(chunk("ds64", pack(uint64(0), uint64(2))), []byte("data"), int32(-1), samples, chunk("LIST", nil)),
	} {
		assert.Equal(t, mustDecode(t, start, rest), []decode.Frame{{0.5, 0.5}, {-1, -1}})
	}
	assert.Equal(t, len(mustDecode(t, start, chunk("data", nil), chunk("LIST", nil))), 0)
	mp3 := file(t, "mono.mp3")
	assert.Equal(t, mustDecode(t, wav(described(0x55, 1, 22050, 0), mp3)), mustDecode(t, mp3))
}
