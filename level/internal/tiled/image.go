package tiled

import (
	"bytes"
	"image"
	"image/color"
	"io"

	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

// withImage is for whatever may have a picture. JSON puts the picture's members beside it.
type withImage struct {
	ImageElement            *source.Element[picture] `xml:"image" json:"-"`
	Image, TransparentColor string                   `xml:"-"`
	ImageWidth, ImageHeight source.Int               `xml:"-"`
}

type picture struct {
	source.Place
	Source string     `xml:"source,attr"`
	Trans  string     `xml:"trans,attr"`
	Width  source.Int `xml:"width,attr"`
	Height source.Int `xml:"height,attr"`
	Data   []byte     `xml:"data"`
}

// picture returns nil if there is none.
func (w *withImage) picture(in source.Place) *picture {
	if w.Image != "" {
		return &picture{in, w.Image, w.TransparentColor, w.ImageWidth, w.ImageHeight, nil}
	}
	return w.ImageElement.Read(in)
}

// image returns nil if the element names no picture.
func (r *reader) image(n *picture) *level.Image {
	n.CheckPixels(0, n.Width, n.Height)
	switch transparent, text := n.Color(n.Trans, color.NRGBA{}), n.Data; {
	case text != nil:
		return level.NewImage(n.String(), transparent, func() (io.ReadCloser, error) {
			encoded, err := fromBase64(text)
			return io.NopCloser(bytes.NewReader(encoded)), err
		})
	case n.Source != "":
		return r.Image(n.Path(n.Source), transparent)
	}
	return nil
}

// sizedImage is image for tiles, with the size that the file states. Where the file
// leaves that out, the picture is needed.
func (r *reader) sizedImage(n *picture) (*level.Image, image.Point) {
	img := r.image(n)
	if img == nil {
		n.Failf("the image has no source; choose one in the tileset's properties in Tiled")
	}
	if n.Width > 0 && n.Height > 0 {
		return img, point(n.Width, n.Height)
	}
	size, err := level.Measure(img)
	if err != nil {
		n.Failf("the image's size is not given and cannot be read: %w", err)
	}
	return img, size
}
