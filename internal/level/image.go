package level

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
)

// Image is a picture that a level refers to. Its file is not needed until
// Decode, though loading reads the size of a tileset's picture where it is present.
type Image struct {
	// Name is the image's path in the file system that the level came from. For
	// an image embedded in a map or tileset, it is that file and the line.
	Name string

	open        func() (io.ReadCloser, error)
	transparent color.NRGBA // zero when no colour is keyed out
	needed      image.Point // how far the tiles in use reach

	size image.Point // zero unless measured and present
	err  error       // from measuring
}

// NewImage returns a picture that open gives in encoded form.
func NewImage(name string, transparent color.NRGBA, open func() (io.ReadCloser, error)) *Image {
	return &Image{Name: name, transparent: transparent, open: open}
}

// Decode reads the picture, anew on each call, and clears the pixels of its
// transparent colour. It knows PNG, JPEG, GIF and whatever other formats the
// program has registered with package image.
func (m *Image) Decode() (image.Image, error) {
	size, err := m.readSize()
	if err != nil {
		return nil, err
	}
	if size.X < m.needed.X || size.Y < m.needed.Y {
		return nil, fmt.Errorf("%s: the image is %d by %d pixels but its tiles reach to %d by %d; restore the larger image",
			m.Name, size.X, size.Y, m.needed.X, m.needed.Y)
	}
	img, err := read(m, image.Decode)
	if err != nil || m.transparent.A == 0 {
		return img, err
	}
	keyed := image.NewNRGBA(img.Bounds())
	draw.Draw(keyed, keyed.Rect, img, keyed.Rect.Min, draw.Src)
	for p := keyed.Pix; len(p) > 0; p = p[4:] {
		if (color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}) == m.transparent {
			clear(p[:4])
		}
	}
	return keyed, nil
}

func read[T any](m *Image, decode func(io.Reader) (T, string, error)) (result T, err error) {
	if m.open == nil {
		panic("level: an Image was not made by Load; take images from a loaded Level")
	}
	r, err := m.open()
	if err == nil {
		result, _, err = decode(io.LimitReader(r, MaxFileSize))
		_ = r.Close() // only read from
	}
	if errors.Is(err, image.ErrFormat) {
		err = fmt.Errorf("%w; save it as PNG, JPEG or GIF", err)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", m.Name, err)
	}
	return result, err
}

func (m *Image) readSize() (image.Point, error) {
	c, err := read(m, image.DecodeConfig)
	if err == nil && (min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > MaxImageSize) {
		err = fmt.Errorf("%s: the image is %d by %d pixels; want 1 to the limit of %d a side", m.Name, c.Width, c.Height, MaxImageSize)
	}
	if err != nil {
		return image.Point{}, err
	}
	return image.Pt(c.Width, c.Height), nil
}

// Measure returns a picture's size, while its level is being read. It reads only the header, once.
func Measure(m *Image) (image.Point, error) {
	if m.size.X == 0 && m.err == nil {
		m.size, m.err = m.readSize()
	}
	return m.size, m.err
}

// checkPicture finds whether the tile is Missing. One that is gets an Image of
// its own, whose Decode says so, and the other tiles can still be drawn.
func (t *Tile) checkPicture() {
	size, err := Measure(t.Image)
	if err == nil && (t.Source.Max.X > size.X || t.Source.Max.Y > size.Y) {
		own := *t.Image
		own.needed = image.Point{}
		t.Image, t.Missing = &own, true
	}
	t.Image.needed = image.Pt(max(t.Image.needed.X, t.Source.Max.X), max(t.Image.needed.Y, t.Source.Max.Y))
}
