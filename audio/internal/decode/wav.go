package decode

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

var little = binary.LittleEndian

// An encoding is a WAV file's format tag and its bits in a sample.
type encoding struct{ tag, bits uint16 }

const integerTag, floatTag, mp3Tag, extensibleTag = 1, 3, 0x55, 0xfffe

var encodings = map[encoding]func(b []byte) float32{
	{integerTag, 8}:  func(b []byte) float32 { return (float32(b[0]) - 128) / (1 << 7) },
	{integerTag, 16}: func(b []byte) float32 { return float32(int16(little.Uint16(b))) / (1 << 15) },
	{integerTag, 24}: func(b []byte) float32 { return float32(int32(int8(b[2]))<<16|int32(little.Uint16(b))) / (1 << 23) },
	{integerTag, 32}: func(b []byte) float32 { return float32(int32(little.Uint32(b))) / (1 << 31) },
	{floatTag, 32}:   func(b []byte) float32 { return math.Float32frombits(little.Uint32(b)) },
	{floatTag, 64}:   func(b []byte) float32 { return float32(math.Float64frombits(little.Uint64(b))) },
}

func openWAV(in *bufio.Reader) (format, error) {
	var header [12]byte
	_, err := io.ReadFull(in, header[:])
	if err == nil && string(header[8:]) != "WAVE" {
		err = errors.New("it is RIFF but not WAV")
	}
	var described [26]byte // as much of the "fmt " chunk as matters
	var large [16]byte     // RF64's sizes of the file and of the data
	for err == nil {
		if _, err = io.ReadFull(in, header[:8]); err != nil {
			break
		}
		size, n := int64(little.Uint32(header[4:])), 0
		switch string(header[:4]) {
		case "data":
			if size == 0 || size == math.MaxUint32 { // a recorder never came back to state it
				size = cmp.Or(int64(little.Uint64(large[8:])), unstatedSize(in))
			}
			return describeWAV(described[:], io.LimitReader(in, size))
		case "fmt ":
			n, _ = io.ReadFull(in, described[:min(size, int64(len(described)))]) // the next read fails too
		case "ds64":
			n, _ = io.ReadFull(in, large[:min(size, int64(len(large)))])
		}
		_, err = io.CopyN(io.Discard, in, size-int64(n))
		// Chunks begin at even offsets, though some taggers forget the byte that brings that about.
		if next, _ := in.Peek(1); size%2 == 1 && len(next) == 1 && next[0] <= ' ' {
			_, err = in.Discard(1)
		}
	}
	return format{}, err
}

// unstatedSize returns that of data which goes on to the end of the file, unless it is a tag and no data.
func unstatedSize(in *bufio.Reader) int64 {
	if next, _ := in.Peek(4); string(next) == "LIST" || strings.EqualFold(string(next), "id3 ") {
		return 0
	}
	return math.MaxInt64
}

func describeWAV(described []byte, data io.Reader) (format, error) {
	e := encoding{tag: little.Uint16(described), bits: little.Uint16(described[14:])}
	if e.tag == extensibleTag {
		e.tag = little.Uint16(described[24:])
	}
	if e.tag == mp3Tag {
		return openMP3(bufio.NewReaderSize(data, 4*lookAhead))
	}
	if encodings[e] == nil {
		return format{}, fmt.Errorf("its samples have format %d and %d bits; export it as PCM or float, without compression", e.tag, e.bits)
	}
	rate := int(min(little.Uint32(described[4:]), math.MaxInt32))
	return format{rate, int(little.Uint16(described[2:])), e.reader(data)}, nil
}

func (e encoding) reader(data io.Reader) func(samples []float32) (int, error) {
	width, convert := int(e.bits/8), encodings[e]
	raw := make([]byte, 2*chunkFrames*width)
	return func(samples []float32) (int, error) {
		n, err := io.ReadFull(data, raw[:len(samples)*width])
		for i := range n / width {
			samples[i] = convert(raw[i*width:])
		}
		return n / width, err
	}
}
