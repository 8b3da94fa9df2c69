//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// A camera takes pictures of a window or a page.
type camera struct {
	t       *testing.T
	capture func() []byte // a PNG
	kept    int
}

var notInAName = regexp.MustCompile(`\W+`)

// see waits for a picture that shows something.
func (c *camera) see(what string, shows func(p picture) bool) (p picture) {
	c.t.Helper()
	var file []byte
	seen := eventually(func() bool {
		file = c.capture()
		p = decode(c.t, file)
		return shows(p)
	})
	if dir := os.Getenv("TICKWORK_SHOTS"); dir != "" {
		c.kept++
		assert.NoError(c.t, os.MkdirAll(dir, 0o755))
		assert.NoError(c.t, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%02d-%s.png", notInAName.ReplaceAllString(c.t.Name(), "-"), c.kept, strings.ReplaceAll(what, " ", "-"))), file, 0o644))
	}
	if !seen {
		c.t.Fatalf("the picture never showed %s; set TICKWORK_SHOTS to a directory to keep it", what)
	}
	return p
}

type picture struct{ *image.NRGBA }

func decode(t *testing.T, file []byte) picture {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	assert.NoError(t, err)
	p := picture{image.NewNRGBA(img.Bounds())}
	draw.Draw(p, p.Rect, img, image.Point{}, draw.Src)
	return p
}

func alike(a, b color.NRGBA) bool {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	return near(a.R, b.R) && near(a.G, b.G) && near(a.B, b.B)
}

// count returns how many pixels of an area have a colour.
func (p picture) count(area image.Rectangle, c color.NRGBA) (n int) {
	area = area.Intersect(p.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if alike(p.NRGBAAt(x, y), c) {
				n++
			}
		}
	}
	return n
}

// A sprite is the opaque pixels of a frame of the atlas, enlarged, from its origin.
type sprite []texel

type texel struct {
	at    image.Point
	color color.NRGBA
}

func loadSprite(t *testing.T, name string, zoom int) (s sprite) {
	t.Helper()
	var atlas struct {
		Sprites map[string]struct {
			Origin image.Point
			Frames []struct{ X, Y, W, H int }
		}
	}
	index, err := fs.ReadFile(assets.FS(), "atlas.json")
	assert.NoError(t, err)
	assert.NoError(t, json.Unmarshal(index, &atlas))
	file, err := fs.ReadFile(assets.FS(), "sprites.png")
	assert.NoError(t, err)
	sheet, entry := decode(t, file), atlas.Sprites[name]
	frame := entry.Frames[0]
	for i := range frame.W * frame.H {
		at := image.Pt(i%frame.W, i/frame.W)
		if c := sheet.NRGBAAt(frame.X+at.X, frame.Y+at.Y); c.A == 0xff {
			s = append(s, texel{at.Sub(entry.Origin).Mul(zoom).Add(image.Pt(zoom/2, zoom/2)), c})
		}
	}
	return s
}

// has reports whether three quarters of a sprite show with its origin at a point.
func (p picture) has(s sprite, origin image.Point) bool {
	wrong := 0
	for _, texel := range s {
		if at := origin.Add(texel.at); !alike(p.NRGBAAt(at.X, at.Y), texel.color) {
			wrong++
			if wrong > len(s)/4 {
				return false
			}
		}
	}
	return true
}

// find returns where in an area the origin of a sprite is.
func (p picture) find(s sprite, area image.Rectangle) (origin image.Point, found bool) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if p.has(s, image.Pt(x, y)) {
				return image.Pt(x, y), true
			}
		}
	}
	return origin, false
}

func around(p image.Point, reach int) image.Rectangle {
	return image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))}.Inset(-reach)
}
