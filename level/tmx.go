package level

import (
	"encoding/hex"
	"image"
	"image/color"
	"math"
	"strings"
	"unicode"

	"github.com/lafriks/go-tiled"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level/internal/raster"
	"github.com/tickwork/tickwork/level/internal/xmltree"
	"github.com/tickwork/tickwork/nav"
)

// Templates, groups and huge shapes let a short file ask for much work, so
// work is counted: one unit for a step of the rasterizer, and copyCost for each
// inherited point or property.
const (
	maxWork  = 1 << 26
	copyCost = 16
)

// tmxReader builds a Level from a Tiled map.
//
// go-tiled decodes each element's attributes and supplies their defaults. The
// walk over the elements and the layer data are done here, because go-tiled's
// whole-file loader loses line numbers, the order of layers and templates'
// fields, inflates without limit, and takes 32 bytes for a cell.
type tmxReader struct {
	files     files
	level     *Level
	tilesets  tilesets
	external  map[string]*tileset
	templates map[string]*template
	images    map[imageKey]*Image
	blocked   *raster.Mask
	spawns    []spawnSite
	work      int
}

func readTMX(f files, name string, text []byte) (*Level, error) {
	r := &tmxReader{
		files: f, level: &Level{},
		external: map[string]*tileset{}, templates: map[string]*template{}, images: map[imageKey]*Image{},
	}
	root, err := xmltree.Parse(name, text, r.admission())
	if err != nil {
		return nil, err
	}
	l := r.level
	r.blocked = raster.NewMask(l.Width, l.Height)
	l.Properties, err = r.properties(root, nil)
	if err != nil {
		return nil, err
	}
	r.tilesets, err = r.readTilesets(root)
	if err != nil {
		return nil, err
	}
	top := &Layer{Visible: true, Opacity: 1, Tint: white, Parallax: geom.Vec{X: 1, Y: 1}, Blend: "normal"}
	if err := r.group(root, top); err != nil {
		return nil, err
	}
	l.Grid = gridOf(l.Width, l.Height, r.blocked.At)
	if err := r.placeSpawns(); err != nil {
		return nil, err
	}
	return l, nil
}

// admission returns the check that each element passes as it is parsed, so
// that an unsupported or oversized map is refused before any data is decoded.
func (r *tmxReader) admission() func(*xmltree.Node) error {
	layers := 0
	return func(n *xmltree.Node) error {
		switch {
		case r.level.Width == 0:
			return r.header(n)
		case n.Name == "layer":
			layers++
			if layers > maxLayerCells/(r.level.Width*r.level.Height) {
				return n.Errorf("the tile layers have more than %d cells in all; in Tiled, merge layers or use Map > Resize Map", maxLayerCells)
			}
		case n.Name == "data" && is(n.Attr("compression"), "zstd"):
			return n.Errorf("zstd (Zstandard) compression is not supported; " + mendFormat)
		case n.Name == "chunk":
			return n.Errorf(infiniteRefusal)
		}
		return nil
	}
}

const (
	mendFormat      = "in Tiled, set Map > Map Properties > Tile Layer Format to CSV or Base64 (zlib compressed)"
	infiniteRefusal = "infinite maps are not supported; in Tiled, turn off Map > Map Properties > Infinite"
)

