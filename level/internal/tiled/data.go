package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/tickwork/tickwork/level/internal/source"
)

// withCells is what a tile layer has. JSON puts the members of its data beside it.
type withCells struct {
	Width       *source.Int             `xml:"width,attr"`
	Height      *source.Int             `xml:"height,attr"`
	DataElement *source.Element[block]  `xml:"data" json:"-"`
	Data        source.Raw              `xml:"-"`
	Encoding    string                  `xml:"-"`
	Compression string                  `xml:"-"`
	Chunks      []source.Element[block] `xml:"-"`
}

// block holds cells: it is a layer's data, or a chunk of that.
type block struct {
	source.Place
	area
	Encoding    string                  `xml:"encoding,attr"`
	Compression string                  `xml:"compression,attr"`
	Chunks      []source.Element[block] `xml:"chunk" json:"-"`
	Data        source.Raw              `xml:"-"`
	Text        []byte                  `xml:",chardata" json:"-"`
	Tiles       []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

type area struct {
	X      source.Int `xml:"x,attr"`
	Y      source.Int `xml:"y,attr"`
	Width  source.Int `xml:"width,attr"`
	Height source.Int `xml:"height,attr"`
}

func (n *layer) data() *block {
	if n.DataElement != nil {
		return n.DataElement.Read(n.Place)
	}
	return &block{Place: n.At(n.Data), Encoding: n.Encoding, Compression: n.Compression, Chunks: n.Chunks, Data: n.Data}
}

func (b *block) empty() bool {
	return len(b.Data) <= len("[]") && len(b.Tiles) == 0 && len(bytes.TrimSpace(b.Text)) == 0
}

const mendFormat = "in Tiled, set Map > Map Properties > Tile Layer Format to CSV or Base64 (zlib compressed)"

// decodeCells returns exactly want global tile ids from a layer's data, or from a
// chunk of it. It never decodes much more than that, whatever the data claims.
func (r *reader) decodeCells(layer string, data, b *block, want int) (cells []uint32) {
	var err error
	switch encoding := strings.ToLower(data.Encoding); {
	case encoding == "base64":
		text := append(b.Text, *source.Decode[string](b.Place, b.Data)...)
		cells, err = r.decodeBase64(text, strings.ToLower(data.Compression), want)
	case encoding != "" && encoding != "csv":
		err = fmt.Errorf("encoding %.40q is not supported; %s", encoding, mendFormat)
	case b.Data != nil:
		cells = source.Numbers(b.Place, b.Data, want)
	case encoding == "csv":
		cells = source.CSV(b.Place, b.Text, want)
	default:
		for _, tile := range b.Tiles {
			cells = append(cells, tile.GID)
		}
	}
	whole := "map"
	if b != data {
		whole = "chunk"
	}
	switch {
	case len(cells) > want || errors.Is(err, zstd.ErrDecoderSizeExceeded):
		b.Failf("layer %.40q has more than the %s's %d cells", layer, whole, want)
	case err != nil:
		b.Failf("layer %.40q: %w", layer, err)
	case len(cells) < want:
		b.Failf("layer %.40q has %d cells but the %s has %d", layer, len(cells), whole, want)
	}
	return cells
}

func fromBase64(text []byte) ([]byte, error) {
	return base64.StdEncoding.AppendDecode(nil, bytes.Map(func(r rune) rune {
		if r <= ' ' {
			return -1
		}
		return r
	}, text))
}

// inflater keeps its decompressors, which cost more to make than a chunk does to read.
type inflater struct {
	zlib io.ReadCloser
	gzip gzip.Reader
	zstd *zstd.Decoder
}

func (f *inflater) decodeBase64(text []byte, compression string, want int) ([]uint32, error) {
	raw, err := fromBase64(text)
	if err != nil {
		return nil, fmt.Errorf("the data is damaged: %w", err)
	}
	limit := 4 * (want + 1)
	switch compression {
	case "":
		raw = raw[:min(len(raw), limit)]
	case "zlib":
		raw, err = f.readZlib(raw, limit)
	case "gzip":
		err = f.gzip.Reset(bytes.NewReader(raw))
		if err == nil {
			raw, err = io.ReadAll(io.LimitReader(&f.gzip, int64(limit)))
		}
	case "zstd":
		raw, err = f.readZstd(raw, limit)
	default:
		return nil, fmt.Errorf("compression %.40q is not supported; %s", compression, mendFormat)
	}
	if err != nil {
		return nil, fmt.Errorf("the %s data is damaged: %w", compression, err)
	}
	if len(raw)%4 != 0 {
		return nil, errors.New("the data ends in the middle of a cell")
	}
	cells := make([]uint32, len(raw)/4)
	for i := range cells {
		cells[i] = binary.LittleEndian.Uint32(raw[4*i:])
	}
	return cells, nil
}

func (f *inflater) readZlib(packed []byte, limit int) (raw []byte, err error) {
	if f.zlib == nil {
		f.zlib, err = zlib.NewReader(bytes.NewReader(packed))
	} else {
		err = f.zlib.(zlib.Resetter).Reset(bytes.NewReader(packed), nil)
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(f.zlib, int64(limit)))
}

func (f *inflater) readZstd(packed []byte, limit int) (raw []byte, err error) {
	if f.zstd == nil { // used like this it starts no goroutine, and needs no closing
		f.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
		if err != nil {
			return nil, err
		}
	}
	return f.zstd.DecodeAll(packed, make([]byte, 0, limit))
}
