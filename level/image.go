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

	"github.com/lafriks/go-tiled"

	"github.com/tickwork/tickwork/level/internal/xmltree"
)

// Image is a picture that a level refers to. Its file is not needed until Decode.
type Image struct {
	// Name is the image's path in the file system that the level came from. For
	// an image embedded in a map or tileset, it is that file and the line.
	Name string

	read        func() ([]byte, error)
	transparent color.NRGBA // zero when no colour is keyed out
	needed      image.Point // how far the tiles in use reach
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
		return nil, fmt.Errorf("%s: the image is %d by %d pixels but its tiles reach to %d by %d; open the tileset in Tiled and save it again",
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

// image reads an <image> element and the size that it declares, which may be zero.
// The Image is nil if the element names no picture.
func (r *tmxReader) image(n *xmltree.Node) (*Image, image.Point, error) {
	var attrs tiled.Image
	transparent, err := colorAttr(n, "trans", color.NRGBA{})
	err = firstError(err, n.Decode(&attrs))
	if err != nil {
		return nil, image.Point{}, err
	}
	size := image.Pt(attrs.Width, attrs.Height)
	if err := checkPixels(n, 0, size.X, size.Y); err != nil {
		return nil, size, err
	}
	if data := n.Child("data"); data != nil {
		name, text := fmt.Sprintf("%s:%d", n.File, n.Line), withoutSpace(data.Text)
		return &Image{Name: name, transparent: transparent, read: func() ([]byte, error) {
			b, err := base64.StdEncoding.AppendDecode(nil, text)
			if err != nil {
				return nil, fmt.Errorf("%s: embedded image: %w", name, err)
			}
			return b, nil
		}}, size, nil
	}
	if attrs.Source == "" {
		return nil, size, nil
	}
	files := r.files
	key := imageKey{files.resolve(n.File, attrs.Source), transparent}
	if r.images[key] == nil {
		r.images[key] = &Image{Name: key.name, transparent: transparent, read: func() ([]byte, error) { return files.read(key.name) }}
	}
	return r.images[key], size, nil
}

// sizedImage is image for a tile's picture, whose size must be known: where the
// file leaves it out, the image's header is read.
func (r *tmxReader) sizedImage(n *xmltree.Node) (*Image, image.Point, error) {
	img, size, err := r.image(n)
	switch {
	case err != nil:
		return nil, size, err
	case img == nil:
		return nil, size, n.Errorf("the image has no source; choose one in the tileset's properties in Tiled")
	case size.X == 0 || size.Y == 0:
		_, size, err = img.open()
		if err != nil {
			return nil, size, n.Errorf("the image's size is not given and cannot be read: %w", err)
		}
	}
	return img, size, nil
}
