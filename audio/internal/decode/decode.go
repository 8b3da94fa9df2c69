// Package decode turns WAV, Ogg Vorbis and MP3 files into stereo samples, a
// piece at a time.
package decode

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
)

// The limits on a file's rate, in frames a second.
const minRate, maxRate = 1000, 768000

const (
	chunkFrames = 1024
	lookAhead   = 4096 // bytes: two of the largest MP3 packets, and a header
)

// A Frame is the left and the right sample of one moment, each from -1 to 1.
type Frame [2]float32

// A Decoder reads one file from its start to its end.
type Decoder struct {
	format
	samples [2 * chunkFrames]float32
	frames  [chunkFrames]Frame
}

// A format is an open file. read gives whole frames, with the channels interleaved.
type format struct {
	rate, channels int
	read           func(samples []float32) (int, error)
}

// New reads the header of a file, whose format it tells by content.
func New(r io.Reader) (d *Decoder, err error) {
	defer catch(&err)
	in := bufio.NewReaderSize(r, 4*lookAhead)
	var f format
	switch head := skipTags(in); {
	case bytes.HasPrefix(head, []byte("RIFF")) || bytes.HasPrefix(head, []byte("RF64")):
		f, err = openWAV(in)
	case bytes.HasPrefix(head, []byte("OggS")):
		f, err = openOgg(in)
	default: // a cut MP3 may start with anything
		f, err = openMP3(in)
	}
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the file ends before its sound begins")
	case err != nil:
		return nil, err
	case f.channels < 1 || f.channels > 2:
		return nil, fmt.Errorf("it has %d channels; export it as mono or stereo", f.channels)
	case f.rate < minRate || f.rate > maxRate:
		return nil, fmt.Errorf("its rate is %d Hz; want %d to %d", f.rate, minRate, maxRate)
	}
	return &Decoder{format: f}, nil
}

var errUnknown = errors.New("it is not a WAV, Ogg Vorbis or MP3 file")

// skipTags passes the ID3 tags that taggers put before a sound of any format, and
// returns the bytes that follow. After an error, the next read fails too.
func skipTags(in *bufio.Reader) []byte {
	const tagHead, hasFooter = 10, 0x10
	for {
		head, _ := in.Peek(tagHead)
		if len(head) < tagHead || !bytes.HasPrefix(head, []byte("ID3")) {
			return head
		}
		size := 0
		for _, b := range head[6:] {
			size = size<<7 | int(b&0x7f)
		}
		if head[5]&hasFooter != 0 {
			size += tagHead
		}
		_, _ = in.Discard(tagHead + size)
	}
}

// catch turns a panic into an error. The Vorbis and MP3 libraries index by
// numbers that they read, so a damaged file can make them panic.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the file is damaged (%v)", cause)
	}
}

// Rate returns the frames in a second.
func (d *Decoder) Rate() int { return d.rate }

// Next returns the next frames, which are valid until the following call. There
// are none at the end. A file that was cut short ends where it was cut.
func (d *Decoder) Next() (frames []Frame, err error) {
	defer catch(&err)
	n := 0
	for n <= 0 && err == nil {
		n, err = d.read(d.samples[:chunkFrames*d.channels])
	}
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err
	}
	frames = d.frames[:max(n, 0)/d.channels]
	for i := range frames {
		first := i * d.channels
		frames[i] = Frame{bounded(d.samples[first]), bounded(d.samples[first+d.channels-1])}
	}
	return frames, nil
}

func bounded(sample float32) float32 {
	if math.IsNaN(float64(sample)) {
		return 0
	}
	return min(max(sample, -1), 1)
}
