package decode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// A header is the first four bytes of an MP3 packet. Side information follows, and then
// room for data. A packet's own data may begin in the room of those before it.
type header uint32

const (
	noCRC     header = 1 << 16
	largest   header = 14<<12 | 1<<9 // the highest bit rate, with a byte of padding
	sizeBits  header = 15<<12 | 1<<9
	soundBits header = 0xfffe0c00 // the mark, version, layer and rate, which all of a sound's packets share
)

func headerOf(b []byte) header {
	if len(b) < 4 {
		return 0
	}
	return header(binary.BigEndian.Uint32(b))
}

// valid reports whether it is Layer III of MPEG 1 or 2, with a stated bit rate.
func (h header) valid() bool { return h&0xfff60000 == 0xfff20000 && h>>12&15%15 != 0 && h>>10&3 != 3 }

// granules returns 2 for MPEG 1, and 1 for MPEG 2.
func (h header) granules() int { return 1 + int(h>>19&1) }
func (h header) frames() int   { return 576 * h.granules() }
func (h header) rate() int     { return [...]int{22050, 24000, 16000}[h>>10&3] * h.granules() }
func (h header) channels() int { return 2 - int(h>>6&3)/3 }
func (h header) sideSize() int { return [...][2]int{{9, 17}, {17, 32}}[h.granules()-1][h.channels()-1] }

func (h header) size() int {
	kilobits := [...][15]int{
		{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
		{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
	}[h.granules()-1][h>>12&15]
	return h.frames()/8*1000*kilobits/h.rate() + int(h>>9&1)
}

// packets finds a sound's packets among tags, pictures and the remains of a cut.
type packets struct {
	in   *bufio.Reader
	last header // zero before the first
	lost bool   // something else came after the last
}

var errJoined = errors.New("it joins sounds of different rates or channels; export it anew as one")

// peek returns the next packet, which stays in the input.
func (p *packets) peek() ([]byte, error) {
	for {
		b, err := p.in.Peek(lookAhead)
		h := headerOf(b)
		switch {
		case len(b) < 4:
			return nil, err
		case !h.valid() || len(b) < h.size():
		case startsRow(b):
			if p.last != 0 && (h^p.last)&soundBits != 0 {
				return nil, errJoined
			}
			return b[:h.size()], nil
		// One of the last two. If it was cut short, a tag has taken the place of its end.
		case !p.lost && (h^p.last)&soundBits == 0 && (headerOf(b[h.size():]).valid() || !bytes.Contains(b[:h.size()], []byte("TAG"))):
			return b[:h.size()], nil
		}
		next := bytes.IndexByte(b[1:], 0xff)
		if next < 0 {
			next = len(b) - 1
		}
		_, _ = p.in.Discard(1 + next) // they are in the buffer
		p.lost = true
	}
}

// startsRow reports whether b starts with three packets of one sound, or is all of fewer.
func startsRow(b []byte) bool {
	first := headerOf(b)
	for range 2 {
		b = b[min(headerOf(b).size(), len(b)):]
		if h := headerOf(b); !h.valid() || (h^first)&soundBits != 0 {
			return len(b) == 0
		}
	}
	return true
}

// A repacker gives the library only what it decodes right. That plays noise for a packet
// whose data began before a cut, and mistakes the size of some at 22,050 Hz. So the data
// is laid out anew in packets of the largest size, and a packet that lacks some is silent.
type repacker struct {
	packets
	unused []byte   // of the input's room so far
	heads  [][]byte // the header and side information of each packet whose room is not yet full
	data   []byte   // for their room
	room   int      // how much that is
	out    bytes.Buffer
	err    error
}

func (r *repacker) Read(p []byte) (int, error) {
	for r.out.Len() == 0 && r.err == nil {
		var packet []byte
		if packet, r.err = r.peek(); r.err == nil {
			r.add(packet)
			_, r.err = r.in.Discard(len(packet))
		} else {
			r.fill(0)
		}
		for len(r.heads) > 0 && len(r.data) >= roomIn(r.heads[0]) {
			room := roomIn(r.heads[0])
			r.out.Write(r.heads[0])
			r.out.Write(r.data[:room])
			r.heads, r.data, r.room = r.heads[1:], slices.Delete(r.data, 0, room), r.room-room
		}
	}
	if r.out.Len() == 0 {
		return 0, r.err
	}
	return r.out.Read(p)
}

// roomIn returns that of a new packet, by the library's sum: it adds the padding before it halves for MPEG 2.
func roomIn(head []byte) int {
	h := headerOf(head)
	return h.size() - (2 - h.granules()) - len(head)
}

// fill leaves at most so many bytes of room free.
func (r *repacker) fill(free int) {
	r.data = append(r.data, make([]byte, max(r.room-len(r.data)-free, 0))...)
}

func (r *repacker) add(packet []byte) {
	h := headerOf(packet)
	r.last, r.lost = h, false
	rest := packet[min(4+2*int(^h>>16&1), len(packet)):] // past any CRC
	head := append(binary.BigEndian.AppendUint32(nil, uint32(h&^sizeBits|largest|noCRC)), make([]byte, h.sideSize())...)
	side, backBits := head[4:], 7+h.granules()
	rest = rest[copy(side, rest):]

	from := len(r.unused) - bitsAt(side, 0, backBits)
	r.unused = append(r.unused, rest...)
	r.fill(1<<backBits - 1)
	back, size := r.room-len(r.data), dataSize(h, side)
	r.heads, r.room = append(r.heads, head), r.room+roomIn(head)
	if from < 0 || from+size > len(r.unused) || len(r.data)+size > r.room {
		clear(side)
		from, size = max(len(r.unused)-1<<backBits, 0), 0
	}
	r.data, r.unused = append(r.data, r.unused[from:from+size]...), slices.Delete(r.unused, 0, from+size)
	binary.BigEndian.PutUint16(side, uint16(back<<(16-backBits)|bitsAt(side, backBits, 16-backBits)))
}

// dataSize returns the bytes of data that a packet uses. Each channel of each granule states its bits.
func dataSize(h header, side []byte) int {
	at, step := 8+h.channels(), 63
	if h.granules() == 2 {
		at, step = 16+2*h.channels(), 59
	}
	bits := 0
	for i := range h.granules() * h.channels() {
		bits += bitsAt(side, at+i*step, 12)
	}
	return (bits + 7) / 8
}

func bitsAt(b []byte, at, count int) int {
	return int(binary.BigEndian.Uint32(b[at/8:]) << (at % 8) >> (32 - count))
}
