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
	"regexp"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tickwork/tickwork/internal/level/internal/jsonscan"
)

// files is where a level and what it refers to are read from.
type files struct {
	open    func(name string) (fs.File, error)
	resolve func(from, ref string) string // the name of ref as written in the file from
	list    func(folder string) ([]fs.DirEntry, error)
}

func filesIn(fsys fs.FS) files {
	return files{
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
		list: func(folder string) ([]fs.DirEntry, error) { return fs.ReadDir(fsys, folder) },
	}
}

func filesOnDisk() files {
	return files{
		open: func(name string) (fs.File, error) { return os.Open(name) },
		resolve: func(from, ref string) string {
			ref = filepath.FromSlash(withSlashes(ref))
			if filepath.IsAbs(ref) {
				return ref
			}
			return filepath.Join(filepath.Dir(from), ref)
		},
		list: os.ReadDir,
	}
}

// elsewhere matches a URL or a path on a Windows drive.
var elsewhere = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:[/\\]`)

// resolveValue is resolve for a property's value, which may be empty or lead out of the files.
func (f files) resolveValue(from, ref string) string {
	if ref == "" || elsewhere.MatchString(ref) {
		return ref
	}
	return f.resolve(from, ref)
}

// stem returns a file's name without its folder and extension.
func stem(name string) string {
	name = path.Base(withSlashes(name))
	return strings.TrimSuffix(name, path.Ext(name))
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

// pathIn returns a string that names a file.
func pathIn(v jsonscan.Value) string {
	if strings.ContainsFunc(v.Text(), unicode.IsControl) {
		v.Want("a path with no control character")
	}
	return v.Text()
}
