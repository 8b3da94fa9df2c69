// Package source opens the files of a level, and decodes them with encoding/xml and
// encoding/json into values that know their file and line.
//
// A reader stops at a fault by calling [Place.Failf], which unwinds to the nearest
// [Try]. So readers pass no errors by hand.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tickwork/tickwork/internal/level"
)

// Files is where a level and what it refers to are read from.
type Files struct {
	open    func(name string) (fs.File, error)
	resolve func(from, ref string) string // the name of ref as written in the file from
	List    func(folder string) ([]fs.DirEntry, error)
}

// In returns the files of a file system.
func In(fsys fs.FS) Files {
	return Files{
		open: func(name string) (fs.File, error) {
			if !fs.ValidPath(name) {
				return nil, errors.New("the path is not inside the file system given to level.Load")
			}
			return fsys.Open(name)
		},
		resolve: func(from, ref string) string {
			if path.IsAbs(ref) {
				return ref
			}
			return path.Join(path.Dir(from), ref)
		},
		List: func(folder string) ([]fs.DirEntry, error) { return fs.ReadDir(fsys, folder) },
	}
}

// OnDisk returns the files of the operating system.
func OnDisk() Files {
	return Files{
		open: func(name string) (fs.File, error) { return os.Open(name) },
		resolve: func(from, ref string) string {
			ref = filepath.FromSlash(ref)
			if filepath.IsAbs(ref) {
				return ref
			}
			return filepath.Join(filepath.Dir(from), ref)
		},
		List: os.ReadDir,
	}
}

func (f Files) reader(name string) (io.ReadCloser, error) {
	file, err := f.open(name)
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err // the caller names the file
	}
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Size() > level.MaxFileSize {
		return nil, errors.Join(errTooLarge, file.Close())
	}
	return file, nil
}

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", level.MaxFileSize>>20)

// readText returns a file as UTF-8 with no byte-order mark and with "\n" for every line end.
func (f Files) readText(name string) ([]byte, error) {
	file, err := f.reader(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // only read from
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(file, level.MaxFileSize+1), unicode.BOMOverride(transform.Nop)))
	if len(text) > level.MaxFileSize {
		return nil, errTooLarge
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return text, err
}

// A Call is what the levels of one call of Load share.
type Call struct {
	Files
	*level.Settings
	images map[imageKey]*level.Image
}

type imageKey struct {
	name        string
	transparent color.NRGBA
}

// NewCall begins a call.
func NewCall(files Files, settings *level.Settings) *Call {
	return &Call{files, settings, map[imageKey]*level.Image{}}
}

// Open reads a file, and returns its start.
func (c *Call) Open(name string) Place {
	text, err := c.readText(name)
	if err == nil {
		err = c.Text.Spend(len(text))
	}
	if err != nil {
		Failf("%s: %w", name, err)
	}
	return Place{file: &file{name, text, bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")), c}}
}

// Image returns the picture in a file. Tiles that use one file in one way share it.
func (c *Call) Image(name string, transparent color.NRGBA) *level.Image {
	key, files := imageKey{name, transparent}, c.Files
	if c.images[key] == nil {
		c.images[key] = level.NewImage(name, transparent, func() (io.ReadCloser, error) { return files.reader(name) })
	}
	return c.images[key]
}

// Stem returns a file's name without its folder and extension.
func Stem(name string) string {
	name = path.Base(withSlashes(name))
	return strings.TrimSuffix(name, path.Ext(name))
}

func withSlashes(ref string) string { return strings.ReplaceAll(ref, `\`, "/") }
