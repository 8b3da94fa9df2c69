package decode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

var little = binary.LittleEndian

// An encoding is a WAV file's format tag and its bits in a sample.
type encoding struct{ tag, bits uint16 }

const integerTag, floatTag, extensibleTag = 1, 3, 0xfffe

var encodings = map[encoding]func(b []byte) float32{
	{integerTag, 8}:  func(b []byte) float32 { return (float32(b[0]) - 128) / (1 << 7) },
	{integerTag, 16}: func(b []byte) float32 { return float32(int16(little.Uint16(b))) / (1 << 15) },
	{integerTag, 24}: func(b []byte) float32 { return float32(int32(int8(b[2]))<<16|int32(little.Uint16(b))) / (1 << 23) },
	{integerTag, 32}: func(b []byte) float32 { return float32(int32(little.Uint32(b))) / (1 << 31) },
	{floatTag, 32}:   func(b []byte) float32 { return math.Float32frombits(little.Uint32(b)) },
	{floatTag, 64}:   func(b []byte) float32 { return float32(math.Float64frombits(little.Uint64(b))) },
}

func openWAV(in io.Reader) (format, error) {
	var header [12]byte
	_, err := io.ReadFull(in, header[:])
	if err == nil && string(header[8:]) != "WAVE" {
		err = errors.New("it is RIFF but not WAV")
	}
	var described [26]byte // as much of the "fmt " chunk as matters
	for err == nil {
		_, err = io.ReadFull(in, header[:8])
		if err != nil {
			break
		}
		size := int64(little.Uint32(header[4:]))
		rest := size + size%2 // chunks begin at even offsets
		switch string(header[:4]) {
		case "data":
			return describeWAV(described[:], io.LimitReader(in, size))
		case "fmt ":
			n, _ := io.ReadFull(in, described[:min(size, int64(len(described)))]) // the next read fails too
			rest -= int64(n)
		}
		_, err = io.CopyN(io.Discard, in, rest)
	}
	return format{}, err
}

func describeWAV(described []byte, data io.Reader) (format, error) {
	e := encoding{tag: little.Uint16(described), bits: little.Uint16(described[14:])}
	if e.tag == extensibleTag {
		e.tag = little.Uint16(described[24:])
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
