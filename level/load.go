package level

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tickwork/tickwork/nav"
)

// The limits, which docs/levels.md states. A side of the map is at most nav.MaxSize.
const (
	maxFileSize   = 256 << 20
	maxLayerCells = 8 * 4096 * 4096 // over all tile layers
	maxImageSize  = 16384
	maxCoordinate = 1e9
)

// Load reads a Moving AI .map or a Tiled .tmx file, which it tells apart by
// content. Tilesets, templates and images are found in fsys, relative to the
// file that names them; fsys must stay usable until the images are decoded.
//
// An error is one line: the file, the line where there is one, and the cause.
// For a missing file it wraps [fs.ErrNotExist].
func Load(fsys fs.FS, name string) (*Level, error) {
	return load(files{
		open: func(name string) (fs.File, error) {
			if !fs.ValidPath(name) {
				return nil, errors.New("the path is not inside the file system given to level.Load")
			}
			return fsys.Open(name)
		},
		resolve: func(from, ref string) string {
			ref = withSlashes(ref)
			if path.IsAbs(ref) {
				return ref
			}
			return path.Join(path.Dir(from), ref)
		},
	}, name)
}

// LoadFile is [Load] for a path of the operating system. The files that the
// map refers to may lie anywhere, so give a map that you do not trust to Load.
func LoadFile(path string) (*Level, error) {
	return load(files{
		open: func(name string) (fs.File, error) { return os.Open(name) },
		resolve: func(from, ref string) string {
			ref = filepath.FromSlash(withSlashes(ref))
			if filepath.IsAbs(ref) {
				return ref
			}
			return filepath.Join(filepath.Dir(from), ref)
		},
	}, path)
}

func load(f files, name string) (*Level, error) {
	text, err := f.readText(name)
	if err != nil {
		return nil, err
	}
	switch firstByte(text) {
	case 0:
		return nil, fmt.Errorf("%s: the file is empty; want a Moving AI .map or a Tiled .tmx", name)
	case '{':
		return nil, fmt.Errorf("%s: JSON maps are not supported; in Tiled, choose File > Save As and the type \"Tiled map files (*.tmx)\"", name)
	case '<':
		return readTMX(f, name, text)
	}
	return readMovingAI(name, text)
}

// files is where a level and what it refers to are read from.
type files struct {
	open    func(name string) (fs.File, error)
	resolve func(from, ref string) string // the name of ref as written in the file from
}

func withSlashes(ref string) string { return strings.ReplaceAll(ref, `\`, "/") }

func (f files) read(name string) ([]byte, error) {
	data, err := f.readAll(name)
	if err == nil {
		return data, nil
	}
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if strings.ContainsFunc(name, unicode.IsControl) || name == "" {
		return nil, fmt.Errorf("%q: %w", name, err)
	}
	return nil, fmt.Errorf("%s: %w", name, err)
}

func (f files) readAll(name string) ([]byte, error) {
	file, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // only read from
	tooLarge := fmt.Errorf("the file is larger than the limit of %d MiB", maxFileSize>>20)
	if info, err := file.Stat(); err == nil && info.Size() > maxFileSize {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, tooLarge
	}
	return data, err
}

// readText returns a file as UTF-8 with no byte-order mark and with "\n" for every line end.
func (f files) readText(name string) ([]byte, error) {
	data, err := f.read(name)
	if err != nil {
		return nil, err
	}
	data, _, err = transform.Bytes(textunicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return data, nil
}

// firstByte returns the first byte that is not white space: 0 if there is none, and never otherwise.
func firstByte(text []byte) byte {
	text = bytes.TrimSpace(text)
	if len(text) > 0 {
		return max(text[0], 1)
	}
	return 0
}

func withoutSpace(text []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
}

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// gridOf returns a grid that is blocked wherever blocked(index) is true.
func gridOf(width, height int, blocked func(i int) bool) *nav.Grid {
	grid := nav.NewGrid(width, height)
	for y := range height {
		for x := 0; x < width; x++ {
			start := x
			for x < width && blocked(y*width+x) {
				x++
			}
			if x > start {
				grid.Fill(nav.Footprint{X: start, Y: y, W: x - start, H: 1}, true)
			}
		}
	}
	return grid
}
