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

	"github.com/tickwork/tickwork/level/internal/xmltree"
)

// decodeCells returns exactly want global tile ids from a <data> element. It
// never decodes much more than that, whatever the data claims.
func decodeCells(data *xmltree.Node, layer string, want int) ([]uint32, error) {
	var cells []uint32
	var err error
	at := *data // moved to the line of a bad value
	switch encoding := strings.ToLower(data.Attr("encoding")); encoding {
	case "":
		cells = data.GIDs
	case "csv":
		cells, err = decodeCSV(data.Text, want, &at.Line)
	case "base64":
		cells, err = decodeBase64(data.Text, strings.ToLower(data.Attr("compression")), want)
	default:
		err = fmt.Errorf("encoding %.40q is not supported; %s", encoding, mendFormat)
	}
	switch {
	case err != nil:
		return nil, at.Errorf("layer %.40q: %w", layer, err)
	case len(cells) > want:
		return nil, data.Errorf("layer %.40q has more than the map's %d cells", layer, want)
	case len(cells) < want:
		return nil, data.Errorf("layer %.40q has %d cells but the map has %d", layer, len(cells), want)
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

func decodeBase64(text []byte, compression string, want int) ([]uint32, error) {
	packed, err := base64.StdEncoding.AppendDecode(nil, withoutSpace(text))
	if err != nil {
		return nil, fmt.Errorf("the data is damaged: %w", err)
	}
	var source io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		source, err = zlib.NewReader(source)
	case "gzip":
		source, err = gzip.NewReader(source)
	default:
		return nil, fmt.Errorf("compression %.40q is not supported; %s", compression, mendFormat)
	}
	var raw []byte
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(source, 4*int64(want+1)))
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
