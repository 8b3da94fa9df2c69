package level

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	model "github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
	"github.com/tickwork/tickwork/nav"
)

// movingAIReader reads the format of the Moving AI benchmarks a line at a time.
type movingAIReader struct {
	width, height int
	inRows        bool
	terrain       []byte
}

func readMovingAI(name string, text []byte) *Level {
	var r movingAIReader
	number, last := 0, 0
	for line := range bytes.Lines(text) {
		number++
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			continue
		}
		last = number
		read := r.header
		if r.inRows {
			read = r.row
		}
		if err := read(string(line)); err != nil {
			source.Failf("%s:%d: %w", name, number, err)
		}
	}
	if !r.inRows {
		source.Failf(`%s:%d: the file ends before the line "map"`, name, last)
	}
	if rows := len(r.terrain) / r.width; rows < r.height {
		source.Failf("%s:%d: the file ends after %d rows but the height is %d", name, last, rows, r.height)
	}
	return model.FromLetters(source.Stem(name), r.width, r.terrain)
}

func (r *movingAIReader) header(line string) error {
	key, value := line, ""
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		key, value = line[:i], strings.TrimSpace(line[i:])
	}
	switch key = strings.ToLower(key); {
	case key == "type":
		if !strings.EqualFold(value, "octile") {
			return fmt.Errorf(`the type is %.40q; only "octile" is supported`, value)
		}
		return nil
	case key == "width":
		return readSide(&r.width, key, value)
	case key == "height":
		return readSide(&r.height, key, value)
	case key != "map" || value != "":
		return fmt.Errorf(`want "type octile", "height N", "width N" or "map", as in a Moving AI .map, but found %.40q`, line)
	case r.height == 0:
		return errors.New(`"height N" is missing before "map"`)
	case r.width == 0:
		return errors.New(`"width N" is missing before "map"`)
	}
	r.inRows = true
	return nil
}

func readSide(side *int, key, value string) error {
	n, err := strconv.Atoi(value)
	switch {
	case *side != 0:
		return fmt.Errorf("the %s is given twice", key)
	case n > nav.MaxSize:
		return fmt.Errorf("the %s of %.40s cells is over the limit of %d", key, value, nav.MaxSize)
	case err != nil || n < 1:
		return fmt.Errorf("the %s must be a whole number from 1 to %d, not %.40q", key, nav.MaxSize, value)
	}
	*side = n
	return nil
}

func (r *movingAIReader) row(line string) error {
	start := len(r.terrain)
	if start == r.width*r.height {
		return fmt.Errorf("there are more rows than the height of %d", r.height)
	}
	for _, c := range line {
		switch c {
		case '.', 'G', 'S', '@', 'O', 'T', 'W':
			r.terrain = append(r.terrain, byte(c))
		case 'g', 's', 'o', 't', 'w':
			r.terrain = append(r.terrain, byte(unicode.ToUpper(c)))
		default:
			if !unicode.IsSpace(c) {
				return fmt.Errorf("unknown terrain %q in column %d; want one of . G S (walkable) or @ O T W (blocked)", c, len(r.terrain)-start+1)
			}
		}
	}
	if n := len(r.terrain) - start; n != r.width {
		return fmt.Errorf("the row has %d cells but the width is %d", n, r.width)
	}
	return nil
}