func (r *tmxReader) header(n *xmltree.Node) error {
	if n.Name != "map" {
		return n.Errorf("want a Tiled <map> but found <%.40s>; give the .tmx file", n.Name)
	}
	var m tiled.Map
	background, err := colorAttr(n, "backgroundcolor", color.NRGBA{})
	err = firstError(err, n.Decode(&m))
	if err != nil {
		return err
	}
	across, down, _ := strings.Cut(strings.ToLower(m.RenderOrder), "-")
	switch {
	case !is(m.Orientation, "orthogonal"):
		return n.Errorf("orientation %.40q is not supported; in Tiled, set Map > Map Properties > Orientation to Orthogonal", m.Orientation)
	case m.Infinite:
		return n.Errorf(infiniteRefusal)
	case m.Width > nav.MaxSize || m.Height > nav.MaxSize:
		return n.Errorf("the map of %d by %d cells is over the limit of %d a side; in Tiled, use Map > Resize Map", m.Width, m.Height, nav.MaxSize)
	case m.Width < 1 || m.Height < 1:
		return n.Errorf("the map's width and height must be at least 1, not %d and %d", m.Width, m.Height)
	case across != "left" && across != "right" || down != "up" && down != "down":
		return n.Errorf("unknown render order %.40q; in Tiled, set Map > Map Properties > Tile Render Order", m.RenderOrder)
	}
	if err := firstError(checkPixels(n, 1, m.TileWidth, m.TileHeight), checkFinite(n, m.ParallaxOriginX, m.ParallaxOriginY)); err != nil {
		return err
	}
	*r.level = Level{
		Width: m.Width, Height: m.Height, TileSize: image.Pt(m.TileWidth, m.TileHeight), Class: m.Class,
		Background: background, RightToLeft: across == "left", BottomToTop: down == "up",
	}
	r.level.ParallaxOrigin = r.toCells(m.ParallaxOriginX, m.ParallaxOriginY)
	return nil
}

// readReferenced parses the tileset or template, as kind says, that the element from names.
func (r *tmxReader) readReferenced(from *xmltree.Node, name, kind, extension string) (*xmltree.Node, error) {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return nil, from.Errorf("the path of %s %.80q has a control character", kind, name)
	}
	text, err := r.files.readText(name)
	if err != nil {
		return nil, from.Errorf("%s %w", kind, err)
	}
	if firstByte(text) == '{' {
		return nil, from.Errorf("%s %s is JSON, which is not supported; in Tiled, save it as a %s file and use that in the map", kind, name, extension)
	}
	root, err := xmltree.Parse(name, text, nil)
	if err == nil && root.Name != kind {
		err = root.Errorf("want a Tiled <%s> but found <%.40s>", kind, root.Name)
	}
	if err != nil {
		return nil, from.Errorf("%s %w", kind, err)
	}
	return root, nil
}

func (r *tmxReader) spend(n *xmltree.Node, work int) error {
	r.work += min(work, maxWork+1)
	if r.work > maxWork {
		return n.Errorf("the map's shapes and inherited properties are too complex to load; use fewer or simpler objects")
	}
	return nil
}

func (r *tmxReader) toCells(x, y float64) geom.Vec {
	return geom.Vec{X: x / float64(r.level.TileSize.X), Y: y / float64(r.level.TileSize.Y)}
}

func checkFinite(n *xmltree.Node, values ...float64) error {
	for _, v := range values {
		if math.IsNaN(v) || math.Abs(v) > maxCoordinate {
			return n.Errorf("<%s> has the number %g; want one within %g of zero", n.Name, v, maxCoordinate)
		}
	}
	return nil
}

func checkPixels(n *xmltree.Node, least int, values ...int) error {
	for _, v := range values {
		if v < least || v > maxImageSize {
			return n.Errorf("<%s> has a tile or image measure of %d pixels; want %d to %d", n.Name, v, least, maxImageSize)
		}
	}
	return nil
}

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// colorAttr reads RRGGBB or AARRGGBB, with or without a '#'.
func colorAttr(n *xmltree.Node, name string, absent color.NRGBA) (color.NRGBA, error) {
	value := strings.TrimSpace(n.Attr(name))
	b, err := hex.DecodeString(strings.TrimPrefix(value, "#"))
	switch {
	case value == "":
		return absent, nil
	case err == nil && len(b) == 3:
		return color.NRGBA{R: b[0], G: b[1], B: b[2], A: 255}, nil
	case err == nil && len(b) == 4:
		return color.NRGBA{R: b[1], G: b[2], B: b[3], A: b[0]}, nil
	}
	return absent, n.Errorf("%s is %.40q; want a colour as #RRGGBB or #AARRGGBB", name, value)
}
