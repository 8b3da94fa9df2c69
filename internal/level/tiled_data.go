package level

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
)

const mendFormat = "in Tiled, set Map > Map Properties > Tile Layer Format to CSV or Base64 (zlib compressed)"

// decodeCells returns exactly want global tile ids from a <data> element, or from
// a <chunk> in it. It never decodes much more than that, whatever the data claims.
func (r *tiledReader) decodeCells(data, holder *xmltree.Node, layer string, want int) ([]uint32, error) {
	var cells []uint32
	var err error
	place := *holder // moved to the line of a bad value
	switch encoding := strings.ToLower(data.Attr("encoding")); encoding {
	case "":
		cells = holder.GIDs
	case "csv":
		cells, err = decodeCSV(holder.Text, want, &place.Line)
	case "base64":
		cells, err = r.inflater.decodeBase64(holder.Text, strings.ToLower(data.Attr("compression")), want)
	default:
		err = fmt.Errorf("encoding %.40q is not supported; %s", encoding, mendFormat)
	}
	whole := "map"
	if holder != data {
		whole = "chunk"
	}
	switch {
	case len(cells) > want || errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return nil, holder.Errorf("layer %.40q has more than the %s's %d cells", layer, whole, want)
	case err != nil:
		return nil, place.Errorf("layer %.40q: %w", layer, err)
	case len(cells) < want:
		return nil, holder.Errorf("layer %.40q has %d cells but the %s has %d", layer, len(cells), whole, want)
	}
	return cells, nil
}

// decodeCSV counts lines in *line. A comma at the end of a line is optional.
func decodeCSV(text []byte, want int, line *int) ([]uint32, error) {
	cells := make([]uint32, 0, min(want, len(text)/2)+1)
	for row := range bytes.Lines(text) {
		for row = bytes.TrimSpace(row); len(row) > 0 && len(cells) <= want; {
			field := row
			if i := bytes.IndexByte(row, ','); i >= 0 {
				field, row = row[:i], row[i+1:]
			} else {
				row = nil
			}
			gid, err := strconv.ParseUint(string(bytes.TrimSpace(field)), 10, 32)
			if err != nil {
				return nil, fmt.Errorf("%.40q is not a tile number; want whole numbers from 0 with commas between", field)
			}
			cells = append(cells, uint32(gid))
		}
		*line++
	}
	return cells, nil
}

// inflater keeps its decompressors, which cost more to make than a chunk does to read.
type inflater struct {
	zlib io.ReadCloser
	gzip gzip.Reader
	zstd *zstd.Decoder
}

func (f *inflater) decodeBase64(text []byte, compression string, want int) ([]uint32, error) {
	raw, err := base64.StdEncoding.AppendDecode(nil, withoutSpace(text))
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
