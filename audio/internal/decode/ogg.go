package decode

import (
	"bufio"
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"math/bits"

	"github.com/jfreymuth/vorbis"
)

// The flags of an Ogg page.
const continuesPacket, beginsStream, endsStream = 1, 2, 4

// ogg reads the Vorbis sound of a file. It passes over other streams, such as a cover
// picture, and over whatever is no whole page. Sounds that were joined play in turn.
type ogg struct {
	in      *bufio.Reader
	decoder *vorbis.Decoder // nil before the first sound
	serial  uint32
	heard   bool // the sound has given samples

	page, lengths, body []byte // the last two are what is left of the page
	number              uint32
	flags               byte
	end                 int64 // of the page, in frames
	left                int64 // the frames that the page may still give

	packet          []byte
	buffer, samples []float32
}

func openOgg(in *bufio.Reader) (format, error) {
	o := &ogg{in: in}
	if err := o.decode(); o.decoder == nil {
		return format{}, errors.New("it is Ogg but not Vorbis, perhaps Opus; export it as Ogg Vorbis")
	} else if err != nil {
		return format{}, err
	}
	rate, channels := o.decoder.SampleRate(), o.decoder.Channels()
	return format{rate, channels, func(samples []float32) (int, error) {
		if err := o.decode(); err != nil {
			return 0, err
		}
		if o.decoder.SampleRate() != rate || o.decoder.Channels() != channels {
			return 0, errJoined
		}
		n := copy(samples, o.samples)
		o.samples = o.samples[n:]
		return n, nil
	}}, nil
}

// decode reads packets until there are samples.
func (o *ogg) decode() error {
	for len(o.samples) == 0 {
		err := o.nextPacket()
		switch {
		case err != nil:
			return err
		case !o.decoder.HeadersRead():
			if err := o.decoder.ReadHeader(o.packet); err != nil {
				return err
			}
			continue
		case o.buffer == nil:
			o.buffer = make([]float32, o.decoder.BufferSize())
		}
		o.samples, _ = o.decoder.DecodeInto(o.packet, o.buffer) // a damaged packet gives none
		channels := int64(o.decoder.Channels())
		frames := min(int64(len(o.samples))/channels, o.left)
		o.samples, o.left = o.samples[:frames*channels], o.left-frames
		if !o.heard && len(o.lengths) == 0 && o.end >= 0 && o.end < frames { // a cutter starts the sound inside a packet
			o.samples = o.samples[(frames-o.end)*channels:]
		}
		o.heard = o.heard || frames > 0
	}
	return nil
}

func (o *ogg) nextPacket() error {
	o.packet = o.packet[:0]
	for whole := true; ; {
		for len(o.lengths) > 0 {
			n := int(o.lengths[0])
			o.packet, o.lengths, o.body = append(o.packet, o.body[:n]...), o.lengths[1:], o.body[n:]
			if n < 255 && whole {
				return nil
			}
			if n < 255 {
				o.packet, whole = o.packet[:0], true
			}
		}
		last := o.number
		if err := o.nextPage(); err != nil {
			return err
		}
		if continues := o.flags&continuesPacket != 0; !continues || o.number != last+1 || len(o.packet) == 0 {
			o.packet, whole = o.packet[:0], !continues
		}
	}
}

// nextPage reads the sound's next page.
func (o *ogg) nextPage() error {
	const headSize = 27
	for {
		head, err := o.in.Peek(headSize)
		if err != nil {
			return err
		}
		if !bytes.HasPrefix(head, []byte("OggS\x00")) {
			_, _ = o.in.Discard(1) // it is in the buffer
			continue
		}
		bodyAt := headSize + int(head[headSize-1])
		if head, err = o.in.Peek(bodyAt); err != nil {
			return err
		}
		size := bodyAt
		for _, n := range head[headSize:] {
			size += int(n)
		}
		page := append(o.page[:0], make([]byte, size)...)
		if _, err := io.ReadFull(o.in, page); err != nil {
			return err
		}
		o.page = page
		if !intact(page) {
			continue
		}
		flags, end, serial := page[5], int64(little.Uint64(page[6:])), little.Uint32(page[14:])
		if flags&beginsStream != 0 && bytes.HasPrefix(page[bodyAt:], []byte("\x01vorbis")) && (o.decoder == nil || o.heard) {
			o.decoder, o.serial, o.heard, o.buffer = new(vorbis.Decoder), serial, false, nil
		}
		if o.decoder == nil || serial != o.serial {
			continue
		}
		o.left = math.MaxInt64
		if flags&endsStream != 0 && end >= o.end && o.end >= 0 { // the sound may end inside its last packets
			o.left = max(end-o.end, 0)
		}
		o.flags, o.end, o.number, o.lengths, o.body = flags, end, little.Uint32(page[18:]), page[headSize:bodyAt], page[bodyAt:]
		return nil
	}
}

// intact checks a page's sum, which is the usual CRC-32 with all its bits the other way round.
func intact(page []byte) bool {
	stated, sum := little.Uint32(page[22:]), uint32(0)
	clear(page[22:26])
	for _, b := range page {
		sum = crc32.IEEETable[byte(sum)^bits.Reverse8(b)] ^ sum>>8
	}
	return bits.Reverse32(sum) == stated
}
