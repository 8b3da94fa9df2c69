package decode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

const (
	mp3FrameBytes = 4   // the library always gives 16-bit stereo
	decoderDelay  = 529 // frames, the same in every decoder
)

func openMP3(in *bufio.Reader) (format, error) {
	if head, _ := in.Peek(2); len(head) == 2 && head[0] == 0xff && head[1]&0xfe == 0xe2 {
		return format{}, errors.New("it is an MP3 below 16,000 Hz; export it at a higher rate, or as Ogg Vorbis")
	}
	packets := &repacker{packets: packets{in: in}}
	first, err := packets.peek()
	if errors.Is(err, io.EOF) {
		err = errUnknown
	}
	if err != nil {
		return format{}, err
	}
	h := headerOf(first)
	skip, keep, padding := audible(first)
	d, err := mp3.NewDecoder(packets)
	if err != nil {
		return format{}, err
	}
	samples := bufio.NewReaderSize(&mp3Samples{d, packets}, (1<<12+2*h.frames())*mp3FrameBytes)
	_, err = samples.Discard(skip * mp3FrameBytes)
	// The stated end holds only if no more than the padding follows. Files may have been joined.
	rest := &unlessShort{samples, (padding + h.frames()) * mp3FrameBytes}
	return format{h.rate(), 2, encoding{integerTag, 16}.reader(io.MultiReader(io.LimitReader(samples, keep*mp3FrameBytes), rest))}, err
}

// audible returns how many frames of silence the encoder put before the sound, how many
// the sound has, and how many follow it. Without them an effect is late and a loop has
// a gap. LAME and FFmpeg write them into a first packet that has no sound.
func audible(first []byte) (skip int, keep int64, padding int) {
	const allFields, fieldsEnd, gapsAt = 0x0f, 120, 141
	h := headerOf(first)
	at := max(bytes.Index(first, []byte("Xing")), bytes.Index(first, []byte("Info")))
	if at < 4 || len(first) < at+gapsAt+3 || first[at+7] != allFields || first[at+fieldsEnd] == 0 {
		return 0, 1 << 60, 0
	}
	packets := int64(binary.BigEndian.Uint32(first[at+8:]))
	gaps := binary.BigEndian.Uint32(first[at+gapsAt-1:])
	before, after := int(gaps>>12&0xfff), int(gaps&0xfff)
	return h.frames() + before + decoderDelay, packets*int64(h.frames()) - int64(before+after), after
}

// unlessShort gives nothing of a stream that has fewer bytes than least.
type unlessShort struct {
	*bufio.Reader
	least int
}

func (r *unlessShort) Read(p []byte) (int, error) {
	if _, err := r.Peek(r.least); err != nil {
		return 0, err
	}
	r.least = 0
	return r.Reader.Read(p)
}

// mp3Samples goes on past a packet that does not decode.
type mp3Samples struct {
	decoder *mp3.Decoder
	packets *repacker
}

func (s *mp3Samples) Read(p []byte) (int, error) {
	for {
		n, err := s.decoder.Read(p)
		switch {
		case err == nil || errors.Is(err, io.EOF):
			return n, err
		case s.packets.err != nil && !errors.Is(s.packets.err, io.EOF):
			return n, s.packets.err
		}
		_, _ = s.decoder.Read(make([]byte, 1152*mp3FrameBytes)) // the next packet's start is lost with it
	}
}
