package source

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"reflect"
	"regexp"
	"strings"
	"unicode"

	"github.com/tickwork/tickwork/internal/level"
)

type file struct {
	name string
	text []byte
	xml  bool
	call *Call
}

// A Place is a position in a file. A decoded struct that embeds one is told where it lies.
type Place struct {
	file   *file
	offset int
	depth  int // of the JSON values that were decoded to get here
}

func (p *Place) setPlace(to Place) { *p = to }

// FileName returns the name of the place's file.
func (p Place) FileName() string { return p.file.name }

// Rest returns the text from the place to the end of its file.
func (p Place) Rest() []byte { return p.file.text[p.offset:] }

// IsXML reports whether the file is XML.
func (p Place) IsXML() bool { return p.file.xml }

// At returns the place of a value of the same file, or p if it is absent.
func (p Place) At(value Raw) Place {
	offset := reflect.ValueOf(value).Pointer() - reflect.ValueOf(p.file.text).Pointer()
	if offset < uintptr(len(p.file.text)) {
		p.offset = int(offset)
	}
	return p
}

// below returns the place that lies so many lines further down.
func (p Place) below(lines int) Place {
	for range lines {
		p.offset += bytes.IndexByte(p.Rest(), '\n') + 1
	}
	return p
}

// String returns the file and the line.
func (p Place) String() string {
	_ = p.file.call.Work.Spend(p.offset >> 10) // if that was too much, the next to spend fails
	return fmt.Sprintf("%s:%d", p.file.name, 1+bytes.Count(p.file.text[:p.offset], []byte("\n")))
}

type failure struct{ error }

// Failf stops the reader with an error that has no place of its own.
func Failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// Failf stops the reader with an error that starts with the file and the line.
func (p Place) Failf(format string, args ...any) { Failf("%v: %w", p, fmt.Errorf(format, args...)) }

// Check fails if err is not nil.
func (p Place) Check(err error) {
	if err != nil {
		p.Failf("%w", err)
	}
}

// Try calls read, and returns the error that stopped it, if any.
func Try(read func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.error
		default:
			panic(r)
		}
	}()
	read()
	return nil
}

// Damage is [Try] for a part that can be left out. It still fails once the call is over a limit.
func Damage(read func()) error {
	err := Try(read)
	if errors.As(err, new(level.LimitError)) {
		Failf("%w", err)
	}
	return err
}

// Within calls read for something that the place refers to, such as a "tileset",
// and puts both before its error.
func (p Place) Within(what string, read func()) {
	if err := Try(read); err != nil {
		p.Failf("%s %w", what, err)
	}
}

// Path returns the name of a file that is referred to from here.
func (p Place) Path(ref string) string {
	if strings.ContainsFunc(ref, unicode.IsControl) {
		p.Failf("the path %.80q has a control character", ref)
	}
	return p.file.call.resolve(p.file.name, withSlashes(ref))
}

// elsewhere matches a URL or a path on a Windows drive.
var elsewhere = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:[/\\]`)

// PathValue is Path for a property's value, which may be empty or lead out of the files.
func (p Place) PathValue(ref string) string {
	if ref == "" || elsewhere.MatchString(ref) {
		return ref
	}
	return p.file.call.resolve(p.file.name, withSlashes(ref))
}

// Color reads a colour, which may be absent.
func (p Place) Color(text string, absent color.NRGBA) color.NRGBA {
	c, ok := level.ParseColor(text, absent)
	if !ok {
		p.Failf("%.40q is not a colour; want #RRGGBB or #AARRGGBB", text)
	}
	return c
}

// CheckPixels fails unless each measure of a tile or an image is at least least, and within the limit.
func (p Place) CheckPixels(least Int, measures ...Int) {
	for _, v := range measures {
		if v < least || v > level.MaxImageSize {
			p.Failf("a grid, tile or image has a measure of %d pixels; want %d to %d", v, least, level.MaxImageSize)
		}
	}
}
