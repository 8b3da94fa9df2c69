package decode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/hajimehoshi/go-mp3"
)

func openMP3(in *bufio.Reader) (format, error) {
	if tag, _ := in.Peek(10); len(tag) == 10 && bytes.HasPrefix(tag, []byte("ID3")) {
		size := 0
		for _, b := range tag[6:] {
			size = size<<7 | int(b&0x7f)
		}
		_, err := in.Discard(len(tag) + size)
		if err != nil {
			return format{}, err
		}
	}
	first, _ := in.Peek(192) // a shorter file fails below
	if len(first) > 1 && first[0] == 0xff && first[1]&0xf8 == 0xe0 {
		return format{}, errors.New("it is an MP3 below 16,000 Hz; export it at a higher rate, or as Ogg Vorbis")
	}
	skip, keep := audible(first)
	d, err := mp3.NewDecoder(in)
	if err == nil {
		_, err = io.CopyN(io.Discard, d, skip*mp3FrameBytes)
	}
	if err != nil {
		return format{}, fmt.Errorf("it does not decode as MP3: %w", err)
	}
	return format{d.SampleRate(), 2, encoding{integerTag, 16}.reader(io.LimitReader(d, keep*mp3FrameBytes))}, nil
}

const (
	mp3FrameBytes = 4   // the library always gives 16-bit stereo
	decoderDelay  = 529 // frames, the same in every decoder
)

// audible returns how many frames of silence the encoder put before the sound,
// and how many frames the sound has. Without them an effect is late and a loop
// has a gap. LAME and FFmpeg write both into a first packet that has no sound.
func audible(first []byte) (skip, keep int64) {
	const allFields, fieldsEnd, gapsAt = 0x0f, 120, 141
	at := max(bytes.Index(first, []byte("Xing")), bytes.Index(first, []byte("Info")))
	if at < 4 || len(first) < at+gapsAt+3 || first[at+7] != allFields || first[at+fieldsEnd] == 0 {
		return 0, math.MaxInt64 / mp3FrameBytes
	}
	packetFrames := int64(576)
	if isMPEG1 := first[1]&0x08 != 0; isMPEG1 {
		packetFrames = 1152
	}
	packets := int64(binary.BigEndian.Uint32(first[at+8:]))
	gaps := int64(binary.BigEndian.Uint32(first[at+gapsAt-1:]))
	before, after := gaps>>12&0xfff, gaps&0xfff
	return packetFrames + before + decoderDelay, packets*packetFrames - before - after
}
