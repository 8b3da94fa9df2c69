// Package typeset breaks text into lines, gives each part a font and a direction,
// and draws it. Package host has [Font] under the same name.
package typeset

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"math"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
)

// A Font is a typeface, of any size.
type Font struct {
	face  *face
	files fs.FS
	name  string
}

// A face is what a font holds until it is reloaded. It has outlines, or else pixels.
type face struct {
	outlines *text.GoTextFaceSource
	pixels   Pixels
	has      func(r rune) bool
}

// Pixels describes a font that has one size, and no rules for shaping.
type Pixels struct {
	Face text.Face
	Size float64
	Drop float64 // the pixels by which it is lowered, to line up with other fonts
	Has  func(r rune) bool
	// Shape returns the characters that draw a run of one direction, from left to right.
	Shape func(run string, rightToLeft bool) string
}

// OfPixels returns a font that is magnified to the size that is asked for.
func OfPixels(p Pixels) *Font { return &Font{face: &face{pixels: p, has: p.Has}} }

// Parse reads a TrueType or OpenType font, or the first of a collection.
func Parse(data []byte) (*Font, error) {
	sources, err := text.NewGoTextFaceSourcesFromCollection(bytes.NewReader(data))
	if err != nil || len(sources) == 0 {
		return nil, fmt.Errorf("not a whole TrueType or OpenType font: %w", cmp.Or(err, io.ErrUnexpectedEOF))
	}
	glyphs := sources[0].UnsafeInternal().(*font.Face).Cmap // text/v2 does not say what a face lacks
	return &Font{face: &face{outlines: sources[0], has: func(r rune) bool { _, ok := glyphs.Lookup(r); return ok }}}, nil
}

// Load is Parse for a file.
func Load(files fs.FS, name string) (*Font, error) {
	f := &Font{files: files, name: name}
	if err := f.Reload(); err != nil {
		return nil, err
	}
	return f, nil
}

// File returns the name that the font was loaded from, or "" if it came from no file.
func (f *Font) File() string { return f.name }

// Reload reads the font's file again, and all text in it changes with the next frame.
// After an error the font is as it was. It does nothing to a font that has no file.
func (f *Font) Reload() error {
	if f.files == nil {
		return nil
	}
	data, err := fs.ReadFile(f.files, f.name)
	if err != nil {
		return err
	}
	parsed, err := Parse(data)
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	f.face = parsed.face
	return nil
}

// Plain is the default font, and Mono that of the tools' tables.
var Plain, Mono = embedded(gomedium.TTF), embedded(gomono.TTF)

func embedded(ttf []byte) func() *Font {
	return sync.OnceValue(func() *Font {
		f, err := Parse(ttf)
		if err != nil {
			panic("host: an embedded font: " + err.Error())
		}
		return f
	})
}

// sized returns the face to draw with at a size in pixels, and how much to magnify that.
func (f *face) sized(size float64, rightToLeft bool) (text.Face, float64) {
	if f.outlines == nil {
		zoom := size / f.pixels.Size
		if sharp := math.Round(zoom); sharp >= zoom*.8 && sharp <= zoom*1.2 {
			zoom = sharp
		}
		return f.pixels.Face, zoom
	}
	sized := &text.GoTextFace{Source: f.outlines, Size: size}
	if rightToLeft {
		sized.Direction = text.DirectionRightToLeft
	}
	return sized, 1
}
