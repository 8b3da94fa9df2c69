package level

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif"  // a format that tilesets use
	_ "image/jpeg" // a format that tilesets use
	_ "image/png"  // a format that tilesets use
	"io"
	"io/fs"
)

// Image is a picture that a level refers to. Its file is not needed until
// Decode, though loading reads the size of a tileset's picture where it is present.
type Image struct {
	// Name is the image's path in the file system that the level came from. For
	// an image embedded in a map or tileset, it is that file and the line.
	Name string

	read        func() ([]byte, error)
	stream      func() (io.ReadCloser, error) // nil once measured
	size        image.Point                   // zero unless measured and present
	transparent color.NRGBA                   // zero when no colour is keyed out
	needed      image.Point                   // how far the tiles in use reach
}

// Decode reads the picture, anew on each call, and clears the pixels of its
// transparent colour. It knows PNG, JPEG, GIF and whatever other formats the
// program has registered with package image.
func (m *Image) Decode() (image.Image, error) {
	data, size, err := m.open()
	if err != nil {
		return nil, err
	}
	if size.X < m.needed.X || size.Y < m.needed.Y {
		return nil, fmt.Errorf("%s: the image is %d by %d pixels but its tiles reach to %d by %d; restore the larger image",
			m.Name, size.X, size.Y, m.needed.X, m.needed.Y)
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.Name, err)
	}
	if m.transparent.A == 0 {
		return img, nil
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

// open returns the encoded picture and its size.
func (m *Image) open() ([]byte, image.Point, error) {
	if m.read == nil {
		panic("level: an Image was not made by Load; take images from a loaded Level")
	}
	data, err := m.read()
	if err != nil {
		return nil, image.Point{}, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		err = fmt.Errorf("%w; save it as PNG, JPEG or GIF", err)
	case err == nil && (config.Width > maxImageSize || config.Height > maxImageSize):
		err = fmt.Errorf("the image is %d by %d pixels; the limit is %d a side", config.Width, config.Height, maxImageSize)
	}
	if err != nil {
		return nil, image.Point{}, fmt.Errorf("%s: %w", m.Name, err)
	}
	return data, image.Pt(config.Width, config.Height), nil
}

// imageKey lets tiles that use the same file in the same way share an Image.
type imageKey struct {
	name        string
	transparent color.NRGBA
}

// imageFile returns the picture in a file.
func (s *source) imageFile(name string, transparent color.NRGBA) *Image {
	key, files := imageKey{name, transparent}, s.files
	if s.images[key] == nil {
		s.images[key] = &Image{
			Name: name, transparent: transparent,
			read:   func() ([]byte, error) { return files.read(name) },
			stream: func() (io.ReadCloser, error) { return files.open(name) },
		}
	}
	return s.images[key]
}

// embeddedImage returns a picture that a file holds as Base64.
func embeddedImage(name string, text []byte, transparent color.NRGBA) *Image {
	return &Image{
		Name: name, transparent: transparent,
		read: func() ([]byte, error) {
			b, err := base64.StdEncoding.AppendDecode(nil, text)
			if err != nil {
				return nil, fmt.Errorf("%s: embedded image: %w", name, err)
			}
			return b, nil
		},
		stream: func() (io.ReadCloser, error) {
			return io.NopCloser(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(text))), nil
		},
	}
}

// measure returns the picture's size, if it is present and can be used. It reads
// only the header, once. Decode says what is wrong with any other picture.
func (m *Image) measure() (size image.Point, present bool) {
	if stream := m.stream; stream != nil {
		m.stream = nil
		if r, err := stream(); err == nil {
			config, _, err := image.DecodeConfig(io.LimitReader(r, maxFileSize))
			_ = r.Close() // only read from
			if err == nil && config.Width <= maxImageSize && config.Height <= maxImageSize {
				m.size = image.Pt(config.Width, config.Height)
			}
		}
	}
	return m.size, m.size.X > 0 && m.size.Y > 0
}

// checkPicture finds whether the tile is Missing. One that is gets an Image of
// its own, whose Decode says so, and the other tiles can still be drawn.
func (t *Tile) checkPicture() {
	size, present := t.Image.measure()
	if present && (t.Source.Max.X > size.X || t.Source.Max.Y > size.Y) {
		own := *t.Image
		own.needed = image.Point{}
		t.Image, t.Missing = &own, true
	}
	t.Image.needed = image.Pt(max(t.Image.needed.X, t.Source.Max.X), max(t.Image.needed.Y, t.Source.Max.Y))
}

// absentImage stands for the picture of a tileset that has no file.
func absentImage(tileset string) *Image {
	return &Image{Name: tileset, read: func() ([]byte, error) {
		return nil, fmt.Errorf("tileset %.40q has no image file: %w", tileset, fs.ErrNotExist)
	}}
}
